"""The pipe between the console's server and the process that draws. Either may end and start again.

Each message is a topic and a value. Both send `("staff", StaffState)` when they meet, and after a change.
The server sends `("cue", [control, value])`, `("control", [id, value])`, `("grid", shown)`,
`("corners", [projector, corners])` and `("ask", topic)`. The answers are `show`, `controls` and `picture`.
A picture's bytes come before it, as several of `("piece", bytes)`.
"""

import secrets
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from queue import Full, Queue
from typing import Any, NamedTuple

from hw_bridge.launcher import start_thread

_MOST_WAITING = 64
_RETRY_SECONDS = 0.25


class Pipe(NamedTuple):
    """The name of a local pipe, and the key without which it cannot be used. It has no file, and no network address."""

    name: str
    key: str

    @classmethod
    def new(cls) -> "Pipe":
        prefix = "\\\\.\\pipe\\" if sys.platform == "win32" else "\0"
        return cls(f"{prefix}pegpond-{secrets.token_hex(8)}", secrets.token_hex(32))


class Channel:
    """One end of the pipe. `take` is given each message on a thread, and `("met", None)` at each new connection."""

    def __init__(self, take: Callable[[str, Any], None]) -> None:
        self._take = take
        self._connection: Any = None
        self._outbox: Queue[tuple[Any, object]] = Queue(_MOST_WAITING)
        self._closing = threading.Event()

    def serve(self, pipe: Pipe) -> None:
        self._start(Listener(pipe.name, authkey=pipe.key.encode()).accept)

    def join(self, pipe: Pipe) -> None:
        self._start(lambda: Client(pipe.name, authkey=pipe.key.encode()))

    def send(self, topic: str, value: object) -> bool:
        """It never blocks, and gives False if the other end is missing or far behind."""
        with suppress(Full):
            if connection := self._connection:
                self._outbox.put_nowait((connection, (topic, value)))
                return True
        return False

    def close(self) -> None:
        self._closing.set()

    def _start(self, connect: Callable[[], Any]) -> None:
        def read() -> None:
            while not self._closing.is_set():
                with suppress(OSError, EOFError, AuthenticationError):
                    self._connection = connect()
                    self._take("met", None)
                    while True:
                        self._take(*self._connection.recv())
                self._connection = None
                self._closing.wait(_RETRY_SECONDS)

        start_thread(read)
        start_thread(self._write)

    def _write(self) -> None:
        while True:
            connection, message = self._outbox.get()
            with suppress(OSError):
                connection.send(message)
