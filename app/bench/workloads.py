"""The kernels as things to time, each with a check of the very state that was timed.

A check runs a small part of the same problem again, one step at a time and with the work divided differently.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

import numpy as np

from compute.boids.flock import Flock
from compute.boids.rules import Rules
from compute.fix15 import ONE
from compute.galton.balls import Balls, Shape
from compute.galton.board import Board
from compute.gpu import Gpu
from compute.pond.medium import open_water
from compute.pond.water import SOFTWARE, Water


class Workload(Protocol):
    def advance(self, steps: int) -> None: ...
    def check(self, steps: int) -> bool:
        """Go on for up to `steps`, and say whether the result is right."""


class _Balls:
    _SAMPLE = 512

    def __init__(self, gpu: Gpu, count: int, board: Board) -> None:
        self._balls = Balls(gpu, board, seed=0, lag=2)
        self._sample = Balls(gpu, board, seed=0, shape=Shape(32, 1, run=1, paired=False))
        self._balls.resize(count, 0)
        self._sample.resize(self._SAMPLE, 0)
        self._step = 0
        self.advance(board.fall_steps)  # until every ball has been let go

    def advance(self, steps: int) -> None:
        self._balls.advance(self._step, steps)
        self._step += steps

    def check(self, steps: int) -> bool:
        self.advance(steps)
        for step in range(self._step):
            self._sample.advance(step, 1)
        self._balls.settle()
        expected = sum(self._sample.bins) * self._balls.banks.count / self._SAMPLE
        self._balls.resize(self._SAMPLE, self._step)
        same = map(np.array_equal, self._balls.banks.read(), self._sample.banks.read())
        return all(same) and abs(sum(self._balls.bins) - expected) < 0.25 * expected + self._SAMPLE


class _Wave:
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
        water, side = self._water, min(self._SAMPLE, self._water.size[0])
        corner = Water(self._gpu, (side, side), blocking=replace(SOFTWARE, depth=1, span=3))
        corner.set_medium(self._medium[:side, :side])
        corner.write(corner.now, water.read(water.now)[:side, :side])
        corner.write(corner.before, water.read(water.before)[:side, :side])
        corner.update(steps)
        self.advance(steps)
        got, expected = (grid.read(grid.now)[: side - steps, : side - steps] for grid in (water, corner))
        return bool(got.any()) and np.array_equal(got, expected)


class _Boids:
    _CORNER = 300 * ONE

    def __init__(self, gpu: Gpu, count: int) -> None:
        self._flock = Flock(gpu, Rules.roomy(count), count)
        self._sample = Flock(gpu, self._flock.rules, 0)
        self._scattered = self._flock.read()
        self._steps = 0

    def advance(self, steps: int) -> None:
        # Left alone they gather, and the density that is timed would no longer be the same at every size.
        if self._steps >= 32:
            self._flock.write(self._scattered)
            self._steps = 0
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


@dataclass(frozen=True)
class Kind:
    name: str
    build: Callable[[Gpu, int], Workload]
    sizes: tuple[int, ...]
    batches: tuple[int, ...]
    """Steps asked for at once: one, as in a frame, and many, as in `render`."""
    traffic: int
    """Bytes that a plain kernel reads and writes for an item's step."""


def _balls(board: Board) -> Kind:
    sizes = tuple(10**power for power in range(4, 9))
    return Kind(f"{board.rule} balls", partial(_Balls, board=board), sizes, (1, 64), 32)


KINDS = (
    _balls(Board("rp2040", 16, 0.75, 0.5)),
    _balls(Board("rp2350", 16, 0.37, 0.3)),
    Kind("wave cells", _Wave, (205**2, 648**2, 2048**2, 8192**2), (1, 32), 12),
    Kind("boids", _Boids, tuple(10**power for power in range(3, 8)), (1,), 32),
)
