"""Touches from XInput 2.2, on X11 and Xwayland, over a connection of its own.

Once a client selects a window's touches, the server no longer turns the first finger into GLFW's mouse.
"""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_double, c_int, c_long, c_ubyte, c_uint, c_ulong, c_void_p
from typing import Any

from app.events import Phase
from app.live.touch.contacts import Contact

_GENERIC_EVENT = 35
_ALL_DEVICES = 0
_ALL_MASTER_DEVICES = 1
_HIERARCHY_CHANGED = 11
_PHASES: dict[int, Phase] = {18: "down", 19: "move", 20: "up"}
_TOUCH_CLASS = 8
_DIRECT_TOUCH = 1
_EVENT_HEAD: list[Any] = [
    ("type", c_int),
    ("serial", c_ulong),
    ("send_event", c_int),
    ("display", c_void_p),
    ("extension", c_int),
    ("evtype", c_int),
]


class _DeviceEvent(Structure):
    _fields_ = (
        *_EVENT_HEAD,
        ("time", c_ulong),
        *((name, c_int) for name in ("deviceid", "sourceid", "detail")),
        *((name, c_ulong) for name in ("root", "event", "child")),
        *((name, c_double) for name in ("root_x", "root_y", "event_x", "event_y")),
    )


class _Cookie(Structure):
    """It is padded to hold any XEvent."""

    _fields_ = (*_EVENT_HEAD, ("cookie", c_uint), ("data", POINTER(_DeviceEvent)), ("padding", c_long * 24))


class _EventMask(Structure):
    _fields_ = (("deviceid", c_int), ("mask_len", c_int), ("mask", POINTER(c_ubyte)))


class _TouchClass(Structure):
    _fields_ = (("type", c_int), ("sourceid", c_int), ("mode", c_int))


class _DeviceInfo(Structure):
    _fields_ = (
        ("deviceid", c_int),
        ("name", c_char_p),
        *((name, c_int) for name in ("use", "attachment", "enabled", "num_classes")),
        ("classes", POINTER(POINTER(_TouchClass))),
    )


class XTouchscreen:
    """Touch input on X11."""

    def __init__(self, window: int) -> None:
        """Raises OSError where the server, or the library, has no touch."""
        self._x = ctypes.CDLL("libX11.so.6")
        self._xi = ctypes.CDLL("libXi.so.6")
        self._x.XOpenDisplay.restype = c_void_p
        self._xi.XIQueryDevice.restype = POINTER(_DeviceInfo)
        self._display = c_void_p(self._x.XOpenDisplay(None))
        if not self._display:
            raise OSError("the X server takes no second connection")
        major, minor = c_int(2), c_int(2)
        if self._xi.XIQueryVersion(self._display, byref(major), byref(minor)) or (major.value, minor.value) < (2, 2):
            self.close()
            raise OSError("the X server has no XInput 2.2")
        self._select(window, _ALL_MASTER_DEVICES, *_PHASES)
        self._select(window, _ALL_DEVICES, _HIERARCHY_CHANGED)
        self.present = self._has_touchscreen()

    def poll(self) -> list[Contact]:
        contacts = []
        cookie = _Cookie()
        while self._x.XPending(self._display):
            self._x.XNextEvent(self._display, byref(cookie))
            if cookie.type != _GENERIC_EVENT or not self._x.XGetEventData(self._display, byref(cookie)):
                continue
            if cookie.evtype in _PHASES:
                event = cookie.data.contents
                contacts.append(Contact(event.detail % 2**32, _PHASES[cookie.evtype], event.event_x, event.event_y))
            else:
                self.present = self._has_touchscreen()
            self._x.XFreeEventData(self._display, byref(cookie))
        return contacts

    def close(self) -> None:
        self._x.XCloseDisplay(self._display)

    def _select(self, window: int, devices: int, *events: int) -> None:
        bits = (c_ubyte * 4)(*sum(1 << event for event in events).to_bytes(4, "little"))
        self._xi.XISelectEvents(self._display, c_ulong(window), byref(_EventMask(devices, len(bits), bits)), 1)

    def _has_touchscreen(self) -> bool:
        count = c_int()
        devices = self._xi.XIQueryDevice(self._display, _ALL_DEVICES, byref(count))
        kinds = [kind.contents for device in devices[: count.value] for kind in device.classes[: device.num_classes]]
        found = any(kind.type == _TOUCH_CLASS and kind.mode == _DIRECT_TOUCH for kind in kinds)
        self._xi.XIFreeDeviceInfo(devices)
        return found
