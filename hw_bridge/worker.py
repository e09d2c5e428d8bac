"""Drivers run in processes of their own, which report in JSON lines.

A thread would not do. MIDI drivers hold Python's lock while they wait, and can crash; and OpenGL calls hold the lock
for most of a frame, which would keep a thread from its port.
"""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import Any

from hw_bridge.launcher import Subprocess, start_thread, take_stdin
from hw_bridge.priority import ask_for_short_slices

_MOST_BYTES = 1 << 16
_RESTART_SECONDS = 0.5
_LONGEST_RESTART_SECONDS = 30.0
_speaking = threading.Lock()

Report = Callable[..., None]
"""`report`, for the parts of a worker."""


class Worker:
    """Keeps `python -m module` running. No method but `close` waits for it.

    Each report is `[time.perf_counter(), topic, ...]`. The topic "ended" says that it is gone, with its devices.
    """

    def __init__(self, module: str, options: object = None) -> None:
        self._command = module, json.dumps(options)
        self._requests: Queue[object] = Queue(1024)
        self._started: Queue[Subprocess] = Queue(1)
        self._process: Subprocess | None = None
        self._fragment = b""
        self._closing = threading.Event()
        self._has_failed = False
        self._thread = start_thread(self._supervise)

    def reports(self) -> list[list[Any]]:
        if not self._process:
            if self._started.empty():
                return []
            self._process = self._started.get()
        data = _read_ready(self._process.stdout.fileno())
        if data == b"":
            self._process.stdout.close()
            self._process = None
            self._fragment = b""
            return [[time.perf_counter(), "ended"]]
        whole, _, self._fragment = (self._fragment + (data or b"")).rpartition(b"\n")
        reports: list[list[Any]] = json.loads(b"[%b]" % whole.replace(b"\n", b",")) if whole else []
        return reports

    def request(self, *words: object) -> None:
        with suppress(Full):
            self._requests.put_nowait(words)

    def restart(self) -> None:
        """For one that has hung."""
        if self._process:
            self._process.popen.kill()

    def close(self) -> None:
        self._closing.set()
        self.request()
        self._thread.join(3)
        for process in (self._process, *self._started.queue):
            if process:
                process.stdout.close()

    def _supervise(self) -> None:
        pause = _RESTART_SECONDS
        while not self._closing.is_set():
            began = time.perf_counter()
            if self._started.empty():
                with suppress(OSError):
                    self._run_once()
            pause = min(2 * pause, _LONGEST_RESTART_SECONDS) if time.perf_counter() - began < 1 else _RESTART_SECONDS
            self._closing.wait(pause)

    def _run_once(self) -> None:
        """Of failures in a row, only the first is logged."""
        process = Subprocess(*self._command)
        self._started.put(process)
        with suppress(OSError), process.stdin:
            while process.popen.poll() is None and not self._closing.is_set():
                with suppress(Empty):
                    words = self._requests.get(timeout=0.25)
                    if words:
                        process.stdin.write(json.dumps(words).encode() + b"\n")
                        process.stdin.flush()
        status = process.end(patience=2)
        if not (self._closing.is_set() or self._has_failed):
            process.warn_if_failed()
        self._has_failed = bool(status)


def _read_ready(pipe: int) -> bytes | None:
    """None if nothing is waiting, and no bytes once the far end has closed."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        try:
            ready = _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0]
        except BrokenPipeError:
            return b""
        return os.read(pipe, _MOST_BYTES) if ready else None
    os.set_blocking(pipe, False)
    try:
        return os.read(pipe, _MOST_BYTES)
    except BlockingIOError:
        return None


def begin() -> Any:
    """In the worker: its options. Stopping is the parent's to decide, and a crash in any thread is reported."""

    def crashed(_kind: object, error: BaseException | None, _traceback: object) -> None:
        traceback.print_exception(error)
        with suppress(OSError):
            report("crashed", repr(error))
        os._exit(1)

    ask_for_short_slices()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    sys.excepthook = crashed
    threading.excepthook = lambda failure: crashed(*failure[:3])
    return json.loads(sys.argv[1])


def requests() -> Iterator[list[Any]]:
    """In the worker: what the parent asks, until it closes or dies."""
    return map(json.loads, take_stdin())


def report(topic: str, *facts: object) -> None:
    """In the worker. This waits while the pipe is full, and the devices' own buffers take up the slack."""
    line = json.dumps([time.perf_counter(), topic, *facts]).encode() + b"\n"
    with _speaking:
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
