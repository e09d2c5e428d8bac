"""The files that a key writes, each under a new name in the current folder, or else in the home folder."""

import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from app.config.files import replacing, write_csv, write_text
from app.live.monitor import Monitor
from app.loop.session import Session
from app.shows.presets import Preset
from app.shows.saving import preset_text


def _new_paths(endings: Sequence[str]) -> list[Path]:
    """Files that are written together share their number."""
    stem = f"pegpond-{time.strftime('%Y%m%d-%H%M%S')}"
    try:
        folder = Path.cwd()
    except OSError:  # it has been deleted
        folder = Path.home()
    choices = ([folder / f"{stem}-{number}{ending}" for ending in endings] for number in count(1))
    return next(paths for paths in choices if not any(path.is_symlink() or path.exists() for path in paths))


def save_screenshot(monitor: Monitor) -> list[Path]:
    """The picture as it is shown, without notices or help."""
    picture = monitor.pipeline.still().read()
    paths = _new_paths([".png"])
    with replacing(paths[0], durable=False) as draft:
        picture.save(draft, compress_level=1)
    return paths


def save_tables(session: Session) -> list[Path]:
    tables = session.scene.tables()
    paths = _new_paths([f"-{name}.csv" for name in tables])
    for path, rows in zip(paths, tables.values(), strict=True):
        with replacing(path, durable=False) as draft:
            write_csv(draft, rows)
    return paths


def save_preset(written: Preset, session: Session) -> list[Path]:
    paths = _new_paths([".toml"])
    write_text(paths[0], preset_text(written, session.scene.params, session.shape))
    return paths
