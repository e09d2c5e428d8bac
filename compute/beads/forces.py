"""What acts on the beads during a step. Lengths are in diameters, and velocities in diameters a step, both fix15."""

from dataclasses import dataclass, field
from typing import NamedTuple

from compute.fix15 import ONE

SUBSTEPS = 8
"""In the step that velocities are measured by."""
FASTEST = 3 * ONE
MOST_FINGERS = 10
NOWHERE = 1 << 30
_MOST_DAMPING = 41
"""More would make a close-packed heap unstable. It leaves two beads about half of their speed."""


class Stirrer(NamedTuple):
    """A finger among the beads."""

    x: int
    y: int
    vx: int = 0
    vy: int = 0


class Shaker(NamedTuple):
    """A region that shakes its beads. Beads in this square are kicked at random."""

    x: int = 0
    y: int = 0
    reach: int = 0
    strength: int = 0


class Rain(NamedTuple):
    """The air that beads fall through, and how they go round. `rain.comp` explains each."""

    sky: int
    air: tuple[int, int]
    drain: int
    hues: tuple[int, int]


@dataclass(frozen=True)
class Forces:
    """Everything that acts on the beads in one step."""

    gravity: tuple[int, int] = (0, 0)
    """Velocity gained in a substep, as are `weight`, `finger_push` and the shaker's strength."""
    weight: int = 0
    """Gravity's size when nothing is shaking. It sets what counts as resting."""
    bounciness: int = 128
    """In 256ths, as is `friction`."""
    friction: int = 26
    shaker: Shaker = field(default_factory=Shaker)
    key: int = 0
    """32 random bits."""
    fingers: tuple[Stirrer, ...] = ()
    finger_radius: int = 0
    finger_push: int = 0
    piston: tuple[int, int] = (NOWHERE, 0)
    """In a gas: the face that closes the right-hand side, and its velocity."""

    @property
    def damping(self) -> int:
        """In 256ths of the speed at which two beads close: what gives them about this bounciness."""
        return min((256 - self.bounciness) * 7 // 32 + 1, _MOST_DAMPING)
