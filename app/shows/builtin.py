"""The built-in shows, by name. This stays light to import, for the supervisor's sake."""

from os.path import isfile
from pathlib import Path

from app.config.files import user_dirs
from app.errors import UserError, unknown_name_message
from presets import PRESETS

SHOWS = PRESETS / "shows"


def built_in_shows() -> list[str]:
    return sorted(path.stem for path in SHOWS.glob("*.toml"))


def show_path(given: Path) -> Path:
    """A bare word is a built-in show's name, unless there is a file of that name."""
    if given.suffix or str(given) != given.name or isfile(given):  # noqa: PTH113
        return given
    if given.name not in built_in_shows():
        raise UserError(
            f"--show: {unknown_name_message('show', given.name, built_in_shows())} Or give a .toml file's path."
        )
    return SHOWS / f"{given.name}.toml"


def editable_show(given: Path) -> Path:
    """The file that the console writes. For a built-in show it is a copy, among the user's settings."""
    path = show_path(given)
    return user_dirs().user_config_path / "shows" / path.name if path.parent == SHOWS else path
