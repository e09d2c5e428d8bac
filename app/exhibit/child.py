"""The supervisor's hold on one drawing process."""

import json
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING

import psutil

from app.exhibit.blame import Ending
from app.exhibit.briefing import Briefing
from app.live.status import Status
from app.processes import python_with

if TYPE_CHECKING:
    from app.osc.listener import Listener

_LONGEST_LINE = 1 << 26
_STOP_SECONDS = 4
log = logging.getLogger(__name__)


class Child:
    def __init__(self, briefing: Briefing, listener: "Listener | None") -> None:
        self.last_words = ""
        """The last line that it logged."""
        self._words: deque[str] = deque(maxlen=500)
        command, environment = python_with("app.exhibit.drawing")
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | environment)
        assert self._process.stdin
        self._stdin = self._process.stdin
        self._messages: SimpleQueue[Status | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._threads = [
            threading.Thread(target=self._read_messages, args=[self._process.stdout], daemon=True),
            threading.Thread(target=self._read_log, args=[self._process.stderr], daemon=True),
            threading.Thread(target=self._write, args=[briefing, listener], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def listen(self, seconds: float) -> Status | None:
        """Its next message, which is empty if none comes in time, or None once it has ended."""
        try:
            return self._messages.get(timeout=seconds)
        except Empty:
            return {} if self._process.poll() is None else None

    def unheard(self) -> list[Status]:
        waiting = [self._messages.get() for _ in range(self._messages.qsize())]
        return [message for message in waiting if message]

    def stop(self, hung: bool = False) -> Ending:
        """End it, by force if need be, and say how it ended. One that has `hung` first logs where."""
        self._stopping.set()
        suspended = False
        with suppress(psutil.Error):
            suspended = hung and psutil.Process(self._process.pid).status() == psutil.STATUS_STOPPED
        if hung and sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
        for seconds in (0.3 if hung else _STOP_SECONDS, 2):  # a process stuck in a driver may outlive even a kill
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
            self._process.kill()
        for thread in self._threads:
            thread.join(0.5)
        return Ending(self._process.returncode or 0, hung, suspended, list(self._words))

    def _write(self, briefing: Briefing, listener: "Listener | None") -> None:
        """On a thread, since a process that has hung reads nothing."""
        with suppress(OSError), self._stdin:
            self._send(briefing)
            if listener:
                listener.feed(self._send, self._stopping)
            self._stopping.wait()

    def _send(self, message: object) -> None:
        pickle.dump(message, self._stdin)
        self._stdin.flush()

    def _read_messages(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(_LONGEST_LINE):
                try:
                    message = json.loads(line)
                except ValueError:
                    message = None
                if isinstance(message, dict):
                    self._messages.put(message)
                else:
                    self._log(line)  # a driver has printed something
        self._messages.put(None)

    def _read_log(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(2000):
                self._log(line)

    def _log(self, line: bytes) -> None:
        text = line[:2000].decode(errors="replace").rstrip()
        if text:
            self.last_words = text
            self._words.append(text)
            log.info("%s", text)
