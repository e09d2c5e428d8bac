"""The water of a pond or a tank: its cells, the ground under them, and the oscillators that drive them."""

import logging
from dataclasses import replace

from app.scenes.pond.params import PondParams
from app.scenes.pond.water import oscillators
from app.scenes.pond.water.mean_level import rebalance
from app.scenes.pond.water.prerun import head_start
from app.scenes.pond.water.terrain import Terrain, difference, first_terrain, water_key
from app.scenes.snapshot_data import SnapshotData
from compute.gpu import Gpu
from compute.pond.medium import open_water
from compute.pond.water import HIGHEST, Water

_SHORTEST_IN_THE_SHALLOWS = 4
"""In cells. Waves lag badly by here, and at 3.14 they stop."""
log = logging.getLogger(__name__)


class WaterSimulation:
    """The waves, which follow the parameters as those change. It knows nothing of fingers, stones or tools."""

    def __init__(self, gpu: Gpu, params: PondParams) -> None:
        self._gpu = gpu
        self._params = params
        self.clock = oscillators.UpdateCounter()
        self.terrain: Terrain
        """The original's rule has none."""
        if params.rule == "rp2040":
            self.water = Water(gpu, params.size, "rp2040")
            self.water.set_medium(open_water(params.size))
        else:
            self._pour(params)
            self.clock = head_start(self.water, params)
            _warn_of_short_waves(None, params)

    def set_params(self, new: PondParams) -> bool:
        """Running waves carry on where they can. Returns whether the water had to start afresh."""
        old = self._params
        if new.rule == "rp2040":
            is_fresh = False
        elif new.size != old.size:
            self._pour(new)
            is_fresh = True
        else:
            is_fresh = self._change(old, new)
        self._params = new
        _warn_of_short_waves(old, new)
        return is_fresh

    def run(self, updates: int) -> None:
        oscillators.run(self.water, self._params, self.clock, updates)

    def flatten(self) -> None:
        self.water.flatten()
        self.clock.restart()

    def fill(self) -> None:
        """Flat water takes its head start again."""
        self.clock = head_start(self.water, self._params)

    def reverse(self) -> None:
        """What the oscillators have given the water is reversed with it, so they go on upside down."""
        self.water.reverse()
        self.clock.inverted ^= True

    def fire(self) -> list[oscillators.Oscillator]:
        return oscillators.fire(self.water, self._params, self.clock)

    def save(self, saved: SnapshotData) -> SnapshotData:
        arrays = {name: self.water.read(image) for name, image in self.water.images.items()}
        return replace(saved, arrays=arrays).with_part("clock", self.clock)

    def load(self, saved: SnapshotData) -> None:
        """Of a grid of this size. A file with only heights starts at rest."""
        water = self.water
        height = before = saved.integers("height", self._params.size[::-1], HIGHEST + 1)
        if saved.state is not None:
            self.clock = saved.part_as("clock", oscillators.UpdateCounter)
            before = saved.integers("before", height.shape, HIGHEST + 1)
            if self.clock.started > self.clock.next_push:
                raise saved.fault("state.clock.started is later than state.clock.updates.")
            water.write(water.intensity, saved.integers("intensity", height.shape))
        lowest = -HIGHEST - water.reversible
        water.write(water.now, height.clip(lowest))
        water.write(water.before, before.clip(lowest))
        if self._params.rule == "stable":
            water.drain()

    def _pour(self, params: PondParams) -> None:
        """All that can fail comes first."""
        water = Water(self._gpu, params.size, reversible=params.rewind)
        terrain, medium = first_terrain(params)
        water.pour(medium)
        water.set_slopes(terrain.slopes())
        self.water, self.terrain = water, terrain
        self.clock.restart()

    def _change(self, old: PondParams, new: PondParams) -> bool:
        """The water keeps its level."""
        water, before = self.water, self.terrain
        after = self.terrain = Terrain(new, before)
        moved = difference(before.ground, after.ground)
        new_water = water_key(old) != water_key(new)
        if not (moved or new_water) and oscillators.drive_key(old) == oscillators.drive_key(new):
            return False
        oscillators.take_back(water, old, self.clock)
        if old.sources:
            rebalance(water, before, after, moved)
        if moved or new_water:
            after.fill(water, None if new_water else moved)
        # A new beach, or a new rule, would keep whatever level it found.
        is_new_rule = old.shoals != new.shoals and old.has_shallows and new.has_shallows
        is_fresh = bool(old.sources) and (old.edges != new.edges or is_new_rule)
        if is_fresh:
            self.flatten()
        elif not old.sources:
            self.clock.restart()
        oscillators.give_again(water, new, self.clock)
        return is_fresh


def _warn_of_short_waves(old: PondParams | None, new: PondParams) -> None:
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
