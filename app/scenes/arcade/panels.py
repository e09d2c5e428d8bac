"""What stands round a game's field: its title, its figures and its controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from app.drawing.canvas import Canvas
from app.drawing.pixel_fonts import LARGE
from app.scenes.arcade.colours import BLACK, GREY, PANEL, TRIM, WHITE, YELLOW, shade, wrapped
from app.scenes.arcade.drawn_controls import DrawnControl, paint_controls
from app.scenes.arcade.layouts import BUTTONS, HEIGHT, Box
from app.scenes.arcade.screens import ScreenLayout, split

_SIDE = Box(6, 0, 116, 324)
"""The left panel of a wide screen."""
_UNDER_NUMBERS = 48
"""In the column of a tall screen."""
_GAP = 4
_BUTTON_HEIGHT = 56
_KNOB_HEIGHT = 80


@dataclass(frozen=True)
class Panels:
    """What the cabinet shows round a game."""

    title: str
    about: str
    hue: int
    picture: Image.Image
    figures: Mapping[str, int]
    controls: Mapping[DrawnControl, Box]
    font: Path | None


def control_boxes(screen: ScreenLayout, controls: Sequence[DrawnControl], has_figures: bool) -> dict[DrawnControl, Box]:
    buttons = [each for each in controls if each.control in BUTTONS]
    knobs = [each for each in controls if each.control not in BUTTONS]
    column = screen.controls
    if screen.footer:
        column = column if has_figures else column._replace(top=_UNDER_NUMBERS, height=HEIGHT - _UNDER_NUMBERS)
        pitch = min(column.height // max(len(knobs), 1), _KNOB_HEIGHT)
        boxes = split(screen.footer, len(buttons) or 1, 1, _GAP)
    else:
        pitch = min((column.height + _GAP) // max(len(controls), 1), _BUTTON_HEIGHT + _GAP)
        foot = column.top + column.height + _GAP
        boxes = [column._replace(top=foot - pitch * row, height=pitch - _GAP) for row in range(len(buttons), 0, -1)]
    above = {knob: column._replace(top=column.top + pitch * row, height=pitch) for row, knob in enumerate(knobs)}
    return above | dict(zip(buttons, boxes, strict=False))


def paint_panels(canvas: Canvas, screen: ScreenLayout, panels: Panels) -> None:
    canvas.clear(PANEL)
    field = screen.field
    for out in (2, 1):
        canvas.outline(
            field.left - out, field.top - out, field.width + 2 * out, field.height + 2 * out, shade(panels.hue, 3 - out)
        )
    if screen.footer:
        _column(canvas, screen.controls, panels)
    else:
        _side(canvas, panels)
    paint_controls(canvas, panels.controls, panels.hue, panels.font)


def paint_numbers(canvas: Canvas, screen: ScreenLayout, numbers: tuple[int, int], hue: int) -> None:
    box = screen.numbers
    _plate(canvas, box)
    inset = 4 if screen.footer else 24
    for row, (axis, number) in enumerate(zip("XY", numbers, strict=True)):
        top = box.middle[1] + LARGE[1] * (row - 1)
        canvas.text(box.left + inset, top, axis, shade(hue, 4), cell=LARGE)
        canvas.text(box.left + box.width - inset, top, str(number), WHITE, "right", LARGE)


def _side(canvas: Canvas, panels: Panels) -> None:
    middle = _SIDE.middle[0]
    _title(canvas, middle, 22, panels, _SIDE.width + 4)
    canvas.image.paste(panels.picture, (middle - panels.picture.width // 2, 44))
    for row, line in enumerate(wrapped(panels.about, panels.font, _SIDE.width, 9)):
        canvas.words(middle, 94 + 12 * row, line, GREY, panels.font, _SIDE.width, "centre")
    top = _SIDE.height - (_BUTTON_HEIGHT + _GAP) * len(panels.figures)
    _figures(canvas, _SIDE._replace(top=top, height=_BUTTON_HEIGHT), panels, scale=2)


def _column(canvas: Canvas, column: Box, panels: Panels) -> None:
    """The title runs down it, unless there are knobs to show."""
    _figures(canvas, column._replace(top=_UNDER_NUMBERS, height=32), panels, scale=1)
    if all(drawn.control in BUTTONS for drawn in panels.controls):
        strip = Canvas((column.height, column.width))
        strip.clear(PANEL)
        _title(strip, column.height // 2, column.width // 2, panels, column.height)
        canvas.image.paste(strip.image.transpose(Image.Transpose.ROTATE_270), column[:2])


def _title(canvas: Canvas, x: int, y: int, panels: Panels, room: int) -> None:
    """About this middle."""
    for drop, light in ((1, 1), (0, 3)):
        colour = shade(panels.hue, light)
        canvas.words(x + drop, y + drop - LARGE[1], panels.title, colour, panels.font, room, "centre", LARGE, 2)


def _figures(canvas: Canvas, first: Box, panels: Panels, scale: int) -> None:
    for row, (name, figure) in enumerate(panels.figures.items()):
        box = first._replace(top=first.top + (first.height + _GAP) * row)
        _plate(canvas, box)
        colour = shade(YELLOW, 4) if row else WHITE
        room = box.width - 2
        canvas.words(box.middle[0], box.top + 2 * scale, name, GREY, panels.font, room, "centre")
        canvas.words(box.middle[0], box.top + 10 + 2 * scale, str(figure), colour, None, room, "centre", LARGE, scale)


def _plate(canvas: Canvas, box: Box) -> None:
    canvas.box(*box, BLACK)
    canvas.outline(*box, TRIM)
