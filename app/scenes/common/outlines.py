"""Where a shape stands on the grid, and its outline there. Lengths are in cells."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Protocol

from app.scenes.common.grid_layout import Cell, GridLayout
from app.scenes.common.shapes import Outline
from app.scenes.common.trig import cosine, sine, turned
from compute.hashing import mix
from compute.pond.medium import Wall

Polygon = list[Cell]
_CORNERS = 120


class Drawing(Protocol):
    """The protocol of what a depth map is made from. A mask and shapes, of a pond or of a bean machine."""

    @property
    def layout(self) -> GridLayout: ...
    @property
    def mask(self) -> Path | None: ...
    @property
    def black_below(self) -> int: ...
    @property
    def shapes(self) -> tuple[Outline, ...]: ...
    @property
    def spacing(self) -> float: ...
    @property
    def gap(self) -> float: ...
    @property
    def focus(self) -> float: ...
    @property
    def walls(self) -> Wall: ...
    def pose_of(self, shape: Outline) -> "Pose": ...


class Pose(NamedTuple):
    """What the knobs have done to a shape."""

    shift: Cell = (0, 0)
    growth: Cell = (0, 0)
    turn: float = 0


class ShapeFrame(NamedTuple):
    """A shape's own axes on the grid."""

    middle: Cell
    half: Cell
    """Of its width and its height, before it is turned."""
    angle: float

    def cell(self, x: float, y: float) -> Cell:
        """From its own axes to the grid's."""
        return turned((self.middle[0] + x, self.middle[1] + y), self.middle, self.angle)

    def own(self, cell: Cell) -> Cell:
        x, y = turned(cell, self.middle, -self.angle)
        return x - self.middle[0], y - self.middle[1]


def frame_of(shape: Outline, drawing: Drawing) -> ShapeFrame:
    layout = _layout_for(shape, drawing)
    shift, growth, turn = drawing.pose_of(shape)
    if shape.corners:
        xs, ys = zip(*corner_cells(shape, layout), strict=True)
        middle = (min(xs) + max(xs)) / 2 + shift[0], (min(ys) + max(ys)) / 2 + shift[1]
        return ShapeFrame(middle, ((max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2), turn)
    x, y = layout.place(shape.at)
    across, down = ((layout.length(axis, shape.size[axis]) + growth[axis]) / 2 for axis in (0, 1))
    return ShapeFrame((x + shift[0], y + shift[1]), (max(across, 0), max(down, 1)), shape.angle + turn)


def polygons(shape: Outline, drawing: Drawing) -> list[Polygon]:
    """For a stroke, the path of its middle."""
    (x0, y0), (across, down), angle = frame_of(shape, drawing)
    if shape.corners:
        shift = drawing.pose_of(shape).shift
        corners = corner_cells(shape, _layout_for(shape, drawing))
        return [[turned((x + shift[0], y + shift[1]), (x0, y0), angle) for x, y in corners]]
    span = [2 * corner / _CORNERS - 1 for corner in range(_CORNERS + 1)]
    match shape.form:
        case "boulder" | "ellipse":
            seed = mix(*(round(share * 1000) for share in shape.at)) if shape.form == "boulder" else None
            parts = [[(x * across, y * down) for x, y in _round_outline(seed)]]
        case "lens":
            parts = [[(side * x * across, side * (1 - x * x) * down) for side in (1, -1) for x in span]]
        case "mirror":
            face = [(x * across, -x * across * x * across / (4 * drawing.focus)) for x in span]
            parts = [face + [(x, y + 2 * down) for x, y in reversed(face)]]
        case "prism":
            parts = [[(0, -down), (across, down), (-across, down)]]
        case _:
            slits = shape.count if shape.form == "slits" else 0
            middles = [(slit - (slits - 1) / 2) * drawing.spacing for slit in range(slits)]
            ends = [-across, *(middle + side * drawing.gap / 2 for middle in middles for side in (-1, 1)), across]
            pieces = [(max(left, -across), min(right, across)) for left, right in list(pairwise(ends))[::2]]
            parts = [[(a, -down), (b, -down), (b, down), (a, down)] for a, b in pieces if a < b]
    cos, sin = cosine(angle / 360), sine(angle / 360)
    return [[(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in part] for part in parts]


def corner_cells(shape: Outline, layout: GridLayout) -> Polygon:
    """A polygon moves with its middle and keeps its size, except along an axis where it reaches the grid's edge."""
    axes = []
    for axis, shares in enumerate(zip(*shape.corners, strict=True)):
        if _follows_the_grid(shape, shares, layout):
            axes.append([layout.along(axis, share) for share in shares])
        else:
            middle = (min(shares) + max(shares)) / 2
            shift = layout.along(axis, middle) - middle * layout.written[axis]
            axes.append([share * layout.written[axis] + shift for share in shares])
    return list(zip(*axes, strict=True))


def corner_shares(shape: Outline, cells: Polygon, layout: GridLayout) -> tuple[Cell, ...]:
    """The reverse of `corner_cells`, for new places. Some may be off the grid."""
    axes = []
    for axis, places in enumerate(zip(*cells, strict=True)):
        if _follows_the_grid(shape, [corner[axis] for corner in shape.corners], layout):
            axes.append([layout.share_along(axis, place) for place in places])
        else:
            middle = (min(places) + max(places)) / 2
            share = layout.share_along(axis, middle)
            axes.append([round(share + (place - middle) / layout.written[axis], 5) for place in places])
    return tuple(zip(*axes, strict=True))


def _follows_the_grid(shape: Outline, shares: Sequence[float], layout: GridLayout) -> bool:
    return shape.form == "stroke" or layout.keep is not None or min(shares) == 0 or max(shares) == 1


def _layout_for(shape: Outline, drawing: Drawing) -> GridLayout:
    """A shore follows the grid's edges."""
    layout = drawing.layout
    return replace(layout, written=layout.size, aspect=None) if shape.outside and not layout.keep else layout


@lru_cache(256)
def _round_outline(seed: int | None) -> Polygon:
    """The unit circle, with lumps if there is a seed."""
    lumps = [] if seed is None else [(count, mix(seed, count) / 2**32) for count in (2, 3, 4, 5, 7)]
    outline = []
    for turns in (corner / _CORNERS for corner in range(_CORNERS)):
        radius = 1.0
        for count, start in lumps:
            radius += 0.16 / count * sine(count * turns + start)
        outline.append((radius * cosine(turns), radius * sine(turns)))
    return outline
