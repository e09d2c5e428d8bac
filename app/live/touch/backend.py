"""Opens the touch screen that the desktop has."""

import logging
import sys
from typing import Any

import glfw

from app.gpu_setup.glfw_init import on_wayland
from app.live.touch.contacts import Contact, Touchscreen

log = logging.getLogger(__name__)


class _NoTouchscreen:
    present = False

    def poll(self) -> list[Contact]:
        return []

    def close(self) -> None:
        pass


def open_touchscreen(handle: Any) -> Touchscreen:
    if sys.platform == "win32":
        from app.live.touch.windows import WindowsTouchscreen

        return WindowsTouchscreen(glfw.get_win32_window(handle))
    from app.live.touch.x11 import XTouchscreen

    try:
        return _NoTouchscreen() if on_wayland() else XTouchscreen(glfw.get_x11_window(handle))
    except OSError as error:
        log.warning("A touch screen will act as a mouse: %s.", error)
        return _NoTouchscreen()
