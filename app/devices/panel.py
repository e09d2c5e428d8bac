"""Every attached device, as one source of controls."""

from collections.abc import Sequence
from typing import Any

from app.devices.settings import DeviceSettings
from app.loop.controls import Input
from app.scenes.base import Scene


class Devices:
    def __init__(self, settings: DeviceSettings, serial: Sequence[str], midi: Sequence[str]) -> None:
        pass

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """What has arrived since the last call. Never blocks."""
        return []

    def reflect(self, scene: Scene[Any], missed: bool) -> None:
        """Once a frame: show the scene's state on lamps and rings."""

    def status(self) -> list[dict[str, Any]]:
        return []

    def close(self) -> None:
        pass
