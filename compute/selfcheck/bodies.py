"""The self-check's cases for bodies: a moving triangle that reaches off the grid, among beads and in water."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from compute.beads.beads import Beads
from compute.beads.forces import Forces, Rain
from compute.beads.walls import pieces_of
from compute.bodies.field import BodyField
from compute.fix15 import ONE
from compute.gpu import Gpu
from compute.pond.medium import open_water
from compute.pond.water import BODY_CELL, UNIT, Water
from compute.selfcheck.noise import pattern

SIZE = (21, 19)
_CORNERS = np.array([(-700, 1500, 90, -40), (4900, 2300, 0, -120), (2000, 4000, -30, 10)], np.int64)
EDGES = np.stack([_CORNERS, np.roll(_CORNERS, -1, axis=0)], axis=1)


def _field(gpu: Gpu) -> BodyField:
    field = BodyField(gpu, SIZE)
    field.rasterise(EDGES)
    return field


@dataclass(frozen=True)
class RainCase:
    """A step of beads that lie everywhere, on the body too."""

    forces = Forces((20, 90), 90, 200, 30, key=15)
    rain = Rain(3, (ONE // 8, ONE // 4), 30_000, (1000, 900))

    def __str__(self) -> str:
        return "beads that rain on a body"

    @property
    def motions(self) -> NDArray[np.int32]:
        places = np.stack(np.divmod(np.arange(0, SIZE[0] * SIZE[1], 2), SIZE[1]), axis=1) * ONE + ONE // 2
        return np.hstack([places, pattern((2, len(places)), 6) % (2 * ONE) - ONE]).astype(np.int32)

    def run(self, gpu: Gpu) -> list[ArrayLike]:
        beads = Beads(gpu, len(self.motions), SIZE, pieces_of([]))
        beads.write(self.motions)
        beads.rain(self.forces, self.rain, _field(gpu))
        return [*beads.read()]


@dataclass(frozen=True)
class WadingCase:
    """Still water is waded in, and then held."""

    size = (BODY_CELL * SIZE[0], BODY_CELL * SIZE[1])
    pushes = (100_000, 300_000)

    def __str__(self) -> str:
        return "a body in water"

    def run(self, gpu: Gpu) -> list[ArrayLike]:
        water, field = Water(gpu, self.size), _field(gpu)
        water.pour(open_water(self.size))
        water.wade(field, *(push / UNIT["stable"] for push in self.pushes))
        water.hold(field)
        return [water.read(water.now)]
