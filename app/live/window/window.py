"""The GLFW window, and how a picture reaches it."""

import ctypes
import struct
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import glfw

from app.config.projector_settings import ProjectorSettings
from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.output import OutputTransform, Projector
from app.drawing.output_pass import OutputPass
from app.gpu_setup.glfw_init import on_wayland
from app.gpu_setup.selection import SelectedGpu
from app.live.window import wayland
from app.live.window.blit import Blitter
from app.live.window.fullscreen import Fullscreen, choose_monitor, monitor_box, monitor_mode, window_box
from app.live.window.projectors import ProjectorMonitors
from app.live.window.swapchain import SwapChain
from compute.driver import GpuError

_SIZES = ((1280, 720), (1208, 680), (1120, 630), (800, 500))
_NO_HOTKEYS = 0x200


class Window:
    """The program's window.

    `graphics` has opened it. A `kiosk` is fullscreen for good, and in front.
    """

    def __init__(self, graphics: SelectedGpu, size: Size | None, monitor: str = "", kiosk: bool = False) -> None:
        self.graphics = graphics
        self.gpu = graphics.gpu
        self.handle: Any = graphics.window
        vsync = not self.gpu.software
        glfw.swap_interval(int(vsync and not on_wayland()))
        if vsync and on_wayland():
            # A draw would claim the next buffer at the old size, and at interval 0 there is no wait for one.
            self.chain = SwapChain(True, wayland.FrameCallbacks(self.handle).swap, lambda: None, self.gpu.finish)
        else:
            swap = partial(glfw.swap_buffers, self.handle)
            claim = partial(self.gpu.driver.clear, self.gpu.ctx.screen, (0, 0, 1, 1))
            self.chain = SwapChain(vsync, swap, claim, self.gpu.finish)
        self._output = OutputPass(self.gpu)
        self._blitter = Blitter(self.gpu) if self.gpu.software else None
        self._monitor = monitor
        self._kiosk = kiosk
        self._has_cursor = not kiosk
        self._fullscreen: Fullscreen | None = None
        self._monitors = ProjectorMonitors()
        self.projectors: tuple[Projector, ...] = ()
        """Those that it spans. An ordinary window has none."""
        chosen, _ = choose_monitor(monitor)
        if kiosk and on_wayland():
            size = wayland.FIRST_SIZE
        elif kiosk and chosen and all(monitor_mode(chosen)[:2]):
            size = monitor_mode(chosen)[:2]
        glfw.set_window_size(self.handle, *(size or _comfortable_size()))
        glfw.set_window_attrib(self.handle, glfw.FLOATING, kiosk)
        glfw.show_window(self.handle)
        self.size: Size
        """In the framebuffer's pixels, which may be finer than the window's. A minimised window has none."""
        self._measure()
        self._windowed = window_box(self.handle)
        if kiosk:
            self.allow_cursor(False)
            _ignore_windows_key()
            # Weston never tells a window its monitor's scale if its very first frame is fullscreen.
            self.clear()
            self.chain.swap()
            self.toggle_fullscreen()

    def poll(self) -> None:
        """Take the window system's events. Asking for the size is a round trip to the X server, so that is kept."""
        glfw.poll_events()
        self._measure()

    def _measure(self) -> None:
        width, height = glfw.get_framebuffer_size(self.handle)
        self.size = width, height
        self._place_projectors()

    def _place_projectors(self) -> None:
        is_spanning = self._fullscreen and self._monitors.settings and not on_wayland()
        self.projectors = self._monitors.placed(window_box(self.handle)) if is_spanning else ()

    def span(self, projectors: Sequence[ProjectorSettings]) -> None:
        """Fullscreen then covers all their monitors."""
        before, self._monitors.settings = self._monitors.settings, projectors
        if [each.monitor for each in before] != [each.monitor for each in projectors]:
            self.keep_fullscreen()
        self._place_projectors()

    def take_close_request(self) -> bool:
        asked = bool(glfw.window_should_close(self.handle))
        glfw.set_window_should_close(self.handle, False)
        return asked

    @property
    def problem(self) -> str | None:
        return (self._monitors.problem or self._fullscreen.problem) if self._fullscreen else None

    def refresh_rate(self) -> int:
        """Of the monitor under the window's centre, or 0 if that is not known."""
        if on_wayland():  # which does not say where a window is
            monitor, _ = choose_monitor(self._monitor)
            return monitor_mode(monitor)[2] if monitor else 0
        left, top, width, height = window_box(self.handle)
        for monitor in glfw.get_monitors():
            x, y, across, down = monitor_box(monitor)
            if 0 <= left + width // 2 - x < across and 0 <= top + height // 2 - y < down:
                return monitor_mode(monitor)[2]
        return 0

    def show_cursor(self, shown: bool) -> None:
        """A kiosk has one only while a mouse is in use."""
        if self._kiosk and shown != self._has_cursor:
            self._has_cursor = shown
            self.allow_cursor(shown)

    def allow_cursor(self, allowed: bool) -> None:
        glfw.set_input_mode(self.handle, glfw.CURSOR, glfw.CURSOR_NORMAL if allowed else glfw.CURSOR_HIDDEN)

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        """From the mouse's units to the framebuffer's."""
        width, height = glfw.get_window_size(self.handle)
        return x * self.size[0] / max(width, 1), y * self.size[1] / max(height, 1)

    def set_title(self, title: str) -> None:
        glfw.set_window_title(self.handle, f"Pegpond: {title}" if title else "Pegpond")

    def toggle_fullscreen(self) -> None:
        if self._fullscreen:
            self._fullscreen = None
            glfw.set_window_attrib(self.handle, glfw.DECORATED, True)
            glfw.set_window_monitor(self.handle, None, *self._windowed, glfw.DONT_CARE)  # type: ignore[arg-type]
        else:
            self._windowed = window_box(self.handle)
            self._fullscreen = Fullscreen(self.handle, self._monitor)
            self.keep_fullscreen()
        self._measure()

    def keep_fullscreen(self) -> None:
        if on_wayland() and wayland.connection_lost():
            raise GpuError("The connection to the compositor is lost.")
        if self._fullscreen:
            self._fullscreen.keep(in_front=self._kiosk, span=self._monitors.find())
            self._place_projectors()

    def present(self, picture: GpuImage, transform: OutputTransform) -> None:
        """Put an upright picture on the back buffer. llvmpipe copies to a window far faster than it shades one."""
        if self._blitter:
            self._blitter.copy(self._output.to_image(picture, transform))
        else:
            self._output.to_window(picture, transform, self.gpu.ctx.screen)

    def clear(self) -> None:
        self.gpu.driver.clear(self.gpu.ctx.screen, (0, 0, *self.size))


def _ignore_windows_key() -> None:
    """While this process is in front. Windows keeps Alt+Tab and Ctrl+Alt+Delete for itself."""
    if sys.platform == "win32":
        keyboard = struct.pack("HHIP", 1, 6, _NO_HOTKEYS, 0)
        ctypes.windll.user32.RegisterRawInputDevices(keyboard, 1, len(keyboard))


def _comfortable_size() -> Size:
    monitor = glfw.get_primary_monitor()
    _, _, width, height = glfw.get_monitor_workarea(monitor) if monitor else (0, 0, 0, 0)
    scale = glfw.get_monitor_content_scale(monitor)[0] if monitor else 1
    if on_wayland():  # where a window is measured in scaled units, and a monitor in pixels
        width, height = int(width / scale), int(height / scale)
    zooms = range(max(int(scale), 1) if sys.platform == "win32" else 1, 0, -1)  # Windows leaves scaling to the program
    sizes = [(across * zoom, down * zoom) for zoom in zooms for across, down in _SIZES]
    return next((size for size in sizes if size[0] < width and size[1] < height - 40), _SIZES[-1])
