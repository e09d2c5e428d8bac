"""The pass that puts a finished picture on a display."""

import moderngl

from app.drawing.gpu_image import GpuImage
from app.drawing.output import OutputTransform
from app.drawing.render_target import RenderTarget
from app.drawing.warp_pass import WarpPass
from compute.gpu import Gpu
from shaders import SHADERS

_SHADER = SHADERS / "present" / "output.frag"


class OutputPass:
    """Draws a finished picture through an output transform."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._turned: RenderTarget | None = None
        self._warp = WarpPass(gpu)

    def to_window(self, picture: GpuImage, transform: OutputTransform, window: moderngl.Framebuffer) -> None:
        if transform.is_warped:
            self._warp.to_window(picture, transform, window)
        else:
            self._draw(picture, transform, window, (0, 0, *transform.size), to_window=True)

    def to_image(self, picture: GpuImage, transform: OutputTransform) -> GpuImage:
        if transform.is_warped:
            return self._warp.to_image(picture, transform)
        if not transform.rotation:
            return picture
        if not self._turned or self._turned.picture.size != transform.size:
            self._turned = RenderTarget(self._gpu, transform.size, picture.lanes)
        target = self._turned.target
        self._draw(picture, transform, target, (0, 0, *target.size), to_window=False)
        return self._turned.picture

    def _draw(
        self,
        picture: GpuImage,
        transform: OutputTransform,
        target: moderngl.Framebuffer,
        viewport: tuple[int, int, int, int],
        to_window: bool,
    ) -> None:
        def upright(x: int, y: int) -> tuple[int, int]:
            across, down = transform.to_upright(x + 0.5, y + 0.5)
            return round(across - 0.5), round(down - 0.5)

        top, next_row = (transform.size[1] - 1, transform.size[1] - 2) if to_window else (0, 1)
        (x, y), right, down = upright(0, top), upright(1, top), upright(0, next_row)
        picture.image.bind_to_image(0, write=False)
        self._gpu.fragment_pass(_SHADER, LANES=picture.lanes, TO_WINDOW=to_window).draw(
            target, viewport, origin=(x, y), x_axis=(right[0] - x, right[1] - y), y_axis=(down[0] - x, down[1] - y)
        )
