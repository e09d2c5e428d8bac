"""The window's own words, over the picture: help, the command line and short notices."""

import time
from functools import lru_cache
from typing import Any

from app.display.lettering import Lettering
from app.display.overlay import Card
from app.display.surface import Size
from app.display.theme import Theme
from app.display.view import Viewport
from app.live.keyboard import COMMAND_KEYS, CONTROL_KEYS, WINDOW_KEYS
from app.picture.cards import on_panel, panel
from app.scenes.base import Scene

_NOTICE_SECONDS = 4.0
_MOST_LINES = 6


class Overlays:
    def __init__(self) -> None:
        self.help = False
        self._notice = ""
        self._notice_until = 0.0

    def notify(self, text: str) -> None:
        self._notice = text
        self._notice_until = time.monotonic() + _NOTICE_SECONDS + len(text) / 40

    def cards(self, viewport: Viewport, scene: Scene[Any], typed: str | None, paused: bool) -> list[Card]:
        cards = []
        if self.help:
            controls = {CONTROL_KEYS[control]: hint for control, hint in scene.hints.items()}
            commands = {_with_key(usage): about for usage, about in scene.commands.items()}
            commands["demo"] = "Let it play itself"
            rows = (*controls.items(), ("", ""), *WINDOW_KEYS.items(), ("", ""), *commands.items())
            cards.append(_table(rows, viewport.size, viewport.text, viewport.theme))
        text = self._line(typed, paused)
        if text:
            cards.append(_strip(text, viewport.size, viewport.text, viewport.theme))
        return cards

    def _line(self, typed: str | None, paused: bool) -> str:
        if typed is not None:
            return f"> {typed}_"
        if self.help:
            return ""
        if time.monotonic() < self._notice_until:
            return self._notice
        return "Paused. P goes on; the full stop takes one step." if paused else ""


def _with_key(usage: str) -> str:
    key = COMMAND_KEYS.get(usage.split()[0])
    return f"{usage}  ({key})" if key else usage


@lru_cache(2)
def _table(rows: tuple[tuple[str, str], ...], room: Size, size: int, theme: Theme) -> Card:
    def extent(lettering: Lettering) -> tuple[int, Size]:
        indent = max(lettering.width(keys) for keys, _ in rows) + 2 * lettering.size
        width = indent + max(lettering.width(about) for _, about in rows) + lettering.size
        return indent, (width, len(rows) * lettering.height + 2 * lettering.size)

    _, wanted = extent(Lettering(size, theme.font))
    lettering = Lettering(max(int(size * min(room[0] / wanted[0], room[1] / wanted[1], 1) * 0.97), 7), theme.font)
    indent, needed = extent(lettering)
    image = panel(needed, lettering.size // 2, theme.panel)
    for number, (keys, about) in enumerate(rows):
        y = lettering.size + number * lettering.height
        lettering.piece(keys, theme.accent).draw(image, lettering.size, y)
        lettering.piece(about, theme.text).draw(image, indent, y)
    return Card(image, ((room[0] - image.width) // 2, (room[1] - image.height) // 2))


@lru_cache(2)
def _strip(text: str, room: Size, size: int, theme: Theme) -> Card:
    lettering = Lettering(size, theme.font)
    lines = [[lettering.piece(line, theme.text)] for line in lettering.wrap(text, room[0] - 3 * size)[:_MOST_LINES]]
    image = on_panel(lines, lettering, theme)
    return Card(image, ((room[0] - image.width) // 2, room[1] - image.height - 4 * lettering.height))
