"""Only one exhibit may keep a user's status, log and counts."""

import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.errors import UserError


class ExhibitLock:
    """The lock file of a running exhibit.

    The system holds the lock and lets go when the process ends, however it ends. So a leftover file is harmless.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path, blocking=False, fallback_to_soft=False)
        try:
            self._lock.acquire()
        except Timeout:
            other_way = "" if sys.platform == "win32" else " or run systemctl --user stop pegpond"
            raise UserError(f"An exhibit is already running. To end it, hold Ctrl+Alt+Shift+Q{other_way}.") from None
        except OSError:
            pass  # a full or read-only disk must not keep the screen dark

    def renew(self) -> None:
        """A lock that was deleted with its folder keeps nobody out."""
        with suppress(OSError):
            if not (self._lock.is_locked and self._path.exists()):
                self._lock.release()
                self._lock.acquire()

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()
