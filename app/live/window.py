"""The GLFW window, its OpenGL context, and how a picture reaches it."""

import warnings
from typing import Any

import glfw
import moderngl

from app.display.presenter import Size
from app.live.blit import Blitter
from compute.gpu import Gpu, unsupported


def has_display() -> bool:
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        return bool(glfw.init())


class Window:
    def __init__(self, size: Size | None) -> None:
        for hint, value in (
            (glfw.CONTEXT_VERSION_MAJOR, 4),
            (glfw.CONTEXT_VERSION_MINOR, 3),
            (glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE),
            (glfw.DEPTH_BITS, 0),
            (glfw.STENCIL_BITS, 0),
            (glfw.AUTO_ICONIFY, False),
        ):
            glfw.window_hint(hint, value)
        with warnings.catch_warnings(record=True, action="always") as complaints:
            self.handle: Any = glfw.create_window(*(size or _comfortable_size()), "Pegpond", None, None)
        if not self.handle:
            raise unsupported("; ".join(str(complaint.message) for complaint in complaints or ()))
        glfw.make_context_current(self.handle)
        self.gpu = Gpu(moderngl.create_context(require=430))
        glfw.swap_interval(0 if self.gpu.software else 1)
        self._blitter = Blitter(self.gpu) if self.gpu.software else None
        self._windowed = (*glfw.get_window_pos(self.handle), *glfw.get_window_size(self.handle))

    @property
    def direct(self) -> bool:
        """Whether to draw on the window itself, rather than on an image that `show` copies there."""
        return self._blitter is None

    @property
    def size(self) -> Size:
        """In the framebuffer's pixels, which may be finer than the window's. A minimised window has none."""
        width, height = glfw.get_framebuffer_size(self.handle)
        return width, height

    @property
    def closing(self) -> bool:
        return bool(glfw.window_should_close(self.handle))

    def pointer(self) -> tuple[float, float]:
        (x, y), (width, height) = glfw.get_cursor_pos(self.handle), glfw.get_window_size(self.handle)
        return x * self.size[0] / max(width, 1), y * self.size[1] / max(height, 1)

    def set_title(self, title: str) -> None:
        glfw.set_window_title(self.handle, f"Pegpond: {title}" if title else "Pegpond")

    def toggle_fullscreen(self) -> None:
        if glfw.get_window_monitor(self.handle):
            glfw.set_window_monitor(self.handle, None, *self._windowed, glfw.DONT_CARE)  # type: ignore[arg-type]
        elif monitor := glfw.get_primary_monitor():
            self._windowed = (*glfw.get_window_pos(self.handle), *glfw.get_window_size(self.handle))
            glfw.set_window_monitor(self.handle, monitor, 0, 0, *glfw.get_video_mode(monitor).size, glfw.DONT_CARE)

    def prepare(self, drawn: moderngl.Framebuffer) -> None:
        if self._blitter:
            self._blitter.copy(drawn)

    def show(self) -> None:
        glfw.swap_buffers(self.handle)

    def close(self) -> None:
        glfw.terminate()


def _comfortable_size() -> Size:
    monitor = glfw.get_primary_monitor()
    _, _, width, height = glfw.get_monitor_workarea(monitor) if monitor else (0, 0, 0, 0)
    return next((size for size in ((1280, 1040), (960, 800)) if size[0] < width and size[1] < height - 40), (800, 680))
