"""The output transform: how the upright picture stands on a display, and the pass that puts it there."""

from dataclasses import dataclass

import moderngl

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.render_target import RenderTarget
from compute.gpu import Gpu
from shaders import SHADERS

_SHADER = SHADERS / "present" / "output.frag"


@dataclass(frozen=True)
class OutputTransform:
    """The mapping between the upright picture and a framebuffer.

    Pixels and touches both go back through it.
    """

    size: Size
    rotation: int = 0
    """Degrees clockwise."""

    @property
    def upright(self) -> Size:
        return (self.size[1], self.size[0]) if self.rotation % 180 else self.size

    def to_upright(self, x: float, y: float) -> tuple[float, float]:
        width, height = self.size
        return {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[self.rotation]


class OutputPass:
    """Draws a finished picture through an output transform."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._turned: RenderTarget | None = None

    def to_window(self, picture: GpuImage, transform: OutputTransform, window: moderngl.Framebuffer) -> None:
        self._draw(picture, transform, window, (0, 0, *transform.size), to_window=True)

    def to_image(self, picture: GpuImage, transform: OutputTransform) -> GpuImage:
        """With as many pixels to a texel as the picture has."""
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
