"""What stands round a game's field: its title, its figures and the drawn controls."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from app.config.localized_text import Text, phrase, versions
from app.drawing.canvas import Canvas
from app.drawing.pixel_fonts import LARGE, SMALL
from app.drawing.text import wrapped_in_cells
from app.drawing.translator import Translator
from app.scenes.arcade.colours import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    LINE,
    ORANGE,
    PANEL,
    PINK,
    RED,
    TRIM,
    VIOLET,
    WHITE,
    YELLOW,
    shade,
)
from app.scenes.arcade.layouts import BUTTONS, HEIGHT, UPRIGHT, WIDTH, Box, CabinetLayout

_CONTROLS = {
    "knob1": phrase("KNOB 1"),
    "knob2": phrase("KNOB 2"),
    "flick": phrase("SHAKE"),
    "action": phrase("ACTION"),
    "mode": phrase("MODE"),
    "menu": phrase("MENU"),
}
_BUTTON_HUES = {"action": RED, "menu": BLUE, "mode": YELLOW}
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
_ICON = 26


@dataclass(frozen=True)
class Panels:
    """What the cabinet shows."""

    title: str
    about: str
    hue: int
    figures: Mapping[str, int]
    hints: Mapping[str, str]
    translator: Translator
    by_touch: bool
    font: Path | None


def paint_panels(canvas: Canvas, layout: CabinetLayout, panels: Panels) -> None:
    _frame(canvas, layout.corner, panels.hue)
    if layout is UPRIGHT:
        _marquee(canvas, panels)
    else:
        _sides(canvas, panels)
    for control, box in zip(panels.hints, layout.hint_boxes, strict=False):
        _hint(canvas, box, control, panels)


def _sides(canvas: Canvas, panels: Panels) -> None:
    _title(canvas, 98, 22, panels, 184)
    for left in (18, 462):
        _stripes(canvas, left, 66, 160, panels.hue)
        canvas.box(left, 339, 160, 1, TRIM)
    for row, line in enumerate(_wrapped(panels.about, panels.font, 156, 7)):
        canvas.words(98, 92 + 13 * row, line, GREY, panels.font, 156, "centre")
    for row, (name, figure) in enumerate(panels.figures.items()):
        top = 190 + 72 * row
        canvas.box(30, top, 136, 60, BLACK)
        canvas.outline(30, top, 136, 60, TRIM)
        canvas.words(98, top + 6, name, GREY, panels.font, 132, "centre")
        canvas.text(98, top + 17, str(figure), shade(YELLOW, 4) if row else WHITE, "centre", LARGE, 2)
    if not panels.figures:
        _emblem(canvas, 98, 256, panels.hue)
    canvas.words(542, 36, panels.translator.tr("CONTROLS"), GREY, panels.font, 176, "centre", LARGE)


def _marquee(canvas: Canvas, panels: Panels) -> None:
    _title(canvas, 135, 4, panels, 248)
    _stripes(canvas, 11, 50, 248, panels.hue)
    for left, (name, figure) in zip((11, 159), panels.figures.items(), strict=False):
        canvas.box(left, 46, 100, 20, BLACK)
        canvas.words(left + 4, 51, name, GREY, panels.font, 92 - LARGE[0] * len(str(figure)))
        canvas.text(left + 96, 46, str(figure), WHITE, "right", LARGE)


def _button_shades(control: str, names: Mapping[str, Text]) -> tuple[int, int, int]:
    """Its base, top and glint. Where the show names the controls, a button has the colour in its name, or none."""
    words = re.findall(r"\w+", " ".join(versions(names.get(control, ""))).lower())
    hues = [_COLOUR_WORDS[word] for word in words if word in _COLOUR_WORDS] if names else [_BUTTON_HUES[control]]
    return (shade(hues[0], 1), shade(hues[0], 2), shade(hues[0], 4)) if hues else (TRIM, GREY, WHITE)


def _icon(canvas: Canvas, x: int, y: int, control: str, panels: Panels) -> None:
    if control in BUTTONS:
        base, top, glint = _button_shades(control, panels.translator.names)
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
    """A button is drawn even where the show leaves out its hint, because it can be pressed. A knob cannot."""
    hint = panels.hints[control]
    if (not hint or panels.by_touch) and control not in BUTTONS:
        return
    _icon(canvas, box.left + 9, box.top + 10, control, panels)
    room = box.width - _ICON
    rows = box.height // LINE
    called = panels.translator.name(control, _CONTROLS.get(control, control.upper()))
    if panels.by_touch:
        called = panels.translator.tr("TAP HERE")
    name = _wrapped(called, panels.font, room, rows - bool(hint))
    does = _wrapped(hint, panels.font, room, rows - len(name))
    lines = [(line, GREY) for line in name] + [(line, WHITE) for line in does]
    for row, (line, colour) in enumerate(lines):
        canvas.words(box.left + _ICON, box.top + LINE * row, line, colour, panels.font, room)


def _wrapped(text: str, font: Path | None, room: int, rows: int) -> list[str]:
    """The last row takes all that is left, and is cut short when it is drawn."""
    lines = list(wrapped_in_cells(text, font, SMALL, room))
    return lines if len(lines) <= rows else [*lines[: rows - 1], " ".join(lines[rows - 1 :])]


def _title(canvas: Canvas, x: int, y: int, panels: Panels, room: int) -> None:
    for drop, light in ((2, 1), (0, 3)):
        canvas.words(x + drop, y + drop, panels.title, shade(panels.hue, light), panels.font, room, "centre", LARGE, 2)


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
