"""The halo round whatever glows. It is worked out on a coarse grid, so its cost hardly grows with the picture."""

import math
from pathlib import Path

import moderngl
import numpy as np

from app.drawing.geometry import Size
from app.drawing.palettes import Colour
from app.drawing.regions import TILE, Tiles
from app.drawing.render_target import RenderTarget
from app.drawing.theme import packed, spread
from compute.dispatch_config import groups
from compute.gpu import Gpu
from compute.readback import read_image
from shaders import SHADERS

_CELLS = 56
"""Across a square picture."""
_HERE = SHADERS / "bloom"


class Bloom:
    """The bloom effect. It takes image bindings 6 and 7, for `shaders/bloom/bloom.glsl`."""

    def __init__(self, gpu: Gpu, size: Size, ramp: tuple[Colour, ...]) -> None:
        self._size = size
        self._cell = max(math.sqrt(size[0] * size[1]) / _CELLS, 1)
        cells = (groups(size[0], int(self._cell)) + 1, groups(size[1], int(self._cell)) + 1)
        self._grids = (RenderTarget(gpu, cells), RenderTarget(gpu, cells))
        self._ramp = ramp_image(gpu, ramp)

    def spread(self, light: Path, **uniforms: object) -> dict[str, object]:
        """`light` defines `float light_at(ivec2 pixel)`, from 0 to 1. Returns the uniforms for `bloom.glsl`."""
        first, second = self._grids
        first.paint(_HERE / "gather.frag", {"LIGHT": light}, None, cell=self._cell, **uniforms)
        for source, target, way in ((first, second, (1, 0)), (second, first, (0, 1))):
            source.picture.image.bind_to_image(6, write=False)
            target.paint(_HERE / "blur.frag", way=way)
        first.picture.image.bind_to_image(6, write=False)
        second.paint(_HERE / "corners.frag").image.bind_to_image(6, write=False)
        self._ramp.bind_to_image(7, write=False)
        return {"cells_a_pixel": 1 / self._cell}

    def tiles_in_use(self) -> Tiles:
        """After `spread`: those that the halo reaches."""
        lit = read_image(self._grids[1].picture.image)[..., 0] != 0
        for axis, pixels in enumerate(self._size[::-1]):
            edges = np.arange(0, pixels, TILE)
            first, last = (
                np.minimum((edges + far) // self._cell, lit.shape[axis] - 1).astype(int) for far in (0, TILE)
            )
            lit = np.logical_or.reduceat(lit, first, axis) | lit.take(last, axis)
        return np.asarray(lit)


def ramp_image(gpu: Gpu, stops: tuple[Colour, ...]) -> moderngl.Texture:
    """256 colours in a row."""
    image = gpu.image((256, 1), 1, "u4", zeroed=False)
    image.write(packed(spread(stops, 256)))
    return image
