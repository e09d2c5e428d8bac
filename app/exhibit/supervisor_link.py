"""The drawing process's end of its stdin."""

import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Queue
from typing import Any

from app.exhibit.protocol import ChildConfig
from hw_bridge.launcher import take_stdin

_MOST_BATCHES = 1024


class SupervisorLink:
    """The drawing process's connection to its supervisor."""

    def __init__(self) -> None:
        self._stream = take_stdin()
        self._batches: Queue[dict[str, Any]] = Queue(_MOST_BATCHES)
        self.config: ChildConfig = pickle.load(self._stream)
        if self.config.options.osc:
            with suppress(EOFError):  # the first comes at once, so that an exhibit that sleeps shows not one frame
                self._batches.put(pickle.load(self._stream))

    def follow(self, stop: Callable[[], None]) -> None:
        """`stop` is called once the supervisor closes it, or dies."""

        def read() -> None:
            with suppress(EOFError, pickle.UnpicklingError, OSError):
                while True:
                    self._batches.put(pickle.load(self._stream))
            stop()

        threading.Thread(target=read, name="supervisor", daemon=True).start()

    def batches(self) -> list[dict[str, Any]]:
        return [self._batches.get() for _ in range(self._batches.qsize())]
