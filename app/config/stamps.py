"""Telling that a file has changed, without reading it."""

from pathlib import Path

from app.config.files import naming


def stamp(path: Path) -> tuple[int, ...]:
    """A copy can keep the size and the modified time of the file that it replaces, but not the other two."""
    with naming(path):
        status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
