"""Work that is done once in another process, such as checking a GPU or drawing thumbnails."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from app.errors import exit_on_user_error
from hw_bridge.launcher import Subprocess, start_thread

_WATCH_SECONDS = 0.5
_IDLE = 19


class BackgroundJob:
    """A process whose module passes its `main` to `serve_job`. The `arguments` and the result travel as JSON."""

    def __init__(self, module: str, *arguments: object) -> None:
        self._process = Subprocess(module)
        self._request = json.dumps([os.getpid(), arguments]).encode()
        self._output = b""
        self._is_cancelled = False
        self._thread = start_thread(self._exchange)

    def status(self, patience: float = 0) -> int | None:
        """Its exit status, or None if it is still running after so many seconds."""
        self._thread.join(patience)
        return None if self._thread.is_alive() else self._process.popen.returncode

    def result(self) -> Any:
        """Of one whose status is 0. A driver may have printed lines before it."""
        return json.loads(self._output.splitlines()[-1])

    def close(self) -> None:
        self._is_cancelled = True
        self._process.end()

    def _exchange(self) -> None:
        process = self._process
        with suppress(OSError), process.stdin:
            process.stdin.write(self._request)
        with process.stdout:
            self._output = process.stdout.read()
        process.popen.wait()
        if not self._is_cancelled:
            process.warn_if_failed()


def serve_job(main: Callable[..., object]) -> None:
    """In the job's own process. It ends with its parent, since a parent that is killed cannot end it."""
    parent_id, arguments = json.load(sys.stdin)
    parent = psutil.Process(parent_id)

    def end_with_parent() -> None:
        while parent.is_running():
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    start_thread(end_with_parent)
    with exit_on_user_error():
        print(f"\n{json.dumps(main(*arguments))}", flush=True)


def lower_priority() -> None:
    """Run only on time that nothing else wants. Later threads, such as llvmpipe's, inherit this."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(_IDLE)
