"""How much each preset is used: a row for each day and preset, in a CSV file for each month."""

import codecs
import csv
import logging
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from app.config.files import atomic_write, escape_csv_formula, locked, os_errors_as_user_errors, rename_to_backup
from app.errors import UserError
from app.live.status_file import Status

FIGURES = ("visits", "interactions", "visitor_seconds", "attract_seconds")
_COLUMNS = ("date", "preset", *FIGURES)
_SAVE_SECONDS = 60
_LONGEST_GAP = 2
log = logging.getLogger(__name__)

_Rows = defaultdict[tuple[str, str], Counter[str]]


class Usage:
    """The usage counts, and their CSV files.

    It adds to what the files hold, so a restart loses nothing, and what cannot be saved yet is kept for later.
    """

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
        day = today.isoformat()
        before = self._before or {}
        counted = _counts(before)
        for figure, counts in _counts(status).items():
            for preset, count in counts.items():
                more = count - counted.get(figure, {}).get(preset, 0)
                if more:
                    self._unsaved[day, preset][figure] += more
        figure = f"{before.get('state')}_seconds"
        if figure in FIGURES:
            self._unsaved[day, before["preset"]][figure] += round(1000 * min(now - self._when, _LONGEST_GAP))
        self._before = status
        self._when = now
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
                with locked(self._folder):
                    _add_to_file(path, {key: self._unsaved[key] for key in keys})
            except UserError as error:
                log.warning("The usage counts are not saved yet. %s", error)
                continue
            for key in keys:
                del self._unsaved[key]


def _counts(status: Status) -> dict[str, Mapping[str, int]]:
    """By column, and then by preset."""
    languages = {f"language_{code.lower()}": counts for code, counts in status.get("languages", {}).items()}
    return {figure: status.get(figure, {}) for figure in ("visits", "interactions", "challenges")} | languages


def _add_to_file(path: Path, counts: Mapping[tuple[str, str], Counter[str]]) -> None:
    """Only the cells that are counted change. Columns, rows and notes that staff have added stay, in any encoding."""
    with os_errors_as_user_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        marked = path.exists() and path.read_bytes().startswith(codecs.BOM_UTF8)
        rows = _read(path) if path.exists() else []
    if rows is None or (any(rows) and not _heading(rows)):
        aside = rename_to_backup(path, "edited")
        log.warning("%s is not as it was written. It is kept as %s, and a new one is begun.", path, aside.name)
    if not (rows and _heading(rows)):
        rows = [list(_COLUMNS)]
    for (day, preset), figures in sorted(counts.items()):
        _add_to_rows(rows, day, preset, figures)
    encoding = "utf-8-sig" if marked else "utf-8"
    with atomic_write(path) as draft, draft.open("w", encoding=encoding, errors="surrogateescape", newline="") as file:
        csv.writer(file).writerows(rows)


def _read(path: Path) -> list[list[str]] | None:
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        try:
            return list(csv.reader(file, strict=True))
        except csv.Error:
            return None


def _heading(rows: list[list[str]]) -> list[str] | None:
    """The first row that names all the usual columns."""
    return next((row for row in rows if set(_COLUMNS) <= set(_names(row))), None)


def _names(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]


def _add_to_rows(rows: list[list[str]], day: str, preset: str, figures: Counter[str]) -> None:
    """A column for challenges, or for a language, is added after all others when it is first needed."""
    heading = _heading(rows)
    assert heading
    further = sorted(figures.keys() - set(FIGURES))
    for column in further:
        if column not in _names(heading):
            width = max(map(len, rows))
            for full in [each for each in rows if len(each) >= len(heading)]:
                full += [""] * (width + 1 - len(full))
            heading[-1] = column
    places = {column: _names(heading).index(column) for column in _COLUMNS}
    name = str(escape_csv_formula(preset))

    def is_its_row(row: list[str]) -> bool:
        if len(row) <= max(places.values()):
            return False
        cells = {column: row[place].strip() for column, place in places.items()}
        counted = all(_is_number(cells[figure] or "0") for figure in FIGURES)
        return counted and cells["date"] == day and cells["preset"] in (name.strip(), preset.strip())

    row = next(filter(is_its_row, rows), None)
    if row is None:
        row = [""] * max(map(len, rows))
        row[places["date"]] = day
        rows.append(row)
    row[places["preset"]] = name
    for figure in FIGURES:
        before = float(row[places[figure]].strip() or 0)
        if figure.endswith("seconds"):  # counted in milliseconds
            row[places[figure]] = f"{before + figures[figure] / 1000:.1f}"
        else:
            row[places[figure]] = str(round(before) + figures[figure])
    for column in further:
        place = _names(heading).index(column)
        row += [""] * (place + 1 - len(row))
        row[place] = str(round(float(row[place]) if _is_number(row[place]) else 0) + figures[column])


def _is_number(cell: str) -> bool:
    try:
        return math.isfinite(float(cell))
    except ValueError:
        return False
