"""A scene's running records, such as its probes' heights, written as CSV while the steps make them."""

import csv
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from app.config.files import escape_csv_formula
from app.errors import UserError
from app.scenes.base import Rows
from app.session.session import Session


class _Record:
    """One header, however often the scene starts again."""

    def __init__(self, name: str, file: TextIO) -> None:
        self.name = name
        self.awaits_header = True
        self._table = csv.writer(file)
        self._header: list[object] | None = None

    def write(self, rows: Rows) -> None:
        if rows and self.awaits_header:
            self.awaits_header = False
            if self._header is None:
                self._header = list(rows[0])
            elif self._header == list(rows[0]):
                rows = rows[1:]
            else:
                raise UserError(f"--{self.name}: a later preset has other columns. Give --steps that end before it.")
        self._table.writerows([escape_csv_formula(cell) for cell in row] for row in rows)


class CsvStreams:
    """The CSV files that grow with each step of a render."""

    def __init__(self, session: Session, paths: Mapping[str, Path], files: ExitStack) -> None:
        self._session = session
        self._records = [
            _Record(name, files.enter_context(path.open("a", encoding="utf-8", newline="")))
            for name, path in paths.items()
        ]
        self._switches = 0
        self.sync()

    def sync(self) -> None:
        """Call this between a step's events and the step, in case another scene has started."""
        if self._switches != self._session.switches:
            self._switches = self._session.switches
            for record in self._records:
                record.awaits_header = True
                self._session.scene.follow(record.name, record.write)
