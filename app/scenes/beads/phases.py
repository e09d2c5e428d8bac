"""A machine's round: run, settle, show the result, turn over, pour back and turn upright."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from app.scenes.common.trig import sine
from app.scenes.snapshot_data import Count

Phase = Literal["running", "settling", "showing", "turning", "pouring", "closing", "righting"]
_Seconds = Annotated[float, Field(ge=0, le=1e15)]

_SECONDS = {"settling": 14, "showing": 4.5, "turning": 3, "closing": 1.5, "righting": 3}
"""On a machine of the usual size."""
_LONGEST_SHOWING = 9
"""Where some bead will not keep still."""
_NEARLY_STILL = 0.15
_PAUSE = 1.5
_PAINTING = 1.5
_PATIENCE = 9
_PATIENCE_WITH_STRAYS = 3
_STRAYS = 0.003
_ROCKING = 14 / 360
"""While it pours back, to hurry the last beads down the slopes."""
_ROCKING_SECONDS = 3.6
_PEGS_SINK_AFTER = 2


@dataclass
class PhaseState:
    """The phase that a bean machine is in."""

    phase: Phase = "running"
    age: _Seconds = 0
    stalled: _Seconds = 0
    """Since a bead last went through the gate."""
    fewest: Count = 2**62
    """Beads that have yet to."""
    turns: Count = 0
    """How many it has begun. They go each way in turn, so that neither side is favoured."""
    upside_down: bool = False
    rocked: Annotated[float, Field(ge=-1, le=1)] = 0
    """How far, when the pouring ended."""

    @property
    def flowing(self) -> bool:
        return self.phase in ("running", "pouring") and self.fewest > 0

    @property
    def collecting(self) -> bool:
        return self.phase in ("running", "settling", "showing")

    @property
    def angle(self) -> float:
        """In turns, clockwise."""
        way = 1 if self.turns % 2 else -1
        share = min(self.age / _SECONDS.get(self.phase, 1), 1)
        eased = share * share * (3 - 2 * share)
        match self.phase:
            case "turning" | "righting":
                return (self.upside_down + way * eased) / 2
            case "pouring":
                return 0.5 + way * _ROCKING * eased * sine(self.age / _ROCKING_SECONDS)
            case "closing":
                return 0.5 + self.rocked * (1 - eased)
        return self.upside_down / 2

    @property
    def painted(self) -> float:
        """The share of the bins' height in which beads have taken their bin's colour."""
        if self.phase == "showing":
            return min(max(self.age - _PAUSE, 0) / _PAINTING, 1)
        return float(self.phase == "turning" and self.age < 0.5)

    @property
    def pegs_sunk(self) -> bool:
        """Into the back of the machine. Among them, pouring back would take half a minute."""
        return self.phase == "closing" or (self.phase == "pouring" and self.age > _PEGS_SINK_AFTER)

    def note(self, waiting: int) -> None:
        """`waiting` beads are on the upper side of the gate."""
        if waiting < self.fewest:
            self.fewest = waiting
            self.stalled = 0

    def tick(self, seconds: float, beads: int, moving: int, may_turn: bool, one_sided: bool) -> None:
        """A `one_sided` machine runs only upright. Any other runs as well upside down."""
        self.age += seconds
        self.stalled += seconds
        only_strays = self.fewest <= beads * _STRAYS
        stuck = self.stalled > (_PATIENCE_WITH_STRAYS if only_strays else _PATIENCE)
        over = self.age >= _SECONDS.get(self.phase, 0)
        match self.phase:
            case "running" if self.fewest == 0 or (stuck and may_turn):
                self._enter("settling")
            case "pouring" if only_strays or stuck:
                self._enter("closing")
            case "settling" if may_turn and (over or moving <= beads * _NEARLY_STILL):
                self._enter("showing")
            case "showing" if (
                may_turn and (over or not one_sided) and self.age > (_LONGEST_SHOWING if moving else _PAUSE)
            ):
                self.turn()
            case "turning" if over:
                self.upside_down = not self.upside_down
                self._enter("pouring" if one_sided else "running")
            case "closing" if over:
                self._enter("righting")
            case "righting" if over:
                self.upside_down = False
                self._enter("running")

    def turn(self) -> None:
        """Now, unless it is turning already."""
        if self.collecting:
            self.turns += 1
            self._enter("turning")
        elif self.phase == "pouring":
            self._enter("closing")

    def _enter(self, phase: Phase) -> None:
        self.rocked = self.angle - 0.5 if self.phase == "pouring" else 0
        self.phase = phase
        self.age = 0
        self.stalled = 0
        self.fewest = 2**62
