"""Touches from Windows's pointer messages, taken before GLFW's window procedure would make a mouse of them."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import byref, c_int16, c_long, c_size_t, c_ssize_t, c_uint, c_void_p

from app.events import Phase
from app.live.touch.contacts import Contact

_UPDATE, _DOWN, _UP, _CAPTURE_CHANGED = 0x245, 0x246, 0x247, 0x24C
_PHASES: dict[int, Phase] = {_DOWN: "down", _UPDATE: "move", _UP: "up", _CAPTURE_CHANGED: "up"}
_WINDOW_PROCEDURE = -4
_MAXIMUM_TOUCHES = 95


class PointerMessages:
    """A decoder of Windows's pointer messages.

    `corner` gives the screen's pixel at the top left of the window's contents.
    """

    def __init__(self, corner: Callable[[], tuple[int, int]]) -> None:
        self._corner = corner
        self._contacts: list[Contact] = []
        self._down: dict[int, Contact] = {}

    def take(self, message: int, wparam: int, lparam: int) -> bool:
        """Whether the message was a contact's. A pen that only hovers is left to be the mouse."""
        number = wparam & 0xFFFF
        if message not in _PHASES or (message != _DOWN and number not in self._down):
            return False
        if message == _CAPTURE_CHANGED:  # which gives no place
            contact = self._down[number]._replace(phase="up")
        else:
            left, top = self._corner()
            contact = Contact(number, _PHASES[message], c_int16(lparam).value - left, c_int16(lparam >> 16).value - top)
        self._contacts.append(contact)
        self._down[number] = contact
        if contact.phase == "up":
            del self._down[number]
        return True

    def poll(self) -> list[Contact]:
        contacts = self._contacts
        self._contacts = []
        return contacts


if sys.platform == "win32":
    _Procedure = ctypes.WINFUNCTYPE(c_ssize_t, c_void_p, c_uint, c_size_t, c_ssize_t)

    class WindowsTouchscreen(PointerMessages):
        def __init__(self, window: int) -> None:
            super().__init__(self._client_corner)
            self._window = c_void_p(window)
            self._user = ctypes.WinDLL("user32")
            self._user.SetWindowLongPtrW.restype = c_void_p
            self._user.CallWindowProcW.restype = c_ssize_t
            self._user.CallWindowProcW.argtypes = (c_void_p, c_void_p, c_uint, c_size_t, c_ssize_t)
            self._procedure = _Procedure(self._on_message)
            self._glfws = self._user.SetWindowLongPtrW(self._window, _WINDOW_PROCEDURE, self._procedure)

        @property
        def present(self) -> bool:
            return bool(self._user.GetSystemMetrics(_MAXIMUM_TOUCHES))

        def close(self) -> None:
            self._user.SetWindowLongPtrW(self._window, _WINDOW_PROCEDURE, c_void_p(self._glfws))

        def _client_corner(self) -> tuple[int, int]:
            point = (c_long * 2)()
            self._user.ClientToScreen(self._window, byref(point))
            return point[0], point[1]

        def _on_message(self, window: int, message: int, wparam: int, lparam: int) -> int:
            if self.take(message, wparam, lparam):
                return 0
            return int(self._user.CallWindowProcW(self._glfws, window, message, wparam, lparam))
