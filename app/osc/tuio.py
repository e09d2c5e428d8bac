"""TUIO 1.1's cursors, as the fingers that are down, and its blobs, as bodies. Objects are passed over."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from app.config.knob_ranges import clamp
from app.config.schema import short_repr
from app.errors import UserError
from app.osc.packets import Drop, OscMessage, refuse

ROOT = "/tuio/"
CURSORS, BLOBS = f"{ROOT}2Dcur", f"{ROOT}2Dblb"
_FIGURES = {CURSORS: 2, BLOBS: 5}
"""How many of a `set`'s are used: x and y, and a blob's angle, width and height."""
_MOST_TRACKERS = 16
_MOST_CURSORS = 128
"""Far more than a scene takes, so that cups and palms at rest leave room for fingers."""
_LATE_FRAMES = 100
"""A frame that is numbered further back than this comes from a tracker that has started again."""
_SILENT_SECONDS = 30

Tracked = list[tuple[Any, ...]]
"""Each one's number, which is never used again, and then its figures. Lengths are shares of the display."""


@dataclass
class _Frame:
    source: str = ""
    number: int | None = None
    alive: Sequence[object] | None = None
    places: dict[int, tuple[float, ...]] = field(default_factory=dict)


@dataclass
class _Tracker:
    heard: float
    frame: int = 0
    cursors: dict[int, tuple[Any, ...]] = field(default_factory=dict)


def _are_numbers(values: Sequence[object], count: int) -> bool:
    return sum(isinstance(value, int | float) and math.isfinite(value) for value in values[:count]) == count


def _frame_of(messages: Sequence[OscMessage], drop: Drop) -> _Frame:
    frame = _Frame()
    for address, values in messages:
        match values:
            case ["source", str(source)]:
                frame.source = source
            case ["alive", *alive]:
                frame.alive = alive
            case ["set", int(cursor), *figures] if _are_numbers(figures, _FIGURES[address]):
                used: list[Any] = figures[: _FIGURES[address]]
                frame.places[cursor] = tuple(
                    each if place == 2 else clamp(each, 0, 1) for place, each in enumerate(used)
                )
            case ["fseq", int(number)]:
                frame.number = number
            case _:
                drop(UserError(f"{address} takes source, alive, set or fseq, not {short_repr(values)}"))
    return frame


class Tuio:
    """A decoder of the TUIO messages of one profile: `CURSORS` or `BLOBS`."""

    def __init__(self, profile: str = CURSORS) -> None:
        self._profile = profile
        self._trackers: dict[tuple[str, str | int], _Tracker] = {}
        self._numbers = count(1)

    @property
    def tracked(self) -> Tracked:
        return [each for tracker in self._trackers.values() for each in tracker.cursors.values()]

    def apart_from(self, other: "Tuio") -> Tracked:
        """A tracker may describe a fingertip as a blob too, under the same id."""
        taken = {(key, cursor) for key, tracker in other._trackers.items() for cursor in tracker.cursors}
        return [
            each
            for key, tracker in self._trackers.items()
            for cursor, each in tracker.cursors.items()
            if (key, cursor) not in taken
        ]

    def take(self, messages: Sequence[OscMessage], sender: tuple[str, int], now: float, drop: Drop = refuse) -> None:
        """Those of one packet."""
        cursors = [message for message in messages if message.address == self._profile]
        if not cursors:
            return
        frame = _frame_of(cursors, drop)
        self._trackers = {key: each for key, each in self._trackers.items() if now - each.heard < _SILENT_SECONDS}
        tracker = self._tracker_of(frame, *sender)
        tracker.heard = now
        if frame.number and frame.number > 0:
            if 0 < tracker.frame - frame.number <= _LATE_FRAMES:
                return
            tracker.frame = frame.number
        for cursor, place in frame.places.items():
            if cursor in tracker.cursors:
                tracker.cursors[cursor] = (tracker.cursors[cursor][0], *place)
        if frame.alive is not None:
            tracker.cursors = {cursor: finger for cursor, finger in tracker.cursors.items() if cursor in frame.alive}
        room = _MOST_CURSORS - len(self.tracked)
        for cursor, place in frame.places.items():
            is_new = cursor not in tracker.cursors and (frame.alive is None or cursor in frame.alive)
            if is_new and room:
                room -= 1
                tracker.cursors[cursor] = (next(self._numbers), *place)

    def _tracker_of(self, frame: _Frame, host: str, port: int) -> _Tracker:
        """One that gives no source is known by its port. A script may send from a new port every time, though."""
        is_whole = frame.alive is not None and frame.number is not None
        key = (host, frame.source or (port if is_whole else ""))
        if key not in self._trackers:
            unnamed = [other for other in self._trackers if other[0] == host and isinstance(other[1], int)]
            earlier = [other for other in unnamed if self._trackers[other].frame + 1 == frame.number]
            is_continued = earlier and not frame.source
            self._trackers[key] = self._trackers.pop(earlier[-1]) if is_continued else _Tracker(math.inf)
        if len(self._trackers) > _MOST_TRACKERS:
            del self._trackers[min(self._trackers, key=lambda each: self._trackers[each].heard)]
        return self._trackers[key]
