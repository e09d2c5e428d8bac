"""Any control as a position, and a knob as movement. Both are part of a game's state, in fix15."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from app.events import Encoder, Event, Knob, Tilt, Touch
from app.scenes.games.ball_game import within
from compute.fix15 import ONE

Position = Annotated[int, Field(ge=0, le=ONE)]
CLICK = ONE // 24
"""One click of an encoder: a common one has 24 to the turn."""
_LEAP = ONE // 4
_NEAR = ONE // 16


@dataclass
class Rotation:
    """Tells how far a knob has turned, whether it has end stops or wraps from 1 to 0."""

    last: Position | None = None
    gliding: bool = False
    """Whether its last move was a small one, as a hand makes."""

    def wraps(self, value: float) -> bool:
        """Whether this reading is just across the join, rather than a leap to the other end."""
        if self.last is None:
            return False
        short_way = ONE - abs(round(value * ONE) - self.last)
        return short_way < _LEAP if self.gliding else 0 < short_way <= _NEAR

    def turn(self, value: float) -> int:
        """The movement since the last reading, where ONE is a whole turn. The first reading gives none."""
        reading = round(value * ONE)
        moved = 0 if self.last is None else reading - self.last
        if self.wraps(value):
            moved += ONE if moved < 0 else -ONE
        self.gliding = self.last is not None and abs(moved) < _LEAP
        self.last = reading
        return moved

    @property
    def standing(self) -> float:
        """For `Scene.position`."""
        return 0.5 if self.last is None else self.last / ONE


@dataclass
class Steering:
    """A position from 0 to ONE. A pot sets it directly, until it wraps and so shows that it is endless."""

    position: Position = ONE // 2
    knob: Rotation = field(default_factory=Rotation)
    endless: bool = False

    def take(self, event: Event, margin: float = 0.0) -> bool:
        """Steer by this event, if it is one that can.

        `margin` is the share of the picture's width, at each side, that the middle of the thing steered cannot reach.
        """
        match event:
            case Knob(_, position):
                self._follow(position)
            case Encoder(clicks):
                self.put(self.position + clicks * CLICK)
            case Tilt(amount):
                self.put(round((amount + 1) / 2 * ONE))
            case Touch((x, _)):
                self.put(round((x - margin) / (1 - 2 * margin) * ONE))
            case _:
                return False
        return True

    def put(self, position: int) -> None:
        self.position = within(position, 0, ONE)
        self.knob = Rotation()
        self.endless = False

    @property
    def standing(self) -> float:
        """For `Scene.position`, so that a key carries on from where any other control left off."""
        return self.position / ONE

    def _follow(self, value: float) -> None:
        reading = round(value * ONE)
        wraps = self.knob.wraps(value)
        moved = self.knob.turn(value)
        # A key starts from `standing`, so a reading close to that is no longer the endless pot's.
        self.endless = wraps or (self.endless and self.knob.gliding and abs(reading - self.position) > _NEAR // 2)
        self.position = within(self.position + moved, 0, ONE) if self.endless else reading
