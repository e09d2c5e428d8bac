"""What belongs to this machine rather than to a show."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.config.device_settings import DeviceSettings
from app.config.files import read_toml, user_dirs
from app.config.projector_settings import WHOLE, Corners, MaskSetting, Projectors
from app.config.schema import VERSION, Model


def _as_number(given: object) -> object:
    """Any other number may stand between quotes too."""
    return int(given) if given in ("0", "90", "180", "270") else given


class DisplaySettings(Model):
    """The `[display]` table of the settings."""

    crt: bool = False
    detail: Literal["auto", "full"] = "auto"
    """With `full`, a slow machine draws fewer frames and never fewer pixels."""
    rotation: Annotated[Literal[0, 90, 180, 270], BeforeValidator(_as_number)] = 0
    monitor: str = Field(default="", coerce_numbers_to_str=True)
    """For fullscreen: a name such as HDMI-1, or a number from 1, left to right. Unset, the primary one."""
    corners: Corners = WHOLE
    """Where the picture's corners go, in shares of the upright display, or of all that the projectors show."""
    aspect: float | None = Field(default=None, ge=0.1, le=10)
    """The picture's width over its height, as it lies on the wall. Unset, it follows from the monitors."""
    mask: MaskSetting = ""


class CameraSettings(Model):
    """The `[camera]` table of the settings."""

    corners: Corners | None = None
    """For a camera that cannot see the picture: where its corners are, in shares of the camera's frame."""
    sensitivity: float = Field(default=1, ge=0.25, le=4)


class CsvSettings(Model):
    """The `[csv]` table of the settings."""

    decimal: Literal[".", ","] = "."
    """With a comma, semicolons stand between the cells."""


class Settings(Model):
    """The settings file."""

    version: int = Field(default=VERSION, ge=1, le=VERSION)
    display: DisplaySettings = Field(default_factory=DisplaySettings)
    projectors: Projectors = ()
    devices: DeviceSettings = Field(default_factory=DeviceSettings)
    camera: CameraSettings = Field(default_factory=CameraSettings)
    csv: CsvSettings = Field(default_factory=CsvSettings)


def settings_path() -> Path:
    return user_dirs().user_config_path / "settings.toml"


def load_settings(path: Path | None = None) -> Settings:
    """The file at `path`, or else the user's own, which need not exist."""
    if path is None and not settings_path().exists():
        return Settings()
    path = path or settings_path()
    return Settings.parse(read_toml(path), path, path.parent)
