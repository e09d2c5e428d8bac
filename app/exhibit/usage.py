"""How much each preset is used: a row for each day and preset, in a CSV file for each month."""

import csv
import logging
import re
import time
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

from app.config.files import naming, read_text, replacing, write_csv
from app.errors import UserError
from app.live.status import Status

FIGURES = ("visits", "interactions", "visitor_seconds", "attract_seconds")
_SAVE_SECONDS, _LONGEST_GAP = 60, 2
log = logging.getLogger(__name__)

_Rows = defaultdict[tuple[str, str], Counter[str]]


class Usage:
    """It adds to what the files hold, so a restart loses nothing, and what cannot be saved yet is kept for later."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsaved: _Rows = defaultdict(Counter)
        self._save_due = 0.0
        self.start_afresh()

    def start_afresh(self) -> None:
        """The statuses that follow count from nothing again."""
        self._before: Status | None = None
        self._when = 0.0

    def note(self, status: Status, today: date, now: float) -> None:
        day, before = today.isoformat(), self._before or {}
        for figure in FIGURES[:2]:
            for preset, count in status[figure].items():
                if more := count - before.get(figure, {}).get(preset, 0):
                    self._unsaved[day, preset][figure] += more
        if (figure := f"{before.get('state')}_seconds") in FIGURES:
            self._unsaved[day, before["preset"]][figure] += round(1000 * min(now - self._when, _LONGEST_GAP))
        self._before, self._when = status, now
        if now >= self._save_due:
            self._save_due = now + _SAVE_SECONDS
            self._save()

    def close(self) -> None:
        self._save()

    def _save(self) -> None:
        for month in {day[:7] for day, _ in self._unsaved}:
            path = self._folder / f"{month}.csv"
            keys = [key for key in self._unsaved if key[0].startswith(month)]
            try:
                rows = _read(path)
                for key in keys:
                    rows[key] += self._unsaved[key]
                _write(path, rows)
            except UserError as error:
                log.warning("The usage counts are not saved yet. %s", error)
                continue
            for key in keys:
                del self._unsaved[key]


def _scale(figure: str) -> int:
    """Times are added up in milliseconds."""
    return 1000 if figure.endswith("seconds") else 1


def _read(path: Path) -> _Rows:
    """A file that a spreadsheet has rewritten in its own way is kept under another name."""
    rows: _Rows = defaultdict(Counter)
    with naming(path):
        if not path.exists():
            return rows
        try:
            for row in csv.DictReader(read_text(path).splitlines(keepends=True)):
                key = date.fromisoformat(row["date"]).isoformat(), re.sub(r"^'(?=[=+\-@])", "", row["preset"])
                rows[key].update({figure: round(float(row[figure]) * _scale(figure)) for figure in FIGURES})
        except (UserError, ValueError, KeyError, TypeError, OverflowError, csv.Error):
            aside = path.rename(path.with_stem(f"{path.stem}-edited-{time.strftime('%Y%m%d-%H%M%S')}"))
            log.warning("%s is not as it was written. It is kept as %s, and a new one is begun.", path, aside.name)
            rows.clear()
    return rows


def _write(path: Path, rows: _Rows) -> None:
    table = [
        (*key, *(f"{counts[name] / 1000:.1f}" if _scale(name) > 1 else counts[name] for name in FIGURES))
        for key, counts in sorted(rows.items())
    ]
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        write_csv(draft, [("date", "preset", *FIGURES), *table])
