"""What lies under each cell, as a grey: land or rock, else water that is deeper the lighter it is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from app.display.surface import letterbox
from app.scenes.pond.layout import Layout
from app.scenes.pond.mask import WET, read_mask
from app.scenes.pond.params import Outline, PondParams
from app.scenes.pond.turns import cosine, sine
from compute.hashing import mix
from compute.pond.medium import Medium, medium

Ground = NDArray[np.uint8]
_Polygon = list[tuple[float, float]]

GREYS = {"land": 0, "rock": 1, "shallows": 128, "water": 255}
_CORNERS, _FINE = 120, 16


class Drawing(Protocol):
    """A mask and shapes, of a pond or of a bean machine. Lengths are in cells."""

    @property
    def layout(self) -> Layout: ...
    @property
    def mask(self) -> Path | None: ...
    @property
    def shapes(self) -> tuple[Outline, ...]: ...
    @property
    def spacing(self) -> float: ...
    @property
    def gap(self) -> float: ...
    @property
    def focus(self) -> float: ...


def ground_key(params: PondParams) -> tuple[Any, ...]:
    """All that the ground follows from."""
    return params.layout, params.mask, params.shapes, params.spacing, params.gap, params.focus


def medium_key(params: PondParams) -> tuple[Any, ...]:
    return *ground_key(params), params.speed, params.drag, params.edges, params.index


def ground_of(params: Drawing) -> Ground:
    ground = np.full(params.layout.size[::-1], GREYS["water"], np.uint8)
    if params.mask:
        greys = _fitted(read_mask(params.mask), params.layout)
        ground[:] = np.where(greys < WET, GREYS["land"], greys)
    for shape in params.shapes:
        _lay(ground, shape, _polygons(shape, params), round(shape.soft * params.layout.written[1] / 2))
    return ground


def slowness_of(params: PondParams) -> NDArray[np.float64]:
    """For each grey, how many times slower waves are than in deep water. On land it is infinite."""
    greys = np.arange(256)
    slowness = 1 + (params.index - 1) * (GREYS["water"] - greys) / (GREYS["water"] - GREYS["shallows"])
    return np.where(greys < WET, np.inf, slowness)


def medium_of(ground: Ground, params: PondParams) -> Medium:
    return medium(ground, params.speed / slowness_of(params), params.drag, beaches=params.edges == "absorb")


def _fitted(mask: Image.Image, layout: Layout) -> Ground:
    """On a grid that a display has shaped, a mask keeps its own shape, and its edges go on to the grid's."""
    width, height = layout.size
    if layout.aspect is None:
        return np.asarray(mask.resize((width, height), Image.Resampling.NEAREST))
    _, _, across, down = letterbox(mask.size, layout.visible[2:])
    left, top = (width - across) // 2, (height - down) // 2
    greys = np.asarray(mask.resize((across, down), Image.Resampling.NEAREST))
    return np.pad(greys, ((top, height - down - top), (left, width - across - left)), "edge")


def _polygons(shape: Outline, params: Drawing) -> list[_Polygon]:
    """In cells."""
    layout = params.layout
    if shape.outside:  # a shore follows the grid's edges
        layout = replace(layout, written=layout.size, aspect=None)
    if shape.form == "polygon":
        return [_placed_whole(shape.corners, layout)]
    across = layout.length(0, shape.size[0]) / 2
    down = max(layout.length(1, shape.size[1]) / 2, 1)
    span = [2 * corner / _CORNERS - 1 for corner in range(_CORNERS + 1)]
    match shape.form:
        case "boulder" | "ellipse":
            seed = mix(*(round(share * 1000) for share in shape.at)) if shape.form == "boulder" else None
            parts = [[(x * across, y * down) for x, y in _round_outline(seed)]]
        case "lens":
            parts = [[(side * x * across, side * (1 - x * x) * down) for side in (1, -1) for x in span]]
        case "mirror":
            face = [(x * across, -x * across * x * across / (4 * params.focus)) for x in span]
            parts = [face + [(x, y + 2 * down) for x, y in reversed(face)]]
        case _:
            slits = shape.count if shape.form == "slits" else 0
            middles = [(slit - (slits - 1) / 2) * params.spacing for slit in range(slits)]
            ends = [-across, *(middle + side * params.gap / 2 for middle in middles for side in (-1, 1)), across]
            pieces = [(max(left, -across), min(right, across)) for left, right in list(pairwise(ends))[::2]]
            parts = [[(a, -down), (b, -down), (b, down), (a, down)] for a, b in pieces if a < b]
    cos, sin = cosine(shape.angle / 360), sine(shape.angle / 360)
    x0, y0 = layout.place(shape.at)
    return [[(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in part] for part in parts]


def _placed_whole(corners: Sequence[tuple[float, float]], layout: Layout) -> _Polygon:
    """It moves with its middle and keeps its size, except along an axis where it reaches the grid's edge."""
    axes = []
    for axis, shares in enumerate(zip(*corners, strict=True)):
        middle = (min(shares) + max(shares)) / 2
        shift = layout.place((middle, middle))[axis] - middle * layout.written[axis]
        if min(shares) == 0 or max(shares) == 1:
            axes.append([layout.place((share, share))[axis] for share in shares])
        else:
            axes.append([share * layout.written[axis] + shift for share in shares])
    return list(zip(*axes, strict=True))


@lru_cache(256)
def _round_outline(seed: int | None) -> _Polygon:
    """The unit circle, with lumps if there is a seed."""
    lumps = [] if seed is None else [(count, mix(seed, count) / 2**32) for count in (2, 3, 4, 5, 7)]
    outline = []
    for turns in (corner / _CORNERS for corner in range(_CORNERS)):
        radius = 1.0
        for count, start in lumps:
            radius += 0.16 / count * sine(count * turns + start)
        outline.append((radius * cosine(turns), radius * sine(turns)))
    return outline


def _lay(ground: Ground, shape: Outline, polygons: list[_Polygon], blur: int) -> None:
    height, width = ground.shape
    rows = [y for polygon in polygons for _, y in polygon] or [0]
    top, bottom = (0, height) if shape.outside else (int(min(rows)) - 2 * blur - 1, int(max(rows)) + 2 * blur + 2)
    band = ground[max(top, 0) : max(bottom, 0)]
    covered = filled(polygons, max(top, 0), len(band), width) ^ shape.outside
    if not blur:
        band[covered] = GREYS[shape.fill]
        return
    soften = ImageFilter.BoxBlur(blur)
    share = np.asarray(Image.fromarray(covered).convert("L").filter(soften).filter(soften), np.uint16)
    np.copyto(band, (band * (255 - share) + GREYS[shape.fill] * share) // 255, "unsafe", band >= WET)


def filled(polygons: list[_Polygon], top: int, height: int, width: int) -> NDArray[np.bool_]:
    """The cells whose centres lie inside. Pillow's fill uses floats that compilers may fuse, so this is in integers."""
    crossings = np.zeros((height, width + 1), np.uint8)
    middles = (np.arange(height) + top) * _FINE + _FINE // 2
    for polygon in polygons:
        x0, y0 = np.rint(np.array(polygon) * _FINE).astype(np.int64).T
        x1, y1 = np.roll(x0, 1), np.roll(y0, 1)
        row, edge = np.nonzero((y0 <= middles[:, None]) != (y1 <= middles[:, None]))
        x = x0[edge] + (middles[row] - y0[edge]) * (x1 - x0)[edge] // (y1 - y0)[edge]
        np.bitwise_xor.at(crossings, (row, ((x + _FINE // 2) // _FINE).clip(0, width)), 1)
    return np.bitwise_xor.accumulate(crossings, axis=1)[:, :width].astype(bool)
