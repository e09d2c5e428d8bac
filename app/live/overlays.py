"""The window's own words, over the picture: help, the command line and short notices."""

import time
from functools import lru_cache
from typing import Any

from app.display.layout import line_height
from app.display.lettering import ACCENT, PLAIN, Lettering, Line
from app.display.overlay import Card
from app.display.surface import Size
from app.live.keyboard import CONTROL_KEYS, WINDOW_KEYS
from app.scenes.base import Scene

_NOTICE_SECONDS = 4.0


class Overlays:
    def __init__(self) -> None:
        self.help = False
        self._notice = ""
        self._notice_until = 0.0

    def notify(self, text: str) -> None:
        self._notice, self._notice_until = text, time.monotonic() + _NOTICE_SECONDS + len(text) / 40

    def panels(self, display: Size, bottom: int, scene: Scene[Any], typed: str | None, paused: bool) -> list[Card]:
        """`bottom` is the row beneath the picture."""
        panels = []
        if self.help:
            controls = {CONTROL_KEYS[control]: hint for control, hint in scene.hints.items()}
            commands = {**scene.commands, "demo": "let it play itself"}
            rows = (*controls.items(), ("", ""), *WINDOW_KEYS.items(), ("", ""), *commands.items())
            panels.append(_table(rows, display))
        if typed is not None:
            panels.append(_strip(f"> {typed}_", display, bottom))
        elif self.help:
            return panels
        elif time.monotonic() < self._notice_until:
            panels.append(_strip(self._notice, display, bottom))
        elif paused:
            panels.append(_strip("Paused. P goes on; the full stop takes one step.", display, bottom))
        return panels


@lru_cache(2)
def _table(rows: tuple[tuple[str, str], ...], display: Size) -> Card:
    indent = max(len(keys) for keys, _ in rows) + 2
    letters = indent + max(len(about) for _, about in rows) + 4
    height = min(line_height(display), 2 * display[0] // letters, display[1] // (len(rows) + 1))
    lines: list[Line] = [[(keys.ljust(indent), ACCENT), (about, PLAIN)] for keys, about in rows]
    image = Lettering(height if height >= 16 else 10).panel(lines)
    return Card(image, ((display[0] - image.width) // 2, (display[1] - image.height) // 2))


@lru_cache(2)
def _strip(text: str, display: Size, bottom: int) -> Card:
    lettering = Lettering(line_height(display))
    image = lettering.panel([[(line, PLAIN)] for line in lettering.wrap(text, display[0] - 2 * lettering.height)[:6]])
    return Card(image, ((display[0] - image.width) // 2, bottom - image.height - 4 * lettering.height))
