"""TUIO 1.1's cursors, as the fingers that are down. Objects and blobs are passed over."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from app.config.knob_ranges import clamp
from app.config.schema import short_repr
from app.errors import UserError
from app.osc.packets import Drop, OscMessage, refuse

ROOT = "/tuio/"
_CURSOR = f"{ROOT}2Dcur"
_MOST_TRACKERS = 16
_MOST_CURSORS = 128
"""Far more than a scene takes, so that cups and palms at rest leave room for fingers."""
_LATE_FRAMES = 100
"""A frame that is numbered further back than this comes from a tracker that has started again."""
_SILENT_SECONDS = 30

Fingers = list[tuple[int, float, float]]
"""Each one's number, which is never used again, and its place in shares of the display."""


@dataclass
class _Frame:
    source: str = ""
    number: int | None = None
    alive: Sequence[object] | None = None
    places: dict[int, tuple[float, float]] = field(default_factory=dict)


@dataclass
class _Tracker:
    heard: float
    frame: int = 0
    cursors: dict[int, tuple[int, float, float]] = field(default_factory=dict)


def _frame_of(messages: Sequence[OscMessage], drop: Drop) -> _Frame:
    frame = _Frame()
    for _, values in messages:
        match values:
            case ["source", str(source)]:
                frame.source = source
            case ["alive", *alive]:
                frame.alive = alive
            case ["set", int(cursor), int(x) | float(x), int(y) | float(y), *_] if math.isfinite(x + y):
                frame.places[cursor] = (clamp(x, 0, 1), clamp(y, 0, 1))
            case ["fseq", int(number)]:
                frame.number = number
            case _:
                drop(UserError(f"{_CURSOR} takes source, alive, set or fseq, not {short_repr(values)}"))
    return frame


class Tuio:
    """A decoder of TUIO messages."""

    def __init__(self) -> None:
        self._trackers: dict[tuple[str, str | int], _Tracker] = {}
        self._numbers = count(1)

    @property
    def fingers(self) -> Fingers:
        return [finger for tracker in self._trackers.values() for finger in tracker.cursors.values()]

    def take(self, messages: Sequence[OscMessage], sender: tuple[str, int], now: float, drop: Drop = refuse) -> None:
        """Those of one packet."""
        cursors = [message for message in messages if message.address == _CURSOR]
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
        room = _MOST_CURSORS - len(self.fingers)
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
