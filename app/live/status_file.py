"""The status file."""

import json
import logging
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from app.config.files import FileInUseError, check_replaceable, is_stream, os_errors_as_user_errors, write_text
from app.errors import UserError

Status = dict[str, Any]
_MOST_BYTES = 1 << 22
log = logging.getLogger(__name__)


def check_holds_status(path: Path) -> None:
    """A file that is there already must be an older status, or blank, as a power cut can leave one."""
    with os_errors_as_user_errors(path):
        if not path.exists() or is_stream(path):
            return
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES).strip(b"\0 \r\n")
    try:
        found = json.loads(data or "{}")
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or (found and found.keys().isdisjoint({"pid", "supervisor_pid"})):
        raise UserError(f"--status {path}: this file holds something other than a status. Give another name.")


def check_writable(path: Path) -> None:
    with suppress(FileInUseError):
        check_replaceable(path)
    check_holds_status(path)
    if not path.exists():
        with os_errors_as_user_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path.parent).close()


class StatusFile:
    """The writer of the status file.

    Written on a thread, so that a slow disk costs no frame. A disk that fails is reported once and tried again.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._latest: Status | None = None
        self._posted: SimpleQueue[bool] = SimpleQueue()
        self._thread = threading.Thread(target=self._keep_writing, name="status", daemon=True)
        self._thread.start()

    def post(self, status: Status) -> None:
        self._latest = status
        if self._posted.empty():
            self._posted.put(True)

    def close(self) -> None:
        self._posted.put(False)
        self._thread.join(2)

    def _write(self, text: str) -> None:
        """A file that a viewer holds open cannot be replaced, but may still be written over."""
        try:
            write_text(self._path, text, durable=False)
        except FileInUseError:
            with os_errors_as_user_errors(self._path), self._path.open("r+", encoding="utf-8") as file:
                file.write(text)
                file.truncate()

    def _keep_writing(self) -> None:
        failing = False
        while self._posted.get():
            try:
                self._write(json.dumps(self._latest) + "\n")
                failing = False
            except UserError as error:
                if not failing:
                    log.warning("The status is not being written. %s", error)
                failing = True
