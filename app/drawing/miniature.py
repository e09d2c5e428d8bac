"""A small copy of a finished picture, from which the camera's process predicts what it will see."""

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.render_target import RenderTarget
from compute.gpu import Gpu
from compute.readback import read_bytes
from shaders import SHADERS

_SHADER = SHADERS / "present" / "miniature.frag"
_PIXELS = 160 * 90


class Miniature:
    """Shrinks pictures to about 160x90, in their own shape."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._small: RenderTarget | None = None

    def of(self, picture: GpuImage) -> tuple[Size, bytes]:
        """Its size, and its pixels as 0x00RRGGBB. This waits for the GPU, so call it when that has nothing to do."""
        width, height = picture.size
        shrink = (_PIXELS / (width * height)) ** 0.5
        size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        if not self._small or self._small.picture.size != size:
            self._small = RenderTarget(self._gpu, size)
        picture.image.bind_to_image(0, write=False)
        defines = {"LANES": picture.lanes, "TAPS": 3 if self._gpu.software else 6}
        small = self._small.paint(_SHADER, dict(defines), cell=(width / size[0], height / size[1]))
        return size, read_bytes(small.image)
