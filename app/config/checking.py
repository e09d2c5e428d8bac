"""Tells the kinds of file apart by their keys, and validates each as it would be used."""

from collections.abc import Callable
from pathlib import Path

from app.config.files import read_toml
from app.config.presets import load_preset
from app.config.settings import load_settings
from app.config.show import load_show
from app.devices.profiles import load_profile


def _check_settings(path: Path) -> None:
    for profile in load_settings(path).devices.profiles:
        load_profile(profile)


_KINDS: dict[str, tuple[set[str], Callable[[Path], object]]] = {
    "show": ({"presets"}, load_show),
    "settings file": ({"display", "devices"}, _check_settings),
    "MIDI profile": ({"ports", "bindings"}, load_profile),
}


def check_file(path: Path) -> str:
    """What kind of file this is, if it is a valid one."""
    keys = read_toml(path).keys()
    for kind, (marks, load) in _KINDS.items():
        if keys & marks and not keys & {"scene", "extends"}:
            load(path)
            return kind
    load_preset(str(path.absolute()))
    return "preset"
