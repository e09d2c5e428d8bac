"""Holds off the screen saver, which sees keys and the mouse but neither MIDI nor a control panel."""

import ctypes
import sys
from functools import cache

import glfw

_SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 1, 2


def reset_idle_timer() -> None:
    """Wayland has no such timer to reset. There GLFW inhibits idling while the window is fullscreen."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetThreadExecutionState(_SYSTEM_REQUIRED | _DISPLAY_REQUIRED)
    elif glfw.get_platform() == glfw.PLATFORM_X11:
        _xlib().XResetScreenSaver(ctypes.c_void_p(glfw.get_x11_display()))  # type: ignore[no-untyped-call]


@cache
def _xlib() -> ctypes.CDLL:
    return ctypes.CDLL("libX11.so.6")
