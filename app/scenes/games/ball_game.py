"""The pieces of a ball game. Sizes are whole pixels; places and velocities are fix15, and y runs downwards."""

from dataclasses import dataclass
from math import isqrt
from typing import Annotated

from pydantic import Field

from compute.fix15 import ONE

SOLID = -1
"""A brick that never breaks. Any other cell holds the hits that it has left, so 0 is empty."""
FLATTEST, STEEPEST = 2 * ONE // 5, ONE // 10
"""The least share of its speed that a struck ball has up the court, and across it."""

Place = Annotated[int, Field(ge=-4096 * ONE, le=4096 * ONE)]
Velocity = Annotated[int, Field(ge=-1024 * ONE, le=1024 * ONE)]
Cells = list[list[Annotated[int, Field(ge=SOLID, le=9)]]]
"""Bricks, as `[row][column]`."""


def within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def sign(value: int) -> int:
    return -1 if value < 0 else 1


@dataclass
class Ball:
    """A ball. Its centre. It collides as a square."""

    x: Place = 0
    y: Place = 0
    vx: Velocity = 0
    vy: Velocity = 0
    idle: Annotated[int, Field(ge=0)] = 0
    """Bounces since it last met a paddle or harmed a brick."""

    @property
    def speed(self) -> int:
        return isqrt(self.vx**2 + self.vy**2)

    def head(self, across: int, down: int, speed: int) -> None:
        """Take this direction at `speed`, but never so flat or so steep that a rally could not end."""
        vx = abs(across) * speed // max(isqrt(across**2 + down**2), 1)
        vx = within(vx, speed * STEEPEST // ONE, isqrt(speed**2 - (speed * FLATTEST // ONE) ** 2))
        self.vx, self.vy = sign(across) * vx, sign(down) * isqrt(speed**2 - vx**2)


@dataclass
class Paddle:
    """A paddle. Its middle is given now and a step ago."""

    x: Place = 0
    was: Place = 0

    def move(self, target: int, fastest: int) -> None:
        """One step towards `target`. Call it every step, or the paddle keeps its last velocity."""
        self.was, self.x = self.x, within(target, self.x - fastest, self.x + fastest)


@dataclass(frozen=True)
class Rail:
    """Where a paddle runs, and how it strikes."""

    face: int
    """The y of the side that meets the ball."""
    width: int
    thickness: int
    facing: int = -1
    """-1 at the bottom of the court, where it sends the ball up; 1 at the top."""
    grip: int = ONE
    """The share of the paddle's velocity that the ball takes."""
    curve: int = 0
    """The share of its speed that the ball gains outwards at the paddle's very end."""


@dataclass(frozen=True)
class BrickGrid:
    """The grid of bricks.

    The top left corner of the bricks, and one brick's size. No brick may lie level with a paddle.
    """

    left: int
    top: int
    width: int
    height: int

    def corner(self, row: int, column: int) -> tuple[int, int]:
        return self.left + column * self.width, self.top + row * self.height


@dataclass(frozen=True)
class Court:
    """The playing area of a ball game.

    Walls stand at the left and right. The ball leaves by the bottom, and by the top if that is open.
    """

    left: int
    top: int
    right: int
    bottom: int
    radius: int
    rails: tuple[Rail, ...]
    grid: BrickGrid | None = None
    open_top: bool = False

    def travel(self, rail: int = 0) -> tuple[int, int]:
        """The furthest left and right that a paddle's middle can go."""
        half = self.rails[rail].width * ONE // 2
        return self.left * ONE + half, self.right * ONE - half

    def place(self, position: int, rail: int = 0) -> int:
        """A paddle's x for a steering position from 0 to ONE."""
        low, high = self.travel(rail)
        return low + (high - low) * position // ONE

    def position(self, x: int, rail: int = 0) -> int:
        """The steering position that brings a paddle nearest to `x`."""
        low, high = self.travel(rail)
        return within((x - low) * ONE // (high - low), 0, ONE)

    def paddle(self, position: int = ONE // 2, rail: int = 0) -> Paddle:
        """A paddle at rest."""
        return Paddle(x := self.place(position, rail), x)

    def contact(self, rail: int = 0) -> int:
        """The y of a ball that touches a paddle's face."""
        return (self.rails[rail].face + self.rails[rail].facing * self.radius) * ONE

    def arrival(self, ball: Ball, rail: int = 0, turn: int | None = None) -> tuple[int, int]:
        """The x at which the ball will reach a paddle, and in how many steps, if it meets only walls.

        A ball that is going away is taken to come back from the row of pixels `turn`, or else the court's far end.
        """
        facing = self.rails[rail].facing
        way = (ball.y - self.contact(rail)) * facing
        if ball.vy * facing > 0:
            far = turn if turn is not None else self.top if facing < 0 else self.bottom
            way += 2 * max((far * ONE - ball.y) * facing - self.radius * ONE, 0)
        if way <= 0 or not ball.vy:
            return ball.x, 0
        low, width = (self.left + self.radius) * ONE, (self.right - self.left - 2 * self.radius) * ONE
        unfolded = (ball.x - low + ball.vx * way // abs(ball.vy)) % (2 * width)
        return low + min(unfolded, 2 * width - unfolded), way // abs(ball.vy)
