"""Where a board's beads have landed, and the bell curve that they are held against.

Bounces are not coin tosses, and beads that jostle are not independent, so no formula gives the curve's width. It
starts from an estimate, and is then fitted to beads that fell under the preset's own settings with nobody interfering.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import NormalDist
from typing import Literal

from app.scenes.snapshot_data import Count

Disturbance = Literal["", "flood", "trickle", "bounce", "lean", "handled"]

_ESTIMATE = 0.155
"""Of the standard deviation: as a share of the bins. It was measured on the usual board."""
_ESTIMATE_WEIGHT = 400
_MOST_MISFIT = 0.05


@dataclass
class LandingHistogram:
    """The counts of landed beads."""

    earlier: list[Count]
    """In each bin, over the earlier runs since a setting last changed."""
    piles: list[Count]
    usual: list[Count]
    """Of earlier runs: the beads that the curve is fitted to."""
    usual_piles: list[Count] = field(default_factory=list)
    upset: Disturbance = ""
    """The latest thing that has made this run unlike the usual."""

    @classmethod
    def empty(cls, bins: int) -> "LandingHistogram":
        return cls([0] * bins, [0] * bins, [0] * bins, [0] * bins)

    def note(self, piles: Sequence[int]) -> None:
        self.piles = list(piles)
        if not self.upset:
            self.usual_piles = list(piles)

    def close_run(self) -> None:
        self.earlier = _added(self.earlier, self.piles)
        self.usual = _added(self.usual, self.usual_piles)
        self.piles = [0] * len(self.piles)
        self.usual_piles = [0] * len(self.piles)

    def with_piles(self, piles: Sequence[int]) -> list[int]:
        return _added(self.earlier, piles)

    @property
    def sd(self) -> float:
        """The curve's, in bins. Its middle is always the board's."""
        counts = _added(self.usual, self.usual_piles)
        middle = (len(counts) - 1) / 2
        estimate = _ESTIMATE * _ESTIMATE * len(counts) * len(counts)
        squares = sum(count * ((place - middle) ** 2 - 1 / 12) for place, count in enumerate(counts))
        return math.sqrt(max((squares + estimate * _ESTIMATE_WEIGHT) / (sum(counts) + _ESTIMATE_WEIGHT), 0.1))

    def expected(self) -> list[float]:
        """The share of the curve that lies over each bin."""
        bell = NormalDist(len(self.piles) / 2, self.sd)
        return [right - left for left, right in pairwise(map(bell.cdf, range(len(self.piles) + 1)))]

    def misfits(self) -> bool:
        """Whether the usual beads are further from any bell curve than chance explains."""
        counts = _added(self.usual, self.usual_piles)
        total = sum(counts)
        allowed = _MOST_MISFIT + math.sqrt(len(counts) / max(total, 1))
        return total > _ESTIMATE_WEIGHT and total_variation(counts, self.expected()) > allowed


def total_variation(counts: Sequence[int], shares: Sequence[float]) -> float:
    """What `shares` leave out counts against them."""
    total = sum(counts)
    return (sum(abs(count / total - share) for count, share in zip(counts, shares, strict=True)) + 1 - sum(shares)) / 2


def _added(one: Sequence[int], other: Sequence[int]) -> list[int]:
    return [first + second for first, second in zip(one, other, strict=True)]
