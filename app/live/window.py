"""The GLFW window, its OpenGL context, and how a picture reaches it."""

import logging
import warnings
from typing import Any

import glfw
import moderngl

from app.display.presenter import Size
from app.live.blit import Blitter
from app.live.fullscreen import Fullscreen, choose_monitor, monitor_box, monitor_mode, window_box
from compute.gpu import Gpu, unsupported

log = logging.getLogger(__name__)


def has_display() -> bool:
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        return bool(glfw.init())


class Window:
    """A `kiosk` is fullscreen for good, in front, and without a cursor."""

    def __init__(self, size: Size | None, monitor: str = "", kiosk: bool = False) -> None:
        for hint, value in (
            (glfw.CONTEXT_VERSION_MAJOR, 4),
            (glfw.CONTEXT_VERSION_MINOR, 3),
            (glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE),
            (glfw.DEPTH_BITS, 0),
            (glfw.STENCIL_BITS, 0),
            (glfw.AUTO_ICONIFY, False),
            (glfw.FLOATING, kiosk),
        ):
            glfw.window_hint(hint, value)
        if kiosk and (chosen := choose_monitor(monitor)[0]) and all(whole := monitor_mode(chosen)[:2]):
            size = whole
        with warnings.catch_warnings(record=True, action="always") as complaints:
            self.handle: Any = glfw.create_window(*(size or _comfortable_size()), "Pegpond", None, None)
        if not self.handle:
            raise unsupported("; ".join(str(complaint.message) for complaint in complaints or ()))
        # A monitor can go between two calls, and Wayland refuses to say where a window is. Neither matters.
        glfw.set_error_callback(lambda _code, text: log.debug("GLFW: %s", text))
        glfw.make_context_current(self.handle)
        self.gpu = Gpu(moderngl.create_context(require=430))
        self.vsync = not self.gpu.software
        glfw.swap_interval(int(self.vsync))
        self._blitter = Blitter(self.gpu) if self.gpu.software else None
        self._monitor = monitor
        self._kiosk = kiosk
        self._windowed = window_box(self.handle)
        self._fullscreen: Fullscreen | None = None
        if kiosk:
            glfw.set_input_mode(self.handle, glfw.CURSOR, glfw.CURSOR_HIDDEN)
            self.toggle_fullscreen()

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

    @property
    def problem(self) -> str | None:
        return self._fullscreen.problem if self._fullscreen else None

    def refresh_rate(self) -> int:
        """Of the monitor under the window's centre, or 0 if that is not known."""
        left, top, width, height = window_box(self.handle)
        for monitor in glfw.get_monitors():
            x, y, across, down = monitor_box(monitor)
            if 0 <= left + width // 2 - x < across and 0 <= top + height // 2 - y < down:
                return monitor_mode(monitor)[2]
        return 0

    def pointer(self) -> tuple[float, float]:
        (x, y), (width, height) = glfw.get_cursor_pos(self.handle), glfw.get_window_size(self.handle)
        return x * self.size[0] / max(width, 1), y * self.size[1] / max(height, 1)

    def set_title(self, title: str) -> None:
        glfw.set_window_title(self.handle, f"Pegpond: {title}" if title else "Pegpond")

    def toggle_fullscreen(self) -> None:
        if self._fullscreen:
            self._fullscreen = None
            glfw.set_window_monitor(self.handle, None, *self._windowed, glfw.DONT_CARE)  # type: ignore[arg-type]
        else:
            self._windowed = window_box(self.handle)
            self._fullscreen = Fullscreen(self.handle, self._monitor)
            self.keep_fullscreen()

    def keep_fullscreen(self) -> None:
        if self._fullscreen:
            self._fullscreen.keep(in_front=self._kiosk)

    def prepare(self, drawn: moderngl.Framebuffer) -> None:
        if self._blitter:
            self._blitter.copy(drawn)

    def clear(self) -> None:
        screen = self.gpu.ctx.screen
        screen.use()
        screen.clear(alpha=1, viewport=(0, 0, *self.size))

    def show(self) -> None:
        glfw.swap_buffers(self.handle)

    def close(self) -> None:
        glfw.terminate()


def _comfortable_size() -> Size:
    monitor = glfw.get_primary_monitor()
    _, _, width, height = glfw.get_monitor_workarea(monitor) if monitor else (0, 0, 0, 0)
    return next((size for size in ((1280, 1040), (960, 800)) if size[0] < width and size[1] < height - 40), (800, 680))
