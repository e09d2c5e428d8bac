"""A copy of the display's picture for the console."""

from collections.abc import Iterator

from app.drawing.gpu_image import GpuImage
from compute.gpu import Gpu

_PIECE_BYTES = 1 << 19


class PictureCopy:
    """Brings a picture from the GPU, in pieces that each cost a frame little. The server shrinks and encodes it."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._staging = gpu.ctx.buffer(reserve=1, dynamic=True)

    def messages(self, picture: GpuImage) -> Iterator[tuple[str, object]]:
        """Take one in each frame. The first only starts the copy, since reading it in that frame would stall."""
        row_bytes = 4 * picture.lanes * picture.image.width
        total = row_bytes * picture.image.height
        if self._staging.size != total:
            self._staging.orphan(total)
        picture.image.read_into(self._staging)
        fence = self._gpu.driver.fence()
        yield "piece", None
        self._gpu.driver.wait(fence)
        for start in range(0, total, _PIECE_BYTES):
            yield "piece", self._staging.read(min(_PIECE_BYTES, total - start), start)
        yield "picture", (picture.size, row_bytes)
