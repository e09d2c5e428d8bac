"""Commands typed, or piped, at the terminal that started the program."""

import signal
import sys
import threading
from contextlib import suppress
from queue import Queue
from typing import Any

from app.controls import Input
from app.scenes.base import Scene
from app.session.input_source import InputSource
from hw_bridge.launcher import take_stdin

_LONGEST_LINE = 1000


class Terminal(InputSource):
    """Standard input, a command a line."""

    def __init__(self) -> None:
        self._lines: Queue[str] = Queue(64)
        if sys.platform != "win32":
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or else reading would suspend a background job
        threading.Thread(target=self._read, name="terminal", daemon=True).start()

    def poll(self, scene: Scene[Any]) -> list[Input]:
        return [Input("command", self._lines.get()) for _ in range(self._lines.qsize())]

    def _read(self) -> None:
        with suppress(OSError), take_stdin(buffering=0) as stream:
            while line := stream.readline(_LONGEST_LINE):
                self._lines.put(line.decode(errors="replace").strip())
