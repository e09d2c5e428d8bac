"""TUIO 1.1's cursors, as the fingers that are down. Objects and blobs are passed over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from app.config.knob_ranges import clamp
from app.config.schema import short_repr
from app.errors import UserError
from app.osc.packets import OscMessage
from app.scenes.fingers import MOST_FINGERS

ROOT = "/tuio/"
_CURSOR = f"{ROOT}2Dcur"
_MOST_TRACKERS = 16
_LATE_FRAMES = 100
"""A frame that is numbered further back than this comes from a tracker that has started again."""
_SILENT_SECONDS = 30

Fingers = list[tuple[int, float, float]]
"""Each one's number, which is never used again, and its place in shares of the display."""


@dataclass
class _Frame:
    source: str = ""
    number: int = -1
    alive: Sequence[object] | None = None
    places: dict[int, tuple[float, float]] = field(default_factory=dict)


@dataclass
class _Tracker:
    heard: float
    frame: int = 0
    cursors: dict[int, tuple[int, float, float]] = field(default_factory=dict)


def _frame_of(messages: Sequence[OscMessage]) -> _Frame:
    frame = _Frame()
    for _, values in messages:
        match values:
            case ["source", str(source)]:
                frame.source = source
            case ["alive", *alive]:
                frame.alive = alive
            case ["set", int(cursor), int(x) | float(x), int(y) | float(y), *_]:
                frame.places[cursor] = (clamp(x, 0, 1), clamp(y, 0, 1))
            case ["fseq", int(number)]:
                frame.number = number
            case _:
                raise UserError(f"{_CURSOR} takes source, alive, set or fseq, not {short_repr(values)}")
    return frame


class Tuio:
    """A decoder of TUIO messages."""

    def __init__(self) -> None:
        self._trackers: dict[tuple[str, str], _Tracker] = {}
        self._numbers = count(1)

    @property
    def fingers(self) -> Fingers:
        return [finger for tracker in self._trackers.values() for finger in tracker.cursors.values()]

    def take(self, messages: Sequence[OscMessage], host: str, now: float) -> None:
        """Those of one packet."""
        cursors = [message for message in messages if message.address == _CURSOR]
        if not cursors:
            return
        frame = _frame_of(cursors)
        self._trackers = {key: each for key, each in self._trackers.items() if now - each.heard < _SILENT_SECONDS}
        key = (host, frame.source)
        if key not in self._trackers and len(self._trackers) == _MOST_TRACKERS:
            raise UserError(f"TUIO is past the limit of {_MOST_TRACKERS} sources")
        tracker = self._trackers.setdefault(key, _Tracker(now))
        tracker.heard = now
        if frame.number > 0:
            if 0 < tracker.frame - frame.number <= _LATE_FRAMES:
                return
            tracker.frame = frame.number
        for cursor, place in frame.places.items():
            if cursor in tracker.cursors:
                tracker.cursors[cursor] = (tracker.cursors[cursor][0], *place)
        if frame.alive is not None:
            tracker.cursors = {cursor: finger for cursor, finger in tracker.cursors.items() if cursor in frame.alive}
        for cursor, place in frame.places.items():
            is_new = cursor not in tracker.cursors and (frame.alive is None or cursor in frame.alive)
            if is_new and len(self.fingers) < MOST_FINGERS:
                tracker.cursors[cursor] = (next(self._numbers), *place)
