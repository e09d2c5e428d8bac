"""Changes the settings file, and keeps its comments and all else in it."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tomlkit

from app.config.files import locked, os_errors_as_user_errors, read_text, write_text
from app.config.settings import Settings, load_settings, settings_path
from app.errors import UserError

_DIGITS = 5


@contextmanager
def editing_settings(path: Path | None) -> Iterator[tomlkit.TOMLDocument]:
    """Yields the file at `path`, or else the user's own, to change. It is written only if it was and stays valid."""
    target = path or settings_path()
    with os_errors_as_user_errors(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    with locked(target):
        load_settings(path)
        document = tomlkit.parse(read_text(target) if target.exists() else "")
        yield document
        text = tomlkit.dumps(document)
        Settings.parse(tomllib.loads(text), target, target.parent)
        write_text(target, text)


def rounded(shares: Sequence[float]) -> list[float]:
    """To well under a pixel."""
    return [round(float(share), _DIGITS) + 0.0 for share in shares]


def save_corners(path: Path | None, corners: Sequence[Sequence[float]], projector: int | None = None) -> None:
    """Those of `[display]`, or of the projector with this place from 0. A window that is running takes them up."""
    with editing_settings(path) as document:
        projectors = document.get("projectors", [])
        if projector is not None and not 0 <= projector < len(projectors):
            raise UserError(f"{path or settings_path()}: it has no projector {projector + 1}.")
        table = document.setdefault("display", tomlkit.table()) if projector is None else projectors[projector]
        table["corners"] = [rounded(corner) for corner in corners]


def save_alignment(path: Path | None, aligned: Settings) -> None:
    """Each projector's part and corners, and the picture's aspect."""
    with editing_settings(path) as document:
        tables = document.get("projectors", [])
        if len(tables) != len(aligned.projectors):
            raise UserError(f"{path or settings_path()}: its projectors have been changed meanwhile. Try again.")
        for table, projector in zip(tables, aligned.projectors, strict=True):
            table["part"] = rounded(projector.part)
            table["corners"] = [rounded(corner) for corner in projector.corners]
        document.setdefault("display", tomlkit.table())["aspect"] = aligned.display.aspect
