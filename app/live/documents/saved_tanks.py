"""The list of the tanks that were saved last, which a window's picker offers."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.config.files import is_readable, read_text, user_dirs, write_text
from app.errors import UserError
from app.shows.presets import Preset, load_preset

_MOST = 24
log = logging.getLogger(__name__)


def _list_file() -> Path:
    return user_dirs().user_state_path / "saved-tanks.txt"


def _listed() -> list[str]:
    with suppress(UserError):
        return read_text(_list_file()).splitlines() if is_readable(_list_file()) else []
    return []


def remember_tank(path: Path) -> None:
    listed = _listed()
    try:
        if str(path) not in listed:
            write_text(_list_file(), "".join(f"{line}\n" for line in [*listed, path][-_MOST:]), durable=False)
    except UserError as error:
        log.warning("The picker will not offer %s. %s", path.name, error)


def saved_tanks() -> Iterator[Preset]:
    """One that has been moved, or that no longer opens, is left out."""
    for line in _listed():
        with suppress(UserError):
            yield replace(load_preset(line), topic="My tanks")
