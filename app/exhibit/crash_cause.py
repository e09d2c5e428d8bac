"""Whether the end of a drawing process may be its preset's doing."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass

_FROM_OUTSIDE = (0, -1, -2, -3, -7, -9, -15, 15, 0xFFFFFFFF, 0x40010004, 0xC000013A, 0xC0000006)
"""A clean exit, as on being asked to stop; SIGHUP, SIGINT, SIGQUIT, SIGKILL and SIGTERM. On Windows, a kill
by psutil, by PowerShell and at a shutdown, and Ctrl+C.

SIGBUS, and Windows's in-page error, come of a mapped file on a disk that is full or failing.
"""
_WINDOWS_FAULTS = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC00000FD: "a stack overflow",
    0xC000013A: "Ctrl+C, or the closing of its console",
    0xC0000374: "a corrupt heap",
    0xC0000409: "a fatal error in a library",
}
_WITH_A_MESSAGE = (1, 2, 120)
"""A traceback, a refusal, and Python's failure to flush its output."""
_MACHINE_FAULTS = re.compile(
    r"X connection to .* broken|XIO: +fatal IO error|connection to the (X server|compositor)"
    r"|GPU (reset|hang)|(context|device)[ _](is |was )?lost|failed to submit batchbuffer"
    r"|CS has been (cancelled|rejected)|kernel rejected pushbuf|kernel exception that is not recoverable",
    re.IGNORECASE,
)
"""What Xlib and the graphics drivers print as they give up."""
_DISK_FAULTS = re.compile(
    r"\[Errno (5|23|24|28|30|122)\]|\[WinError 112\]|No usable temporary directory"
    r"|Input/output error|Too many open files|No space left on device|Read-only file system|Disk quota exceeded"
)
"""These count only in its very last words. On a full disk its log has many, and a preset may still be at fault."""
_DISPLAY_SECONDS = 3


@dataclass(frozen=True)
class ExitInfo:
    """How a drawing process ended."""

    code: int
    """The exit status, or minus a signal's number."""
    hung: bool = False
    suspended: bool = False
    """It seemed to hang because another process had stopped it."""
    words: Sequence[str] = ()
    """The last lines that it logged."""

    @property
    def is_taskkill(self) -> bool:
        """`taskkill` and the Task Manager give the status that a traceback does."""
        return sys.platform == "win32" and self.code == 1 and not any("Traceback" in line for line in self.words)

    def __str__(self) -> str:
        if self.hung:
            return "hung"
        if self.is_taskkill:
            return "was ended from outside"
        if self.code > 0xFF:
            return f"ended on {_WINDOWS_FAULTS.get(self.code, 'an error')} (0x{self.code:X})"
        return f"ended on signal {-self.code}" if self.code < 0 else f"ended with status {self.code}"


def preset_may_be_at_fault(ending: ExitInfo) -> bool:
    from_outside = ending.suspended if ending.hung else ending.code in _FROM_OUTSIDE or ending.is_taskkill
    from_disk = not ending.hung and ending.code in _WITH_A_MESSAGE and any(map(_DISK_FAULTS.search, ending.words[-1:]))
    return not (from_outside or from_disk or any(map(_MACHINE_FAULTS.search, ending.words))) and _display_answers()


def _display_answers() -> bool:
    """Asked by another process, because a display that has frozen takes its caller with it."""
    command = [sys.executable, "-P", "-c", "import glfw, sys; sys.exit(not glfw.init())"]
    try:
        return subprocess.run(command, cwd=os.sep, capture_output=True, timeout=_DISPLAY_SECONDS).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
