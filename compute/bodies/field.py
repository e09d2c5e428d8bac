"""Outlines rasterised into a field of signed distances and velocities, which `field.glsl` reads."""

from pathlib import Path

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.boids.grid import ROW
from compute.dispatch_config import groups
from compute.gpu import Gpu

HERE = Path(__file__).parent
CELL = 256
"""A cell's side, in the units of `Edges`."""
BINDING = 6
_LONGEST = 12 * CELL
"""A longer edge is cut into pieces, which bounds each one's work and its products."""
_MOST_CELLS_A_PIECE = 22 * 22
_FASTEST = 8 * CELL - 4

Edges = NDArray[np.int64]
"""`[edge, end]` gives x, y and their changes in a step. They form closed figures, which all run the same way round."""


def pieces_of(edges: Edges) -> Edges:
    starts, spans = edges[:, 0], edges[:, 1] - edges[:, 0]
    counts = np.abs(spans[:, :2]).max(axis=1, initial=0) // _LONGEST + 1
    edge = np.repeat(np.arange(len(edges)), counts)
    part = np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
    shares = np.stack([part, part + 1], axis=1)[..., None]
    pieces: Edges = starts[edge, None] + spans[edge, None] * shares // counts[edge, None, None]
    pieces[..., 2:] = pieces[..., 2:].clip(-_FASTEST, _FASTEST)
    return pieces


class BodyField:
    """A grid whose cells know how far they are outside the nearest outline, and how fast that moves."""

    def __init__(self, gpu: Gpu, size: tuple[int, int]) -> None:
        self.size = size
        self.image = gpu.image(size, 2, "i4")  # zeroed, or memory that an earlier field left could pass the self-check
        self._gpu = gpu
        self._nodes = gpu.image((size[0] + 1, 2 * (size[1] + 1)), 1, "i4", zeroed=False)
        self._emptied: moderngl.Framebuffer = gpu.ctx.framebuffer(self._nodes)

    def rasterise(self, edges: Edges) -> None:
        """These take the place of the last."""
        gpu = self._gpu
        pieces = pieces_of(edges)
        texels = np.zeros((groups(2 * len(pieces) + 1, ROW) * ROW, 4), np.int32)
        texels[: 2 * len(pieces)] = pieces.reshape(-1, 4)
        # A new image, because Zink can let a write overtake the queued work that still reads the old contents.
        listed = gpu.image((ROW, len(texels) // ROW), 4, "i4", zeroed=False)
        listed.write(texels)
        gpu.fragment_pass(HERE / "empty.frag").draw(self._emptied, (0, 0, *self._emptied.size))
        listed.bind_to_image(0, write=False)
        self._nodes.bind_to_image(1)
        marker = gpu.kernel(HERE / "edges.comp")
        for first, count in gpu.slices(len(pieces), _MOST_CELLS_A_PIECE, gpu.plan.most_bead_substeps):
            marker.run(count, first_piece=first, cells=self.size)
        self.image.bind_to_image(2, read=False)
        gpu.kernel(HERE / "cells.comp").run(groups(self.size[1], 16), cells=self.size)
        gpu.collect()

    def bind(self) -> None:
        self.image.bind_to_image(BINDING, write=False)
