"""A scene's running records, such as its probes' heights, written as CSV while the steps make them."""

from collections.abc import Mapping
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from app.config.files import atomic_write, csv_delimiter, is_stream, os_errors_as_user_errors, write_csv, write_csv_rows
from app.errors import UserError
from app.scenes.base import Rows
from app.session.session import Session


class _Record:
    """One file. It has one header, the widest, however often the scene starts again or adds columns."""

    def __init__(self, name: str, path: Path, files: ExitStack, decimal: str) -> None:
        self.name = name
        self._path = path
        self._decimal = decimal
        files.enter_context(os_errors_as_user_errors(path))
        self._file = files.enter_context(path.open("a", encoding="utf-8", newline=""))
        self._header: list[object] = []
        self._is_ragged = False

    def write(self, rows: Rows) -> None:
        if rows and not self._header:
            self._header = list(rows[0])
        elif rows and rows[0][0] == self._header[0]:
            header, *rows = rows
            self._is_ragged |= len(header) != len(self._header)
            self._header = max(self._header, list(header), key=len)
            if self._is_ragged and is_stream(self._path):
                raise UserError(f"--{self.name}: its columns change on the way, so name a file, and not a stream.")
        with os_errors_as_user_errors(self._path):
            write_csv_rows(self._file, rows, self._decimal)

    def finish(self) -> None:
        """Gives every row all the columns."""
        self._file.close()
        if self._is_ragged:
            delimiter, gaps = csv_delimiter(self._decimal), len(self._header) - 1
            with atomic_write(self._path) as draft, self._path.open(encoding="utf-8") as old:
                write_csv(draft, [self._header], self._decimal)
                with draft.open("a", encoding="utf-8", newline="\r\n") as new:
                    for line in islice(old, 1, None):
                        print(line.rstrip("\n") + delimiter * (gaps - line.count(delimiter)), file=new)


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
                self._session.scene.follow(record.name, record.write)

    def finish(self) -> None:
        for record in self._records:
            record.finish()
