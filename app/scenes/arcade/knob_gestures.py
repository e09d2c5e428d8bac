"""A knob's movement as separate twists, to the left or right."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from app.scenes.games.ball_game import sign, within
from app.scenes.games.steering import Rotation
from app.scenes.snapshot_data import Count
from compute.fix15 import ONE

_TWIST = ONE // 52
"""Just under one tap of a key."""
_FURTHER = ONE // 4
"""A twist that goes on this much further counts again."""
_LEAK = ONE // 600
"""Slower movement than this, each step, is ignored, so a pot that has reached its end can be wound back."""
_BETWEEN_TAPS, _REST = 3, 12


@dataclass
class Twists:
    """A detector of a knob's twists."""

    knob: Rotation = field(default_factory=Rotation)
    wound: Annotated[int, Field(ge=-2 * ONE, le=2 * ONE)] = 0
    way: Annotated[int, Field(ge=-1, le=1)] = 0
    """Of the twist that is under way."""
    still: Count = 0

    def turn(self, value: float) -> int:
        """1 for a twist to the right, -1 for one to the left, or 0."""
        first = self.knob.last is None
        moved = self.knob.turn(value)
        # A key's first tap starts from the middle. A pot's first reading says only where it stands.
        from_middle = round(value * ONE) - ONE // 2
        if first and abs(from_middle) < _TWIST * 3 // 2:
            moved = from_middle
        if not moved:
            return 0
        if self.still >= _BETWEEN_TAPS and _TWIST <= abs(moved) < _TWIST * 9 // 8:
            self.way = self.wound = 0
        self.wound = moved + (self.wound if self.wound * moved > 0 else 0)
        self.still = 0
        if abs(self.wound) < (_FURTHER if sign(self.wound) == self.way else _TWIST):
            return 0
        self.way = sign(self.wound)
        self.wound = 0
        return self.way

    def rest(self) -> None:
        """Call it every step."""
        self.still += 1
        self.wound -= within(self.wound, -_LEAK, _LEAK)
        if self.still == _REST:
            self.way = self.wound = 0
