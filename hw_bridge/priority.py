"""Asks Linux to wake this process promptly while software rendering keeps every core busy."""

import ctypes
import os
import platform
import struct
import sys

_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
"""The system call's number. Neither Python nor Debian 12's C library wraps it."""
_SLICE_NANOSECONDS = 100_000


def ask_for_short_slices() -> None:
    """From Linux 6.12 a thread with a shorter slice goes ahead of a running one. It needs no privilege, gives no
    larger share of the processor, and passes to threads that start later. Older kernels ignore it."""
    if sys.platform == "linux" and platform.machine() in _SCHED_SETATTR:
        attributes = struct.pack("IIQiIQQQ", 48, os.SCHED_OTHER, 0, os.nice(0), 0, _SLICE_NANOSECONDS, 0, 0)
        ctypes.CDLL(None).syscall(_SCHED_SETATTR[platform.machine()], 0, attributes, 0)
