"""The arcade's colours, and the cabinet that stands round a game's field."""

import colorsys
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from app.display.canvas import Canvas
from app.display.fonts import LARGE, SMALL
from app.display.palettes import Palette

WIDTH, HEIGHT = 240, 320
BLACK, FAINT, PANEL, TRIM, GREY, WHITE = range(1, 7)
HUES, FIRST_HUE = 16, 64
RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, VIOLET, PINK = 0, 1, 2, 6, 8, 10, 12, 14
_CONTROLS = {"knob1": "KNOB 1", "knob2": "KNOB 2", "flick": "SHAKE"}
_BUTTONS = {"action": RED, "menu": BLUE, "mode": YELLOW}
_COLOUR_WORDS = {
    "red": RED,
    "orange": ORANGE,
    "yellow": YELLOW,
    "green": GREEN,
    "blue": BLUE,
    "purple": VIOLET,
    "violet": VIOLET,
    "pink": PINK,
}
_LINE, _ICON = 11, 26


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


BANNER = Box(20, 134, WIDTH - 40, 52)


def shade(hue: int, light: int = 3) -> int:
    """`light` runs from 0, nearly black, through 3, the full colour, to 4, a highlight."""
    return FIRST_HUE + light * HUES + hue % HUES


@cache
def palette() -> Palette:
    colours = np.zeros((256, 3), np.uint8)
    colours[:7] = [(6, 7, 16), (6, 7, 16), (14, 16, 32), (20, 22, 44), (52, 58, 100), (156, 164, 200), (244, 246, 255)]
    for light, (saturation, value) in enumerate([(0.7, 0.2), (0.8, 0.42), (0.8, 0.7), (0.76, 1), (0.35, 1)]):
        for hue in range(HUES):
            colours[shade(hue, light)] = [255 * part for part in colorsys.hsv_to_rgb(hue / HUES, saturation, value)]
    return colours


def banner(field: Canvas, title: str, note: str, hue: int, font: Path | None = None) -> None:
    room = BANNER.width - 8
    lines = wrap(note, room // SMALL[0])
    box = BANNER._replace(height=BANNER.height + _LINE * (len(lines) - 1))
    field.box(*box, BLACK)
    field.outline(*box, shade(hue, 2))
    field.text(WIDTH // 2, box.top + 8, title, shade(hue, 4), "centre", LARGE)
    for row, line in enumerate(lines):
        field.words(WIDTH // 2, box.top + 33 + _LINE * row, line, GREY, font, room, "centre")


@dataclass(frozen=True)
class Panels:
    """What the cabinet shows."""

    title: str
    about: str
    hue: int
    figures: Mapping[str, int]
    hints: Mapping[str, str]
    names: Mapping[str, str]
    """The show's own, for the controls."""
    font: Path | None


def _button_shades(control: str, names: Mapping[str, str]) -> tuple[int, int, int]:
    """Its base, top and glint. Where the show names the controls, a button has the colour in its name, or none."""
    words = re.findall(r"\w+", names.get(control, "").lower())
    hues = [_COLOUR_WORDS[word] for word in words if word in _COLOUR_WORDS] if names else [_BUTTONS[control]]
    return (shade(hues[0], 1), shade(hues[0], 2), shade(hues[0], 4)) if hues else (TRIM, GREY, WHITE)


def _icon(canvas: Canvas, x: int, y: int, control: str, panels: Panels) -> None:
    if control in _BUTTONS:
        base, top, glint = _button_shades(control, panels.names)
        canvas.circle(x, y + 1, 8, base)
        canvas.circle(x, y - 1, 7, top)
        canvas.box(x - 3, y - 5, 3, 2, glint)
    elif control == "flick":
        canvas.pen.line([(x - 8 + 4 * turn, y + (5 if turn % 2 else -5)) for turn in range(5)], GREY)
    else:
        canvas.circle(x, y, 9, TRIM)
        canvas.circle(x, y, 9, GREY, filled=False)
        canvas.pen.line((x, y, x + 5, y - 6), shade(panels.hue), 2)


def _hint(canvas: Canvas, box: Box, control: str, panels: Panels) -> None:
    """A button is drawn even where the show leaves out its hint, because it can be pressed."""
    hint = panels.hints[control]
    if not hint and control not in _BUTTONS:
        return
    _icon(canvas, box.left + 9, box.top + 10, control, panels)
    room, rows = box.width - _ICON, box.height // _LINE
    name = _wrapped(panels.names.get(control) or _CONTROLS.get(control, control.upper()), room, rows - bool(hint))
    lines = [(line, GREY) for line in name] + [(line, WHITE) for line in _wrapped(hint, room, rows - len(name))]
    for row, (line, colour) in enumerate(lines):
        canvas.words(box.left + _ICON, box.top + _LINE * row, line, colour, panels.font, room)


def _wrapped(text: str, room: int, rows: int) -> list[str]:
    """The last row takes all that is left, and is cut short when it is drawn."""
    lines = wrap(text, room // SMALL[0])
    return lines if len(lines) <= rows else [*lines[: rows - 1], " ".join(lines[rows - 1 :])]


def _title(canvas: Canvas, x: int, y: int, panels: Panels, scale: int) -> None:
    for drop, light in ((scale, 1), (0, 3)):
        canvas.text(x + drop, y + drop, panels.title, shade(panels.hue, light), "centre", LARGE, scale)


def _frame(canvas: Canvas, corner: tuple[int, int], hue: int) -> None:
    canvas.clear(PANEL)
    for out, light in ((4, 0), (3, 1), (2, 2), (1, 2)):
        canvas.outline(corner[0] - out, corner[1] - out, WIDTH + 2 * out, HEIGHT + 2 * out, shade(hue, light))


def _stripes(canvas: Canvas, left: int, top: int, width: int, hue: int) -> None:
    for band in range(3):
        canvas.box(left, top + 5 * band, width, 3 - band, shade(hue + band, 2))


def _emblem(canvas: Canvas, x: int, y: int, hue: int) -> None:
    """A big knob, for a panel that has no score to show."""
    for ring, radius in enumerate((58, 52, 46)):
        canvas.pen.arc((x - radius, y - radius, x + radius, y + radius), 135, 405 - 45 * ring, shade(hue + ring, 2), 3)
    for drop, radius, colour in ((4, 34, BLACK), (0, 34, GREY), (0, 33, TRIM), (0, 26, PANEL)):
        canvas.circle(x, y + drop, radius, colour)
    canvas.circle(x + 12, y - 12, 4, shade(hue, 4))


class Cabinet:
    """For a landscape display: a panel at each side."""

    size, corner, field = (640, 360), (200, 20), (WIDTH, HEIGHT)

    def on_field(self, touch: tuple[float, float]) -> tuple[int, int]:
        return int(touch[0] * self.size[0]) - self.corner[0], int(touch[1] * self.size[1]) - self.corner[1]

    def button_at(self, touch: tuple[float, float], controls: Iterable[str]) -> str | None:
        """The drawn button under a touch. Its name and its hint are part of it."""
        x, y = int(touch[0] * self.size[0]), int(touch[1] * self.size[1])
        touched = (control for place, control in enumerate(controls) if self.hint_box(place).holds(x, y))
        return next((control for control in touched if control in _BUTTONS), None)

    def hint_box(self, place: int) -> Box:
        return Box(470, 94 + 40 * place, 166, 36)

    def paint_hints(self, canvas: Canvas, panels: Panels) -> None:
        for place, control in enumerate(panels.hints):
            _hint(canvas, self.hint_box(place), control, panels)

    def paint(self, canvas: Canvas, panels: Panels) -> None:
        _frame(canvas, self.corner, panels.hue)
        _title(canvas, 98, 22, panels, 2)
        for left in (18, 462):
            _stripes(canvas, left, 66, 160, panels.hue)
            canvas.box(left, 339, 160, 1, TRIM)
        for row, line in enumerate(wrap(panels.about, 26)):
            canvas.text(98, 92 + 13 * row, line, GREY, "centre")
        for row, (name, figure) in enumerate(panels.figures.items()):
            top = 190 + 72 * row
            canvas.box(30, top, 136, 60, BLACK)
            canvas.outline(30, top, 136, 60, TRIM)
            canvas.text(98, top + 6, name, GREY, "centre")
            canvas.text(98, top + 17, str(figure), shade(YELLOW, 4) if row else WHITE, "centre", LARGE, 2)
        if not panels.figures:
            _emblem(canvas, 98, 256, panels.hue)
        canvas.text(542, 36, "CONTROLS", GREY, "centre", LARGE)
        self.paint_hints(canvas, panels)


class Upright(Cabinet):
    """For a portrait display: a marquee above, and the controls below."""

    size, corner = (270, 480), (15, 72)

    def hint_box(self, place: int) -> Box:
        return Box(11 + 128 * (place % 2), 402 + 25 * (place // 2), 126, 25)

    def paint(self, canvas: Canvas, panels: Panels) -> None:
        _frame(canvas, self.corner, panels.hue)
        _title(canvas, 135, 4, panels, 2)
        _stripes(canvas, 11, 50, 248, panels.hue)
        for left, (name, figure) in zip((11, 159), panels.figures.items(), strict=False):
            canvas.box(left, 46, 100, 20, BLACK)
            canvas.text(left + 4, 51, name, GREY)
            canvas.text(left + 96, 46, str(figure), WHITE, "right", LARGE)
        self.paint_hints(canvas, panels)


class Wide(Cabinet):
    """No cabinet: the field is the whole screen, with a line of hints."""

    size, corner, field = (960, 540), (0, 0), (960, 514)

    def hint_box(self, place: int) -> Box:
        return Box(self.size[0] - 530 + 176 * place, self.size[1] - 24, 172, 24)

    def paint(self, canvas: Canvas, panels: Panels) -> None:
        top = self.field[1]
        canvas.box(0, top, self.size[0], self.size[1] - top, PANEL)
        figures = "  ".join(f"{figure:,} {name}" for name, figure in panels.figures.items())
        canvas.text(10, top + 3, figures, shade(panels.hue, 4), cell=LARGE)
        self.paint_hints(canvas, panels)


class Tall(Wide):
    """The same for a portrait display, with the figures on a line of their own."""

    size, field = (540, 960), (540, 908)


LAYOUTS = {"cabinet": Cabinet(), "upright": Upright(), "wide": Wide(), "tall": Tall()}
