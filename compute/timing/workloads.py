"""The kernels as things to time, each with a check of the very state that was timed.

A check runs a small part of the same problem again, one step at a time and with the work divided differently.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from compute.beads.beads import Beads
from compute.beads.forces import Forces
from compute.beads.walls import outline, pieces_of
from compute.boids.flock import Flock
from compute.boids.rules import Rules
from compute.dispatch_config import BallConfig, WaveConfig
from compute.fix15 import ONE
from compute.galton.balls import Balls
from compute.galton.board import Board
from compute.gpu import Gpu
from compute.pond.medium import open_water
from compute.pond.water import Water


class Workload(ABC):
    """The protocol of a kernel's benchmark."""

    @abstractmethod
    def advance(self, steps: int) -> None: ...

    def rewind(self) -> None:  # noqa: B027
        """Undo whatever has made a step dearer since the start."""

    @abstractmethod
    def check(self, steps: int) -> bool:
        """Go on for up to `steps`, and say whether the result is right."""


class _Balls(Workload):
    _SAMPLE = 512

    def __init__(self, gpu: Gpu, count: int, board: Board) -> None:
        self._balls = Balls(gpu, board, seed=0, lag=2)
        self._sample = Balls(gpu, board, seed=0)
        self._gpu = gpu
        self._balls.resize(count, 0)
        self._sample.resize(self._SAMPLE, 0)
        self._step = 0
        self.advance(board.fall_steps)  # until every ball has been let go

    def advance(self, steps: int) -> None:
        self._balls.advance(self._step, steps)
        self._step += steps

    def check(self, steps: int) -> bool:
        self.advance(steps)
        with self._gpu.planned(balls=BallConfig(32, 1, run=1, paired=False)):
            for step in range(self._step):
                self._sample.advance(step, 1)
        self._balls.settle()
        expected = sum(self._sample.bins) * self._balls.banks.count / self._SAMPLE
        self._balls.resize(self._SAMPLE, self._step)
        same = map(np.array_equal, self._balls.banks.read(), self._sample.banks.read())
        return all(same) and abs(sum(self._balls.bins) - expected) < 0.25 * expected + self._SAMPLE


class _Wave(Workload):
    _SAMPLE = 256

    def __init__(self, gpu: Gpu, cells: int) -> None:
        self._gpu = gpu
        side = round(cells**0.5)
        self._medium = open_water((side, side))
        self._water = Water(gpu, (side, side))
        self._water.set_medium(self._medium)
        for place in (40, side // 2):
            self._water.strike(place, place, 1, radius=20, shape="round")

    def advance(self, steps: int) -> None:
        self._water.update(steps)

    def check(self, steps: int) -> bool:
        """A corner's edges are wrong by one more cell after each update, and the rest of it must match."""
        water = self._water
        side = min(self._SAMPLE, water.size[0])
        corner = Water(self._gpu, (side, side))
        corner.set_medium(self._medium[:side, :side])
        corner.write(corner.now, water.read(water.now)[:side, :side])
        corner.write(corner.before, water.read(water.before)[:side, :side])
        with self._gpu.planned(waves=WaveConfig(1, span=3, group=8, sharing=False, rows=64, busy=64)):
            corner.update(steps)
        self.advance(steps)
        got, expected = (grid.read(grid.now)[: side - steps, : side - steps] for grid in (water, corner))
        return bool(got.any()) and np.array_equal(got, expected)


class _Boids(Workload):
    _CORNER = 300 * ONE

    def __init__(self, gpu: Gpu, count: int) -> None:
        self._flock = Flock(gpu, Rules.roomy(count), count)
        self._sample = Flock(gpu, self._flock.rules, 0)
        self._scattered = self._flock.read()
        self._steps = 0

    def rewind(self) -> None:
        """Left alone they gather, and the density that is timed would no longer be the same at every size."""
        self._flock.write(self._scattered)
        self._steps = 0

    def advance(self, steps: int) -> None:
        if self._steps >= 32:
            self.rewind()
        for _ in range(steps):
            self._flock.step()
        self._steps += steps

    def check(self, steps: int) -> bool:
        """The boids of one corner, in reverse order, must move as they do in the whole flock."""
        before = self._flock.read()
        near = np.flatnonzero(before[:, :2].max(axis=1) < self._CORNER)[::-1]
        inner = before[near, :2].max(axis=1) < self._CORNER - self._flock.rules.visual_range * ONE
        self._sample.write(before[near])
        for flock in (self._flock, self._sample):
            flock.step()
        got = self._flock.read()[near][inner]
        return np.array_equal(got, self._sample.read()[inner]) and not np.array_equal(got, before[near][inner])


class Heap(Workload):
    """Close-packed beads in a square box, pressed together and trembling. Each of its steps is one substep."""

    _CORNER = 30
    _FORCES = Forces((0, 2), weight=2)

    def __init__(self, gpu: Gpu, count: int) -> None:
        self._gpu = gpu
        across = math.isqrt(count) + 1
        row, column = np.divmod(np.arange(count), across)
        places = np.stack([0.5 + 0.98 * (column + row % 2 / 2), 0.5 + 0.85 * row], axis=1)
        width, height = np.ceil(places.max(axis=0) + 0.5).astype(int).tolist()
        self._walls = pieces_of(outline([(0, 0), (width, 0), (width, height), (0, height)]))
        self.beads = Beads(gpu, count, (width, height), self._walls)
        trembling = np.random.default_rng(0).integers(-ONE // 16, ONE // 16, (count, 2))
        self.beads.write(np.hstack([places * ONE, trembling]).astype(np.int32))

    def advance(self, steps: int) -> None:
        self.beads.step(self._FORCES, steps)

    def check(self, steps: int) -> bool:
        """The beads of one corner, in reverse order, must move as they do in the whole heap."""
        before, _ = self.beads.read()
        near = np.flatnonzero(before[:, :2].max(axis=1) < self._CORNER * ONE)[::-1]
        inner = before[near, :2].max(axis=1) < (self._CORNER - 1) * ONE
        sample = Beads(self._gpu, len(near), (self._CORNER + 1,) * 2, self._walls)
        sample.write(before[near])
        for beads in (self.beads, sample):
            beads.step(self._FORCES, 1)
        got = self.beads.read()[0][near][inner]
        return np.array_equal(got, sample.read()[0][inner]) and not np.array_equal(got, before[near][inner])


@dataclass(frozen=True)
class WorkloadKind:
    """One kernel's benchmark, with its sizes."""

    name: str
    build: Callable[[Gpu, int], Workload]
    sizes: tuple[int, ...]
    batches: tuple[int, ...]
    """Steps asked for at once: one, as in a frame, and many, as in `render`."""
    traffic: int
    """Bytes that a plain kernel reads and writes for an item's step."""


def _balls(board: Board) -> WorkloadKind:
    sizes = tuple(10**power for power in range(4, 9))
    return WorkloadKind(f"{board.rule} balls", partial(_Balls, board=board), sizes, (1, 64), 32)


RP2040_BALLS = _balls(Board("rp2040", 16, 0.75, 0.5))
RP2350_BALLS = _balls(Board("rp2350", 16, 0.37, 0.3))
WAVES = WorkloadKind("wave cells", _Wave, (205**2, 648**2, 2048**2, 8192**2), (1, 32), 12)
BOIDS = WorkloadKind("boids", _Boids, tuple(10**power for power in range(3, 8)), (1,), 32)
BEADS = WorkloadKind("bead substeps", Heap, (4_000, 40_000, 400_000, 4_000_000), (8,), 32)
KINDS = (RP2040_BALLS, RP2350_BALLS, WAVES, BOIDS, BEADS)
