"""What lies under each cell, as a grey: land or rock, else water that is deeper the lighter it is."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from app.drawing.geometry import letterbox
from app.scenes.common.grid_layout import GridLayout
from app.scenes.common.mask import WET, read_mask
from app.scenes.common.outlines import Drawing, Polygon, ShapeFrame, frame_of, polygons
from app.scenes.common.shapes import Outline, Shape
from app.scenes.common.trig import cosine, sine
from compute.pond.medium import WALLS, Part, Wall, whole

Ground = NDArray[np.uint8]

GREYS = {"land": 0, "rock": 1, "shallows": 128, "water": 255}
"""Walls that hold the surface. The other kinds take the next pairs of greys."""
WALL_OF_GREY = np.array([grey // 2 if grey < 2 * len(WALLS) else 0 for grey in range(256)], np.uint8)
"""Places in `WALLS`."""
_FINE = 16
_CAP = [(cosine(sixth / 12), sine(sixth / 12)) for sixth in range(-3, 4)]


@dataclass(frozen=True)
class Cover:
    """What one shape does to the ground within its part."""

    part: Part
    share: NDArray[np.bool_] | NDArray[np.uint16]
    """For a soft shape, in 255ths."""
    greys: Ground

    def lay(self, ground: Ground, within: Part) -> None:
        common = overlap(self.part, within)
        if not common:
            return
        own = self._own(common)
        cells, share, greys = ground[common], self.share[own], self.greys[own]
        if share.dtype == bool:
            np.copyto(cells, greys, where=share.astype(bool, copy=False))
        else:
            np.copyto(cells, (cells * (255 - share.astype(np.uint16)) + greys * share) // 255, "unsafe", cells >= WET)

    def reaches(self, part: Part) -> bool:
        common = overlap(self.part, part)
        return bool(common and self.share[self._own(common)].any())

    def _own(self, part: Part) -> Part:
        rows, columns = (slice(a.start - b.start, a.stop - b.start) for a, b in zip(part, self.part, strict=True))
        return rows, columns


def overlap(one: Part, other: Part) -> Part | None:
    rows, columns = (slice(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(one, other, strict=True))
    return (rows, columns) if rows.start < rows.stop and columns.start < columns.stop else None


def ground_of(drawing: Drawing) -> Ground:
    ground = bed_of(drawing)
    for shape in drawing.shapes:
        cover_of(shape, drawing).lay(ground, whole(ground))
    return ground


def bed_of(drawing: Drawing) -> Ground:
    """Before any shape is laid."""
    ground = np.full(drawing.layout.size[::-1], GREYS["water"], np.uint8)
    if drawing.mask:
        greys = _fitted(read_mask(drawing.mask, drawing.black_below), drawing.layout)
        ground[:] = np.where(greys < WET, _dry_grey("land", None, drawing), greys)
    return ground


def cover_of(shape: Outline, drawing: Drawing) -> Cover:
    outlines = polygons(shape, drawing)
    blur = round(shape.soft * drawing.layout.written[1] / 2)
    reach = 2 * blur + 1 + math.ceil(shape.pen / 2) * (shape.form == "stroke")
    spans = []
    for axis in (1, 0):
        side = drawing.layout.size[axis]
        places = [corner[axis] for outline in outlines for corner in outline] or [0]
        first, last = (0, side) if shape.outside else (int(min(places)) - reach, int(max(places)) + reach + 1)
        spans.append(slice(min(max(first, 0), side), min(max(last, 0), side)))
    rows, columns = spans
    box = rows.start, rows.stop - rows.start, columns.stop - columns.start, columns.start
    inside = _stroked(outlines[0], shape.pen / 2, *box) if shape.form == "stroke" else filled(outlines, *box)
    share: NDArray[np.bool_] | NDArray[np.uint16] = inside ^ shape.outside
    if blur and share.size:
        soften = ImageFilter.BoxBlur(blur)
        share = np.asarray(Image.fromarray(share).convert("L").filter(soften).filter(soften), np.uint16)
    greys = np.asarray(_greys(shape, drawing, (rows, columns)), np.uint8)
    return Cover((rows, columns), share, np.broadcast_to(greys, share.shape))


def slowness_of(index: float) -> NDArray[np.float64]:
    """For each grey, how many times slower waves are than in deep water. On land it is infinite."""
    greys = np.arange(256)
    slowness = 1 + (index - 1) * (GREYS["water"] - greys) / (GREYS["water"] - GREYS["shallows"])
    return np.where(greys < WET, np.inf, slowness)


def _dry_grey(fill: str, wall: Wall | None, drawing: Drawing) -> int:
    return GREYS[fill] + 2 * WALLS.index(wall or drawing.walls)


def _greys(shape: Outline, drawing: Drawing, part: Part) -> int | NDArray[np.float64]:
    if shape.is_dry:
        return _dry_grey(shape.fill, shape.wall if isinstance(shape, Shape) else None, drawing)
    if shape.fill == "water" or not isinstance(shape, Shape):
        return GREYS[shape.fill]
    share = 1.0 if shape.grade == "none" else _graded(shape.grade, frame_of(shape, drawing), part)
    return np.asarray(GREYS["water"] - np.rint((GREYS["water"] - GREYS["shallows"]) * shape.shallow * share))


def _graded(grade: str, frame: ShapeFrame, part: Part) -> NDArray[np.float64]:
    """How much of its slowing each cell has."""
    y = np.arange(part[0].start, part[0].stop)[:, None] + (0.5 - frame.middle[1])
    x = np.arange(part[1].start, part[1].stop) + (0.5 - frame.middle[0])
    cos, sin = cosine(frame.angle / 360), sine(frame.angle / 360)
    across = (x * cos + y * sin) / max(frame.half[0], 1)
    down = (y * cos - x * sin) / max(frame.half[1], 1)
    share = (down + 1) / 2 if grade == "slope" else 1 - across * across - down * down * (grade == "dome")
    return np.asarray(share.clip(0, 1))


def _fitted(mask: Image.Image, layout: GridLayout) -> Ground:
    """On a grid that a display has shaped, a mask keeps its own shape, and its edges go on to the grid's."""
    width, height = layout.size
    if layout.aspect is None:
        return np.asarray(mask.resize((width, height), Image.Resampling.NEAREST))
    _, _, across, down = letterbox(mask.size, layout.visible[2:])
    left, top = (width - across) // 2, (height - down) // 2
    greys = np.asarray(mask.resize((across, down), Image.Resampling.NEAREST))
    return np.pad(greys, ((top, height - down - top), (left, width - across - left)), "edge")


def filled(outlines: list[Polygon], top: int, height: int, width: int, left: int = 0) -> NDArray[np.bool_]:
    """The cells whose centres lie inside. Pillow's fill uses floats that compilers may fuse, so this is in integers."""
    inside = np.zeros((height, width), bool)
    for outline in outlines:
        inside ^= _windings(np.array([outline]), top, height, width, left) % 2 == 1
    return inside


def _stroked(path: Polygon, radius: float, top: int, height: int, width: int, left: int) -> NDArray[np.bool_]:
    """Each stretch of the path is a polygon with round ends."""
    starts, ends = np.array([path[0], *path[:-1]]), np.array(path)
    run = ends - starts
    run[~run.any(axis=1)] = (1, 0)
    ahead = radius * run / np.sqrt((run * run).sum(axis=1, keepdims=True))
    aside = ahead[:, ::-1] * (-1, 1)
    cap = np.stack([cos * ahead + sin * aside for cos, sin in _CAP], axis=1)
    stretches = np.concatenate([ends[:, None] + cap, starts[:, None] - cap], axis=1)
    return np.asarray(_windings(stretches, top, height, width, left) != 0)


def _windings(outlines: NDArray[np.float64], top: int, height: int, width: int, left: int) -> NDArray[np.int16]:
    """How many times the outlines, as `[outline, corner, axis]`, go round each cell's centre."""
    corners = np.rint(outlines * _FINE).astype(np.int64) - (left * _FINE, top * _FINE)
    x0, y0 = corners.reshape(-1, 2).T
    x1, y1 = np.roll(corners, 1, axis=1).reshape(-1, 2).T
    first, stop = (((y + _FINE // 2 - 1) // _FINE).clip(0, height) for y in (np.minimum(y0, y1), np.maximum(y0, y1)))
    edge = np.repeat(np.arange(len(first)), stop - first)
    row = np.arange(len(edge)) + (stop - np.cumsum(stop - first))[edge]
    x = x0[edge] + (row * _FINE + _FINE // 2 - y0[edge]) * (x1 - x0)[edge] // (y1 - y0)[edge]
    crossings = np.zeros((height, width + 1), np.int16)
    np.add.at(crossings, (row, ((x + _FINE // 2) // _FINE).clip(0, width)), np.sign(y1 - y0)[edge].astype(np.int16))
    return crossings.cumsum(axis=1, dtype=np.int16)[:, :width]
