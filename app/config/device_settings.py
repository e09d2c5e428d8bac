"""The `[devices]` table of the settings file."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationInfo, field_validator

from app.config.model import Model
from app.errors import unknown
from hw_bridge import PROFILES


class DeviceSettings(Model):
    serial: tuple[str, ...] = ()
    """Ports to use when there is no `--serial`."""
    serial_format: Literal["lines", "one-byte"] = "lines"
    tilt_axis: Literal["x", "y", "z", "-x", "-y", "-z"] = "y"
    midi: tuple[str, ...] = ()
    """Inputs to use when there is no `--midi`."""
    pickup: bool = True
    profiles: tuple[Path, ...] = ()
    """Built-in names or files, which come before all other profiles."""

    @field_validator("serial", "midi", "profiles", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("profiles")
    @classmethod
    def _resolve_profiles(cls, paths: tuple[Path, ...], info: ValidationInfo) -> tuple[Path, ...]:
        built_in = {path.stem: path for path in sorted(PROFILES.glob("*.toml"))}
        for path in paths:
            if not path.suffix and str(path) not in built_in:
                raise ValueError(f"{unknown('profile', str(path), built_in)} Or give a .toml file's path.")
        return tuple(built_in.get(str(path)) or (info.context or Path.cwd()) / path.expanduser() for path in paths)
