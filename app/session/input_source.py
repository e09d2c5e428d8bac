"""The protocol of everything that gives a window its inputs."""

from typing import Any, Protocol

from app.controls import Input
from app.scenes.base import Scene


class InputSource(Protocol):
    """A keyboard, a touch screen, a network port or a set of devices. A subclass need only write `poll`."""

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """What has arrived since the last frame. It never blocks."""
        ...

    def status(self, scene: Scene[Any]) -> dict[str, Any]:
        """Its own keys of the status. A list of `problems` is added to the others."""
        return {}

    def close(self) -> None:
        return
