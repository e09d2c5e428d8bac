"""Reading what users save, and writing so that a power cut leaves a whole file."""

import csv
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from app.errors import UserError

MOST_TEXT_BYTES = 1 << 20


def folders() -> platformdirs.api.PlatformDirsABC:
    return platformdirs.PlatformDirs("pegpond", appauthor=False)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn the ways in which a file can fail into a message."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror or error}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path}: this is not UTF-8 text. Save it with the encoding UTF-8.") from None


def read_text(path: Path) -> str:
    with naming(path), path.open(encoding="utf-8-sig") as file:
        text = file.read(MOST_TEXT_BYTES + 1)
    if len(text) > MOST_TEXT_BYTES:
        raise UserError(f"{path}: the file is past the limit of 1 MiB.")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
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
    if "\\" in line:
        return "\nWrite a Windows path with forward slashes, or between single quotes."
    return ""


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[Path]:
    """Yields a file to write, which takes the place of `path` only once it is whole.

    `durable` waits for the disk, without which a power cut can still leave an empty file.
    """
    if path.is_dir():
        raise UserError(f"{path}: this is a folder, and a file name is needed.")
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        with naming(path):
            yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{target.stem}.{os.getpid()}{target.suffix}")
    with naming(path):
        draft.touch()
        try:
            yield draft
            if durable:
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: Path, text: str, durable: bool = True) -> None:
    """Replace `path` whole, making its folder if need be."""
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable) as draft:
        draft.write_text(text, encoding="utf-8")


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([_inert(cell) for cell in row] for row in rows)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
