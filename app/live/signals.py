"""The signals that ask a program to stop."""

import signal
from collections.abc import Callable


def on_stop_signals(stop: Callable[[], None]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup is respected
            signal.signal(number, lambda *_: stop())
