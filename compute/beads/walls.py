"""Walls and pegs, each a line with a thickness, listed by coarse cell for `walls.glsl`."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from compute.boids.grid import ROW, rows
from compute.dispatch_config import groups
from compute.driver import GpuError
from compute.fix15 import ONE
from compute.gpu import Gpu

Point = tuple[float, float]
Line = tuple[Point, Point, float]
"""Its ends and its radius, in diameters. A peg's ends are the same."""
Pieces = NDArray[np.int64]
"""Rows of x and y in fix15, a direction of length 2^14, and a length and a radius in 256ths."""

MOST_RADIUS = 127
MOST_IN_A_CELL = 200
_LONGEST = 64
"""Along more than this, a direction's rounding would show."""
_MOST_CELLS_A_SIDE = 200
_REACH = 1.0
"""From a wall's surface to the middle of a bead that may meet it in the next substep."""


def pieces_of(lines: Iterable[Line]) -> Pieces:
    found = []
    for (x0, y0), (x1, y1), radius in lines:
        across, down = x1 - x0, y1 - y0
        length = math.sqrt(across * across + down * down)
        parts = max(math.ceil(length / _LONGEST), 1)
        way = (across / length * 2**14, down / length * 2**14) if length else (0, 0)
        for part in range(parts):
            start = ((x0 + across * part / parts) * ONE, (y0 + down * part / parts) * ONE)
            found.append((*start, *way, length / parts * 256, radius * 256))
    return np.asarray(np.rint(np.array(found).reshape(-1, 6)), np.int64)


def outline(corners: Iterable[Point]) -> list[Line]:
    """A closed figure's sides."""
    ring = list(corners)
    return [(start, end, 0) for start, end in pairwise([*ring, ring[0]])]


class Walls:
    """The walls and pegs that beads meet.

    A bead meets the moving walls first and then the fixed ones, each in their order.
    """

    def __init__(self, gpu: Gpu, world: tuple[int, int], fixed: Pieces) -> None:
        self._gpu = gpu
        self._side = max(1 << (groups(max(world), _MOST_CELLS_A_SIDE) - 1).bit_length(), 2)
        self.shift = 14 + self._side.bit_length()
        self._size = (groups(world[0], self._side), groups(world[1], self._side))
        self._fixed = self._listed(fixed)
        self._fixed_pieces = fixed
        self.move(fixed[:0])

    def move(self, moving: Pieces) -> None:
        """These take the place of the last moving walls."""
        cells, entries = map(np.concatenate, zip(self._listed(moving), self._fixed, strict=True))
        counts = np.bincount(cells, minlength=math.prod(self._size))
        if counts.max() > MOST_IN_A_CELL:
            raise GpuError(f"More than {MOST_IN_A_CELL} walls and pegs lie within {self._side} beads of one place.")
        # New images, because Zink can let a write overtake the queued substeps that still read the old contents.
        self._entries = rows(self._gpu, len(entries), 4)
        self._cells = self._gpu.image(self._size, 1, "i4", zeroed=False)
        self._gpu.collect()
        padded = np.zeros((self._entries.height * ROW, 4), np.int32)
        padded[: len(entries)] = entries[np.argsort(cells, kind="stable")]
        self._entries.write(padded)
        self._cells.write(((np.cumsum(counts) - counts) << 8 | counts).astype(np.int32))
        self.pieces = np.concatenate([moving, self._fixed_pieces])

    def bind(self) -> None:
        self._cells.bind_to_image(4, write=False)
        self._entries.bind_to_image(5, write=False)

    def _listed(self, pieces: Pieces) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """A cell and a texel for each piece in each cell that it may act in. Listing more would change nothing."""
        start = pieces[:, :2] / ONE
        way = pieces[:, 2:4] / 2**14
        length = pieces[:, 4:5] / 256
        reach = pieces[:, 5:] / 256 + _REACH
        end = start + way * length
        last_cell = np.array(self._size) - 1
        first = ((np.minimum(start, end) - reach) // self._side).astype(np.int64).clip(0, last_cell)
        spans = ((np.maximum(start, end) + reach) // self._side).astype(np.int64).clip(0, last_cell) - first + 1
        areas = spans.prod(axis=1)
        piece = np.repeat(np.arange(len(pieces)), areas)
        down, across = np.divmod(np.arange(len(piece)) - (np.cumsum(areas) - areas)[piece], spans[piece, 0])
        cell = first[piece] + np.stack([across, down], axis=1)
        off = (cell + 0.5) * self._side - start[piece]
        off -= way[piece] * (off * way[piece]).sum(axis=1, keepdims=True).clip(0, length[piece])
        near = np.hypot(*off.T) < reach[piece, 0] + 0.71 * self._side
        x, y, way_x, way_y, long, radius = pieces[piece[near]].T
        texels = np.stack([x, y, way_y << 16 | way_x & 0xFFFF, radius << 16 | long], axis=1)
        return cell[near, 1] * self._size[0] + cell[near, 0], texels
