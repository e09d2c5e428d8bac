"""Draws an icon on a square of 100 units, four times too large, and then reduces it."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

_FINE = 4

Point = tuple[float, float]


class IconPen:
    """Draws one icon."""

    def __init__(self, side: int, grow: float = 0) -> None:
        """With `grow`, every shape is so many units fatter, for an outline."""
        self._image = Image.new("L", (side * _FINE,) * 2)
        self._draw = ImageDraw.Draw(self._image)
        self._unit = side * _FINE / 100
        self._grow = grow

    def disc(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        self._draw.circle((x * self._unit, y * self._unit), (radius + self._grow) * self._unit, ink)

    def line(self, points: Sequence[Point], width: float = 9, ink: int = 255) -> None:
        self._draw.line(self._scaled(points), ink, round((width + 2 * self._grow) * self._unit))
        for x, y in points:
            self.disc(x, y, width / 2, ink)

    def shape(self, corners: Sequence[Point], rounding: float = 4) -> None:
        self._draw.polygon(self._scaled(corners), 255)
        self.line([*corners, corners[0]], rounding)

    def arc(self, middle: Point, radii: Point, start: float, end: float, width: float = 9) -> None:
        """Degrees run clockwise from the right."""
        angles = [math.radians(start + (end - start) * part / 40) for part in range(41)]
        self.line([(middle[0] + radii[0] * math.cos(a), middle[1] + radii[1] * math.sin(a)) for a in angles], width)

    def mask(self) -> Image.Image:
        return self._image.reduce(_FINE)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]
