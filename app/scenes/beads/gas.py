"""A gas: its start, its piston, its pressure, and its speeds beside Maxwell's. Speeds are in diameters a step."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from app.config.knob_ranges import clamp
from app.scenes.common.trig import cosine, sine
from compute.beads.forces import SUBSTEPS
from compute.beads.stats import ENERGY_UNIT, VIRIAL_UNIT, BeadStats
from compute.fix15 import ONE
from compute.hashing import hash32

STARTING_SPEED = 0.4
BARS = 24
SLOW_SECONDS = 6
"""It starts in slow motion, or the first few collisions would be over before anybody saw them."""
_WAYS = 1024
_LEAST_BAR = STARTING_SPEED / 7.5
_TOP_OVER_TYPICAL = 2.6
_SMOOTHING = 0.12
_PRESSURE_SMOOTHING = 0.03
_SLOWEST_PISTON, _FASTEST_PISTON = 0.0005, 0.22
_PISTON_SLOWS_WITHIN = 0.15
"""Of its target, as a share of the machine's width."""

_Share = Annotated[float, Field(ge=0, le=1)]


def velocities(count: int, speed: float, key: int) -> NDArray[np.int32]:
    """All of one speed, in random directions."""
    ways = np.rint(np.array([(cosine(way / _WAYS), sine(way / _WAYS)) for way in range(_WAYS)]) * (speed * ONE))
    numbers: Any = np.arange(count, dtype=np.uint64) ^ np.uint64(key)
    return np.asarray(ways[hash32(numbers) % _WAYS], np.int32)


def piston_speed(to_go: float) -> float:
    """At this share of the width from its target.

    A knob moves in notches. A piston that jumped each one would heat the gas however slowly the knob was turned.
    """
    return clamp(_FASTEST_PISTON * abs(to_go) / _PISTON_SLOWS_WITHIN, _SLOWEST_PISTON, _FASTEST_PISTON)


def expected_compressibility(beads: int, area: float) -> float:
    """Henderson's, for hard discs in so many square diameters."""
    packing = beads * math.pi / 4 / area
    return (1 + packing * packing / 8) / ((1 - packing) * (1 - packing))


def mean_square(counts: BeadStats) -> float:
    return counts.energy * ENERGY_UNIT / max(sum(counts.bars), 1)


def maxwell(square: float, bar: float) -> list[float]:
    """The share of the beads in each bar, in two dimensions and at this mean `square` of the speed."""
    slower = [1 - math.exp(-((edge * bar) ** 2) / max(square, 1e-9)) for edge in range(BARS)]
    return [right - left for left, right in pairwise([*slower, 1])]


@dataclass
class Speeds:
    """The histogram, smoothed over a quarter of a second so that its bars do not flicker."""

    shares: Annotated[list[_Share], Field(max_length=BARS)] = field(default_factory=list)
    square: Annotated[float, Field(ge=0, le=20)] = STARTING_SPEED * STARTING_SPEED
    compressibility: Annotated[float, Field(ge=1, le=1e15)] = 1
    """Its pressure over an ideal gas's, by the virial theorem from its collisions. It is smoothed over a second."""

    @property
    def bar(self) -> float:
        """Its width. The axis grows only for a gas that would run off it."""
        return max(_LEAST_BAR, _TOP_OVER_TYPICAL * math.sqrt(self.square) / BARS)

    def note(self, counts: BeadStats) -> None:
        total = max(sum(counts.bars), 1)
        now = [count / total for count in counts.bars]
        before = self.shares if len(self.shares) == BARS else now
        self.shares = [old + _SMOOTHING * (new - old) for old, new in zip(before, now, strict=True)]
        self.square = mean_square(counts)
        collisions = counts.virial * VIRIAL_UNIT * SUBSTEPS / 2 / (max(counts.energy, 1) * ENERGY_UNIT)
        self.compressibility += _PRESSURE_SMOOTHING * (1 + collisions - self.compressibility)
