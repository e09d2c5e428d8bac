"""The beat, while no clock gives it: before one is heard, and after one is lost."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.config.knob_ranges import clamp
from app.shows.control_bindings import SIXTEENTH

_SHORTEST_WAIT = 0.25
_LONGEST_WAIT = 4
"""In seconds. A clock is lost once it has been silent for twice the time between its last two beats."""


@dataclass
class Metronome:
    """A count of beats that runs on from the last one known. It keeps time by the scene's steps."""

    beats: Annotated[float, Field(ge=-1, le=1e15)] = 0
    since: Annotated[int, Field(ge=-1, le=2**62)] = 0
    """The step at which the count was `beats`."""
    waits: Annotated[float, Field(ge=0, le=_LONGEST_WAIT)] = 0
    """While a clock leads: the seconds after `since` at which it counts as lost."""
    played: float | None = None
    """The last beat that it gave, unless a clock has given one since."""

    def tick(self, step: int, rate: int, tempo: float) -> float | None:
        """The beat that falls on this step, if it is the metronome's to give."""
        if step - self.since < self.waits * rate:
            return None
        self.waits = 0
        sixteenths = self._sixteenths(step, rate, tempo) // 1
        if sixteenths <= self._sixteenths(step - 1, rate, tempo) // 1:
            return None
        self.played = sixteenths * SIXTEENTH
        return self.played

    def follow(self, beats: float, step: int, rate: int) -> None:
        """A clock gives this beat."""
        gap = (step - self.since) / rate if self.waits else _LONGEST_WAIT
        self.beats, self.since, self.played = beats, step, None
        self.waits = clamp(2 * gap, _SHORTEST_WAIT, _LONGEST_WAIT)

    def change_tempo(self, old: float, step: int, rate: int) -> None:
        """The count goes on from where the `old` tempo has brought it. After a stop, which is 0, it starts afresh."""
        if self.waits:
            return
        if old and step > self.since:
            self.beats, self.since = self._sixteenths(step - 1, rate, old) * SIXTEENTH, step - 1
        elif not old:
            self.beats, self.since = 0, step

    def _sixteenths(self, step: int, rate: int, tempo: float) -> float:
        return self.beats / SIXTEENTH + (step - self.since) * (tempo / (60 * rate * SIXTEENTH))
