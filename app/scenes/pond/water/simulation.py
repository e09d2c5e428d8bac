"""Brings running water up to date with its parameters."""

import logging
from collections.abc import Callable

from app.scenes.pond.params import PondParams
from app.scenes.pond.water import oscillators
from app.scenes.pond.water.mean_level import rebalance
from app.scenes.pond.water.terrain import Terrain, difference, water_key
from compute.pond.water import Water

_SHORTEST_IN_THE_SHALLOWS = 4
"""In cells. Waves lag badly by here, and at 3.14 they stop."""
log = logging.getLogger(__name__)


def change_water(
    water: Water,
    clock: oscillators.UpdateCounter,
    old: PondParams,
    terrains: tuple[Terrain, Terrain],
    flatten: Callable[[], None],
) -> None:
    """From the first terrain to the second. Running waves carry on, and the water keeps its level."""
    before, after = terrains
    new = after.params
    moved = difference(before.ground, after.ground)
    new_water = water_key(old) != water_key(new)
    if not (moved or new_water) and oscillators.drive_key(old) == oscillators.drive_key(new):
        return
    oscillators.take_back(water, old, clock)
    if old.sources:
        rebalance(water, before, after, moved)
    if moved or new_water:
        after.fill(water, None if new_water else moved)
    if not old.sources:
        clock.restart()
    elif old.edges != new.edges:  # a new beach would keep whatever level it found
        flatten()
    oscillators.give_again(water, new, clock)


def warn_of_short_waves(old: PondParams | None, new: PondParams) -> None:
    if _is_too_short(new) and not (old and _is_too_short(old)):
        log.warning(
            "wavelength: in the shallows these waves are under %d cells long, which the grid cannot carry. "
            "Lengthen them, or lower index.",
            _SHORTEST_IN_THE_SHALLOWS,
        )


def _is_too_short(params: PondParams) -> bool:
    shallowest = max((shape.shallow for shape in params.shapes if shape.fill == "shallows"), default=bool(params.mask))
    least = _SHORTEST_IN_THE_SHALLOWS * (1 + (params.index - 1) * shallowest)
    return any(oscillators.wavelength_of(source, params) < least for source in params.sources)
