"""A flock on the GPU. Every boid reads the last step's state, so thread order changes nothing."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.bodies.field import BodyField
from compute.boids.grid import HERE, ROW, SpatialGrid, layout, over, rows
from compute.boids.rules import MOST_SPEED, Obstacles, Rules, Threat
from compute.counters import Counters
from compute.dispatch_config import groups
from compute.driver import GpuError
from compute.fix15 import ONE
from compute.gpu import Gpu
from compute.hashing import mix
from compute.readback import read_image

MOST_BOIDS = ROW * 16_384  # every OpenGL 4.3 driver allows this height
MOST_THREATS = 16
_BYTES_PER_BOID = 104  # 64 of them carry sums between dispatches
_CHUNK = 256
_LEAST_RATION = 6
_MOST_RATION = 200  # llvmpipe cuts loops off at 65,535 turns
_SIZES = 24
"""Boids that see a crowd are counted by the power of 2 of their chunks."""
_LAG = 3
_HEADROOM = 1.5
"""For a crowd to grow by in `_LAG` steps."""


class People(NamedTuple):
    """The bodies that a flock parts round."""

    field: BodyField
    scale: int
    """Its cells for each pixel of the flock's world, in fix15."""
    turn: int


class Flock:
    """A flock of boids on the GPU.

    Drawing shaders read `image`, which `resize` and `write` replace; `rows.glsl` says how.
    """

    def __init__(self, gpu: Gpu, rules: Rules, count: int, seed: int = 0) -> None:
        self.rules = rules
        self.count = 0
        self.image = rows(gpu, 0, 4)
        self._gpu = gpu
        self._carried: moderngl.Texture | None = None
        self._crowds = Counters(gpu, _SIZES, lag=_LAG)
        self._expected: deque[float] = deque([0], _LAG + 1)
        """Lately, the most boids in a square pixel round any one. It only divides the work."""
        self._grid = SpatialGrid(gpu, *layout(rules))
        self.resize(count, seed)

    @property
    def groups(self) -> tuple[int, int]:
        """For a kernel that includes `boids/thread.glsl`."""
        return over(self.count)

    def resize(self, count: int, seed: int, keep: bool = True, scale: int = ONE, spread: int = ONE) -> None:
        """Kept boids have their places multiplied by `scale`, for a world that has changed size. New ones are scattered
        by `seed` over `spread` of each side. On failure nothing has changed."""
        old = self.image
        kept = self.count if keep else 0
        grown = (ONE / scale) ** 2 * max(self._expected) if kept else 0
        self._allocate(count)
        self._expected.append(grown + max(count - kept, 0) * (ONE / spread) ** 2 / math.prod(self._world))
        self.image.bind_to_image(0)
        old.bind_to_image(1)
        self._gpu.kernel(HERE / "spawn.comp").run(
            *self.groups,
            count=count,
            kept=kept,
            key=mix(seed),
            world=self._world,
            fastest=self.rules.fastest,
            scale=scale,
            spread=spread,
        )
        self._gpu.collect()

    def read(self) -> NDArray[np.int32]:
        """Rows of x, y, vx, vy. This waits for the GPU."""
        return read_image(self.image).reshape(-1, 4)[: self.count]

    def write(self, boids: NDArray[np.int32]) -> None:
        """Places outside the world, and speeds that no rules allow, are brought to the limit."""
        self._allocate(len(boids))
        most = [*(side * ONE - 1 for side in self._world), MOST_SPEED + ONE, MOST_SPEED + ONE]
        padded = np.zeros((self.image.height * ROW, 4), np.int32)
        padded[: self.count] = boids.clip([0, 0, -most[2], -most[3]], most)
        self.image.write(padded)
        side, cells = layout(self.rules)
        fullest = np.bincount((padded[: self.count, :2] // (side * ONE)) @ (1, cells[0]), minlength=1).max()
        self._expected.append(fullest / side**2)

    def step(
        self, threats: Sequence[Threat] = (), obstacles: Obstacles | None = None, people: People | None = None
    ) -> None:
        """Only the last `MOST_THREATS` count."""
        if not self.count:
            return
        if layout(self.rules) != (self._grid.side, self._grid.cells):
            self._grid = SpatialGrid(self._gpu, *layout(self.rules))
        grid = self._grid
        shared = {"count": self.count, "cells": grid.cells, "cell_side": grid.side}
        grid.sort(self.count, self.image, self._sorted, self._owners, self._ranks)
        self._steer(shared, list(threats)[-MOST_THREATS:], obstacles, people)

    def _steer(
        self, shared: dict[str, object], threats: list[Threat], obstacles: Obstacles | None, people: People | None
    ) -> None:
        uniforms = shared | {name: value for name, value in vars(self.rules).items() if name not in ("width", "height")}
        unused = [Threat(0, 0)] * (MOST_THREATS - len(threats))
        uniforms |= {"world": self._world, "threat_count": len(threats), "threats": [*map(tuple, threats + unused)]}
        if obstacles:
            obstacles.image.use(1)
            uniforms |= {
                "obstacle_scale": obstacles.scale,
                "obstacle_look": obstacles.look * ONE,
                "obstacle_turn": obstacles.turn,
            }
        if people:
            people.field.bind()
            uniforms |= {"body_cells": people.field.size, "body_scale": people.scale, "body_turn": people.turn}
        gpu = self._gpu
        plan = gpu.plan
        most_chunks = groups(self.count, _CHUNK) + 2  # three runs may each end in a part chunk
        ration = min(max(plan.most_neighbours // (self.count * _CHUNK), _LEAST_RATION), _MOST_RATION, most_chunks)
        rationed = ration < most_chunks
        kernel = gpu.kernel(
            HERE / "steer.comp",
            GROUP=plan.boids.group,
            CHUNK=_CHUNK,
            SIZES=_SIZES,
            MOST_THREATS=MOST_THREATS,
            RATIONED=rationed,
            BODIES=bool(people),
            OBSTACLES={"u": 1, "i": 2}.get(obstacles.image.dtype[0], 3) if obstacles else 0,
        )
        across, down = over(self.count, plan.boids.group)

        def visit(first_chunk: int, chunks: int) -> None:
            for first, count in gpu.slices(down, min(self.count, ROW) * ration * _CHUNK, plan.most_neighbours):
                kernel.run(across, count, first_row=first, first_chunk=first_chunk, ration=chunks, **uniforms)

        if not rationed:
            visit(0, most_chunks)
            return
        self._carried = self._carried or gpu.image((4 * ROW, down), 4, "i4", zeroed=False)
        self._carried.bind_to_image(4)
        # Asking whether any boid is unfinished would stall. So the last turn takes whatever is left, and earlier
        # steps say how many turns keep that within a ration.
        area = 9 * self._grid.side**2
        *turns, last = range(
            0, min(math.ceil(_HEADROOM * max(self._expected) * area / _CHUNK) + 2, most_chunks), ration
        )
        self._crowds.begin(0)
        for first_chunk in turns:
            visit(first_chunk, ration)
        visit(last, most_chunks - last)
        self._crowds.end()
        sizes = [size for size in range(_SIZES) if self._crowds.take(size)]
        self._expected.append((2 << max(sizes)) * _CHUNK / area if sizes else 0)

    def _allocate(self, count: int) -> None:
        gpu = self._gpu
        most = min(MOST_BOIDS, gpu.memory // _BYTES_PER_BOID)
        if count > most:
            raise GpuError(f"{count:,} boids are more than this machine holds: at most {most:,}.")
        lists = [rows(gpu, count, components) for components in (4, 4, 1, 1)]
        self._carried = None
        self.image, self._sorted, self._owners, self._ranks = lists
        self.count = count

    @property
    def _world(self) -> tuple[int, int]:
        return self.rules.width, self.rules.height
