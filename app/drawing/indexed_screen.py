"""A scene's picture: a canvas, over a layer that the GPU draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import moderngl
import numpy as np

from app.drawing.canvas import Canvas
from app.drawing.gpu_image import GpuImage
from app.drawing.palettes import Palette
from app.drawing.theme import packed
from compute.glsl import Define
from compute.gpu import Gpu
from shaders import SHADERS


@dataclass(frozen=True)
class ShaderLayer:
    """GLSL that defines `uint layer_index(ivec2 pixel)`. Its images take the bindings from 2 upwards."""

    path: Path
    images: Sequence[moderngl.Texture] = ()
    uniforms: Mapping[str, object] = field(default_factory=dict)
    defines: Mapping[str, Define] = field(default_factory=dict)


@lru_cache(8)
def _words(palette: bytes) -> tuple[int, ...]:
    return tuple(packed(np.frombuffer(palette, np.uint8).reshape(-1, 3)).tolist())


class IndexedScreen:
    """A framebuffer of palette indices."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], palette: Palette) -> None:
        self.size = size
        self.palette = palette
        self.layer: ShaderLayer | None = None
        self._gpu = gpu
        self.picture = GpuImage(gpu.image(size, 1, "u4", zeroed=False), size)
        """What `compose` made."""
        self._target = gpu.ctx.framebuffer(self.picture.image)
        self.canvas = Canvas(size)
        self._ink = gpu.image(size, 1, "u1", zeroed=False)
        self._lent = False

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
        layer = self.layer or ShaderLayer(SHADERS / "no_layer.glsl")
        palette_pass = self._gpu.fragment_pass(SHADERS / "palette.frag", LAYER=layer.path, **layer.defines)
        self._uploaded().bind_to_image(0, write=False)
        for binding, image in enumerate(layer.images, 2):
            image.bind_to_image(binding, write=False)
        palette_pass.draw(self._target, (0, 0, *self.size), palette=_words(self.palette.tobytes()), **layer.uniforms)
        self.canvas.touched, self._lent = self._lent, False
