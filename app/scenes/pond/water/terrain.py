"""A pond's ground as its parameters change. Only the part under the shapes that changed is laid again."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.scenes.common.depth_map import WALL_OF_GREY, Cover, Ground, bed_of, cover_of, slowness_of
from app.scenes.common.shapes import Shape
from app.scenes.pond.params import PondParams
from compute.dispatch_config import groups
from compute.pond.medium import Medium, Part, Wall, medium, slopes, whole
from compute.pond.water import Water

_MOST_KEPT_CELLS = 500_000


class Terrain:
    """The depth map of one set of parameters. It never changes. A new one shares with the `old` whatever it can."""

    def __init__(self, params: PondParams, old: "Terrain | None" = None) -> None:
        self.params = params
        if old and _bed_key(old.params) != _bed_key(params):
            old = None
        self._bed: Ground = old._bed if old else bed_of(params)
        self._keys = [_cover_key(shape, params) for shape in params.shapes]
        first, last = _common_ends(old._keys, self._keys) if old else (0, 0)
        covers = old.covers if old else []
        made = [old._kept(key) if old else None for key in self._keys[first : len(self._keys) - last]]
        new = [cover or cover_of(shape, params) for cover, shape in zip(made, params.shapes[first:], strict=False)]
        self.covers: list[Cover] = [*covers[:first], *new, *covers[len(covers) - last :]]
        """One for each shape."""
        self.ground: Ground = old.ground if old else self._bed.copy()
        stale = [*new, *covers[first : len(covers) - last]]
        if not old:
            self._lay(whole(self.ground))
        elif stale:
            self.ground = self.ground.copy()
            self._lay(_round_all([cover.part for cover in stale]))

    def fill(self, water: Water, part: Part | None = None) -> None:
        """Give the water its medium: all of it, or what follows from this part of the ground."""
        rows, columns = widened(part or whole(self.ground), 1, self.ground)
        water.set_medium(self.medium((rows, columns)), (columns.start, rows.start))
        water.set_slopes(self.slopes((rows, columns)), (columns.start, rows.start))

    def medium(self, part: Part | None = None) -> Medium:
        params = self.params
        rim: Wall = "free" if params.edges == "free" else "hold"
        return medium(self.ground, self._speeds, params.drag, params.edges == "absorb", WALL_OF_GREY, rim, part)

    def slopes(self, part: Part | None = None) -> Medium | None:
        return slopes(self.ground, self._speeds, self.params.edges == "absorb", part) if self.params.shoals else None

    @property
    def _speeds(self) -> NDArray[np.float64]:
        return self.params.speed / slowness_of(self.params.index)

    def _kept(self, key: tuple[Any, ...]) -> Cover | None:
        return next(
            (cover for cover, own in zip(self.covers, self._keys, strict=True) if own[0] is key[0] and own == key), None
        )

    def _lay(self, part: Part) -> None:
        self.ground[part] = self._bed[part]
        for cover in self.covers:
            cover.lay(self.ground, part)


def first_terrain(params: PondParams) -> tuple[Terrain, Medium]:
    """For new water. Those of small grids are kept, since laying one takes a third of a frame."""
    lay = _laid_before if math.prod(params.size) <= _MOST_KEPT_CELLS else _laid
    return lay(params, params.digests())


def _laid(params: PondParams, _digests: object) -> tuple[Terrain, Medium]:
    terrain = Terrain(params)
    return terrain, terrain.medium()


_laid_before = lru_cache(16)(_laid)


def water_key(params: PondParams) -> tuple[Any, ...]:
    """All that the medium follows from, besides the ground."""
    return params.speed, params.drag, params.edges, params.index, params.shoals


def difference(one: Ground, other: Ground) -> Part | None:
    return None if one is other else bounds_of(one != other)


def bounds_of(cells: NDArray[np.bool_]) -> Part | None:
    rows = np.flatnonzero(cells.any(axis=1))
    if not len(rows):
        return None
    columns = np.flatnonzero(cells[rows[0] : rows[-1] + 1].any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def widened(part: Part, cells: int, ground: Ground, to_texels: bool = True) -> Part:
    """Within the grid."""
    rows, columns = part
    grain = 4 if to_texels else 1
    left, right = (columns.start - cells) // grain * grain, groups(columns.stop + cells, grain) * grain
    top, bottom = rows.start - cells, rows.stop + cells
    return slice(max(top, 0), min(bottom, len(ground))), slice(max(left, 0), min(right, ground.shape[1]))


def _bed_key(params: PondParams) -> tuple[Any, ...]:
    return params.layout, params.mask, params.black_below, params.walls


def _cover_key(shape: Shape, params: PondParams) -> tuple[Any, ...]:
    lengths = {"slits": (params.spacing, params.gap), "mirror": params.focus}.get(shape.form)
    return shape, params.pose_of(shape), lengths


def _common_ends(one: list[Any], other: list[Any]) -> tuple[int, int]:
    """How many are the same at the start, and how many of the rest at the end."""
    most = min(len(one), len(other))
    first = next((place for place in range(most) if one[place] != other[place]), most)
    last = next((place for place in range(most - first) if one[-1 - place] != other[-1 - place]), most - first)
    return first, last


def _round_all(parts: list[Part]) -> Part:
    rows, columns = (
        slice(min(span.start for span in spans), max(span.stop for span in spans)) for spans in zip(*parts, strict=True)
    )
    return rows, columns
