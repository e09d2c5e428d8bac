"""When each step of a recording was shown.

Steps are taken to follow each other at their scene's rate. A `clock` line is written only where the wall clock strays
from that, and says that its step, with every event above it, reached the display so many seconds after the start.
`FrameTimer` writes such lines, and `Timeline` reads them by the same rule.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from app.config.schema import short_repr
from app.errors import UserError

CLOCK = "clock"
END = "end"
TIMES = (CLOCK, END)
_MOST_SECONDS = 10**8
_DIGITS = 4
_TOLERANCE = 0.006
"""With the half frame by which a film rounds, this stays under one frame at 60 a second."""
_LONGEST_SILENCE = 5.0
"""So that a recording that is cut short by a crash loses little of its length."""


class Timestamp(NamedTuple):
    """The time at which a step was shown, or an event arrived."""

    step: int
    line: int
    seconds: Fraction
    is_arrival: bool
    """Whether it times the step itself, rather than the end, or events that came while the scene stood still."""


def seconds_of(control: str, value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= _MOST_SECONDS:
        raise UserError(
            f"{control} takes the seconds since the start, from 0 to {_MOST_SECONDS:,}, not {short_repr(value)}"
        )
    return Fraction(round(value * 10**_DIGITS), 10**_DIGITS)


class FrameTimer:
    """Notes when steps are shown, while recording."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._step = 0
        self._rate = 1
        self._seconds = 0.0
        """When a reader will take the last frame to have been shown."""
        self._marked = 0.0
        self._has_events = False

    def note_event(self) -> None:
        self._has_events = True

    def seconds_at(self, now: float) -> float:
        return 0.0 if self._began is None else round(now - self._began, _DIGITS)

    def marks(self, step: int, rate: int, now: float) -> list[tuple[int, float]]:
        """The lines that this frame needs, each as a step and its seconds."""
        seconds = self.seconds_at(now)
        steps = step - self._step
        due = self._seconds + (1 / self._rate + (steps - 1) / rate if steps else 0)
        if self._began is None:
            self._began = now
            marked = [step]
        elif not steps:
            marked = [step] if self._has_events else []
        elif seconds > due + _TOLERANCE:
            marked = sorted({self._step + 1, step})  # or the first of several steps would seem to have been on time
        else:
            marked = [step] if seconds < due - _TOLERANCE or seconds > self._marked + _LONGEST_SILENCE else []
        self._seconds = seconds if marked else due
        self._marked = seconds if marked else self._marked
        self._step = step
        self._rate = rate
        self._has_events = False
        return [(each, seconds) for each in marked]


class Timeline:
    """The mapping from a recording's steps to the seconds since its start.

    It begins with the first change after `step`, which with no marks has taken `seconds`. Ask in the order of playing.
    """

    def __init__(self, marks: Iterable[Timestamp], step: int, rate: int, seconds: Fraction) -> None:
        self._marks = iter(marks)
        self._next = next(self._marks, None)
        self._timed: int | None = None
        """The last step whose successor has been given its time."""
        self._shown = seconds - Fraction(1, rate)
        for mark in takewhile(lambda mark: mark.step <= step, marks):
            if mark.step < step or mark.is_arrival:
                self._shown = mark.seconds + Fraction(step - mark.step, rate)

    def of_change(self, step: int, rate: int, line: float = math.inf) -> Fraction:
        """When the event on this line was shown, or with no line the step after `step`. `rate` is the scene's now."""
        while self._next and (self._next.step, self._next.line) < (step, line):
            self._next = next(self._marks, None)
        if self._next and self._next.step == step:
            self._shown = max(self._shown, self._next.seconds)
        elif self._timed != step:
            self._shown = max(self._shown, self._of_next_step(step, rate))
            self._timed = step
        return self._shown

    def _of_next_step(self, step: int, rate: int) -> Fraction:
        due = self._shown + Fraction(1, rate)
        mark = self._next
        if not mark:
            return due
        return mark.seconds if mark.is_arrival and mark.step == step + 1 else min(due, mark.seconds)
