"""The interface's pictures."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL import Image

from app.drawing.palettes import Colour
from app.ui.icon_pen import IconPen, Point
from app.ui.tool_icons import TOOL_ICONS

FRAMES = 12
"""In one turn of an animated icon."""
GOLD = (255, 205, 64)
INK = (22, 28, 44)
WHITE = (255, 255, 255)
FINGERTIP = (0.4, 0.1)
"""In shares of the hand's side."""


def _turned(points: Sequence[Point], degrees: float) -> list[Point]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(50 + x * cos - y * sin, 50 + x * sin + y * cos) for x, y in points]


def _exhibits(pen: IconPen, swing: float) -> None:
    for x in (22, 57):
        for y in (22, 57):
            pen.shape([(x, y), (x + 21, y), (x + 21, y + 21), (x, y + 21)], 7)


def _next(pen: IconPen, swing: float) -> None:
    pen.line([(39, 22), (67, 50), (39, 78)], 12)


def _previous(pen: IconPen, swing: float) -> None:
    pen.line([(61, 22), (33, 50), (61, 78)], 12)


def _pause(pen: IconPen, swing: float) -> None:
    for x in (36, 64):
        pen.line([(x, 26), (x, 74)], 14)


def _close(pen: IconPen, swing: float) -> None:
    pen.line([(27, 27), (73, 73)], 11)
    pen.line([(73, 27), (27, 73)], 11)


def _home(pen: IconPen, swing: float) -> None:
    pen.shape([(50, 16), (86, 50), (74, 50), (74, 80), (26, 80), (26, 50), (14, 50)], 6)
    pen.line([(50, 63), (50, 92)], 17, ink=0)


def _reset(pen: IconPen, swing: float) -> None:
    pen.arc((51, 52), (29, 29), -140, 165, 10)
    pen.shape([(18, 20), (18, 44), (42, 44)])


def _explain(pen: IconPen, swing: float) -> None:
    pen.arc((50, 34), (18, 17), -175, 55, 11)
    pen.line([(60, 48), (51, 55), (50, 62)], 11)
    pen.disc(50, 82, 7.5)


def _star(pen: IconPen, swing: float) -> None:
    pen.shape([_turned([(0, -18 if corner % 2 else -39)], 36 * corner)[0] for corner in range(10)], 6)


def _language(pen: IconPen, swing: float) -> None:
    pen.arc((50, 50), (38, 38), 0, 360, 7)
    pen.arc((50, 50), (16, 38), 0, 360, 6)
    pen.line([(12, 50), (88, 50)], 6)


def _access(pen: IconPen, swing: float) -> None:
    pen.arc((50, 50), (42, 42), 0, 360, 6)
    pen.disc(50, 27, 7)
    pen.line([(29, 40), (50, 43), (71, 40)], 7)
    pen.line([(40, 76), (50, 55), (50, 43), (50, 55), (60, 76)], 8)


def _knob(pen: IconPen, swing: float) -> None:
    for tick in range(-135, 136, 45):
        pen.disc(*_turned([(0, -44)], tick)[0], 4)
    pen.disc(50, 50, 32)
    pen.line(_turned([(0, -8), (0, -25)], 100 * swing), 8, ink=0)


def _button(pen: IconPen, swing: float) -> None:
    top = 40 + 12 * max(swing, 0)
    pen.shape([(12, 72), (88, 72), (88, 80), (12, 80)], 8)
    pen.line([(38, top + 4), (62, top + 4)], 22)
    pen.shape([(29, top + 4), (71, top + 4), (71, 61), (29, 61)])
    pen.line([(38, top - 27), (50, top - 17), (62, top - 27)], 6)


def _tilt(pen: IconPen, swing: float) -> None:
    pen.shape(_turned([(-38, -5), (38, -5), (38, 5), (-38, 5)], 22 * swing))
    pen.disc(*_turned([(22 * swing, -19)], 22 * swing)[0], 10)
    pen.shape([(50, 66), (62, 84), (38, 84)])


def _flick(pen: IconPen, swing: float) -> None:
    pen.shape(_turned([(-13, -26), (13, -26), (13, 26), (-13, 26)], 25 * swing), 7)
    pen.arc((50, 50), (43, 43), -28, 28, 6)
    pen.arc((50, 50), (43, 43), 152, 208, 6)


def _hand(pen: IconPen, swing: float) -> None:
    pen.line([(40, 13), (40, 62)], 13)
    for x, top in ((53.5, 41), (66, 45), (78, 51)):
        pen.line([(x, top), (x - 1, 68)], 11.5)
    pen.line([(18, 57), (40, 82)], 13)
    pen.shape([(42, 60), (77, 60), (77, 72), (70, 88), (46, 88)], 12)


def _hull(pen: IconPen, swing: float) -> None:
    pen.shape([(12, 66), (88, 66), (74, 84), (24, 84)])


def _sails(pen: IconPen, swing: float) -> None:
    pen.shape([(47, 10), (47, 57), (19, 57)], 3)
    pen.shape([(56, 22), (78, 57), (56, 57)], 3)


_Drawing = Callable[[IconPen, float], None]
_ICONS: dict[str, _Drawing] = {
    "exhibits": _exhibits,
    "next": _next,
    "previous": _previous,
    "close": _close,
    "menu": _home,
    "reset": _reset,
    "explain": _explain,
    "challenge": _star,
    "pause": _pause,
    "access": _access,
    "language": _language,
    "knob": _knob,
    "encoder": _knob,
    "button": _button,
    "tilt": _tilt,
    "flick": _flick,
}
_STICKERS: dict[str, list[tuple[_Drawing, Colour]]] = {
    "hand": [(_hand, WHITE)],
    "star": [(_star, GOLD)],
    "boat": [(_sails, WHITE), (_hull, (226, 74, 52))],
}


@lru_cache(256)
def icon(name: str, side: int, frame: int = 0) -> Image.Image:
    """A mask. It is shared, so leave it as it is."""
    pen = IconPen(side)
    if name in TOOL_ICONS:
        TOOL_ICONS[name](pen)
    else:
        _ICONS[name](pen, math.sin(math.tau * frame / FRAMES))
    return pen.mask()


@lru_cache(32)
def sticker(name: str, side: int) -> Image.Image:
    """In its own colours and outlined, so that it shows on any picture."""
    image = Image.new("RGBA", (side, side), (*INK, 0))
    for grow in (3.5, 0):
        for drawing, colour in _STICKERS[name]:
            pen = IconPen(side, grow)
            drawing(pen, 0)
            image.paste((*(INK if grow else colour), 255), mask=pen.mask())
    return image


@lru_cache(64)
def ring(side: int, width: float, colour: Colour, share: float = 1) -> Image.Image:
    """An outlined circle, or `share` of one from its top. `width` is in hundredths of its side."""
    image = Image.new("RGBA", (side, side), (*INK, 0))
    for grow, ink in ((1.8, INK), (0, colour)):
        pen = IconPen(side, grow)
        pen.arc((50, 50), (47 - width / 2,) * 2, -90, 360 * share - 90, width)
        image.paste((*ink, 255), mask=pen.mask())
    return image
