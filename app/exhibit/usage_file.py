"""A CSV file of usage counts, which staff may open, add to and save from a spreadsheet."""

import codecs
import csv
import io
import logging
import math
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.config.files import (
    atomic_write,
    check_not_in_use,
    csv_delimiter,
    escape_csv_formula,
    os_errors_as_user_errors,
    rename_to_backup,
)

log = logging.getLogger(__name__)

Counts = dict[tuple[str, ...], Counter[str]]
"""By the cells of a row's keys, and then by column. Seconds are counted in milliseconds."""


class Layout(NamedTuple):
    """The columns that a file always has."""

    keys: tuple[str, ...]
    """The date comes first."""
    figures: tuple[str, ...]

    @property
    def columns(self) -> list[str]:
        return [*self.keys, *self.figures]


BY_DAY = Layout(("date", "preset"), ("visits", "interactions", "visitor_seconds", "attract_seconds"))
BY_HOUR = Layout(("date", "hour", "preset"), ("plays", "play_seconds", *BY_DAY.figures))


class _Table:
    def __init__(self, rows: list[list[str]], heading: list[str], layout: Layout, decimal: str, delimiter: str) -> None:
        self.rows = rows
        self.delimiter = delimiter
        self._heading = heading
        self._layout = layout
        self._decimal = decimal

    def add(self, keys: tuple[str, ...], figures: Counter[str]) -> None:
        """Any other column is added after all the rest when it is first needed."""
        further = sorted(figures.keys() - set(self._layout.figures))
        for column in further:
            if column not in _names(self._heading):
                width = max(map(len, self.rows))
                for full in [each for each in self.rows if len(each) >= len(self._heading)]:
                    full += [""] * (width + 1 - len(full))
                self._heading[-1] = column
        row = self._row_for(keys)
        for column in (*self._layout.figures, *further):
            place = _names(self._heading).index(column)
            row += [""] * (place + 1 - len(row))
            before = self._number(row[place]) or 0
            if column.endswith("seconds"):
                row[place] = f"{before + figures[column] / 1000:.1f}".replace(".", self._decimal)
            else:
                row[place] = str(round(before) + figures[column])

    def counts(self, days: list[str]) -> Counts:
        found: Counts = {}
        day_of = cache(lambda cell: next((day for day in days if _is_day(cell, day)), None))
        for row in self.rows:
            cells = dict(zip(_names(self._heading), row, strict=False))
            written, *keys = (cells.pop(key, "").strip().lstrip("'") for key in self._layout.keys)
            if day := day_of(written):
                figures = found.setdefault((day, *keys), Counter())
                for column, cell in cells.items():
                    figures[column] += round((self._number(cell) or 0) * (1000 if column.endswith("seconds") else 1))
        return found

    def _row_for(self, keys: tuple[str, ...]) -> list[str]:
        """One whose figures staff have replaced with words or formulas is left alone."""
        places = [_names(self._heading).index(column) for column in self._layout.columns]
        cells = {place: str(escape_csv_formula(key)) for place, key in zip(places, keys, strict=False)}
        day = cells.pop(places[0])

        def is_its_row(row: list[str]) -> bool:
            return (
                len(row) > max(places)
                and all(row[place].strip().lstrip("'") == cell.strip().lstrip("'") for place, cell in cells.items())
                and _is_day(row[places[0]], day)
                and all(self._number(row[place]) is not None for place in places[len(keys) :])
            )

        row = next(filter(is_its_row, self.rows), None)
        if row is None:
            row = [""] * max(map(len, self.rows))
            row[places[0]] = day
            self.rows.append(row)
        for place, cell in cells.items():
            row[place] = cell
        return row

    def _number(self, cell: str) -> float | None:
        """Where the decimal sign is a comma, 1.234 could be either of two numbers, and so is neither."""
        if self._decimal == "," and len(cell.strip().partition(".")[2]) > 1:
            return None
        try:
            number = float(cell.strip().replace(self._decimal, ".") or 0)
        except ValueError:
            return None
        return number if math.isfinite(number) else None


def add_to_file(path: Path, layout: Layout, counts: Counts, decimal: str) -> None:
    """Only the cells that are counted change. Columns, rows and notes that staff have added stay, in any encoding."""
    with os_errors_as_user_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        check_not_in_use(path)
        data = path.read_bytes() if path.exists() else b""
    text = data.decode("utf-8-sig", "surrogateescape")
    table = _table_in(text, layout)
    if not table:
        if text.strip():
            aside = rename_to_backup(path, "edited")
            log.warning("%s is not as it was written. It is kept as %s, and a new one is begun.", path, aside.name)
        heading = layout.columns
        table = _Table([heading], heading, layout, decimal, csv_delimiter(decimal))
    for keys in sorted(counts, key=lambda keys: [key.zfill(2) for key in keys]):
        table.add(keys, counts[keys])
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    with atomic_write(path) as draft, draft.open("w", encoding=encoding, errors="surrogateescape", newline="") as file:
        csv.writer(file, delimiter=table.delimiter).writerows(table.rows)


def read_file(path: Path, layout: Layout) -> Counts:
    """The counts of the month that the file is named for. Rows and cells that are not counts are passed over."""
    with os_errors_as_user_errors(path):
        table = _table_in(path.read_bytes().decode("utf-8-sig", "replace"), layout)
    return table.counts([f"{path.stem}-{day:02}" for day in range(1, 32)]) if table else {}


def _table_in(text: str, layout: Layout) -> _Table | None:
    """Its heading is the first row that names all the layout's columns. It keeps the form that it was saved in."""
    for delimiter, decimal in ((",", "."), (";", ","), ("\t", ".")):
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
        except csv.Error:
            continue
        if heading := next((row for row in rows if set(layout.columns) <= set(_names(row))), None):
            return _Table(rows, heading, layout, decimal, delimiter)
    return None


def _is_day(cell: str, day: str) -> bool:
    """A spreadsheet saves dates in its own order. A file holds one month, so the order does not matter."""
    year, month, number = map(int, day.split("-"))
    written = sorted(map(int, re.findall("[0-9]{1,4}", cell)))
    return written in (sorted([year, month, number]), sorted([year % 100, month, number]))


def _names(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]
