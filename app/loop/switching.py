"""Walking through a show: which preset is wanted, and what a performer has changed in each."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from app.config.dials import Rotary
from app.errors import MISTAKES
from app.events import Button
from app.loop.controls import Input, Program
from app.scenes.base import Scene
from app.shows.presets import Preset

SWITCHES = ("next", "previous", "program")


def placed(preset: Preset, show: Sequence[Preset]) -> tuple[list[Preset], int]:
    """The show with `preset` in it: where it stands already, else in place of its namesake, else at the front."""
    presets = list(show)
    names = [other.name for other in show]
    if preset in presets or not presets:
        return presets, presets.index(preset) if presets else 0
    if preset.name not in names:
        return [preset, *presets], 0
    place = names.index(preset.name)
    presets[place] = preset
    return presets, place


class Wish:
    """Presses add up until it is taken."""

    def __init__(self) -> None:
        self.place: int | None = None
        self._onward = 1

    def add(self, event: Button | Program, present: int, places: int) -> None:
        if isinstance(event, Program):
            if event.place < places:
                self.place = event.place
                self._onward = 1
        elif event.down and places:
            self._onward = 1 if event.name == "next" else -1
            self.place = (present if self.place is None else self.place) + self._onward

    def take(self, present: int, places: int) -> Iterator[int]:
        """The place that is wanted, and then those to try if it cannot start, as far round as the present one."""
        wanted = self.place or 0
        self.place = None
        for further in range(places):
            place = (wanted + further * self._onward) % places
            if further and place == present:
                return
            yield place


def changes_in(scene: Scene[Any], as_entered: dict[str, Any], fitted: bool) -> dict[str, Any]:
    """What attract mode has turned is not the performer's work, and nor is a size that was `fitted`."""
    if fitted and scene.sizing:
        as_entered = as_entered | {scene.sizing.name: getattr(scene.home, scene.sizing.name)}
    values = {} if scene.attract else scene.params.values()
    names = [name for name in values if values[name] != as_entered[name]]
    names.sort(key=lambda name: name not in scene.fixed)  # these start the scene afresh, so they go first
    return {name: values[name] for name in names}


def carried_over(changes: dict[str, Any], old: Scene[Any], new: Scene[Any]) -> list[Input]:
    """To a world of another shape. A dial whose ends follow the world keeps its position rather than its value."""
    inputs = []
    for name, value in changes.items():
        before = old.bindings.dials.get(name)
        after = new.bindings.dials.get(name)
        if isinstance(before, Rotary) and isinstance(after, Rotary) and before.ends != after.ends:
            inputs.append(Input(f"param.{name}", before.position_of(value)))
        else:
            inputs.append(Input(f"set.{name}", value))
    return inputs


def restored(changes: Sequence[Input], apply: Callable[[str, Any], None]) -> list[Exception]:
    """Returns why any were refused. One that holds only beside a later one, as `rewind` does, is tried again."""
    refused: list[tuple[Input, Exception]] = []
    for change in changes:
        try:
            apply(*change)
        except MISTAKES as error:
            refused.append((change, error))
    if len(refused) == len(changes):
        return [error for _, error in refused]
    return restored([change for change, _ in refused], apply)


class KeptChanges:
    def __init__(self) -> None:
        self._kept: dict[int, tuple[Preset, dict[str, Any]]] = {}

    def keep(self, place: int, preset: Preset, changes: dict[str, Any]) -> None:
        self._kept[place] = (preset, changes)

    def events(self, place: int, preset: Preset) -> list[Input]:
        """None if the preset's file has been edited since."""
        kept_for, values = self._kept.get(place, (None, {}))
        return [Input(f"set.{name}", value) for name, value in values.items()] if kept_for == preset else []
