"""Beads on the GPU. Each reads the last substep's state, so no order of threads or of slots changes a result."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from compute.beads.forces import MOST_FINGERS, SUBSTEPS, Forces, Rain, Stirrer
from compute.beads.walls import Pieces, Walls
from compute.bodies.field import BodyField
from compute.boids.grid import ROW, SpatialGrid, over, rows
from compute.dispatch_config import groups
from compute.gpu import Gpu
from compute.programs import Kernel
from compute.readback import read_image

HERE = Path(__file__).parent
MOST_BEADS = 4_000_000
MOST_IN_A_CELL = 12
"""Of the beads that are written. A heap has one or two."""
_BYTES_PER_BEAD = 48
_BYTES_PER_CELL = 9
_SORT_SIDE = 4
_SORT_EVERY = 192
"""Substeps. A head has room for 255 stamps."""


def bytes_for(count: int, world: tuple[int, int]) -> int:
    return count * _BYTES_PER_BEAD + world[0] * world[1] * _BYTES_PER_CELL


class Beads:
    """The beads of one machine, on the GPU.

    Rows of x, y, vx, vy in a `world` of so many diameters, with y downwards. With `elastic` they are a gas.
    """

    def __init__(self, gpu: Gpu, count: int, world: tuple[int, int], walls: Pieces, elastic: bool = False) -> None:
        gpu.check_fits(bytes_for(count, world), f"A machine of {count:,} beads")
        self.count = count
        self.world = world
        self.elastic = elastic
        self.walls = Walls(gpu, world, walls)
        self._gpu = gpu
        self._beads = [rows(gpu, count, 4) for _ in range(2)]
        self._heads = [gpu.image(world, 1, "i4", zeroed=False) for _ in range(2)]
        self._tags = [rows(gpu, count, 1) for _ in range(2)]
        """A bead's colour << 24 | its number."""
        self._old_slots = rows(gpu, count, 1)
        self._scratch = rows(gpu, count, 1)
        self._grid = SpatialGrid(gpu, _SORT_SIDE, (groups(world[0], _SORT_SIDE), groups(world[1], _SORT_SIDE)))
        self._stamp = 0

    def warm_up(self) -> None:
        """A driver compiles at the first dispatch, which would otherwise be at the first touch."""
        self._bind_lists()
        self.walls.bind()
        self._scratch.bind_to_image(6)
        self._tags[0].bind_to_image(7, write=False)
        self._mover(stirred=True).run(count=0, first_row=0, finger_count=0)

    def write(self, motions: NDArray[np.int32], colours: NDArray[np.int32] | None = None) -> None:
        """They must lie in the world, and be no faster than `FASTEST`. Colours run from 0 to 127."""
        texels = np.zeros((self._beads[0].height * ROW, 4), np.int32)
        texels[: self.count] = motions << np.array([0, 0, 14, 14], np.int32)
        tags = np.arange(len(texels), dtype=np.int32)
        if colours is not None:
            tags[: self.count] |= colours << 24
        self._beads[0].write(texels)
        self._tags[0].write(tags)
        self.sort()

    def read(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The motions and the colours, in the order in which they were written. This waits for the GPU."""
        tags = read_image(self._tags[0]).reshape(-1)[: self.count]
        order = np.argsort(tags & 0xFFFFFF)
        texels = read_image(self._beads[0]).reshape(-1, 4)[order]
        return texels >> np.array([0, 0, 14, 14], np.int32), tags[order] >> 24

    def bind(self) -> None:
        """For a kernel that reads the beads at image 0, as `bead.glsl` says, and their tags at image 5."""
        self._beads[0].bind_to_image(0)
        self._tags[0].bind_to_image(5)

    def bind_with_cells(self) -> dict[str, object]:
        """For one that also finds their neighbours. Returns the uniforms for that."""
        self.bind()
        self._heads[0].bind_to_image(2)
        return {"stamp": self._stamp}

    def sort(self) -> None:
        """Brings neighbours together in memory, by the flock's sort. That is too slow to find them at every substep."""
        gpu = self._gpu
        self._grid.sort(self.count, self._beads[0], self._beads[1], self._old_slots, self._scratch)
        self._beads.reverse()
        self._bind_lists()
        gpu.kernel(HERE / "clear.comp").run(groups(self.world[0], 64), self.world[1])
        for binding, image in enumerate((self._old_slots, *self._tags), 4):
            image.bind_to_image(binding)
        self._stamp = 0
        self._run(gpu.kernel(HERE / "link.comp"), over(self.count), {"count": self.count})
        self._tags.reverse()
        self._turn_lists()

    def step(self, forces: Forces, substeps: int = SUBSTEPS, listening: bool = False) -> None:
        """Unless `listening`, the knocks of earlier steps are forgotten."""
        gpu = self._gpu
        group = gpu.plan.beads.group
        size = over(self.count, group)
        move = self._mover(stirred=bool(forces.fingers or forces.shaker.strength))
        uniforms = self._uniforms(forces) | {"listening": listening}
        face, speed = forces.piston
        for substep in range(substeps):
            if self._stamp > _SORT_EVERY:
                self.sort()
            self._bind_lists()
            self.walls.bind()
            self._tags[0].bind_to_image(7, write=False)
            if self.elastic:
                self._scratch.bind_to_image(6)
                pair = gpu.kernel(HERE / "pair.comp", GROUP=group)
                self._run(pair, size, {"count": self.count})
                uniforms["piston"] = (face + speed * (substep + 1) // SUBSTEPS, speed)
            self._run(move, size, uniforms)
            self._turn_lists()
            uniforms = {"listening": True}  # nothing else has used the kernel, so it keeps the rest

    def rain(self, forces: Forces, rain: Rain, bodies: BodyField) -> None:
        """A step in a box with no other walls than these, which have the world's size."""
        group = self._gpu.plan.beads.group
        defines = self._defines(stirred=bool(forces.fingers))
        uniforms = self._uniforms(forces) | rain._asdict() | {"body_cells": self.world}
        for left in reversed(range(SUBSTEPS)):
            if self._stamp > _SORT_EVERY:
                self.sort()
            self._bind_lists()
            self._tags[0].bind_to_image(7)
            bodies.bind()
            move = self._gpu.kernel(HERE / "rain.comp", **defines, RECYCLING=not left)
            own = {"substeps_left": left, "listening": left < SUBSTEPS - 1}
            self._run(move, over(self.count, group), uniforms | own)
            self._turn_lists()

    def _mover(self, stirred: bool) -> Kernel:
        source = HERE / ("gas.comp" if self.elastic else "grains.comp")
        return self._gpu.kernel(source, **self._defines(stirred))

    def _defines(self, stirred: bool) -> dict[str, int]:
        division = self._gpu.plan.beads
        defines = {"GROUP": division.group, "MOST_FINGERS": MOST_FINGERS, "STIRRED": stirred}
        return defines if self.elastic else defines | {"WALKS": division.walks}

    def _uniforms(self, forces: Forces) -> dict[str, object]:
        fingers = forces.fingers[:MOST_FINGERS]
        uniforms: dict[str, object] = {
            "count": self.count,
            "world": self.world,
            "wall_shift": self.walls.shift,
            "gravity": forces.gravity,
            "shaker": tuple(forces.shaker),
            "key": forces.key,
            "finger_count": len(fingers),
            "finger_radius": forces.finger_radius,
            "finger_push": forces.finger_push,
            "fingers": [*map(tuple, (*fingers, *[Stirrer(0, 0)] * (MOST_FINGERS - len(fingers))))],
        }
        if not self.elastic:
            uniforms |= {name: getattr(forces, name) for name in ("bounciness", "damping", "friction", "weight")}
        return uniforms

    def _run(self, kernel: Kernel, size: tuple[int, int], uniforms: dict[str, object]) -> None:
        across, down = size
        for first, count in self._gpu.slices(down, min(self.count, ROW), self._gpu.plan.most_bead_substeps):
            kernel.run(across, count, first_row=first, stamp=self._stamp, **uniforms)

    def _bind_lists(self) -> None:
        for binding, image in enumerate((*self._beads, *self._heads)):
            image.bind_to_image(binding)

    def _turn_lists(self) -> None:
        self._beads.reverse()
        self._heads.reverse()
        self._stamp += 1
