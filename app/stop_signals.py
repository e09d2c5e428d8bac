"""The signals that ask a program to stop."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_size_t, c_ssize_t, c_uint, c_void_p, wintypes


def _stop_signals() -> list[signal.Signals]:
    """nohup is respected."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


if sys.platform == "win32":
    _CLOSE, _END_SESSION = 0x10, 0x16
    _WINDOW_PROCEDURE = -4
    _MOST_SECONDS = 20

    def _hear_windows(stop: Callable[[], None]) -> None:
        """Windows tells only windows of a shutdown or a plain `taskkill`, so this keeps a hidden one."""
        user = ctypes.WinDLL("user32")
        kinds = (c_void_p, c_uint, c_size_t, c_ssize_t)
        user.CreateWindowExW.restype = c_void_p
        user.DefWindowProcW.restype, user.DefWindowProcW.argtypes = c_ssize_t, kinds

        def on_message(window: int, message: int, wparam: int, lparam: int) -> int:
            if message == _CLOSE or (message == _END_SESSION and wparam):
                stop()
                time.sleep(_MOST_SECONDS)  # Windows may kill the process as soon as this returns
                return 0
            return int(user.DefWindowProcW(window, message, wparam, lparam))

        procedure = ctypes.WINFUNCTYPE(c_ssize_t, *kinds)(on_message)
        window = c_void_p(user.CreateWindowExW(0, "STATIC", "Pegpond", 0, 0, 0, 0, 0, None, None, None, None))
        user.SetWindowLongPtrW(window, _WINDOW_PROCEDURE, procedure)
        message = ctypes.byref(wintypes.MSG())
        while user.GetMessageW(message, None, 0, 0) > 0:
            user.DispatchMessageW(message)


def on_stop_signals(stop: Callable[[], None]) -> None:
    for number in _stop_signals():
        signal.signal(number, lambda *_: stop())
    if sys.platform == "win32":
        threading.Thread(target=_hear_windows, args=[stop], name="shutdown", daemon=True).start()


@contextmanager
def unwinding_on_stop_signals() -> Iterator[None]:
    """The program ends as a shell expects, but only after its `finally` clauses have run."""
    before = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in _stop_signals()}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
