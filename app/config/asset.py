"""A show's font or logo, as it was when the show was loaded."""

import sys
from pathlib import Path

from app.config.files import os_errors_as_user_errors

if sys.platform == "win32":
    from pathlib import WindowsPath as _LocalPath
else:
    from pathlib import PosixPath as _LocalPath


class Asset(_LocalPath):
    """The bytes of a font or a logo.

    What is drawn from it is cached by its path, so a file that was replaced must not equal the one before.

    It holds its bytes, so that the last good show can still be drawn once the file is broken or gone.
    """

    _data = b""

    @classmethod
    def load(cls, path: Path) -> "Asset":
        loaded = cls(path)
        with os_errors_as_user_errors(path):
            loaded._data = path.read_bytes()
        return loaded

    def read_bytes(self) -> bytes:
        return self._data

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self._data == getattr(other, "_data", self._data)

    def __hash__(self) -> int:
        return super().__hash__()
