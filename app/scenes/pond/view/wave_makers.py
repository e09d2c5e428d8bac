"""The sprites of a tank's sources: a paddle on its pistons, a dipper, or a jet."""

import math
from collections.abc import Iterator

from app.drawing.theme import Theme
from app.scenes.pond.view.instrument_marks import pen_of
from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.sprite_layer import LineSprite
from app.scenes.pond.view.view_state import PondViewState

_Point = tuple[float, float]

_STEEL, _MOTOR, _ROD = (0.78, 0.82, 0.88), (0.85, 0.24, 0.2), (0.5, 0.54, 0.6)
_PISTONS_APART = 46
"""In pens."""
_JET_HALF_LENGTH = 26
"""In cells."""


def wave_makers(view_state: PondViewState, framing: ScreenLayout, theme: Theme) -> Iterator[LineSprite]:
    """All their dark edges come first, so that those of a row do not cut into each other."""
    pen, edge = pen_of(framing), theme.shade("background")
    parts: list[LineSprite] = []
    for oscillator in view_state.oscillators:
        start, end = (framing.pixel_of(x + 0.5, y + 0.5) for x, y in (oscillator.start, oscillator.end))
        if oscillator.source.moving and view_state.params.scenery == "jet":
            half = _JET_HALF_LENGTH * framing.zoom
            middle = start[0] - 0.8 * half, start[1]
            yield LineSprite(middle, middle, half, _STEEL, is_jet=True)
        elif start == end and _clipped(start, end, framing.bounds):
            parts.append(LineSprite(start, end, 3.2 * pen, _MOTOR))
            parts.append(LineSprite(start, end, (2.1 + 0.4 * oscillator.stroke) * pen, _STEEL, roundness=1))
        elif ends := _clipped(start, end, framing.bounds):
            parts += _paddle(*ends, oscillator.stroke, pen, framing)
    yield from (LineSprite(part.start, part.end, part.radius + 0.7 * pen, edge) for part in parts)
    yield from parts


def _paddle(start: _Point, end: _Point, stroke: float, pen: float, framing: ScreenLayout) -> Iterator[LineSprite]:
    """Its pistons are on the side that is further from the picture's middle."""
    first, along = complex(*start), complex(*end) - complex(*start)
    if not along:
        return
    ahead = 1j * pen * along / abs(along)
    ahead *= math.copysign(1, ((complex(*framing.room) / 2 - first) / ahead).real)

    def part(tail: complex, head: complex, radius: float, colour: tuple[float, ...]) -> LineSprite:
        return LineSprite((tail.real, tail.imag), (head.real, head.imag), radius * pen, colour, roundness=0.7)

    pistons = max(round(abs(along) / pen / _PISTONS_APART), 1)
    push = 1.2 * stroke * ahead
    for number in range(pistons):
        at = first + along * (number + 0.5) / pistons
        yield part(at - 6 * ahead, at + push, 0.8, _ROD)
        yield part(at - (7 + 1.5j) * ahead, at - (7 - 1.5j) * ahead, 2.8, _MOTOR)
    yield part(first + push, first + along + push, 1.7, _STEEL)


def _clipped(start: _Point, end: _Point, bounds: tuple[float, ...]) -> tuple[_Point, _Point] | None:
    """The part of a line that is within the left, top, right and bottom."""
    first, last = 0.0, 1.0
    for origin, target, low, high in zip(start, end, bounds[:2], bounds[2:], strict=True):
        run = target - origin or 1e-9
        enters, leaves = sorted([(low - origin) / run, (high - origin) / run])
        first = max(first, enters)
        last = min(last, leaves)
    head, tail = (
        (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share) for share in (first, last)
    )
    return (head, tail) if first <= last else None
