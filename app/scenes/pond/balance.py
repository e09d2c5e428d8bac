"""Keeps a tank level when its ground changes under running waves.

The level at which the water settles follows the sum of velocity / speed^2, which the dippers keep at zero. New shallows
weigh the same velocities differently, and a wall that opens no longer answers the waves that pressed on it. This gives
the water what is then missing from the sum, spread too broadly to make waves of its own.
"""

import math

import numpy as np
from numpy.typing import NDArray

from app.scenes.pond.ground import Ground, slowness_of
from app.scenes.pond.mask import WET
from app.scenes.pond.params import PondParams
from compute.pond.water import HIGHEST, Water


def reshaped(old: PondParams, old_ground: Ground, new: PondParams, new_ground: Ground) -> bool:
    return old.index != new.index or not np.array_equal(old_ground, new_ground)


def rebalance(water: Water, old: PondParams, old_ground: Ground, new: PondParams, new_ground: Ground) -> None:
    """Before the water is given its new medium. Floats meet only the basic operations, and sums are in integers."""
    if old.focus != new.focus or old.spacing != new.spacing:
        return  # A wall that only moves goes on answering the waves, and what this gave would build up.
    changed = old_ground != new_ground
    if old.index != new.index:
        changed |= (slowness_of(old) != slowness_of(new)).take(old_ground)
    changed &= new_ground >= WET
    rows, columns = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return
    reach = round(new.wavelength / 2)
    patch = tuple(slice(max(cells.min() - 2 * reach, 0), cells.max() + 2 * reach + 1) for cells in (rows, columns))
    was = np.square(slowness_of(old)).take(old_ground[patch])
    will_be = np.square(slowness_of(new)).take(new_ground[patch])
    before = water.read(water.before).copy()
    velocity = water.read(water.now)[patch] - before[patch]
    missing = _missing(velocity, was, will_be, old.wavelength)
    for axis in (0, 1, 0, 1):
        missing = _averaged(missing, reach, axis)
    before[patch] = (before[patch] - missing / will_be).clip(-HIGHEST, HIGHEST)
    before[[0, -1]] = 0  # the rim is dry, whatever the ground is there
    before[:, [0, -1]] = 0
    water.write(water.before, before)


def _missing(
    velocity: NDArray[np.int32], was: NDArray[np.float64], will_be: NDArray[np.float64], wavelength: float
) -> NDArray[np.int64]:
    """`was` and `will_be` are each cell's slowness squared."""
    kept = np.isfinite(was) & np.isfinite(will_be)
    opened = np.isinf(was) & np.isfinite(will_be)
    missing = np.zeros(velocity.shape, np.int64)
    missing[kept] = velocity[kept] * (was[kept] - will_be[kept])
    # A wall has taken up the time-integral of the heights beside it, which in a steady wave follows from the velocity.
    beside = np.sum([np.roll(velocity, way, axis)[opened] for way in (-1, 1) for axis in (0, 1)], axis=0)
    cells_a_radian = wavelength / math.tau
    missing[opened] = -cells_a_radian * cells_a_radian * beside
    return missing


def _averaged(cells: NDArray[np.int64], reach: int, axis: int) -> NDArray[np.int64]:
    """Over `reach` cells to each side."""
    span = 2 * reach + 1
    sums = np.pad(cells.swapaxes(0, axis), ((reach + 1, reach), (0, 0))).cumsum(axis=0)
    means: NDArray[np.int64] = (sums[span:] - sums[:-span] + reach) // span
    return means.swapaxes(0, axis)
