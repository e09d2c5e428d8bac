"""Scribbles for a rewinding tank to open with."""

from collections.abc import Callable

from app.drawing.geometry import Rect
from app.scenes.common.grid_layout import Cell
from app.scenes.common.trig import cosine, sine

_CORNERS = 120


def _curve(place: Callable[[float], Cell]) -> list[Cell]:
    return [place(corner / _CORNERS) for corner in range(_CORNERS + 1)]


def _arc(x: float, y: float, radius: float, start: float = 0, turns: float = 1) -> list[Cell]:
    return _curve(lambda t: (x + radius * cosine(start + turns * t), y + radius * sine(start + turns * t)))


def _face() -> list[list[Cell]]:
    return [_arc(0, 0, 1), _arc(-0.36, -0.28, 0.09), _arc(0.36, -0.28, 0.09), _arc(0, 0, 0.6, 0.07, 0.36)]


def _fish() -> list[list[Cell]]:
    body = _curve(lambda t: (1.1 * cosine(t) - 0.75 * sine(t) * sine(t) + 0.1, 1.3 * cosine(t) * sine(t)))
    return [body, _arc(0.75, -0.15, 0.05)]


def _star() -> list[list[Cell]]:
    return [[(1.1 * sine(2 * point / 5), 0.1 - 1.1 * cosine(2 * point / 5)) for point in range(6)]]


def _spiral() -> list[list[Cell]]:
    return [_curve(lambda t: ((0.08 + t) * cosine(3 * t), (0.08 + t) * sine(3 * t)))]


_DRAWINGS = (_face, _fish, _star, _spiral)
DOODLES = len(_DRAWINGS)


def doodle(number: int, visible: Rect) -> list[list[Cell]]:
    """Paths in cells, round the middle of what is in sight."""
    left, top, width, height = visible
    radius = 0.33 * min(width, height)
    paths = _DRAWINGS[number]()
    return [[(left + width / 2 + radius * x, top + height / 2 + radius * y) for x, y in path] for path in paths]
