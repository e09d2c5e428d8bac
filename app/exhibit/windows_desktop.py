"""What an exhibit asks of Windows while it runs. None of it is stored, so signing out undoes it too."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_uint

assert sys.platform == "win32"

_NO_ERROR_BOXES = 0x1 | 0x2
_SHUT_DOWN_FIRST = 0x3FF
_CONTINUOUS, _SYSTEM_REQUIRED = 0x80000000, 0x1
_GET_SAVER, _SET_SAVER = 0x10, 0x11
_SHORTCUTS = ((0x3A, 0x3B, 2), (0x34, 0x35, 2), (0x32, 0x33, 6))
"""Sticky, Toggle and Filter Keys: the numbers that get and set each, and the words in its structure."""
_IS_ON, _HAS_SHORTCUT = 0x1, 0x4 | 0x8


@contextmanager
def unattended() -> Iterator[None]:
    """In the supervisor. No sleep, screen saver or box about a crash, and no question after five presses of Shift."""
    kernel, setting = ctypes.windll.kernel32, ctypes.windll.user32.SystemParametersInfoW
    kernel.SetErrorMode(_NO_ERROR_BOXES)  # which the drawing process inherits
    kernel.SetProcessShutdownParameters(_SHUT_DOWN_FIRST, 0)  # or it would restart what Windows is ending
    kernel.SetThreadExecutionState(c_uint(_CONTINUOUS | _SYSTEM_REQUIRED))
    with ExitStack() as undo:
        if setting(_GET_SAVER, 0, byref(saver := c_uint()), 0):
            setting(_SET_SAVER, False, None, 0)
            undo.callback(setting, _SET_SAVER, saver, None, 0)
        for read, write, words in _SHORTCUTS:
            size = 4 * words
            before = (c_uint * words)(size)
            if setting(read, size, before, 0) and not before[1] & _IS_ON:  # someone relies on one that is on
                setting(write, size, (c_uint * words)(size, before[1] & ~_HAS_SHORTCUT, *before[2:]), 0)
                undo.callback(setting, write, size, before, 0)
        yield
