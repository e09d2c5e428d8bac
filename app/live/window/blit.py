"""Copies an image of 0x00RRGGBB to the window without shading a pixel.

llvmpipe takes 5 to 8 ns to shade each pixel of a window, and a twentieth of that to copy one whose bytes are in the
window's own order. moderngl offers neither that order nor a flipped copy, so these few calls are raw OpenGL.
"""

from ctypes import c_int, c_void_p

from app.drawing.gpu_image import GpuImage
from compute.gpu import Gpu

_TEXTURE_2D = 0x0DE1
_RGBA = 0x1908
_BGRA = 0x80E1
_UNSIGNED_BYTE = 0x1401
_UNPACK_BUFFER = 0x88EC
_READ_FRAMEBUFFER = 0x8CA8
_COLOR_BUFFER_BIT = 0x4000
_NEAREST = 0x2600


class Blitter:
    """Copies an image to the window."""

    def __init__(self, gpu: Gpu) -> None:
        self._ctx = gpu.ctx
        self._size = (0, 0)
        function = gpu.driver.function
        self._bind_buffer = function("glBindBuffer", c_int, c_int)
        self._bind_framebuffer = function("glBindFramebuffer", c_int, c_int)
        self._allocate = function("glTexImage2D", *[c_int] * 8, c_void_p)
        self._upload = function("glTexSubImage2D", *[c_int] * 8, c_void_p)
        self._blit = function("glBlitFramebuffer", *[c_int] * 10)

    def copy(self, drawn: GpuImage) -> None:
        width, height = drawn.size
        padded = drawn.image.width * drawn.lanes
        if self._size != (padded, height):
            self._size = (padded, height)
            self._bytes = self._ctx.buffer(reserve=4 * padded * height)
            self._texture = self._ctx.texture(self._size, 4)
            self._texture.use()
            self._allocate(_TEXTURE_2D, 0, _RGBA, padded, height, 0, _BGRA, _UNSIGNED_BYTE, None)
            self._source = self._ctx.framebuffer(self._texture)
        drawn.image.read_into(self._bytes)
        self._texture.use()
        self._bind_buffer(_UNPACK_BUFFER, self._bytes.glo)
        self._upload(_TEXTURE_2D, 0, 0, 0, padded, height, _BGRA, _UNSIGNED_BYTE, None)
        self._bind_buffer(_UNPACK_BUFFER, 0)
        self._ctx.screen.scissor = (0, 0, width, height)
        self._ctx.screen.use()
        self._bind_framebuffer(_READ_FRAMEBUFFER, self._source.glo)
        self._blit(0, 0, width, height, 0, height, width, 0, _COLOR_BUFFER_BIT, _NEAREST)
