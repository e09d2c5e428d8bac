"""A scene's running records, such as its probes' heights, written as CSV while the steps make them."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from app.config.files import os_errors_as_user_errors, write_csv_rows
from app.errors import UserError
from app.scenes.base import Rows
from app.session.session import Session


class _Record:
    """One header, however often the scene starts again."""

    def __init__(self, name: str, path: Path, files: ExitStack, decimal: str) -> None:
        self.name = name
        self.awaits_header = True
        self._path = path
        self._decimal = decimal
        files.enter_context(os_errors_as_user_errors(path))
        self._file = files.enter_context(path.open("a", encoding="utf-8", newline=""))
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
        with os_errors_as_user_errors(self._path):
            write_csv_rows(self._file, rows, self._decimal)


class CsvStreams:
    """The CSV files that grow with each step of a render."""

    def __init__(self, session: Session, paths: Mapping[str, Path], files: ExitStack, decimal: str = ".") -> None:
        self._session = session
        self._records = [_Record(name, path, files, decimal) for name, path in paths.items()]
        self._switches = 0
        self.sync()

    def sync(self) -> None:
        """Call this between a step's events and the step, in case another scene has started."""
        if self._switches != self._session.switches:
            self._switches = self._session.switches
            for record in self._records:
                record.awaits_header = True
                self._session.scene.follow(record.name, record.write)
