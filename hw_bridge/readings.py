"""What every device is reduced to."""

from typing import Literal, NamedTuple


class Reading(NamedTuple):
    """A control's value, as a device gives it."""

    control: str
    value: float
    kind: Literal["plain", "pot", "position", "clicks"] = "plain"
    """A plain one is ready for the scene, and so is a pot's once its parameter is known. A MIDI knob's position, and
    clicks, first need to know where things stand."""


class ButtonStates:
    """One device's buttons, so that only changes count and none is left down when the device goes."""

    def __init__(self) -> None:
        self._held: set[str] = set()

    def set(self, name: str, down: bool) -> list[Reading]:
        if down == (name in self._held):
            return []
        self._held ^= {name}
        return [Reading(name, int(down))]

    def release(self) -> list[Reading]:
        return [reading for name in sorted(self._held) for reading in self.set(name, False)]
