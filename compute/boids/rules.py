"""What a flock obeys. Distances are whole pixels; factors, turns and speeds are fix15."""

from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

import moderngl

from compute.fix15 import ONE, fix

MOST_SIDE = 28_000
MOST_RANGE = 127
MOST_SPEED = 96 * ONE


@dataclass(frozen=True)
class Rules:
    """The rules of a flock. The defaults are the arcade's."""

    width: int = 240
    height: int = 320
    visual_range: int = 20
    protected_range: int = 2
    centring: int = fix(0.0005)
    avoidance: int = fix(0.05)
    matching: int = fix(0.05)
    slowest: int = 2 * ONE
    fastest: int = 3 * ONE
    margin: int = 50
    turn: int = fix(0.2)

    def __post_init__(self) -> None:
        if not (
            0 < min(self.width, self.height) <= max(self.width, self.height) <= MOST_SIDE
            and 0 < self.protected_range <= self.visual_range <= MOST_RANGE
            and 0 <= self.slowest <= self.fastest <= MOST_SPEED
            and all(0 <= factor <= ONE for factor in (self.centring, self.avoidance, self.matching))
        ):
            raise ValueError(f"{self} would overflow the kernel's sums")

    @classmethod
    def roomy(cls, boids: int) -> "Rules":
        """A square world that gives each of `boids` about 50 square pixels, for timing at constant density."""
        side = isqrt(50 * boids)
        return cls(side, side)


class Threat(NamedTuple):
    """A predator. Boids within `range` pixels of this fix15 place turn away from it."""

    x: int
    y: int
    range: int = 50
    turn: int = fix(0.4)


@dataclass(frozen=True)
class Obstacles:
    """The places that a flock avoids. Boids keep off the texels of `image` whose first component is not zero."""

    image: moderngl.Texture
    scale: int = ONE
    """Texels for each pixel of the flock's world, in fix15."""
    look: int = 8
    turn: int = fix(0.4)
