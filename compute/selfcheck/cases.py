"""The self-check's cases. Between them they run each physics kernel in the forms that scenes ask for.

Sizes fall on both sides of a work group and of a row. Grids also come in pairs of growing height: Zink can use a
uniform from an earlier size, which shows only when a kernel has run on several and then meets one twice running.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from compute.boids.flock import Flock
from compute.boids.rules import Obstacles, Rules, Threat
from compute.fix15 import ONE
from compute.galton.balls import Balls, Plot, Projection
from compute.galton.board import Board
from compute.gpu import Gpu
from compute.pond.medium import Medium, medium, slopes
from compute.pond.probe_buffer import ProbeBuffer
from compute.pond.water import HIGHEST, UNIT, Shape, Water
from compute.readback import read_image
from compute.selfcheck.beads import BeadCase
from compute.selfcheck.bodies import RainCase, WadingCase
from compute.selfcheck.noise import pattern

SEED = 15
_LITTLE_WORK = {"most_ball_steps": 1 << 14, "most_cell_updates": 1 << 14, "most_neighbours": 1 << 20}
"""So that a small case is split into dispatches, as a large run is."""


class Case(Protocol):
    """The protocol of a self-check's case."""

    def run(self, gpu: Gpu) -> list[ArrayLike]: ...


@dataclass(frozen=True)
class BallCase:
    """The self-check's case for the balls.

    Release the balls, and let them fall in three stretches: unseen, then plotted as centres, then as a density.
    """

    board: Board
    count: int
    stretches = (9, 70, 1)
    exposure = 3
    picture = (320, 200)
    zoom = ONE // 2

    def __str__(self) -> str:
        return f"{self.count} {self.board.rule} balls{' behind glass' * self.board.glass}"

    def run(self, gpu: Gpu) -> list[ArrayLike]:
        balls = Balls(gpu, self.board, SEED)
        centres, density = (gpu.image(self.picture, 1, dtype) for dtype in ("f1", "u4"))
        projection = Projection((320, 0), (self.zoom, self.zoom), self.picture[1])
        unseen, first, second = self.stretches
        order: list[int] = []
        with gpu.planned(**_LITTLE_WORK):
            balls.resize(self.count, 0)
            balls.advance(0, unseen, traced=True)
            balls.discount()
            balls.advance(unseen, first, Plot("centres", centres, projection), traced=True)
            balls.listener = order.extend
            balls.advance(unseen + first, second, Plot("density", density, projection))
            balls.render_frame(sum(self.stretches), self.exposure, Plot("density", density, projection))
        path = np.frombuffer(balls.path.read(), np.int32)
        marked = np.frombuffer(centres.read(), np.uint8) > 0
        return [
            *balls.banks.read(),
            balls.landings,
            balls.take_thunk(),
            path,
            marked,
            read_image(density),
            [len(order), *order],
        ]


@dataclass(frozen=True)
class WaveCase:
    """The self-check's case for the waves.

    Rough water over rough ground: strike it, update it at every depth, average it and probe it.
    """

    rule: Literal["stable", "rp2040"]
    size: tuple[int, int]
    shoaling: bool = False
    reversible: bool = False
    speeds = np.array([0, 0, 0, 0.2, 0.5, 0.7])
    updates = 15
    updates_a_radian = 8

    def __str__(self) -> str:
        variant = " shoaling" * self.shoaling + " reversible" * self.reversible
        return f"{self.size[0]}x{self.size[1]} {self.rule}{variant} waves"

    @property
    def ground(self) -> NDArray[np.uint8]:
        return (pattern(self.size, 1) % 19).clip(0, 5).astype(np.uint8)

    @property
    def medium(self) -> Medium:
        walls = np.array([0, 1, 2, 0, 0, 0], np.uint8) if self.rule == "stable" else None
        return medium(self.ground, self.speeds, 0.003, min(self.size) > 52, walls)

    @property
    def slopes(self) -> Medium | None:
        return slopes(self.ground, self.speeds, beaches=False) if self.shoaling else None

    @property
    def probes(self) -> list[tuple[int, int]]:
        return [(1 + place, self.size[1] - 2 - place) for place in range(5)]

    def heights(self, salt: int) -> NDArray[np.int32]:
        highest = ONE if self.rule == "rp2040" else UNIT["stable"] if self.reversible else HIGHEST
        return (pattern(self.size, salt) % (2 * highest) - highest).astype(np.int32)

    @property
    def strikes(self) -> list[tuple[int, int, float, int, Shape]]:
        width, height = self.size
        return [
            (width * (place + 1) // 5, height * (4 - place) // 5, 0.75 - place / 2, 5 + 3 * place, shape)
            for place, shape in enumerate(get_args(Shape))
        ]

    def run(self, gpu: Gpu) -> list[ArrayLike]:
        water = Water(gpu, self.size, self.rule, self.reversible)
        water.write(water.now, self.heights(2))
        water.write(water.before, self.heights(3))
        # With few strips their height follows the grid's, as it does on a large one.
        with gpu.planned(waves=replace(gpu.plan.waves, busy=2), **_LITTLE_WORK):
            water.set_medium(self.medium)
            water.set_slopes(self.slopes)
            for strike in self.strikes:
                water.strike(*strike)
            if self.rule == "stable":
                water.push((2, 3), (self.size[0] - 2, 3), 0.25, 4)
                water.push((2, 5), (self.size[0] - 2, 5), 0.25, 4, tapered=True)
            water.update(self.updates)
            water.average(self.updates_a_radian)
        traces = ProbeBuffer(gpu)
        traces.note(water, self.probes, 3)
        return [
            *(water.read(image) for image in water.images.values()),
            traces.read(range(3, 4))[0, : len(self.probes)],
        ]


@dataclass(frozen=True)
class BoidCase:
    """The self-check's case for the boids. Scatter a flock, and let it fly past a threat."""

    rules: Rules
    count: int
    rocky: bool
    steps = 2
    threats = (Threat(40 * ONE, 30 * ONE),)

    def __str__(self) -> str:
        return f"{self.count} boids{' among rocks' * self.rocky}"

    @property
    def rocks(self) -> NDArray[np.uint8]:
        return np.asarray(pattern((self.rules.width, self.rules.height), 4) % 7 == 0, np.uint8)

    def run(self, gpu: Gpu) -> list[ArrayLike]:
        flock = Flock(gpu, self.rules, self.count, SEED)
        obstacles = None
        if self.rocky:
            obstacles = Obstacles(gpu.image((self.rules.width, self.rules.height), 1, "u1"))
            obstacles.image.write(self.rocks)
        with gpu.planned(**_LITTLE_WORK):
            for _ in range(self.steps):
                flock.step(self.threats, obstacles)
        return [flock.read()]


CASES: Mapping[str, Sequence[Case]] = {
    "balls": [
        *(
            BallCase(board, count)
            for board in (Board("rp2040", 4, 0.75, 0.7), Board("rp2350", 3, 0.9, 0.6), Board("ideal", 2, 1.5, 0.3, 0.3))
            for count in (1, 200, 4200)
        ),
        BallCase(Board("rp2350", 3, 1.5, 0.9, glass=True), 200),
    ],
    "waves": [
        *(WaveCase("stable", (width, height)) for height in range(9, 17) for width in (70, 71)),
        *(WaveCase("stable", size) for size in ((9, 8), (53, 61), (130, 40), (64, 200), (300, 70), (1043, 150))),
        *(WaveCase("stable", size, shoaling=True) for size in ((53, 61), (70, 13), (600, 40))),
        WaveCase("stable", (130, 40), reversible=True),
        *(WaveCase("rp2040", size) for size in ((85, 85), (30, 17))),
        WadingCase(),
    ],
    "boids": [
        BoidCase(Rules(), 1, rocky=False),
        BoidCase(Rules(), 70, rocky=True),
        BoidCase(Rules(900, 700, 8, 3), 1100, rocky=True),
        BoidCase(Rules(90, 70, 60, 9, margin=10), 1700, rocky=False),
    ],
    "beads": [*(BeadCase(count, elastic) for elastic in (False, True) for count in (1, 70, 1100)), RainCase()],
}
