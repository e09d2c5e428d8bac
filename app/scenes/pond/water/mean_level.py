"""Keeps a tank level when its ground changes under running waves.

The level at which the water settles follows the sum of velocity / speed^2, which sources keep at zero. New shallows
weigh the same velocities differently, and a wall that opens no longer answers the waves that pressed on it. This gives
the water what is then missing from the sum, spread too broadly to make waves of its own. In shoaling water the sum is
of the velocities alone.
"""

import math

import numpy as np
from numpy.typing import NDArray

from app.scenes.common.depth_map import WALL_OF_GREY, slowness_of
from app.scenes.common.mask import WET
from app.scenes.pond.water.terrain import Terrain, bounds_of, widened
from compute.pond.medium import Part, whole
from compute.pond.water import HIGHEST, Water


def rebalance(water: Water, old: Terrain, new: Terrain, moved: Part | None) -> None:
    """Before the water is given its new medium. `moved` is where the ground differs.

    Floats meet only the basic operations, and sums are in integers.
    """
    if old.params.focus != new.params.focus or old.params.spacing != new.params.spacing:
        return  # A wall that only moves goes on answering the waves, and what this gave would build up.
    changed = _changed(old, new, moved if old.params.index == new.params.index else whole(new.ground))
    if not changed:
        return
    reach = round(new.params.wavelength / 2)
    patch = widened(changed, 2 * reach, new.ground, to_texels=False)
    rows, columns = widened(patch, 0, new.ground)
    inner = np.s_[:, patch[1].start - columns.start : patch[1].stop - columns.start]
    asked = water.request(water.before, (rows, columns)), water.request(water.now, patch)
    before = asked[0]().copy()
    velocity = asked[1]() - before[inner]
    will_be = _weights(new).take(new.ground[patch])
    missing = _missing(velocity, old, new, patch)
    for axis in (0, 1, 0, 1):
        missing = _averaged(missing, reach, axis)
    before[inner] = (before[inner] - missing / will_be).clip(-HIGHEST, HIGHEST)
    # The rim is dry, whatever the ground is there.
    before[np.arange(rows.start, rows.stop) % (water.size[1] - 1) == 0] = 0
    before[:, np.arange(columns.start, columns.stop) % (water.size[0] - 1) == 0] = 0
    water.write(water.before, before, (columns.start, rows.start))


def _weights(terrain: Terrain) -> NDArray[np.float64]:
    """Of a velocity in the sum, for each grey. On land it is infinite."""
    return np.square(slowness_of(1 if terrain.params.shoals else terrain.params.index))


def _changed(old: Terrain, new: Terrain, part: Part | None) -> Part | None:
    """Where the sum is upset."""
    if not part:
        return None
    was, will_be = old.ground[part], new.ground[part]
    changed = was != will_be
    if old.params.index != new.params.index:
        changed |= (slowness_of(old.params.index) != slowness_of(new.params.index)).take(was)
    found = bounds_of(changed & ((will_be >= WET) | (WALL_OF_GREY.take(will_be) > 0)))
    if not found:
        return None
    rows, columns = (slice(a.start + b.start, a.stop + b.start) for a, b in zip(found, part, strict=True))
    return rows, columns


def _missing(velocity: NDArray[np.int32], old: Terrain, new: Terrain, patch: Part) -> NDArray[np.int64]:
    was, will_be = old.ground[patch], new.ground[patch]
    old_weights, new_weights = (np.nan_to_num(_weights(each), posinf=0) for each in (old, new))
    # Water that a free wall takes the place of leaves the sum. One that holds the surface makes up for it.
    counted = (will_be >= WET) | (WALL_OF_GREY.take(will_be) > 0)
    missing: NDArray[np.int64] = (velocity * ((old_weights.take(was) - new_weights.take(will_be)) * counted)).astype(
        np.int64
    )
    opened = (was < WET) & (WALL_OF_GREY.take(was) == 0) & (will_be >= WET)
    if opened.any():
        # A wall has taken up the time-integral of the heights beside it, which in a steady wave follows from velocity.
        beside = np.sum([np.roll(velocity, way, axis)[opened] for way in (-1, 1) for axis in (0, 1)], axis=0)
        cells_a_radian = old.params.wavelength / math.tau
        stiffness = (new_weights / np.square(slowness_of(new.params.index))).take(will_be[opened])
        missing[opened] = -cells_a_radian * cells_a_radian * beside * stiffness
    return missing


def _averaged(cells: NDArray[np.int64], reach: int, axis: int) -> NDArray[np.int64]:
    """Over `reach` cells to each side."""
    span = 2 * reach + 1
    sums = np.pad(cells.swapaxes(0, axis), ((reach + 1, reach), (0, 0))).cumsum(axis=0)
    means: NDArray[np.int64] = (sums[span:] - sums[:-span] + reach) // span
    return means.swapaxes(0, axis)
