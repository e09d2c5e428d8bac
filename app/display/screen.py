"""A scene's picture: a canvas, over histogram bars, over a layer that the GPU draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import moderngl
import numpy as np

from app.display.canvas import Canvas
from app.display.palettes import Palette
from app.display.presenter import Picture
from app.display.theme import packed
from compute.gpu import Gpu
from compute.loader import Define
from shaders import SHADERS


@dataclass(frozen=True)
class Layer:
    """GLSL that defines `uint layer_index(ivec2 pixel)`. Its images take the bindings from 2 upwards."""

    path: Path
    images: Sequence[moderngl.Texture] = ()
    uniforms: Mapping[str, object] = field(default_factory=dict)
    defines: Mapping[str, Define] = field(default_factory=dict)


class Screen:
    def __init__(self, gpu: Gpu, size: tuple[int, int], palette: Palette) -> None:
        self.size = size
        self.palette = palette
        self.layer: Layer | None = None
        self._gpu = gpu
        self.picture = Picture(gpu.image(size, 1, "u4", zeroed=False), size)
        """What `compose` made."""
        self._target = gpu.ctx.framebuffer(self.picture.image)
        self.canvas = Canvas(size)
        self._ink = gpu.image(size, 1, "u1", zeroed=False)
        self._columns = gpu.image((size[0], 1), 1, "u4")
        self._has_bars = False
        self._lent = False

    def set_bars(self, bars: Sequence[tuple[int, int, int]], base: int, colour: int) -> None:
        """Each bar is `(left, width, height)`, standing on row `base`."""
        columns = np.zeros(self.size[0], np.uint32)
        for left, width, height in bars:
            columns[max(left, 0) : max(left + width, 0)] = colour << 24 | min(height, base) << 12 | base
        self._columns.write(columns)
        self._has_bars = True

    def lend_canvas(self) -> moderngl.Texture:
        """The finished canvas on the GPU, for a kernel to add to. The additions last for one `compose`."""
        self.canvas.touched |= self._lent
        self._lent = True
        return self._uploaded()

    def _uploaded(self) -> moderngl.Texture:
        if self.canvas.touched:
            self._ink.write(self.canvas.image.tobytes())
            self.canvas.touched = False
        return self._ink

    def compose(self) -> None:
        layer = self.layer or Layer(SHADERS / "no_layer.glsl")
        palette_pass = self._gpu.fragment_pass(
            SHADERS / "palette.frag", LAYER=layer.path, BARS=self._has_bars, **layer.defines
        )
        for binding, image in enumerate([self._uploaded(), self._columns, *layer.images]):
            image.bind_to_image(binding, write=False)
        palette_pass.draw(self._target, (0, 0, *self.size), palette=packed(self.palette).tolist(), **layer.uniforms)
        self.canvas.touched, self._lent = self._lent, False
