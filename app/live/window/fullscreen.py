"""Holds a window fullscreen. GLFW lets go when a monitor is unplugged, and follows no change of mode."""

import logging
import os
import time
from typing import Any

import glfw

from app.gpu_setup.glfw_init import on_wayland
from app.live.window.randr import Box, DefinedMonitor, defined_monitors

_RETRY_SECONDS = 3
log = logging.getLogger(__name__)


def monitor_name(monitor: Any) -> str:
    return os.fsdecode(glfw.get_monitor_name(monitor) or "")


def choose_monitor(wanted: str) -> tuple[Any, str | None]:
    """The monitor with this name or number, else the primary one, else None; and what is amiss."""
    monitors = sorted(glfw.get_monitors(), key=glfw.get_monitor_pos)
    if not monitors:
        return None, "No monitor is connected."
    for number, monitor in enumerate(monitors, 1):
        if wanted.lower() in (str(number), monitor_name(monitor).lower()):
            return monitor, None
    defined = defined_monitors()
    for monitor in monitors:
        if any(each.name.lower() == wanted.lower() and _overlap(each.box, monitor_box(monitor)) for each in defined):
            return monitor, None
    names = ", ".join([*map(monitor_name, monitors), *(each.name for each in defined)])
    return glfw.get_primary_monitor(), f"Monitor {wanted} is not connected. Connected: {names}." if wanted else None


def _defined_over(monitor: Any, wanted: str) -> DefinedMonitor | None:
    """A window manager fills this with a fullscreen window, in place of the monitor itself."""
    box = monitor_box(monitor)
    over = [each for each in defined_monitors() if _overlap(each.box, box)]
    found = min(over, key=lambda each: each.name.lower() != wanted.lower(), default=None)
    return found if found and found.box != box else None


def _overlap(one: Box, other: Box) -> bool:
    return all(-one[axis + 2] < one[axis] - other[axis] < other[axis + 2] for axis in (0, 1))


def monitor_mode(monitor: Any) -> tuple[int, int, int]:
    """Width, height and rate. All are 0 for a monitor that has gone since events were last polled."""
    try:
        mode = glfw.get_video_mode(monitor)
    except ValueError:
        return 0, 0, 0
    return mode.size.width, mode.size.height, mode.refresh_rate


def monitor_box(monitor: Any) -> Box:
    left, top = glfw.get_monitor_pos(monitor)
    width, height, _ = monitor_mode(monitor)
    return left, top, width, height


def window_box(handle: Any) -> Box:
    left, top = glfw.get_window_pos(handle)
    width, height = glfw.get_window_size(handle)
    return left, top, width, height


def _keeps_its_mode(monitor: Any) -> bool:
    """GLFW lists a monitor's modes only once, and its fullscreen sets the nearest of them. X may kill it for that."""
    return on_wayland() or monitor_mode(monitor) in [
        (mode.size.width, mode.size.height, mode.refresh_rate) for mode in glfw.get_video_modes(monitor)
    ]


def _restore(handle: Any) -> None:
    """On X11 GLFW's own way spins for ever if the window stays out of sight (its issue 2395). A window manager also
    restores a window that asks for the focus, and that does not wait."""
    if glfw.get_platform() == glfw.PLATFORM_X11:
        glfw.focus_window(handle)
    else:
        glfw.restore_window(handle)


class Fullscreen:
    """Keeps a window fullscreen on the monitor that was asked for."""

    def __init__(self, handle: Any, monitor: str) -> None:
        self.problem: str | None = None
        self._handle = handle
        self._wanted = monitor
        self._entered: object = None
        """The monitor and its box, when fullscreen was last asked for."""
        self._retry_at = 0.0

    def keep(self, in_front: bool, span: Box | None = None) -> None:
        """Mend whatever has changed. `in_front` also takes the window back from other programs.

        With a `span`, the window covers that in place of one monitor.
        """
        handle = self._handle
        monitor, problem = choose_monitor("" if span else self._wanted)
        if problem != self.problem:
            log.warning("%s", problem or f"Monitor {monitor_name(monitor)} is back.")
            self.problem = problem
        box = monitor_box(monitor) if monitor else (0, 0, 0, 0)
        if not all(box[2:]):
            self._entered = None
            return
        defined = _defined_over(monitor, self._wanted)
        box = span or (defined.box if defined else box)
        is_native = not span and _keeps_its_mode(monitor) and (not defined or defined.is_first)
        target = (monitor_name(monitor), box, is_native)
        if target != self._entered and glfw.get_window_attrib(handle, glfw.ICONIFIED):
            # Or GLFW would set the old mode again as the window is restored.
            glfw.set_window_monitor(handle, None, *box, glfw.DONT_CARE)  # type: ignore[arg-type]
        if in_front and glfw.get_window_attrib(handle, glfw.ICONIFIED):
            _restore(handle)
        if glfw.get_window_attrib(handle, glfw.ICONIFIED):
            return
        let_go = not glfw.get_window_monitor(handle) and is_native
        # Wayland does not say where a window is, and its pipeline keeps a fullscreen one in shape.
        astray = let_go or not (on_wayland() or window_box(handle) == box)
        if target != self._entered or (astray and time.perf_counter() >= self._retry_at):
            self._entered = target
            self._retry_at = time.perf_counter() + _RETRY_SECONDS
            self._enter(monitor, box, is_native)
        # With a second monitor, staff may be typing on it.
        alone = all(_overlap(box, monitor_box(each)) for each in glfw.get_monitors())
        if in_front and alone and not on_wayland() and not glfw.get_window_attrib(handle, glfw.FOCUSED):
            glfw.focus_window(handle)

    def _enter(self, monitor: Any, box: Box, is_native: bool) -> None:
        """Where GLFW's fullscreen would set another mode or fill another monitor, a window with no frame covers it."""
        if not on_wayland():
            glfw.set_window_attrib(self._handle, glfw.DECORATED, is_native)
            # A window manager ignores a request for the state that it believes the window to be in.
            glfw.set_window_monitor(self._handle, None, *box, glfw.DONT_CARE)  # type: ignore[arg-type]
        width, height, rate = monitor_mode(monitor)
        if width and is_native and _keeps_its_mode(monitor):
            glfw.set_window_monitor(self._handle, monitor, 0, 0, width, height, rate or glfw.DONT_CARE)
