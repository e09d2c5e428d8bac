"""How much each preset is used, by the day and by the hour, in CSV files for each month."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from glob import glob
from pathlib import Path

from app.config.files import FileInUseError, check_not_in_use, locked
from app.errors import UserError
from app.exhibit.usage_file import BY_DAY, BY_HOUR, Counts, Layout, add_to_file, read_file
from app.live.status_file import Status

_IN_THE_STATUS = ("visits", "interactions", "challenges", "plays", "play_seconds")
_WAITING = "waiting"
_SAVE_SECONDS = 60
_LONGEST_GAP = 2
log = logging.getLogger(__name__)


class Usage:
    """The usage counts.

    It adds to what the files hold, so a restart loses nothing, and what cannot be saved yet is kept for later.
    A new file is written with this `decimal` sign.
    """

    def __init__(self, folder: Path, decimal: str = ".") -> None:
        self._folder = folder
        self._decimal = decimal
        self._unsaved: defaultdict[tuple[Path, Layout], Counts] = defaultdict(lambda: defaultdict(Counter))
        self._save_due = 0.0
        self.start_afresh()

    def start_afresh(self) -> None:
        """The statuses that follow count from nothing again."""
        self._before: Status | None = None
        self._when = 0.0

    def note(self, status: Status, moment: datetime, now: float) -> None:
        """`moment` is the local time, and `now` that of a steady clock."""
        before = self._before or {}
        counted = _counts(before)
        for figure, counts in _counts(status).items():
            for preset, count in counts.items():
                self._add(moment, preset, figure, count - counted.get(figure, {}).get(preset, 0))
        if before.get("state") in ("visitor", "attract"):
            self._add(moment, before["preset"], f"{before['state']}_seconds", min(now - self._when, _LONGEST_GAP))
        self._before = status
        self._when = now
        if now >= self._save_due:
            self._save_due = now + _SAVE_SECONDS
            self._save()

    def close(self) -> None:
        self._save()

    def _add(self, moment: datetime, preset: str, figure: str, amount: float) -> None:
        if more := round(1000 * amount if figure.endswith("seconds") else amount):
            name, day = f"{moment:%Y-%m}.csv", moment.date().isoformat()
            self._unsaved[self._folder / name, BY_DAY][day, preset][figure] += more
            self._unsaved[self._folder / "hourly" / name, BY_HOUR][day, str(moment.hour), preset][figure] += more

    def _save(self) -> None:
        """Counts for a file that is open in a spreadsheet wait in one of the same name, under `waiting`."""
        waiting = self._folder / _WAITING
        for (path, layout), counts in list(self._unsaved.items()):
            with _warning_if_unsaved(), locked(self._folder):
                try:
                    add_to_file(path, layout, counts, self._decimal)
                except FileInUseError:
                    add_to_file(waiting / path.relative_to(self._folder), layout, counts, self._decimal)
                del self._unsaved[path, layout]
        for pattern, layout in (("????-??.csv", BY_DAY), ("hourly/????-??.csv", BY_HOUR)):
            for name in glob(pattern, root_dir=waiting):  # noqa: PTH207
                with _warning_if_unsaved(), suppress(FileInUseError):
                    self._merge(waiting / name, self._folder / name, layout)

    def _merge(self, waiting: Path, path: Path, layout: Layout) -> None:
        with locked(self._folder):
            check_not_in_use(waiting)
            add_to_file(path, layout, read_file(waiting, layout), self._decimal)
            waiting.unlink()


@contextmanager
def _warning_if_unsaved() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        log.warning("The usage counts are not saved yet. %s", error)


def _counts(status: Status) -> dict[str, Mapping[str, float]]:
    """By column, and then by preset."""
    languages = {f"language_{code.lower()}": counts for code, counts in status.get("languages", {}).items()}
    return {figure: status.get(figure, {}) for figure in _IN_THE_STATUS} | languages
