"""Enlarges a picture that was drawn at half the resolution."""

from dataclasses import replace

from app.drawing.geometry import Size, halved
from app.drawing.gpu_image import GpuImage
from app.drawing.render_target import RenderTarget
from compute.dispatch_config import groups
from compute.gpu import Gpu
from shaders import SHADERS

_SHADER = SHADERS / "present" / "double.frag"


class Doubler:
    """Fills the top `rows` of its `painting` from a picture half as wide and half as high.

    llvmpipe draws four pixels to a fragment, with the even rows beside the odd ones. Those are the painting's bytes.
    """

    def __init__(self, gpu: Gpu, size: Size, rows: int) -> None:
        self._gpu = gpu
        self._rows = rows
        self.painting = RenderTarget(gpu, (4 * groups(size[0], 4), size[1]) if gpu.software else size)
        self.painting.picture = replace(self.painting.picture, size=size)
        if gpu.software:
            self._pairs = RenderTarget(gpu, (2 * self.painting.target.width, halved((0, rows))[1]), 4)
            self._passage = gpu.ctx.buffer(reserve=16 * self._pairs.target.width * self._pairs.target.height)

    def draw(self, coarse: GpuImage) -> GpuImage:
        """`coarse` is left bound, for `shaders/present/doubled.glsl`."""
        coarse.image.bind_to_image(0, write=False)
        last = coarse.size[0] - 1, coarse.size[1] - 1
        whole = (0, 0, self.painting.target.width, self._rows)
        if not self._gpu.software:
            return self.painting.paint(_SHADER, {"ROWS": 0}, whole, last=last)
        texels = whole[2] // 4
        for odd in (0, 1):
            rect = (odd * texels, 0, texels, self._pairs.target.height)
            self._pairs.paint(_SHADER, {"ROWS": 1 + odd}, rect, last=last, first_texel=rect[0])
        self._pairs.picture.image.read_into(self._passage)
        self.painting.picture.image.write(self._passage, whole)
        return self.painting.picture
