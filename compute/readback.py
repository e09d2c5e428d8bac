"""Reading an image back from the GPU: at once, or without waiting for it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.driver import Driver

T = TypeVar("T")
Rect = tuple[int, int, int, int]
"""Left, top, width and height, in texels."""
Pending = Callable[[], T]
"""A result that the GPU has been asked for. Calling it in the same frame would stall, and in a later one does not."""


def request(image: moderngl.Texture, rect: Rect | None = None) -> Pending[NDArray[Any]]:
    """An integer image as it is now, as `[y, x, component]`. Only one with four components can be read in part."""
    ctx = image.ctx
    driver: Driver = ctx.extra
    width, height = rect[2:] if rect else image.size
    dtype, components = image.dtype, image.components
    staging = ctx.buffer(reserve=width * height * components * int(dtype[-1]), dynamic=True)
    if rect:
        ctx.framebuffer(image).read_into(staging, rect, 4, dtype=dtype)
    else:
        image.read_into(staging)
    fence = driver.fence()

    def result() -> NDArray[Any]:
        driver.wait(fence)
        return np.frombuffer(staging.read(), dtype).reshape(height, width, components)

    return result


def read_bytes(source: moderngl.Texture | moderngl.Buffer) -> bytes:
    """This waits for the GPU."""
    driver: Driver = source.ctx.extra
    driver.finish()
    return source.read()


def read_image(image: moderngl.Texture) -> NDArray[Any]:
    """An integer image as `[y, x, component]`. This waits for the GPU."""
    return np.frombuffer(read_bytes(image), image.dtype).reshape(image.height, image.width, image.components)


class LateReading(Generic[T]):
    """A figure that is read from the GPU for display. Where it is `live`, it comes a frame late and never stalls."""

    def __init__(self, driver: Driver, live: bool) -> None:
        self._driver = driver
        self._live = live
        self._asked_for: object = None
        self._pending: Pending[T] | None = None
        self._fence = 0
        self._latest: T | None = None

    def latest(self, key: object, ask: Callable[[], Pending[T]]) -> T | None:
        """The latest that has arrived, if any has. It asks again whenever `key` has changed."""
        if self._pending and self._fence <= self._driver.reached:
            self._latest, self._pending = self._pending(), None
        if key != self._asked_for and not self._pending:
            self._asked_for = key
            if self._live:
                self._pending, self._fence = ask(), self._driver.fence()
            else:
                self._latest = ask()()
        return self._latest
