"""What staff have set, from the console or on the glass."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from pydantic import Field, NaiveDatetime

from app.config.files import read_text, user_dirs, write_text
from app.config.schema import VERSION, Model
from app.errors import UserError

log = logging.getLogger(__name__)


def staff_folder() -> Path:
    return user_dirs().user_state_path


class StaffState(Model):
    """The contents of `staff.json`. Times are the machine's local time, as a show's hours are."""

    version: int = Field(default=VERSION, ge=1, le=VERSION)
    revision: int = 0
    """Goes up with each change."""
    volume: float = Field(default=1, ge=0, le=1)
    asleep_since: NaiveDatetime | None = None
    open_until: NaiveDatetime | None = None
    off: tuple[str, ...] = ()
    """The names of the presets that are switched off."""

    def is_held_open(self, now: datetime) -> bool:
        return self.open_until is not None and now < self.open_until


class StaffStore:
    """One process's copy of the `StaffState`. Only an exhibit's `is_kept` on disk, and that on a thread.

    The console's server and the process that draws each have one, and send each other their changes.
    """

    def __init__(self, is_kept: bool) -> None:
        self.state = StaffState()
        self._path = staff_folder() / "staff.json"
        self._is_kept = is_kept
        self._changing = threading.Lock()
        self._writer = ThreadPoolExecutor(1)
        try:
            if is_kept and self._path.exists():
                self.state = StaffState.model_validate_json(read_text(self._path))
        except (OSError, ValueError, UserError):
            log.warning("%s cannot be read, so what staff had set is forgotten.", self._path)
        self._saved = self.state

    def change(self, **values: object) -> StaffState:
        with self._changing:
            values = dict(self.state) | values | {"revision": self.state.revision + 1}
            self.state = StaffState.parse(values, "staff")
        if self._is_kept:
            self._writer.submit(self._save)
        return self.state

    def adopt(self, other: StaffState) -> None:
        """If it is the later."""
        with self._changing:
            self.state = max(self.state, other, key=lambda state: state.revision)

    def _save(self) -> None:
        state = self.state
        try:
            if state is not self._saved:
                write_text(self._path, state.model_dump_json(indent=2))
            self._saved = state
        except UserError as error:
            log.warning("What staff have set is not saved, and will not outlast a reboot. %s", error)
