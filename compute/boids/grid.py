"""A counting sort of boids, or of beads, by cell. A parallel prefix sum finds where each cell starts."""

from pathlib import Path

import moderngl

from compute.boids.rules import Rules
from compute.dispatch_config import groups
from compute.gpu import Gpu

HERE = Path(__file__).parent
ROW = 1024
_GROUP = 64
_FAN = 16
_MOST_CELLS_A_SIDE = 4000


def rows(gpu: Gpu, count: int, components: int) -> moderngl.Texture:
    """A list, as `rows.glsl` reads it."""
    return gpu.image((ROW, groups(max(count, 1), ROW)), components, "i4")


def over(count: int, group: int = _GROUP) -> tuple[int, int]:
    """The groups that give each item of a list a thread."""
    return groups(min(count, ROW), group), groups(count, ROW)


def layout(rules: Rules) -> tuple[int, tuple[int, int]]:
    """A cell's side, and the cells across and down."""
    side = max(rules.visual_range, groups(max(rules.width, rules.height), _MOST_CELLS_A_SIDE))
    return side, (groups(rules.width, side), groups(rules.height, side))


class SpatialGrid:
    """The grid that finds neighbours."""

    def __init__(self, gpu: Gpu, side: int, cells: tuple[int, int]) -> None:
        self.side = side
        self.cells = cells
        self._gpu = gpu
        self._lengths = [self.cells[0] * self.cells[1] + 1]  # the extra entry is where the last cell ends
        while self._lengths[-1] > 1:
            self._lengths.append(groups(self._lengths[-1], _FAN))
        self._counts, self._starts = ([rows(gpu, length, 1) for length in self._lengths] for _ in range(2))

    def sort(self, count: int, *lists: moderngl.Texture) -> None:
        """`lists` are the items, and room for them sorted, for their old slots and for their ranks.

        The first three are left at images 0 to 2, and each cell's first slot at image 3.
        """
        *kept, ranks = lists
        for binding, image in enumerate((*kept, self._counts[0], ranks)):
            image.bind_to_image(binding)
        uniforms = {"count": count, "cells": self.cells, "cell_side": self.side}
        self._gpu.kernel(HERE / "sort.comp", PLACING=False).run(*over(count), **uniforms)
        self._scan()
        self._starts[0].bind_to_image(3)
        self._gpu.kernel(HERE / "sort.comp", PLACING=True).run(*over(count), **uniforms)

    def _scan(self) -> None:
        """Fill the starts from the counts, and zero those."""
        levels = range(len(self._lengths) - 1)
        for down, order in ((False, levels[:-1]), (True, levels[::-1])):
            for level in order:
                kernel = self._gpu.kernel(HERE / "scan.comp", DOWN=down)
                self._counts[level].bind_to_image(5)
                self._starts[level].bind_to_image(6)
                (self._starts if down else self._counts)[level + 1].bind_to_image(7)
                kernel.run(*over(self._lengths[level + 1]), count=self._lengths[level + 1], fan=_FAN)
