"""Which files a piece of work has read, or tried to. They are watched for edits, and no output may replace one."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

_READ_FROM_FOLDERS = (".txt", ".png")
"""Levels and sprites. Anything else in their folder, such as a status file, is no part of a scene."""

Stamp = tuple[object, ...] | None
"""Differs once a file has been edited. A missing file has none."""
Digest = tuple[tuple[str, bytes], ...] | None
"""Differs only if what the files hold does, whereas a stamp also does after a move or a change of owner."""


@dataclass(frozen=True)
class TrackedFiles:
    """The files that were read, with their timestamps and texts."""

    stamps: dict[Path, Stamp] = field(default_factory=dict)
    """Each was taken before its file was read, so that no edit goes unnoticed."""
    texts: dict[str, str] = field(default_factory=dict)
    """Of presets, shows and settings, by path. One that is here already is read in place of its file."""


_noting: ContextVar[TrackedFiles | None] = ContextVar("sources", default=None)


@contextmanager
def tracking_files(texts: Mapping[str, str] | None = None) -> Iterator[TrackedFiles]:
    """Collects every `UserPath` that this thread validates, and every text that it reads."""
    sources = TrackedFiles(texts=dict(texts or {}))
    token = _noting.set(sources)
    try:
        yield sources
    finally:
        _noting.reset(token)


def absolute(path: Path) -> Path:
    """Once the current folder has been deleted, a relative path stays as it is, and is not found."""
    try:
        return path.absolute()
    except OSError:
        return path


def track_file(path: Path) -> None:
    sources = _noting.get()
    if sources and absolute(path) not in sources.stamps:
        sources.stamps[absolute(path)] = stamp_of(path)


def noted_texts() -> dict[str, str]:
    sources = _noting.get()
    return sources.texts if sources else {}


def files_at(path: Path) -> list[Path]:
    """The file itself, or those that a scene would read from this folder."""
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.iterdir() if file.suffix.lower() in _READ_FROM_FOLDERS and file.name[0] != ".")


def stamp_of(path: Path) -> Stamp:
    """A copy can keep the size and the modified time of the file that it replaces, but not the other two."""
    try:
        found = [(file.name, file.stat()) for file in files_at(path)]
    except (OSError, ValueError):
        return None
    return tuple((name, facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino) for name, facts in found)


def digest_of(path: Path) -> Digest:
    try:
        return _digest(path.absolute(), stamp_of(path))
    except (OSError, ValueError):
        return None


@lru_cache(256)
def _digest(path: Path, _stamp: Stamp) -> Digest:
    return tuple((file.name, _sha256(file)) for file in files_at(path) if file.is_file())


def _sha256(path: Path) -> bytes:
    """A level is the same with either line ending."""
    if path.suffix.lower() == ".txt":
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
