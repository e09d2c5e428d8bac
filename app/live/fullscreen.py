"""Holds a window fullscreen. GLFW lets go when a monitor is unplugged, and follows no change of mode."""

import logging
import os
from typing import Any

import glfw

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
    names = ", ".join(map(monitor_name, monitors))
    return glfw.get_primary_monitor(), f"Monitor {wanted} is not connected. Connected: {names}." if wanted else None


def monitor_mode(monitor: Any) -> tuple[int, int, int]:
    """Width, height and rate. All are 0 for a monitor that has gone since events were last polled."""
    try:
        mode = glfw.get_video_mode(monitor)
    except ValueError:
        return 0, 0, 0
    return mode.size.width, mode.size.height, mode.refresh_rate


def monitor_box(monitor: Any) -> tuple[int, int, int, int]:
    """Left, top, width and height."""
    (left, top), (width, height, _) = glfw.get_monitor_pos(monitor), monitor_mode(monitor)
    return left, top, width, height


def window_box(handle: Any) -> tuple[int, int, int, int]:
    (left, top), (width, height) = glfw.get_window_pos(handle), glfw.get_window_size(handle)
    return left, top, width, height


class Fullscreen:
    def __init__(self, handle: Any, monitor: str) -> None:
        self.problem: str | None = None
        self._handle = handle
        self._wanted = monitor

    def keep(self, in_front: bool) -> None:
        """Mend whatever has changed. `in_front` also takes the window back from other programs."""
        handle = self._handle
        monitor, problem = choose_monitor(self._wanted)
        if problem != self.problem:
            log.warning("%s", problem or f"Monitor {monitor_name(monitor)} is back.")
            self.problem = problem
        if not monitor or not all((box := monitor_box(monitor))[2:]):
            return
        if in_front and glfw.get_window_attrib(handle, glfw.ICONIFIED):
            glfw.restore_window(handle)
        if glfw.get_window_attrib(handle, glfw.ICONIFIED):
            return
        if not glfw.get_window_monitor(handle) or window_box(handle) != box:
            # A window manager ignores a request for the state that it believes the window to be in.
            glfw.set_window_monitor(handle, None, *box, glfw.DONT_CARE)  # type: ignore[arg-type]
            width, height, rate = monitor_mode(monitor)
            if width:
                glfw.set_window_monitor(handle, monitor, 0, 0, width, height, rate or glfw.DONT_CARE)
        # With a second monitor, staff may be typing on it.
        if in_front and not glfw.get_window_attrib(handle, glfw.FOCUSED) and len(glfw.get_monitors()) == 1:
            glfw.focus_window(handle)
