"""A fullscreen scene's picture, which a fragment shader paints in true colour."""

from pathlib import Path

import moderngl
import numpy as np

from app.drawing.geometry import Rect, Size
from app.drawing.gpu_image import GpuImage
from app.drawing.regions import Boxes
from compute.dispatch_config import groups
from compute.glsl import Define
from compute.gpu import Gpu

_GL_R32UI = 0x8236


def smoothed(image: moderngl.Texture) -> moderngl.Texture:
    """A sampler then blends its texels, and holds those at its edges."""
    image.filter = (moderngl.LINEAR, moderngl.LINEAR)
    image.repeat_x = False
    image.repeat_y = False
    return image


def bind_as_words(image: moderngl.Texture, binding: int) -> None:
    """An image of four bytes a texel. llvmpipe reads words far faster than colours."""
    image.bind_to_image(binding, write=False, format=_GL_R32UI)


class RenderTarget:
    """A true-colour image to draw on.

    A shader writes a `uint` of 0x00RRGGBB, as `shaders/colour.glsl` makes.
    """

    def __init__(self, gpu: Gpu, size: Size, lanes: int = 1) -> None:
        self.picture = GpuImage(
            gpu.image((groups(size[0], lanes), size[1]), lanes, "u4", zeroed=False), size, smooth=True
        )
        self._gpu = gpu
        self.target: moderngl.Framebuffer = gpu.ctx.framebuffer(self.picture.image)

    def copy(self, other: GpuImage) -> None:
        """Of the same size."""
        self._gpu.copy(self.target, self._gpu.ctx.framebuffer(other.image))

    def paint(
        self,
        shader: Path,
        defines: dict[str, Define] | None = None,
        rect: tuple[int, int, int, int] | None = None,
        **uniforms: object,
    ) -> GpuImage:
        """All of it, or only `rect`. Bind the shader's images first."""
        whole = (0, 0, *self.target.size)
        self._gpu.fragment_pass(shader, **(defines or {})).draw(self.target, rect or whole, **uniforms)
        return self.picture

    def repaint(
        self, boxes: Boxes | None, shader: Path, defines: dict[str, Define], rect: Rect, /, **uniforms: object
    ) -> None:
        """What these boxes touch of `rect`, or with None all of it."""
        if boxes is None:
            self.paint(shader, defines, rect, **uniforms)
            return
        left, top, width, height = rect
        boxes = np.hstack([np.floor(boxes[:, :2]), np.ceil(boxes[:, 2:])])
        boxes = boxes.clip((left, top) * 2, (left + width, top + height) * 2)
        boxes = boxes[(boxes[:, :2] < boxes[:, 2:]).all(axis=1)]
        if len(boxes):
            partial = self._gpu.partial_pass(shader, **defines)
            partial.cover(boxes)
            partial.draw(self.target, rect, **uniforms)
