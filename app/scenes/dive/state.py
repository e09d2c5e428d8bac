"""The court, the paddle's movement, and everything that a game in progress consists of."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from app.scenes.dive.levels import COLUMNS, MOST_ROWS
from app.scenes.dive.params import MOST_LIVES
from app.scenes.games.ball_game import Ball, BrickGrid, Cells, Court, Paddle, Rail
from app.scenes.games.game import GameState
from app.scenes.games.steering import Steering
from app.scenes.snapshot_data import Count
from compute.fix15 import ONE

GRID = BrickGrid(16, 0, 48, 24)
RAIL = Rail(face=498, width=112, thickness=16)
COURT = Court(16, 0, 784, 568, radius=7, rails=(RAIL,), grid=GRID, open_top=True)
LAUNCHES = ((4, -2), (-4, -2), (2, -4), (-2, -4), (1, -5), (-1, -5))
POSITIONS = 63
CLIMB_STEPS, LOST_STEPS, BURST_STEPS = 150, 60, 40
LEVEL_POINTS, LIFE_POINTS = 500, 1000
_FASTEST, _SLOWEST, _EASE = 14 * ONE, ONE // 2, 4
"""Any faster, and a diver who is shaken from side to side would break the rule against flashes."""


@dataclass
class Burst:
    """A brick that has just broken."""

    row: Annotated[int, Field(ge=0, lt=MOST_ROWS)]
    column: Annotated[int, Field(ge=0, lt=COLUMNS)]
    age: Annotated[int, Field(ge=0, le=BURST_STEPS)] = 0


@dataclass
class DiveState(GameState):
    """A game of Treasure Dive in progress."""

    level: Count = 0
    lives: Annotated[int, Field(ge=0, le=MOST_LIVES)] = 0
    paused: bool = False
    cells: Cells = field(default_factory=list)
    ball: Ball = field(default_factory=Ball)
    paddle: Paddle = field(default_factory=COURT.paddle)
    steering: Steering = field(default_factory=Steering)
    leftwards: bool = False
    """Which way the diver faces."""
    bursts: list[Burst] = field(default_factory=list)
    sent_back: Count = 0
    """Hits that turned the pearl from leftwards to rightwards or back, which only a moving paddle does."""


def notch(position: int) -> int:
    """The nearest of the paddle's positions, from 0, to a steering position."""
    return (position * (POSITIONS - 1) + ONE // 2) // ONE


def glide(paddle: Paddle, towards: int) -> None:
    """One step towards a notch. The paddle eases to a stop, except at a wall, where it keeps the speed that it has."""
    target = COURT.place(towards * ONE // (POSITIONS - 1))
    speed = max(abs(target - paddle.x) // _EASE, _SLOWEST)
    if towards in (0, POSITIONS - 1):
        speed = max(speed, abs(paddle.x - paddle.was))
    paddle.move(target, min(speed, _FASTEST))
