"""A finished picture on the GPU."""

from dataclasses import dataclass

import moderngl
from PIL import Image

from app.drawing.geometry import Size
from compute.readback import read_bytes

PRECOMPILED_SIZE = (24, 3)
"""llvmpipe compiles a shader again for an image with a side that is a power of two, which a picture seldom has."""


@dataclass(frozen=True)
class GpuImage:
    """An image of 0x00RRGGBB, with row 0 at the top. A texel may hold several pixels, so rows may be padded."""

    image: moderngl.Texture
    size: Size
    smooth: bool = False
    """Whether it is blended as it is enlarged. Otherwise its pixels stay square."""

    @property
    def lanes(self) -> int:
        """The pixels in a texel."""
        return self.image.components

    def read(self) -> Image.Image:
        row_bytes = 4 * self.lanes * self.image.width
        return Image.frombuffer("RGB", self.size, read_bytes(self.image), "raw", "BGRX", row_bytes, 1)
