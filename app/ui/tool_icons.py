"""The pictures on a ripple tank's tools."""

import math
from collections.abc import Callable, Sequence

from app.ui.icon_pen import IconPen, Point

_Drawing = Callable[[IconPen], None]
_THIN = 6


def _lines(*paths: Sequence[Point], width: float = _THIN) -> _Drawing:
    def draw(pen: IconPen) -> None:
        for path in paths:
            pen.line(path, width)

    return draw


def _plot(height: Callable[[float], float], left: int = 12, right: int = 88) -> list[Point]:
    """`height` is given x, from -1 to 1."""
    return [(x, 50 - height((2 * x - left - right) / (right - left))) for x in range(left, right + 1)]


def _wave(turns: float, height: float = 22) -> list[Point]:
    return _plot(lambda x: height * math.sin(math.pi * turns * x))


def _hook(way: int) -> _Drawing:
    def draw(pen: IconPen) -> None:
        pen.arc((50 + 6 * way, 56), (21 * way, 19), -90, 90, 8)
        pen.line([(50 + 6 * way, 37), (50 - 20 * way, 37)], 8)
        pen.line([(50 + 6 * way, 75), (50 - 10 * way, 75)], 8)
        pen.shape([(50 - 32 * way, 37), (50 - 15 * way, 23), (50 - 15 * way, 51)])

    return draw


def _source(pen: IconPen) -> None:
    pen.disc(50, 50, 8)
    for radius in (21, 35):
        pen.arc((50, 50), (radius, radius), 0, 360, 5)


def _probe(pen: IconPen) -> None:
    pen.disc(50, 38, 22)
    pen.shape([(34, 50), (66, 50), (50, 84)])
    pen.disc(50, 38, 9, ink=0)


def _protractor(pen: IconPen) -> None:
    pen.line([(66, 20), (16, 78), (86, 78)], _THIN)
    pen.arc((16, 78), (42, 42), -49, 0, _THIN)


def _slice(pen: IconPen) -> None:
    pen.line([(22, 76), (78, 24)], _THIN)
    pen.disc(22, 76, 10)
    pen.disc(78, 24, 10)


def _stopwatch(pen: IconPen) -> None:
    pen.arc((50, 56), (29, 29), 0, 360, _THIN)
    _lines([(50, 56), (61, 42)], [(41, 15), (59, 15)], [(50, 15), (50, 26)])(pen)


def _eraser(pen: IconPen) -> None:
    pen.shape([(58, 18), (84, 44), (60, 68), (34, 42)])
    pen.line([(34, 42), (16, 60), (36, 80), (48, 80), (60, 68)], _THIN)
    pen.line([(48, 80), (84, 80)], _THIN)


def _graded(pen: IconPen) -> None:
    for row in range(5):
        pen.line([(20, 20 + 15 * row), (80, 20 + 15 * row)], 2 + 2.6 * row)


def _at_a_wall(height: Callable[[float], float]) -> _Drawing:
    def draw(pen: IconPen) -> None:
        pen.line(_plot(height, 10, 74), _THIN)
        pen.shape([(78, 18), (86, 18), (86, 82), (78, 82)])

    return draw


TOOL_ICONS: dict[str, _Drawing] = {
    "move": lambda pen: pen.shape([(30, 15), (76, 56), (56, 58), (66, 81), (57, 85), (46, 62), (30, 75)]),
    "pen": lambda pen: pen.shape([(70, 16), (84, 30), (38, 76), (17, 83), (24, 62)]),
    "brush": _lines(*([(x, y + down) for x, y in _wave(2, 5)] for down in (-20, 0, 20))),
    "eraser": _eraser,
    "bin": _lines(
        [(20, 28), (80, 28)],
        [(40, 26), (42, 16), (58, 16), (60, 26)],
        [(28, 30), (33, 83), (67, 83), (72, 30)],
        [(50, 44), (50, 70)],
    ),
    "source": _source,
    "bar": _lines([(16, 24), (84, 24), (84, 29), (16, 29)], [(16, 52), (84, 52)], [(16, 76), (84, 76)]),
    "slits": _lines([(10, 50), (24, 50)], [(44, 50), (56, 50)], [(76, 50), (90, 50)], width=11),
    "mirror": _lines(_plot(lambda x: 44 * x * x - 22), width=9),
    "lens": lambda pen: pen.shape(_plot(lambda x: 19 * (1 - x * x)) + _plot(lambda x: 19 * (x * x - 1))[::-1]),
    "box": lambda pen: pen.shape([(20, 30), (80, 30), (80, 70), (20, 70)]),
    "disc": lambda pen: pen.disc(50, 50, 29),
    "prism": lambda pen: pen.shape([(50, 20), (82, 77), (18, 77)]),
    "undo": _hook(1),
    "redo": _hook(-1),
    "probe": _probe,
    "ruler": _lines([(10, 34), (90, 34), (90, 66), (10, 66), (10, 34)], *([(x, 34), (x, 50)] for x in (30, 50, 70))),
    "protractor": _protractor,
    "slice": _slice,
    "stopwatch": _stopwatch,
    "hold": _at_a_wall(lambda x: 22 * math.sin(math.pi * x)),
    "free": _at_a_wall(lambda x: -22 * math.cos(math.pi * x)),
    "absorb": _at_a_wall(lambda x: 13 * (1 - x) * math.sin(2.5 * math.pi * x)),
    "graded": _graded,
    "steady": _lines(_wave(2)),
    "pulse": _lines(_plot(lambda x: 46 * math.exp(-14 * x * x) - 22)),
    "packet": _lines(_plot(lambda x: 30 * math.exp(-4 * x * x) * math.cos(3.5 * math.pi * x)), width=5),
    "shorter": _lines(_wave(3.5), width=5),
    "strength": lambda pen: pen.shape(
        [*_plot(lambda x: 56 * math.exp(-3 * x * x) * math.cos(5 * x) ** 2 - 26), (12, 78)]
    ),
    "still": _lines([(14, 42), (86, 42)], [(30, 60), (70, 60)]),
    "save": _lines([(50, 16), (50, 60)], [(32, 44), (50, 62), (68, 44)], [(18, 64), (18, 82), (82, 82), (82, 64)]),
    "table": _lines(
        [(16, 22), (84, 22), (84, 78), (16, 78), (16, 22)],
        [(16, 41), (84, 41)],
        [(16, 60), (84, 60)],
        [(42, 22), (42, 78)],
        width=5,
    ),
    "longer": _lines(_wave(1)),
}
