"""Starts another process of this copy of Pegpond, and logs what it writes to stderr."""

import ctypes
import logging
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

ROOT = Path(__file__).parents[1]
_LONGEST_LINE = 2000
_LINES_KEPT = 500
_LINES_REPORTED = 20
_FLAGS = 0
if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW
_STANDARD_INPUT = -10
log = logging.getLogger(__name__)


def module_command(module: str) -> tuple[list[str], dict[str, str]]:
    """The command, and the environment variables, that run a module from any folder."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    options = ["-X", "utf8"] if sys.platform == "win32" else []  # the zip's Python ignores the variables
    return [sys.executable, *options, "-P", "-m", module], {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8:replace"}


class Subprocess:
    """A running `python -m module`, with pipes to its stdin and stdout.

    Drivers write much to stderr that is no fault, so it is logged at `level`. `warn_if_failed` repeats it.
    """

    def __init__(self, module: str, *arguments: str, level: int = logging.DEBUG) -> None:
        command, variables = module_command(module)
        pipe = subprocess.PIPE
        self.popen = subprocess.Popen(
            [*command, *arguments],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=os.environ | variables,
            creationflags=_FLAGS,
        )
        assert self.popen.stdin and self.popen.stdout
        self.stdin, self.stdout = self.popen.stdin, self.popen.stdout
        self.lines: deque[str] = deque(maxlen=_LINES_KEPT)
        """The last that it logged."""
        self._module = module
        self._level = level
        self._reader = start_thread(self._read_stderr)

    def log_line(self, line: bytes) -> None:
        if text := line[:_LONGEST_LINE].decode(errors="replace").rstrip():
            self.lines.append(text)
            log.log(self._level, "%s", text)

    def end(self, patience: float = 0) -> int:
        """Kill it if it has not ended in so many seconds. Returns its status, or 0 if it is stuck in a driver."""
        for seconds in (patience, 2):
            try:
                self.popen.wait(seconds)
            except subprocess.TimeoutExpired:
                self.popen.kill()
        self._reader.join(0.5)
        return self.popen.returncode or 0

    def warn_if_failed(self) -> None:
        """For one that has ended by itself."""
        if status := self.end():
            lines = list(self.lines)[-_LINES_REPORTED:]
            log.warning("%s", "\n".join([f"{self._module} ended with status {status}.", *lines]))

    def _read_stderr(self) -> None:
        assert self.popen.stderr
        with self.popen.stderr as stream:
            while line := stream.readline(_LONGEST_LINE):
                self.log_line(line)


def take_stdin(buffering: int = -1) -> BinaryIO:
    """Standard input, for a thread that waits on it. Only one caller may take it.

    sys.stdin would not do: a daemon thread that holds its lock aborts the interpreter as it exits. And on Windows a
    library that looks at standard input as it loads waits for any read of it to end, so it is given an empty one.
    """
    stream = os.fdopen(os.dup(0), "rb", buffering)
    if sys.platform == "win32":
        import msvcrt

        with Path(os.devnull).open("rb") as empty:
            os.dup2(empty.fileno(), 0)
        ctypes.windll.kernel32.SetStdHandle(_STANDARD_INPUT, ctypes.c_void_p(msvcrt.get_osfhandle(0)))
    return stream


def start_thread(work: Callable[[], object]) -> threading.Thread:
    """One that does not keep the program from ending."""
    thread = threading.Thread(target=work, name=work.__name__, daemon=True)
    thread.start()
    return thread
