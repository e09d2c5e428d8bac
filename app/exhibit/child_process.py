"""The supervisor's hold on one drawing process."""

import json
import logging
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

import psutil

from app.exhibit.crash_cause import ExitInfo
from app.exhibit.protocol import ChildConfig
from app.live.status_file import Status
from hw_bridge.launcher import Subprocess, start_thread

if TYPE_CHECKING:
    from app.osc.listener import Listener

_LONGEST_LINE = 1 << 26
_STOP_SECONDS = 4


class ChildProcess:
    """The drawing process, as the supervisor sees it."""

    def __init__(self, config: ChildConfig, listener: "Listener | None") -> None:
        self._process = Subprocess("app.exhibit.child_main", level=logging.INFO)
        self._child_config = config
        self._listener = listener
        self._messages: SimpleQueue[Status | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._threads = [start_thread(self._read_messages), start_thread(self._write)]

    @property
    def last_words(self) -> str:
        """The last line that it logged."""
        return self._process.lines[-1] if self._process.lines else ""

    def listen(self, seconds: float) -> Status | None:
        """Its next message, which is empty if none comes in time, or None once it has ended."""
        try:
            return self._messages.get(timeout=seconds)
        except Empty:
            return {} if self._process.popen.poll() is None else None

    def unheard(self) -> list[Status]:
        waiting = [self._messages.get() for _ in range(self._messages.qsize())]
        return [message for message in waiting if message]

    def stop(self, hung: bool = False) -> ExitInfo:
        """End it, by force if need be, and say how it ended. One that has `hung` first logs where."""
        self._stopping.set()
        suspended = False
        with suppress(psutil.Error):
            suspended = hung and psutil.Process(self._process.popen.pid).status() == psutil.STATUS_STOPPED
        if hung and sys.platform != "win32":
            self._process.popen.send_signal(signal.SIGUSR1)
        status = self._process.end(0.3 if hung else _STOP_SECONDS)
        for thread in self._threads:
            thread.join(0.5)
        return ExitInfo(status, hung, suspended, list(self._process.lines))

    def _write(self) -> None:
        """On a thread, since a process that has hung reads nothing."""
        with suppress(OSError), self._process.stdin:
            self._send(self._child_config)
            if self._listener:
                self._listener.feed(self._send, self._stopping)
            self._stopping.wait()

    def _send(self, message: object) -> None:
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()

    def _read_messages(self) -> None:
        with self._process.stdout as stream:
            while line := stream.readline(_LONGEST_LINE):
                try:
                    message = json.loads(line)
                except ValueError:
                    message = None
                if isinstance(message, dict):
                    self._messages.put(message)
                else:
                    self._process.log_line(line)  # a driver has printed something
        self._messages.put(None)
