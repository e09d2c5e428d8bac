"""Shapes that are lit from the upper left and dithered onto the palette's ramps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from app.scenes.dive.colours import GREY, INK, PHASES, ROCK, ROCK_SHADES, SHADES, TONES, WATER

Point = tuple[float, float]
Field = NDArray[np.float64]
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
_FINE = 3
_BORDER = 3


@dataclass(frozen=True)
class Shape:
    left: int
    top: int
    mask: NDArray[np.bool_]


def _drawn(outlines: Sequence[Sequence[Point]]) -> Shape:
    points = np.concatenate(outlines)
    corner = np.floor(points.min(0)).astype(int) - _BORDER
    image = Image.new("L", tuple((np.ceil(points.max(0)).astype(int) + _BORDER - corner) * _FINE))
    for outline in outlines:
        ImageDraw.Draw(image).polygon(np.rint((outline - corner) * _FINE - 0.01).ravel().tolist(), 255)
    return Shape(corner[0], corner[1], np.asarray(image.reduce(_FINE)) > 127)


def _ring(x: float, y: float, across: float, down: float) -> list[Point]:
    return [(x + across * np.cos(turn), y + down * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 32)]


def polygon(*points: Point) -> Shape:
    return _drawn([points])


def box(x: float, y: float, width: float, height: float) -> Shape:
    return polygon((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def oval(x: float, y: float, across: float, down: float | None = None) -> Shape:
    return _drawn([_ring(x, y, across, down or across)])


def limbs(strokes: Iterable[Sequence[tuple[float, float, float]]]) -> Shape:
    """Each stroke runs through points that have an x, a y and a radius."""
    outlines = []
    for stroke in strokes:
        outlines += [_ring(x, y, radius, radius) for x, y, radius in stroke]
        for (x0, y0, r0), (x1, y1, r1) in pairwise(stroke):
            across, down = np.array([y0 - y1, x1 - x0]) / np.hypot(x1 - x0, y1 - y0)
            sides = ((x0, y0, r0), (x1, y1, r1), (x1, y1, -r1), (x0, y0, -r0))
            outlines.append([(x + across * reach, y + down * reach) for x, y, reach in sides])
    return _drawn(outlines)


def limb(*stroke: tuple[float, float, float]) -> Shape:
    return limbs([stroke])


def noise(shape: tuple[int, ...], grain: float | tuple[float, float], seed: int) -> Field:
    """Smooth, with a spread of 1, and it tiles."""
    field = ndimage.gaussian_filter(np.random.RandomState(seed).standard_normal(shape), grain, mode="wrap")
    return np.asarray(field / field.std(), float)


class Easel:
    def __init__(self, width: int, height: int) -> None:
        self.pixels = np.zeros((height, width), np.uint8)
        self.y, self.x = np.mgrid[:height, :width]
        self.dither = _BAYER[self.y % 4, self.x % 4]
        self.phase = np.zeros((height, width), int)
        """Of the water at each pixel."""
        self.top = 0
        """Added to the y of every shape."""

    def shaded(self, ramp: int, shade: ArrayLike, area: tuple[slice, slice] = np.s_[:, :]) -> NDArray[np.uint8]:
        """`shade` runs from 0 to 1 along the ramp."""
        count = {ROCK: ROCK_SHADES, WATER: TONES}.get(ramp, SHADES)
        dither = self.dither[area] if ramp == WATER else 0.25 + self.dither[area] / 2
        darkest = 1 if ramp == GREY else 0  # index 0 is transparent
        level = np.clip(np.asarray(shade) * (count - 1) + dither, darkest, count - 1).astype(int)
        return np.asarray(ramp + (level * PHASES + self.phase[area] if ramp == WATER else level)).astype(np.uint8)

    def fill(
        self,
        shape: Shape,
        ramp: int,
        shade: float | Field,
        relief: float = 0.3,
        soft: float = 2,
        rough: float = 0,
        grain: float | tuple[float, float] = 2,
        edge: float = 0,
    ) -> None:
        """`relief` is the light on its rim and `soft` that rim's width; `rough` is texture, and `edge` an outline."""
        mask = shape.mask
        top = shape.top + self.top
        height = ndimage.gaussian_filter(mask.astype(float), soft, mode="constant") * soft * 2.5
        if rough:
            height += noise(mask.shape, grain, abs(shape.left * 31 + top)) * rough * np.min(grain)
        down, across = np.gradient(height)
        light = relief * (0.85 * down + 0.5 * across) - edge * (mask & ~ndimage.binary_erosion(mask))
        rows = slice(*np.clip([top, top + mask.shape[0]], 0, self.pixels.shape[0]))
        columns = slice(*np.clip([shape.left, shape.left + mask.shape[1]], 0, self.pixels.shape[1]))
        if not self.pixels[rows, columns].size:
            return
        own = np.s_[rows.start - top : rows.stop - top, columns.start - shape.left : columns.stop - shape.left]
        base = shade[rows, columns] if isinstance(shade, np.ndarray) else shade
        np.copyto(self.pixels[rows, columns], self.shaded(ramp, base + light[own], (rows, columns)), where=mask[own])

    def flat(self, shape: Shape, ramp: int, shade: float | Field) -> None:
        self.fill(shape, ramp, shade, relief=0)

    def outlined(self, width: int = 1) -> NDArray[np.uint8]:
        rim = ndimage.binary_dilation(self.pixels != 0, iterations=width) & (self.pixels == 0)
        return np.where(rim, INK, self.pixels).astype(np.uint8)
