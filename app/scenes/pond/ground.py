"""What lies under each cell, as a grey: land or rock, else water that is deeper the lighter it is."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from app.scenes.pond.mask import WET, read_mask
from app.scenes.pond.params import Outline, PondParams
from app.scenes.pond.turns import cosine, sine
from compute.hashing import mix
from compute.pond.medium import Medium, medium

Ground = NDArray[np.uint8]
_Polygon = list[tuple[float, float]]

GREYS = {"land": 0, "rock": 1, "shallows": 128, "water": 255}
_CORNERS, _FINE = 120, 16


def ground_key(params: PondParams) -> tuple[Any, ...]:
    """All that the ground follows from."""
    return params.size, params.rule, params.mask, params.shapes, params.spacing, params.gap, params.focus


def medium_key(params: PondParams) -> tuple[Any, ...]:
    return *ground_key(params), params.speed, params.drag, params.edges, params.index


def ground_of(params: PondParams) -> Ground:
    ground = np.full(params.size[::-1], GREYS["water"], np.uint8)
    if params.rule == "rp2040":
        return ground
    if params.mask:
        greys = np.asarray(read_mask(params.mask).resize(params.size, Image.Resampling.NEAREST))
        ground[:] = np.where(greys < WET, GREYS["land"], greys)
    for shape in params.shapes:
        _lay(ground, shape, _polygons(shape, params))
    return ground


def slowness_of(params: PondParams) -> NDArray[np.float64]:
    """For each grey, how many times slower waves are than in deep water. On land it is infinite."""
    greys = np.arange(256)
    slowness = 1 + (params.index - 1) * (GREYS["water"] - greys) / (GREYS["water"] - GREYS["shallows"])
    return np.where(greys < WET, np.inf, slowness)


def medium_of(ground: Ground, params: PondParams) -> Medium:
    beaches = params.edges == "absorb" and params.rule == "stable"
    return medium(ground, params.speed / slowness_of(params), params.drag, beaches)


def _polygons(shape: Outline, params: PondParams) -> list[_Polygon]:
    """In cells."""
    width, height = params.size
    if shape.form == "polygon":
        return [[(x * width, y * height) for x, y in shape.corners]]
    across, down = shape.size[0] * width / 2, max(shape.size[1] * height / 2, 1)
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
    x0, y0 = shape.at[0] * width, shape.at[1] * height
    return [[(x0 + x * cos - y * sin, y0 + x * sin + y * cos) for x, y in part] for part in parts]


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


def _lay(ground: Ground, shape: Outline, polygons: list[_Polygon]) -> None:
    height, width = ground.shape
    blur, rows = round(shape.soft * height / 2), [y for polygon in polygons for _, y in polygon] or [0]
    top, bottom = (0, height) if shape.outside else (int(min(rows)) - 2 * blur - 1, int(max(rows)) + 2 * blur + 2)
    band = ground[max(top, 0) : max(bottom, 0)]
    covered = _filled(polygons, max(top, 0), len(band), width) ^ shape.outside
    if not blur:
        band[covered] = GREYS[shape.fill]
        return
    soften = ImageFilter.BoxBlur(blur)
    share = np.asarray(Image.fromarray(covered).convert("L").filter(soften).filter(soften), np.uint16)
    np.copyto(band, (band * (255 - share) + GREYS[shape.fill] * share) // 255, "unsafe", band >= WET)


def _filled(polygons: list[_Polygon], top: int, height: int, width: int) -> NDArray[np.bool_]:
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
