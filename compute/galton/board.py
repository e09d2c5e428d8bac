"""A board's geometry and physics, in the pixels of the originals' screen."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from compute.fix15 import ONE, fix

Rule = Literal["rp2040", "rp2350", "ideal"]

MAX_ROWS = 32
PEG_RADIUS = 6
PEG_PITCH = 38
ROW_PITCH = 19
CENTRE_X = 320
_NECK = 18
"""How far a ball's middle can get from the board's, in the neck of the glass."""
_SIDE_GAP = 5


@dataclass(frozen=True)
class Board:
    """A Galton board's geometry and physics."""

    rule: Rule
    rows: int
    gravity: float
    bounciness: float
    p: float = 0.5
    glass: bool = False
    """Whether a case holds the balls in. The originals had none."""

    @property
    def spawn_y(self) -> int:
        return 66 if self.rule == "rp2040" else 50

    @property
    def top_peg_y(self) -> int:
        return 89 if self.rule == "rp2040" else 100

    @property
    def roof(self) -> int:
        """How far the glass lets a ball's middle get across from an outer peg. The ideal rule's hops need more room."""
        return 34 if self.rule == "ideal" else 25

    @property
    def floor_y(self) -> int:
        return (400 if self.rule == "rp2040" else 395) + ROW_PITCH * (self.rows - 16)

    @property
    def exit_y(self) -> int:
        return self.floor_y if self.rule == "rp2040" else self.floor_y + 85

    @property
    def width(self) -> int:
        return 640 + PEG_PITCH * max(self.rows - 16, 0)

    @property
    def height(self) -> float:
        """Of the world that fingers are placed in, which is the originals' screen."""
        return self.width * 3 / 4

    def peg(self, row: int, column: int) -> tuple[int, int]:
        """Row `rows`, one past the last, gives the centres of the bins."""
        return CENTRE_X - ROW_PITCH * row + PEG_PITCH * column, self.top_peg_y + ROW_PITCH * row

    @cached_property
    def fall_steps(self) -> int:
        """About how long a ball takes from spawn to spawn."""
        if self.rule == "ideal":
            up, hop = self._hop
            last = self.exit_y - self.top_peg_y + 10 - ROW_PITCH * (self.rows - 1)
            return self._steps_to_drop(40) + (self.rows - 1) * hop + self._steps_to_drop(last, up)
        # The pace for each row is fitted to the mean life of a ball at the rule's own bounciness.
        ends, pace = (14.0, 6.4) if self.rule == "rp2040" else (17.5, 9.6)
        return round((ends + pace * self.rows) / math.sqrt(self.gravity))

    @cached_property
    def uniforms(self) -> dict[str, object]:
        common: dict[str, object] = {
            "rows": self.rows,
            "gravity": fix(self.gravity),
            "bounciness": fix(self.bounciness),
            "top_peg_y": self.top_peg_y,
            "floor_y": fix(self.floor_y),
            "exit_y": fix(self.exit_y),
        }
        if self.rule != "ideal":
            sides = PEG_PITCH * (self.rows + 1) // 2 - _SIDE_GAP
            return common | {"glass": tuple(map(fix, (self.spawn_y, _NECK, self.roof - self.top_peg_y, sides)))}
        up, steps = self._hop
        return common | {"bias": int(self.p * 2**31), "hop": (ROW_PITCH * ONE // steps, -up)}

    @cached_property
    def _hop(self) -> tuple[int, int]:
        """The ideal rule's take-off speed, for a hop of 2 to 14 pixels, and the steps that it takes to the next row."""
        up = math.isqrt(2 * fix(self.gravity) * fix(2 + 12 * self.bounciness))
        return up, self._steps_to_drop(ROW_PITCH, up)

    def _steps_to_drop(self, pixels: int, up: int = 0) -> int:
        steps = 0
        fallen = 0
        gravity = fix(self.gravity)
        while fallen < pixels * ONE:
            steps += 1
            fallen += steps * gravity - up
        return steps
