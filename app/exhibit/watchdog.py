"""On Windows, a process that starts the exhibit again if its supervisor fails, as systemd does on Linux."""

import _winapi
import logging
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from app.errors import exit_on_user_error
from app.exhibit.crash_cause import ExitInfo
from app.exhibit.logs import logging_to
from app.staff.state import staff_folder
from hw_bridge.launcher import module_command, start_thread

assert sys.platform == "win32"

_RESTART_SECONDS = 3
log = logging.getLogger("app.exhibit.watchdog")


def _start(module: str, *arguments: str, handle: int | None = None) -> subprocess.Popen[bytes]:
    """With no console that could be closed, and no pipe to this process."""
    command, variables = module_command(module)
    return subprocess.Popen(
        [*command, *arguments],
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=subprocess.CREATE_NO_WINDOW,
        startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle] if handle else []}),
    )


def start_watchdog() -> None:
    """In the supervisor, which in turn starts the watchdog again if that ends."""
    me = psutil.Process()
    handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, True, me.pid)

    def keep_watchdog() -> None:
        while True:
            with suppress(OSError):
                _start(__name__, *map(str, (handle, me.pid, me.create_time())), *sys.argv[1:], handle=handle).wait()
            time.sleep(_RESTART_SECONDS)

    start_thread(keep_watchdog)


def _kill_orphans(parent: int, born: float) -> None:
    """A drawing process that has hung would cover the next. An older process's parent merely had the same number."""
    own = os.getpid(), psutil.Process().ppid()  # in a virtual environment the second is Python's launcher
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.pid not in own and process.ppid() == parent and process.create_time() >= born:
                process.kill()


def main(handle: str, pid: str, born: str, *arguments: str) -> None:
    _winapi.WaitForSingleObject(int(handle), _winapi.INFINITE)
    if code := _winapi.GetExitCodeProcess(int(handle)):
        with exit_on_user_error(), logging_to(staff_folder() / "exhibit.log"):
            log.error("The supervisor %s. It starts again in %g s.", ExitInfo(code), _RESTART_SECONDS)
        time.sleep(_RESTART_SECONDS)
        _kill_orphans(int(pid), float(born))
        _start("app", *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
