"""The self-check's case for the beads."""

import math
from dataclasses import astuple, dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from compute.beads.beads import Beads
from compute.beads.forces import Forces, Shaker, Stirrer
from compute.beads.stats import StatsCounter, StatsQuery
from compute.beads.walls import Line, Pieces, outline, pieces_of
from compute.fix15 import ONE
from compute.gpu import Gpu
from compute.selfcheck.noise import pattern


@dataclass(frozen=True)
class BeadCase:
    """The self-check's case for the beads.

    A crowd flung about a box with a peg and a wedge: left alone, stirred, left alone again, and counted.
    Its last bead starts exactly on its first.
    """

    count: int
    elastic: bool

    def __str__(self) -> str:
        return f"{self.count} {'elastic ' * self.elastic}beads"

    @property
    def _across(self) -> int:
        return math.isqrt(self.count - 1) + 1

    @property
    def world(self) -> tuple[int, int]:
        return self._across + 4, self._across + 6

    @property
    def motions(self) -> NDArray[np.int32]:
        down, across = np.divmod(np.arange(self.count), self._across)
        noise = pattern((4, self.count), 5) % (4 * ONE) - 2 * ONE
        lattice = np.stack([across + 1, down + 1], axis=1) * ONE
        motions = np.hstack([lattice + noise[:, :2] // 16, noise[:, 2:]]).astype(np.int32)
        motions[-1] = motions[0]
        return motions

    @property
    def walls(self) -> Pieces:
        width, height = self.world
        wedge: Line = ((0, height - 5), (width, height), 0.25)
        return pieces_of([wedge, *outline([(0, 0), (width, 0), (width, height), (0, height)])])

    @property
    def peg(self) -> Pieces:
        place = (self._across + 1.5, 2.5)
        return pieces_of([(place, place, 1)])

    @property
    def steps(self) -> list[Forces]:
        alone = Forces((20, 90), 90, 200, 30, piston=((self._across + 2) * ONE, -ONE // 4))
        fingers = (Stirrer(2 * ONE, 3 * ONE, ONE, -ONE), Stirrer(9 * ONE, 6 * ONE))
        shaker = Shaker(5 * ONE, 2 * ONE, 4 * ONE, 900)
        stirred = replace(alone, shaker=shaker, key=15, fingers=fingers, finger_radius=3 * ONE, finger_push=700)
        return [alone, stirred, alone]

    @property
    def questions(self) -> StatsQuery:
        return StatsQuery(3 * ONE, 2 * ONE, ONE // 2 if self.elastic else 3 * ONE, 7, self.elastic, 4 * ONE)

    def run(self, gpu: Gpu) -> list[ArrayLike]:
        beads = Beads(gpu, self.count, self.world, self.walls, self.elastic)
        census = StatsCounter(gpu)
        beads.walls.move(self.peg)
        with gpu.planned(most_bead_substeps=1 << 10):
            beads.write(self.motions)
            for forces in self.steps:
                beads.step(forces, listening=True)
                beads.sort()
            census.ask(beads, self.questions)
        *sums, bars = astuple(census.answer())
        return [*beads.read(), [*sums, *bars]]
