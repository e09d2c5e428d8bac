"""What has come from the network and waits to be acted on. It is bounded, however fast messages come."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from app.controls import Input, control_named

_MOST_WAITING = 256


@dataclass
class RemoteState:
    """The sleep, volume and language that OSC has asked for.

    What holds until it is said otherwise, and so outlasts a restart of the process that draws.
    """

    asleep: bool = False
    volume: float = 1.0
    language: str = ""


class _Entry(NamedTuple):
    arrived: Input
    follows: object
    """A newer entry of the same control with an equal one takes this one's place. With None, none does."""


def _what_follows(arrived: Input) -> object:
    control, value = arrived
    if control == "fingers":
        return [number for number, _, _ in value]
    if control == "pointer":
        return value["id"] if value["phase"] == "move" else None
    return True if control in ("show", "grid", "blobs") or control_named(control).merging == "latest" else None


class Inbox:
    """The queue of inputs from the network.

    Of a knob's positions with no press between them only the last is kept. When it is full, the oldest goes.
    """

    def __init__(self) -> None:
        self.overflowed = 0
        self._entries: deque[_Entry] = deque(maxlen=_MOST_WAITING)

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def first(self) -> Input:
        return self._entries[0].arrived

    def put(self, arrived: Input) -> None:
        entry = _Entry(arrived, _what_follows(arrived))
        if entry.follows is not None:
            self._drop_superseded(entry)
        self.overflowed += len(self._entries) == _MOST_WAITING
        self._entries.append(entry)

    def take(self) -> Input:
        return self._entries.popleft().arrived

    def _drop_superseded(self, entry: _Entry) -> None:
        control = entry.arrived.control
        for back, other in enumerate(reversed(self._entries), 1):
            is_namesake = other.arrived.control == control
            if is_namesake and other.follows == entry.follows:
                del self._entries[-back]
                return
            if other.follows is None or other.arrived.control == "show" or (is_namesake and control == "fingers"):
                return
