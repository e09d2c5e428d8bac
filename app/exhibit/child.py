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
from typing import IO

import psutil

from app.exhibit.blame import Ending
from app.exhibit.briefing import Briefing
from app.live.status import Status
from app.processes import python_with

_LONGEST_LINE = 1 << 26
_STOP_SECONDS = 4
log = logging.getLogger(__name__)


class Child:
    def __init__(self, briefing: Briefing) -> None:
        self.last_words = ""
        """The last line that it logged."""
        self._words: deque[str] = deque(maxlen=500)
        command, environment = python_with("app.exhibit.drawing")
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | environment)
        assert self._process.stdin
        self._stdin = self._process.stdin
        self._messages: SimpleQueue[Status | None] = SimpleQueue()
        self._readers = [
            threading.Thread(target=read, args=[stream], daemon=True)
            for read, stream in ((self._read_messages, self._process.stdout), (self._read_log, self._process.stderr))
        ]
        for reader in self._readers:
            reader.start()
        with suppress(OSError):
            pickle.dump(briefing, self._stdin)
            self._stdin.flush()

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
        with suppress(OSError):
            self._stdin.close()
        suspended = False
        with suppress(psutil.Error):
            suspended = hung and psutil.Process(self._process.pid).status() == psutil.STATUS_STOPPED
        if hung and sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
        for seconds in (0.3 if hung else _STOP_SECONDS, 2):  # a process stuck in a driver may outlive even a kill
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
            self._process.kill()
        for reader in self._readers:
            reader.join(0.5)
        return Ending(self._process.returncode or 0, hung, suspended, list(self._words))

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
