"""The window's own words, over the picture: help, the command line and short notices."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from app.drawing.geometry import Size
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.view import Viewport
from app.live.input.keyboard import COMMAND_KEYS, CONTROL_KEYS, WINDOW_KEYS
from app.scenes.base import Scene
from app.ui.widgets import on_panel, panel

_NOTICE_SECONDS = 4.0
_MOST_LINES = 6

_Rows = tuple[tuple[str, str], ...]


class Notices:
    """The help, the command line and the latest notice of a window."""

    def __init__(self) -> None:
        self.help = False
        self._notice = ""
        self._notice_until = 0.0

    def notify(self, text: str) -> None:
        self._notice = text
        self._notice_until = time.perf_counter() + _NOTICE_SECONDS + len(text) / 40

    def cards(self, viewport: Viewport, scene: Scene[Any], prompt: str, typed: str | None, paused: bool) -> list[Card]:
        cards = []
        if self.help:
            controls = {CONTROL_KEYS[control]: hint for control, hint in scene.hints.items()}
            commands = {"": "To type, after Enter:"}
            commands |= {_with_key(usage): about for usage, about in scene.commands_in_use().items()}
            commands["save NAME"] = "Save under this name"
            commands["demo"] = "Let it play itself"
            keys = (*controls.items(), ("", ""), *WINDOW_KEYS.items())
            cards.append(_help(keys, tuple(commands.items()), viewport.size, viewport.text, viewport.theme))
        text = self._line(prompt, typed)
        if text:
            cards.append(_strip(text, viewport.size, viewport.text, viewport.theme))
        if paused and not self.help:
            cards.append(_small_note("Paused (P)", viewport.size, viewport.text, viewport.theme))
        return cards

    def _line(self, prompt: str, typed: str | None) -> str:
        if typed is not None:
            return f"{prompt} {typed}_"
        if self.help:
            return ""
        return self._notice if time.perf_counter() < self._notice_until else ""


def progress_card(share: float, viewport: Viewport) -> Card:
    return _small_note(f"Preparing the exhibits: {share:.0%}", viewport.size, viewport.text, viewport.theme)


def slow_motion_card(speed: float, viewport: Viewport) -> Card:
    translator = viewport.translator
    text = translator.tr(
        "Slow motion: {percent}% of real speed", percent=translator.number(5 * max(int(20 * speed), 1))
    )
    return _small_note(text, viewport.size, viewport.text, viewport.theme)


def _with_key(usage: str) -> str:
    key = COMMAND_KEYS.get(usage.split()[0])
    return f"{usage}  ({key})" if key else usage


def _indent(rows: _Rows, lettering: TextStyle) -> int:
    return max(lettering.width(keys) for keys, _ in rows) + 2 * lettering.size


def _width(rows: _Rows, lettering: TextStyle) -> int:
    return _indent(rows, lettering) + max(lettering.width(about) for _, about in rows) + lettering.size


def _extent(columns: Sequence[_Rows], lettering: TextStyle) -> Size:
    width = sum(_width(rows, lettering) for rows in columns)
    return width, max(map(len, columns)) * lettering.height + 2 * lettering.size


@lru_cache(2)
def _help(keys: _Rows, commands: _Rows, room: Size, size: int, theme: Theme) -> Card:
    """The commands stand under the keys, or beside them where that leaves the words larger."""

    def scale(columns: Sequence[_Rows]) -> float:
        width, height = _extent(columns, TextStyle(size, theme.font))
        return min(room[0] / width, room[1] / height, 1)

    columns = max([(*keys, ("", ""), *commands)], [keys, commands], key=scale)
    lettering = TextStyle(max(int(size * scale(columns) * 0.97), 7), theme.font)
    width, height = _extent(columns, lettering)
    image = panel((width, height), lettering.size // 2, theme.quiet)  # its rim sets it off from the cards beneath
    image.alpha_composite(panel((width - 2, height - 2), lettering.size // 2, theme.panel), (1, 1))
    left = 0
    for rows in columns:
        indent = _indent(rows, lettering)
        for number, (name, about) in enumerate(rows):
            y = lettering.size + number * lettering.height
            lettering.piece(name, theme.accent).draw(image, left + lettering.size, y)
            words = lettering.piece(about, theme.text if name else theme.quiet)
            words.draw(image, left + (indent if name else lettering.size), y)
        left += _width(rows, lettering)
    return Card(image, ((room[0] - image.width) // 2, (room[1] - image.height) // 2))


@lru_cache(2)
def _strip(text: str, room: Size, size: int, theme: Theme) -> Card:
    lettering = TextStyle(size, theme.font)
    lines = [[lettering.piece(line, theme.text)] for line in lettering.wrap(text, room[0] - 3 * size)[:_MOST_LINES]]
    image = on_panel(lines, lettering, theme)
    return Card(image, ((room[0] - image.width) // 2, room[1] - image.height - 4 * lettering.height))


@lru_cache(2)
def _small_note(text: str, room: Size, size: int, theme: Theme) -> Card:
    """At the top, out of the way of the scene."""
    lettering = TextStyle(max(round(0.7 * size), 7), theme.font)
    image = on_panel([[lettering.piece(text, theme.text)]], lettering, theme)
    return Card(image, ((room[0] - image.width) // 2, size // 4))
