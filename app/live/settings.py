"""The `[display]` table of the settings file."""

from typing import Literal

from pydantic import Field

from app.config.model import Model


class DisplaySettings(Model):
    crt: bool = False
    rotation: Literal[0, 90, 180, 270] = 0
    monitor: str = Field(default="", coerce_numbers_to_str=True)
    """For fullscreen: a name such as HDMI-1, or a number from 1, left to right. Unset, the primary one."""
