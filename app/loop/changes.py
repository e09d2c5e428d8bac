"""What a performer has changed in each preset of the show, kept for their return."""

from typing import Any

from app.loop.controls import Input
from app.scenes.base import Scene
from app.shows.presets import Preset


class KeptChanges:
    def __init__(self) -> None:
        self._kept: dict[int, tuple[Preset, dict[str, Any]]] = {}

    def keep(self, place: int, preset: Preset, as_entered: dict[str, Any], scene: Scene[Any]) -> None:
        """What attract mode has turned is nobody's work. Those that start the scene afresh are listed first."""
        values = {} if scene.attract else scene.params.values()
        names = sorted(
            (name for name in values if values[name] != as_entered[name]), key=lambda n: n not in scene.fixed
        )
        self._kept[place] = (preset, {name: values[name] for name in names})

    def events(self, place: int, preset: Preset) -> list[Input]:
        """None if the preset's file has been edited since."""
        kept_for, values = self._kept.get(place, (None, {}))
        return [Input(f"set.{name}", value) for name, value in values.items()] if kept_for == preset else []
