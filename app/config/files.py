"""Reading what users save, and writing so that a power cut leaves a whole file."""

import codecs
import csv
import io
import os
import re
import shutil
import sys
import time
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TextIO

import platformdirs

from app.config.file_tracking import absolute, noted_texts, track_file
from app.errors import UserError

MOST_TEXT_BYTES = 4 << 20
"""The fullest tank takes under half of this."""
_LOCK_SECONDS = 5
_IN_USE_TRIES = 10
_MOST_DOTS = 20
_DEEP_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{_MOST_DOTS + 1}}}""",
    re.MULTILINE,
)
"""The memory that tomllib takes for a key grows with the square of its dots."""
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+(?:e[-+]?[0-9]+)?")


class FileInUseError(UserError):
    """On Windows, a file that another program has open cannot be replaced."""


def user_dirs() -> platformdirs.api.PlatformDirsABC:
    return platformdirs.PlatformDirs("pegpond", appauthor=False)


@contextmanager
def os_errors_as_user_errors(path: Path) -> Iterator[None]:
    """Turn the ways in which a file can fail into a message."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror or error}") from None
    except UnicodeError:
        raise UserError(f"{path}: this is not UTF-8 text. Save it with the encoding UTF-8.") from None


def open_text(path: Path) -> TextIO:
    """UTF-8, or the UTF-16 that Windows PowerShell's `>` writes."""
    file = path.open("rb")
    is_wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig")


def read_text(path: Path) -> str:
    if "\0" in str(path):
        raise UserError(f"{str(path)!r} cannot be a file's name.")
    track_file(path)
    texts = noted_texts()
    key = str(absolute(path))
    if key not in texts:
        with os_errors_as_user_errors(path), open_text(path) as file:
            text = file.read(MOST_TEXT_BYTES + 1)
        if len(text) > MOST_TEXT_BYTES:
            raise UserError(f"{path}: the file is past the limit of 4 MiB.")
        texts[key] = text
    return texts[key]


def is_readable(path: Path) -> bool:
    """Whether `read_text` would find a file."""
    track_file(path)
    with os_errors_as_user_errors(path):
        return str(absolute(path)) in noted_texts() or path.is_file()


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if deep := _DEEP_KEY.search(text):
        number = text.count("\n", 0, deep.start()) + 1
        raise UserError(f"{path}, line {number}: a key has more than the limit of {_MOST_DOTS} dots.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(f"{path}: its brackets nest too deeply.") from None
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1].strip()[:200] if found else ""
        raise UserError(f"{path}: {error}{': ' if line else ''}{line}{_advice(line)}") from None


def _advice(line: str) -> str:
    if re.search(r"=\s*-?\d+,\d", line):
        return "\nWrite a number with a decimal point and no commas: 0.5, 1000."
    if re.search(r"=\s*[\u201c\u201e\u2018\u00ab]", line):
        return '\nUse straight quotes: "text".'
    if "\u00a0" in line:
        return "\nThis line has a no-break space, as text copied from a web page often does. Type its spaces again."
    if line == "[presets]":
        return "\nStart each preset's entry with two pairs of brackets: [[presets]]"
    if re.match(r"[\w-]+(?:[, /\u2013]+\w|\.\.)[^=]*=", line):
        return '\nPut a key that has spaces, commas or dots between quotes: "mon-wed, fri" = ...'
    if "\\" in line:
        return "\nWrite a Windows path with forward slashes, or between single quotes."
    return ""


def is_stream(path: Path) -> bool:
    """A pipe or a device. /dev/stdout is one even when the shell has led it to a file."""
    if absolute(path).parent in (Path("/dev"), Path("/dev/fd")):
        return path.exists()
    return path.exists() and not path.is_file()


def _rename(source: Path, target: Path, tries: int = _IN_USE_TRIES) -> None:
    """On Windows a virus scanner, or any reader, holds a file for a moment, and a spreadsheet until it is closed."""
    for attempt in range(tries):
        try:
            time.sleep(0.05 if attempt else 0)
            source.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
    raise FileInUseError(f"{target}: it is open in another program, or its folder is read-only. Close it there.")


def check_not_in_use(path: Path, tries: int = _IN_USE_TRIES) -> None:
    """Renaming a file to itself changes nothing, and fails when any other renaming would."""
    if sys.platform == "win32" and path.is_file():
        _rename(path, path, tries)


def check_replaceable(path: Path) -> None:
    """Renaming over a file asks only its folder's permission, so the file's own is asked here."""
    with os_errors_as_user_errors(path):
        with suppress(FileNotFoundError):
            path.stat()  # which tells of links that go round in a circle
        if path.is_dir():
            raise UserError(f"{path}: this is a folder, and a file name is needed.")
        if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise UserError(f"{path}: this file is read-only. Make it writable, or give another name.")
        check_not_in_use(path)


def numbered(path: Path) -> Iterator[Path]:
    """a.txt, a-2.txt, a-3.txt and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def rename_to_backup(path: Path, why: str) -> Path:
    """Rename a file that cannot be added to, so that a new one can be begun."""
    names = numbered(path.with_stem(f"{path.stem}-{why}-{time.strftime('%Y%m%d-%H%M%S')}"))
    with os_errors_as_user_errors(path):
        return path.rename(next(name for name in names if not name.exists()))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """While one process reads `path`, changes it and writes it back, the others wait."""
    from filelock import FileLock  # slow to import, and most commands never need it

    with os_errors_as_user_errors(path), FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
        yield


@contextmanager
def atomic_write(path: Path, durable: bool = True) -> Iterator[Path]:
    """Yields a file to write, which takes the place of `path` only once it is whole.

    `durable` waits for the disk, without which a power cut can still leave an empty file.
    """
    check_replaceable(path)
    if is_stream(path):
        with os_errors_as_user_errors(path):
            yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    with os_errors_as_user_errors(path):
        try:
            draft.write_bytes(b"")
            yield draft
            if durable:
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _rename(draft, target)
        except UserError as error:  # from a writer that knows only the draft's name
            raise type(error)(str(error).replace(str(draft), str(path))) from None
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: Path, text: str, durable: bool = True) -> None:
    """Replace `path` whole, making its folder if need be."""
    with os_errors_as_user_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path, durable) as draft:
        draft.write_text(text, encoding="utf-8")


def write_csv(path: Path, rows: Iterable[Sequence[object]], decimal: str = ".") -> None:
    """Into a draft or a stream. What a stream's file holds already is kept."""
    with os_errors_as_user_errors(path), path.open("a", encoding="utf-8", newline="") as file:
        write_csv_rows(file, rows, decimal)


def write_csv_rows(file: TextIO, rows: Iterable[Sequence[object]], decimal: str) -> None:
    def cell_of(value: object) -> object:
        if decimal != "." and _DECIMAL.fullmatch(str(value)):
            return str(value).replace(".", decimal)
        return escape_csv_formula(value)

    csv.writer(file, delimiter=csv_delimiter(decimal)).writerows(map(cell_of, row) for row in rows)


def csv_delimiter(decimal: str) -> str:
    """What a spreadsheet with this decimal sign expects between cells."""
    return ";" if decimal == "," else ","


def escape_csv_formula(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
