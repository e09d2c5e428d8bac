"""The files that a window writes: in the current folder, or if that has gone in the home folder."""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from app.config.files import atomic_write, numbered, read_text, rename_to_backup, write_csv
from app.config.schema import short_repr
from app.errors import UserError
from app.live.documents.saved_tanks import remember_tank
from app.live.window.renderer import WindowRenderer
from app.session.open_preset import OpenPreset
from app.session.session import Session
from app.shows.preset_writer import preset_text, updated_text
from app.shows.presets import load_preset


def _folder() -> Path:
    try:
        return Path.cwd()
    except OSError:  # it has been deleted
        return Path.home()


def _new_paths(endings: Sequence[str]) -> list[Path]:
    """Files that are written together share their number."""
    folder, stem = _folder(), f"pegpond-{time.strftime('%Y%m%d-%H%M%S')}"
    choices = ([folder / f"{stem}-{number}{ending}" for ending in endings] for number in count(1))
    return next(paths for paths in choices if not any(path.is_symlink() or path.exists() for path in paths))


def save_screenshot(renderer: WindowRenderer) -> list[Path]:
    """The picture as it is shown, without notices or help."""
    picture = renderer.pipeline.still().read()
    paths = _new_paths([".png"])
    with atomic_write(paths[0], durable=False) as draft:
        picture.save(draft, compress_level=1)
    return paths


def save_tables(session: Session, decimal: str = ".") -> list[Path]:
    tables = session.scene.tables()
    paths = _new_paths([f"-{name}.csv" for name in tables])
    for path, rows in zip(paths, tables.values(), strict=True):
        with atomic_write(path, durable=False) as draft:
            write_csv(draft, rows, decimal)
    return paths


def free_name(stem: str) -> str:
    return next(path for path in numbered(_folder() / f"{stem}.toml") if not path.exists()).stem


def file_to_update(entry: OpenPreset) -> Path | None:
    """The file that it came from or was last saved in, unless someone else has changed that since."""
    with suppress(UserError):
        if entry.file and entry.saved_text is not None and read_text(entry.file) != entry.saved_text:
            return None
    return entry.file


def is_taken(name: str, entry: OpenPreset) -> bool:
    """Whether another file has that name."""
    path = _named(name)
    try:
        return (path.exists() or path.is_symlink()) and path.resolve() != file_to_update(entry)
    except (OSError, ValueError):
        raise UserError(f"{short_repr(name)} cannot be a file's name.") from None


def save_preset(
    entry: OpenPreset,
    session: Session,
    name: str = "",
    title: str | None = None,
    question: str | None = None,
    replaces: bool = False,
) -> Path:
    """With no `name`, to its `file_to_update`, and else to a new one. Another file that it `replaces` is renamed."""
    is_other = bool(name) and is_taken(name, entry)
    if is_other and not (replaces and _named(name).is_file()):
        raise UserError(f"{_named(name).name} exists already, and is another file. Give another name.")
    path = _named(name) if name else file_to_update(entry) or _new_paths([".toml"])[0]
    params, preset = session.scene.params, entry.written
    given = {"title": title, "caption": question}
    words = {key: text for key, text in given.items() if text not in (None, preset.translator.tr(getattr(preset, key)))}
    text = updated_text(path, params, session.shape) if path.is_file() and not is_other else None
    if text is None:
        text = preset_text(replace(preset, **words), params, session.shape)  # type: ignore[arg-type]
    is_rewritten = is_other or (path.is_file() and "#" in read_text(path) and "#" not in text)
    with atomic_write(path) as draft:
        draft.write_text(text, encoding="utf-8")
        try:
            load_preset(str(draft))
        except UserError as error:
            raise UserError(f"Not saved. {str(error).replace(str(draft), path.name)}") from None
        if is_rewritten:
            rename_to_backup(path, "before")
    entry.mark_saved(session, path.resolve(), read_text(path))
    if entry.drawn:
        remember_tank(path.resolve())
    return path


def _named(name: str) -> Path:
    name = name.strip("\"'")
    path = _folder() / os.path.expanduser(name if name.endswith(".toml") else f"{name}.toml")  # noqa: PTH111
    forbidden = re.search('[<>:"|?*]', path.name)  # after a colon, NTFS would write a hidden stream
    if sys.platform == "win32" and forbidden:
        raise UserError(f"A file's name cannot have {forbidden[0]} in it.")
    return path
