"""The `[devices]` table of the settings file."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from app.config.schema import Model, beside_its_file
from app.errors import unknown_name_message
from hw_bridge import PROFILES
from hw_bridge.boards.baud import port_and_baud
from hw_bridge.controls import BUTTONS


class DeviceSettings(Model):
    """The `[devices]` table of the settings."""

    serial: tuple[str, ...] = ()
    """Ports to use when there is no `--serial`."""
    serial_format: Literal["lines", "one-byte"] = "lines"
    serial_top: float | None = Field(default=None, ge=1, le=16_777_215)
    """The highest value of a board that prints plain values. Without it, 1023 or 4095 as they show."""
    tilt_axis: Literal["x", "y", "z", "-x", "-y", "-z"] = "y"
    midi: tuple[str, ...] = ()
    """Inputs to use when there is no `--midi`."""
    midi_out: str = ""
    """The output for notes when there is no `--midi-out`."""
    microphone: bool = True
    """Whether a preset may open it."""
    pickup: bool = True
    profiles: tuple[Path, ...] = ()
    """Built-in names or files, which come before all other profiles."""
    gamepads: bool = True
    gamepad_buttons: tuple[str, ...] = ()
    """A control for each button in the device's own order, in place of the usual ones."""

    @field_validator("serial", "midi", "profiles", "gamepad_buttons", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("serial")
    @classmethod
    def _check_rates(cls, ports: tuple[str, ...]) -> tuple[str, ...]:
        for port in ports:
            port_and_baud(port)
        return ports

    @field_validator("gamepad_buttons")
    @classmethod
    def _known_buttons(cls, controls: tuple[str, ...]) -> tuple[str, ...]:
        allowed = (*BUTTONS, "flick", "none")
        for control in controls:
            if control not in allowed:
                raise ValueError(unknown_name_message("button", control, allowed))
        return controls

    @field_validator("profiles")
    @classmethod
    def _resolve_profiles(cls, paths: tuple[Path, ...], info: ValidationInfo) -> tuple[Path, ...]:
        built_in = {path.stem: path for path in sorted(PROFILES.glob("*.toml"))}
        for path in paths:
            if not path.suffix and str(path) not in built_in:
                raise ValueError(f"{unknown_name_message('profile', str(path), built_in)} Or give a .toml file's path.")
        return tuple(built_in.get(str(path)) or beside_its_file(path, info) for path in paths)
