"""A recording's lines in order of step, in a temporary file, so that one of any length plays in little memory."""

import heapq
import marshal
import struct
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, starmap
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Generic, NamedTuple, TypeVar

from app.errors import UserError

_MOST_HELD_BYTES = 1 << 20
_LINES_A_RUN = 2048
_HEAD = struct.Struct("qq?I")
"""An entry in the file, with the length of its data, which follows."""
_Item = TypeVar("_Item")
_Other = TypeVar("_Other")


class _Entry(NamedTuple):
    step: int
    line: int
    is_time: bool
    data: bytes


class Row(NamedTuple):
    """A line that has been checked. Rows sort in the order of playing."""

    step: int
    line: int
    control: str
    value: Any
    is_first: bool
    """Whether no earlier line has its step."""


@dataclass(frozen=True)
class Lines(Generic[_Item]):
    """Items that are read afresh each time that they are gone through."""

    read: Callable[[], Iterator[_Item]] = lambda: iter(())
    last: _Item | None = None

    def __iter__(self) -> Iterator[_Item]:
        return self.read()

    def __bool__(self) -> bool:
        return self.last is not None

    def map(self, change: Callable[[_Item], _Other]) -> "Lines[_Other]":
        return Lines(lambda: map(change, self), None if self.last is None else change(self.last))


class LineTable:
    """The events and the times of one recording. It is a copy, since a pipe can be read only once.

    Lines are written in sorted runs, which are merged as they are read.
    """

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_HELD_BYTES)  # noqa: SIM115
        weakref.finalize(self, _close, self._file)
        self._unwritten: list[_Entry] = []
        self._starts = [0]
        """Of each run in the file, and of the next."""

    def add(self, step: int, line: int, control: str, value: Any, is_time: bool) -> None:
        self._unwritten.append(_Entry(step, line, is_time, marshal.dumps((control, value))))
        if len(self._unwritten) == _LINES_A_RUN:
            self._write_run()

    def finish(self) -> tuple[Lines[Row], Lines[Row]]:
        """The events, and the times. Those of one step stay in the order in which they were added."""
        self._write_run()
        last = {entry.is_time: (entry, is_first) for entry, is_first in self._merged()}

        def lines(of_time: bool) -> Lines[Row]:
            if of_time not in last:
                return Lines()
            return Lines(
                lambda: (_row(entry, is_first) for entry, is_first in self._merged() if entry.is_time == of_time),
                _row(*last[of_time]),
            )

        return lines(of_time=False), lines(of_time=True)

    def _write_run(self) -> None:
        try:
            for *head, data in sorted(self._unwritten):
                self._file.write(_HEAD.pack(*head, len(data)) + data)
            self._file.flush()
        except OSError as error:
            cause = error.strerror or error
            raise UserError(f"A long recording is copied to the temporary folder, and that failed: {cause}.") from None
        self._starts.append(self._file.tell())
        self._unwritten.clear()

    def _read_run(self, place: int, end: int) -> Iterator[_Entry]:
        while place < end:
            self._file.seek(place)
            step, line, is_time, length = _HEAD.unpack(self._file.read(_HEAD.size))
            place += _HEAD.size + length
            yield _Entry(step, line, is_time, self._file.read(length))

    def _merged(self) -> Iterator[tuple[_Entry, bool]]:
        """Each entry, and whether it is its step's first."""
        step = None
        for entry in heapq.merge(*starmap(self._read_run, pairwise(self._starts))):
            yield entry, entry.step != step
            step = entry.step


def _row(entry: _Entry, is_first: bool) -> Row:
    control, value = marshal.loads(entry.data)
    return Row(entry.step, entry.line, control, value, is_first)


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # a full disk, which has been reported
        file.close()
