"""The `[display]` table of the settings file."""

from typing import Literal

from app.config.model import Model


class DisplaySettings(Model):
    crt: bool = False
    rotation: Literal[0, 90, 180, 270] = 0
