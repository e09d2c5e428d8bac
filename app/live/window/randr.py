"""X11's own list of monitors. `xrandr --setmonitor` joins or splits outputs in it, and GLFW knows only the outputs."""

import ctypes
import os
from ctypes import POINTER, c_int, c_ulong, c_void_p
from functools import cache
from typing import NamedTuple

import glfw

Box = tuple[int, int, int, int]
"""Left, top, width and height."""


class DefinedMonitor(NamedTuple):
    """A monitor that `xrandr --setmonitor` has defined."""

    name: str
    box: Box
    is_first: bool
    """GLFW's fullscreen asks for the first monitor, where it finds none with its output's box."""


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("name", c_ulong),
        *((name, c_int) for name in ("primary", "automatic", "count", "x", "y", "width", "height", "mm_x", "mm_y")),
        ("outputs", c_void_p),
    )


@cache
def _libraries() -> tuple[ctypes.CDLL, ctypes.CDLL] | None:
    try:
        x11, randr = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXrandr.so.2")
    except OSError:
        return None
    x11.XDefaultRootWindow.restype = c_ulong
    x11.XGetAtomName.restype = c_void_p
    randr.XRRGetMonitors.restype = POINTER(_MonitorInfo)
    return x11, randr


def defined_monitors() -> list[DefinedMonitor]:
    libraries = _libraries() if glfw.get_platform() == glfw.PLATFORM_X11 else None
    if not libraries:
        return []
    x11, randr = libraries
    display = c_void_p(glfw.get_x11_display())  # type: ignore[no-untyped-call]
    major, minor, count = c_int(), c_int(), c_int()
    randr.XRRQueryVersion(display, ctypes.byref(major), ctypes.byref(minor))
    if (major.value, minor.value) < (1, 5):
        return []
    listed = randr.XRRGetMonitors(display, c_ulong(x11.XDefaultRootWindow(display)), True, ctypes.byref(count))
    found = []
    for place, info in enumerate(listed[: max(count.value, 0)]):
        if not info.automatic and (name := x11.XGetAtomName(display, c_ulong(info.name))):
            box = info.x, info.y, info.width, info.height
            found.append(DefinedMonitor(os.fsdecode(ctypes.string_at(name)), box, place == 0))
            x11.XFree(c_void_p(name))
    randr.XRRFreeMonitors(listed)
    return found
