"""Vsync on Wayland that cannot hang.

A compositor sends no frame callback for a window that nobody can see, and EGL's own vsync then waits for ever. So the
swap interval is 0, and the wait for the callback is made here, with a limit.
"""

import ctypes
import time
from ctypes import CFUNCTYPE, c_uint32, c_void_p
from functools import cache
from typing import Any

import glfw

_SURFACE_FRAME = 3
_PATIENCE_SECONDS = 0.1
_Listener = CFUNCTYPE(None, c_void_p, c_void_p, c_uint32)
FIRST_SIZE = (240, 120)
"""A compositor kills a client whose frame is too large for fullscreen, or no multiple of the monitor's scale."""


@cache
def _client() -> ctypes.CDLL:
    client = ctypes.CDLL("libwayland-client.so.0")
    client.wl_proxy_marshal_constructor.restype = c_void_p
    return client


def connection_lost() -> bool:
    """GLFW only asks for the window to be closed, as Alt+F4 does."""
    display = glfw.get_wayland_display()  # type: ignore[no-untyped-call]
    return bool(_client().wl_display_get_error(c_void_p(display)))


class FrameCallbacks:
    """Vsync by Wayland's frame callbacks."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._listener = _Listener(self._on_frame)
        self._waiting = False

    def swap(self) -> None:
        """The wait comes last: it takes events, and a frame drawn before a new size must not be shown after it."""
        if not self._waiting:
            self._ask()
        glfw.swap_buffers(self._handle)
        deadline = time.perf_counter() + _PATIENCE_SECONDS
        while self._waiting and time.perf_counter() < deadline:
            glfw.wait_events_timeout(max(deadline - time.perf_counter(), 0))

    def _ask(self) -> None:
        client = _client()
        surface = c_void_p(glfw.get_wayland_window(self._handle))
        callback = client.wl_proxy_marshal_constructor(surface, _SURFACE_FRAME, client.wl_callback_interface, None)
        client.wl_proxy_add_listener(c_void_p(callback), ctypes.byref(self._listener), None)
        self._waiting = True

    def _on_frame(self, _data: int, callback: int, _milliseconds: int) -> None:
        _client().wl_proxy_destroy(c_void_p(callback))
        self._waiting = False
