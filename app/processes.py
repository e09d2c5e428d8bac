"""Starting another process of this very copy of Pegpond."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import psutil

_ROOT = Path(__file__).parents[1]
_WATCH_SECONDS = 0.5
_IDLE = 19


def python_with(module: str) -> tuple[list[str], dict[str, str]]:
    """The command, and the environment, that run a module from any folder."""
    path = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
    return [sys.executable, "-P", "-m", module], {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8:replace"}


def yield_to_others(niceness: int = _IDLE) -> None:
    """By default, run only on time that nothing else wants. Later threads, such as llvmpipe's, inherit this."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if niceness == _IDLE else psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


class Errand:
    """A silent process that fills a cache. The module's `main` starts with `errand`, which returns what is `given`."""

    def __init__(self, module: str, given: object) -> None:
        command, variables = python_with(module)
        with tempfile.TemporaryFile() as file:
            file.write(json.dumps(given).encode())
            file.seek(0)
            quiet = subprocess.DEVNULL
            self._process = subprocess.Popen(
                command, stdin=file, stdout=quiet, stderr=quiet, env=os.environ | variables
            )

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def close(self) -> None:
        with self._process:
            self._process.kill()


def errand(niceness: int = _IDLE) -> Any:
    threading.Thread(target=_end_with, args=[psutil.Process(os.getppid())], daemon=True).start()
    yield_to_others(niceness)
    return json.load(sys.stdin)


def _end_with(parent: psutil.Process) -> None:
    """A parent that is killed cannot end this, and its successor starts another."""
    while parent.is_running():
        time.sleep(_WATCH_SECONDS)
    os._exit(1)
