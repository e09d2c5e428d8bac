"""The OpenGL calls that are made through ctypes: those that moderngl lacks, and every wait for the GPU.

moderngl keeps Python's global lock during a call, so a wait there would starve the sound's callback. ctypes lets it go.
"""

from collections import deque
from ctypes import CFUNCTYPE, c_float, c_int, c_uint, c_uint64, c_void_p
from typing import Any

import moderngl

_COLOR_BUFFER_BIT = 0x4000
_COMMANDS_COMPLETE = 0x9117
_FLUSH_COMMANDS_BIT = 1
_TIMEOUT_EXPIRED = 0x911B
_WAIT_NANOSECONDS = 100_000_000
"""Between two of these, Python can act on Ctrl+C."""
_MEMORY_QUERIES = {"GL_NVX_gpu_memory_info": 0x9047, "GL_ATI_meminfo": 0x87FC}
"""The card's own memory, and else what is free of it. Both are in KiB."""


class GpuError(Exception):
    """This machine's graphics cannot do what was asked."""


class GpuResetError(Exception):
    """The driver has reset the GPU, and everything on it is lost. Unlike a `GpuError`, nothing can go on after it."""

    def __init__(self) -> None:
        super().__init__("GPU reset: the graphics driver has lost Pegpond's state. Start Pegpond again.")


class Driver:
    """The raw OpenGL functions of one context."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._fences: deque[tuple[int, int]] = deque()
        """The number and the GL object of each that may not have been reached yet."""
        self._next_fence = 0
        self.reached = 0
        """The last fence that has been waited for."""
        self._finish = self.function("glFinish")
        self._flush = self.function("glFlush")
        self._fence = self.function("glFenceSync", c_uint, c_uint, result=c_void_p)
        self._wait = self.function("glClientWaitSync", c_void_p, c_uint, c_uint64, result=c_uint)
        self._delete = self.function("glDeleteSync", c_void_p)
        self._clear_colour = self.function("glClearColor", *[c_float] * 4)
        self._clear = self.function("glClear", c_uint)
        is_robust = "GL_ARB_robustness" in ctx.extensions
        self.reset_status = self.function("glGetGraphicsResetStatusARB", result=c_uint) if is_robust else int

    def function(self, name: str, *arguments: Any, result: Any = None) -> Any:
        """Any OpenGL function, with the ctypes of its arguments and its result."""
        loader = self._ctx.mglo._context
        return CFUNCTYPE(result, *arguments)(loader.load_opengl_function(name))

    def flush(self) -> None:
        """Submit the commands so far as one job, without waiting."""
        self._flush()

    def finish(self) -> None:
        """Wait for every command so far."""
        self._finish()
        self._forget(self._next_fence)

    def fence(self) -> int:
        """A number for `wait`, which stands for the commands so far."""
        self._next_fence += 1
        self._fences.append((self._next_fence, self._fence(_COMMANDS_COMPLETE, 0)))
        return self._next_fence

    def wait(self, fence: int) -> None:
        for sync in [sync for number, sync in self._fences if number == fence]:
            while self._wait(sync, _FLUSH_COMMANDS_BIT, _WAIT_NANOSECONDS) == _TIMEOUT_EXPIRED:
                pass
        self._forget(fence)

    def clear(self, target: moderngl.Framebuffer, rect: tuple[int, int, int, int], opacity: float = 1) -> None:
        """Make part of a colour target black. On a window, this is where Mesa waits for a free buffer."""
        target.scissor = rect
        target.use()
        self._clear_colour(0, 0, 0, opacity)
        self._clear(_COLOR_BUFFER_BIT)

    def card_memory(self) -> int | None:
        """In bytes. Core OpenGL cannot ask, and an integrated GPU has none of its own."""
        for extension, query in _MEMORY_QUERIES.items():
            if extension in self._ctx.extensions:
                answer = (c_int * 4)()
                self.function("glGetIntegerv", c_uint, c_void_p)(query, answer)
                return int(answer[0]) << 10
        return None

    def _forget(self, last_fence: int) -> None:
        """A reset ends every wait at once, and whatever is read after one is wrong."""
        self.reached = max(self.reached, last_fence)
        while self._fences and self._fences[0][0] <= last_fence:
            self._delete(self._fences.popleft()[1])
        if self.reset_status():
            raise GpuResetError
