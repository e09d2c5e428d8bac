"""The controls that the arcade draws: the knobs that are connected, and buttons that can also be tapped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.config.localized_text import Text, phrase, versions
from app.drawing.canvas import Canvas
from app.drawing.pixel_fonts import LARGE, SMALL
from app.drawing.text import wrapped_in_cells
from app.scenes.arcade import colours
from app.scenes.arcade.colours import GREY, LINE, TRIM, WHITE, shade, wrapped
from app.scenes.arcade.game import ArcadeGame
from app.scenes.arcade.layouts import BUTTONS, Box

_NAMES = {
    "knob1": phrase("KNOB 1"),
    "knob2": phrase("KNOB 2"),
    "encoder": phrase("DIAL"),
    "flick": phrase("SHAKE"),
    "action": phrase("ACTION"),
    "mode": phrase("MODE"),
    "menu": phrase("MENU"),
}
_BUTTON_HUES = {"action": colours.RED, "menu": colours.BLUE, "mode": colours.YELLOW}
_COLOUR_WORDS = {
    "red": colours.RED,
    "orange": colours.ORANGE,
    "yellow": colours.YELLOW,
    "green": colours.GREEN,
    "blue": colours.BLUE,
    "purple": colours.VIOLET,
    "violet": colours.VIOLET,
    "pink": colours.PINK,
}
_ICON = 22


@dataclass(frozen=True)
class DrawnControl:
    """A control, in the visitor's words."""

    control: str
    name: str
    """Empty for a button that is on the screen alone."""
    hint: str
    hue: int | None
    """Of a button's top, or a knob's mark. None is grey."""


def drawn_controls(game: ArcadeGame[Any, Any], in_other_game: bool) -> list[DrawnControl]:
    """A button is drawn even where the show leaves out its hint, because it can be pressed. A knob is not."""
    translator = game.viewport.translator
    connected = game.connected
    offered = game.offered()
    hints = translator.hints(offered, in_other_game)
    found = []
    for control in offered:
        is_button = control in BUTTONS
        if is_button or (control in connected and hints[control]):
            name = translator.name(control, _NAMES.get(control, control.upper()))
            hue = _button_hue(control, translator.names) if is_button else game.hue
            words = (name, hints[control]) if control in connected else ("", hints[control] or name)
            found.append(DrawnControl(control, *words, hue))
    return found


def paint_controls(canvas: Canvas, boxes: Mapping[DrawnControl, Box], hue: int, font: Path | None) -> None:
    for drawn, box in boxes.items():
        if drawn.control in BUTTONS:
            corners = (box.left, box.top, box.left + box.width - 1, box.top + box.height - 1)
            canvas.pen.rounded_rectangle(corners, 5, shade(hue, 0), shade(hue))
            box = Box(box.left + 3, box.top, box.width - 5, box.height)
        if drawn.name:
            _named(canvas, box, drawn, font)
        else:
            _centred(canvas, box, drawn.hint, font)


def _centred(canvas: Canvas, box: Box, words: str, font: Path | None) -> None:
    """In the large font, where that breaks no word."""
    lines = list(wrapped_in_cells(words, font, LARGE, box.width - 2))
    is_large = len(lines) * LARGE[1] <= box.height and " ".join(lines) == words
    cell, pitch = (LARGE, LARGE[1]) if is_large else (SMALL, LINE)
    lines = lines if is_large else wrapped(words, font, box.width, box.height // LINE)
    top = box.top + (box.height - pitch * len(lines)) // 2
    for row, line in enumerate(lines):
        canvas.words(box.middle[0], top + pitch * row, line, WHITE, font, box.width, "centre", cell)


def _named(canvas: Canvas, box: Box, drawn: DrawnControl, font: Path | None) -> None:
    """Its icon stands beside the words, or above them in a box that is taller than it is wide."""
    is_tall = box.height > box.width
    if is_tall:
        _icon(canvas, box.left + 9, box.top + 10, drawn)
        box = Box(box.left, box.top + _ICON, box.width, box.height - _ICON)
    else:
        _icon(canvas, box.left + 9, box.middle[1], drawn)
        box = Box(box.left + _ICON, box.top, box.width - _ICON, box.height)
    rows = box.height // LINE
    name = wrapped(drawn.name, font, box.width, max(rows - bool(drawn.hint), 1))
    hint = wrapped(drawn.hint, font, box.width, rows - len(name))
    lines = [(line, GREY) for line in name] + [(line, WHITE) for line in hint]
    top = box.top + (0 if is_tall else (box.height - LINE * len(lines) + 1) // 2)
    for row, (line, colour) in enumerate(lines):
        canvas.words(box.left, top + LINE * row, line, colour, font, box.width)


def _button_hue(control: str, names: Mapping[str, Text]) -> int | None:
    """Where the show names the controls, a button has the colour in its name, or none."""
    if not names:
        return _BUTTON_HUES[control]
    words = re.findall(r"\w+", " ".join(versions(names.get(control, ""))).lower())
    return next((_COLOUR_WORDS[word] for word in words if word in _COLOUR_WORDS), None)


def _icon(canvas: Canvas, x: int, y: int, drawn: DrawnControl) -> None:
    base, top, glint = (TRIM, GREY, WHITE) if drawn.hue is None else (shade(drawn.hue, light) for light in (1, 2, 4))
    if drawn.control in BUTTONS:
        canvas.circle(x, y + 1, 8, base)
        canvas.circle(x, y - 1, 7, top)
        canvas.box(x - 3, y - 5, 3, 2, glint)
    elif drawn.control == "flick":
        canvas.pen.line([(x - 8 + 4 * turn, y + (5 if turn % 2 else -5)) for turn in range(5)], GREY)
    else:
        canvas.circle(x, y, 9, TRIM)
        canvas.circle(x, y, 9, GREY, filled=False)
        canvas.pen.line((x, y, x + 5, y - 6), glint, 2)
