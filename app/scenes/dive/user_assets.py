"""Finding a user's files, and reading them only when they have changed."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from app.config.file_tracking import stamp_of
from app.config.files import os_errors_as_user_errors

_Read = TypeVar("_Read")


def files_in(folder: Path, suffix: str) -> list[Path]:
    """In the order that people number them: 2 before 10. Hidden files, which some systems add, are left out."""
    with os_errors_as_user_errors(folder):
        found = [path for path in folder.iterdir() if path.suffix.lower() == suffix and path.name[0] != "."]
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower()))


def remembered(read: Callable[[Path], _Read]) -> Callable[[Path], _Read]:
    """For a file or a folder. Parameters are validated at every turn of a knob."""
    unchanged = lru_cache(4)(lambda path, _stamp: read(path))
    return lambda path: unchanged(path, stamp_of(path))
