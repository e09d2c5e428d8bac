"""Finds the files that a recording or snapshot names, after any of them has been moved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os.path import exists, expanduser
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Any

from app.config.params import Params

_FOLDERS_UP = 2


@dataclass(frozen=True)
class AssetResolver:
    """Finds the files that a recording or a snapshot names."""

    file: Path
    written_in: str | None = None
    """The folder that it was in then, if it says."""

    def find(self, name: str) -> str:
        """The first place where the file is. If there is none, `name` is left for the message that it is missing."""
        return next((str(place) for place in self._places(name) if exists(place)), name)  # noqa: PTH110

    def with_files_found(self, values: Mapping[str, Any], params_type: type[Params]) -> dict[str, Any]:
        names = [name for name in params_type.path_names() if isinstance(values.get(name), str)]
        return dict(values) | {name: self.find(values[name]) for name in names}

    def _places(self, name: str) -> Iterator[Path]:
        folder = self.file.resolve().parent
        folders = [folder, *folder.parents]
        path = _as_written(name)
        if self.written_in:
            before = _as_written(self.written_in)
            for old, new in zip([before, *before.parents], folders, strict=False):
                if path.is_relative_to(old):
                    yield new.joinpath(*path.relative_to(old).parts)
                    break
        yield Path(expanduser(name))  # noqa: PTH111
        # Further up, a bare name could be anybody's file, so its own folder's name must match too.
        for up, start in enumerate(folders[: _FOLDERS_UP + 1]):
            for length in range(len(path.parts) - bool(path.anchor), int(up > 1), -1):
                yield start.joinpath(*path.parts[-length:])


def _as_written(name: str) -> PurePath:
    """It may have been written on another system."""
    return PureWindowsPath(name) if PureWindowsPath(name).drive else PurePosixPath(name)
