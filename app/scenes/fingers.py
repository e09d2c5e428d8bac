"""The fingers that are on a scene, and what a scene declares about them."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from app.events import Place

MOST_FINGERS = 10
_TRAIL_STEPS = 8

_Share = Annotated[float, Field(ge=0, le=1)]
_Step = Annotated[int, Field(ge=0, le=2**62)]
_Offset = Annotated[float, Field(ge=-1e6, le=1e6)]


@dataclass
class Finger:
    """A finger that is down on a scene. It is part of the scene's state, and is saved with it."""

    at: tuple[_Share, _Share]
    origin: tuple[_Share, _Share]
    """Where it came down."""
    acted: _Step
    """For the scene to note when it last did something. At first, the step when it came down."""
    holding: str = ""
    """The scene's name for what it has taken hold of."""
    grip: tuple[_Offset, _Offset] = (0, 0)
    """From the finger to what it holds, in the scene's own units."""
    trail: list[tuple[_Step, _Share, _Share]] = field(default_factory=list)
    """Where it has lately been, each with the step at which it left."""
    is_body: bool = False
    """Then it is the middle of a person, and presses no button."""

    def move(self, at: Place, step: int) -> None:
        if at != self.at:
            self.trail = [*self._lately(step), (step, *self.at)][-4 * _TRAIL_STEPS :]
            self.at = at

    def velocity(self, step: int) -> tuple[float, float]:
        """In shares a step, over the last few steps."""
        trail = self._lately(step)
        if not trail:
            return 0, 0
        since, x, y = trail[0]
        return (self.at[0] - x) / (step - since + 1), (self.at[1] - y) / (step - since + 1)

    @property
    def heading(self) -> float:
        """Of its last movement, in radians of shares."""
        _, x, y = self.trail[0] if self.trail else (0, self.at[0], self.at[1] + 1)
        return math.atan2(self.at[1] - y, self.at[0] - x)

    def _lately(self, step: int) -> list[tuple[int, float, float]]:
        return [point for point in self.trail if 0 <= step - point[0] < _TRAIL_STEPS]


@dataclass(frozen=True)
class Gesture:
    """Something that a finger can do now. An animated hand shows it."""

    words: str
    at: Place
    to: Place | None = None
    kind: Literal["tap", "hold", "drag", "swipe"] = "tap"
