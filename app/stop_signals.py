"""The signals that ask a program to stop."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def _stop_signals() -> list[signal.Signals]:
    """nohup is respected."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


def on_stop_signals(stop: Callable[[], None]) -> None:
    for number in _stop_signals():
        signal.signal(number, lambda *_: stop())


@contextmanager
def unwinding_on_stop_signals() -> Iterator[None]:
    """The program ends as a shell expects, but only after its `finally` clauses have run."""
    before = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in _stop_signals()}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
