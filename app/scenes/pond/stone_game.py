"""The pond's game: flat stones lie on the shore, and those that are picked up count their skips."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import Field

from app.scenes.common.depth_map import Ground
from app.scenes.common.grid_layout import Cell
from app.scenes.common.mask import WET
from app.scenes.pond.stones import Step
from app.scenes.snapshot_data import Count
from compute.hashing import pick

STONES = 4
_RETURN_STEPS = 360
_SHORE = 3
_SAMPLES = 48
"""Across the pond's longer side."""


@dataclass
class Slot:
    """The place of one stone on the shore."""

    taken: Count = 0
    back: Step = 0
    """The step from which its stone lies on the shore."""


@dataclass
class StoneCollection:
    """The stones on the shore and in the hand."""

    slots: Annotated[list[Slot], Field(min_length=STONES, max_length=STONES)] = field(
        default_factory=lambda: [Slot() for _ in range(STONES)]
    )
    in_hand: Count = 0
    skips: Count = 0

    def lying(self, spots: list[Cell], seed: int, step: int) -> dict[int, Cell]:
        """By slot. Each slot has its own stretch of the shore."""
        stretch = max(len(spots) // STONES, 1)
        return {
            number: spots[(number * stretch + pick(stretch, seed, _SHORE, number, slot.taken)) % len(spots)]
            for number, slot in enumerate(self.slots)
            if slot.back <= step
        }

    def pick_up(self, number: int, step: int) -> None:
        slot = self.slots[number]
        slot.taken += 1
        slot.back = step + _RETURN_STEPS
        self.in_hand += 1


def shore_spots(ground: Ground) -> list[Cell]:
    """Dry places from left to right, clear of the interface at the top and the sides. With no shore, the near edge."""
    height, width = ground.shape
    stride = max(max(width, height) // _SAMPLES, 1)
    xs = np.arange(width // 4, width * 9 // 10, stride) if width > height else np.arange(stride, width - stride, stride)
    ys = np.arange(height // 2, height - stride, stride)
    columns, rows = np.nonzero(ground[np.ix_(ys, xs)].T < WET)
    if len(columns) < STONES:
        return [(width * (0.25 + 0.6 * number / _SAMPLES), height * 0.92) for number in range(_SAMPLES)]
    return [(float(xs[column]), float(ys[row])) for column, row in zip(columns, rows, strict=True)]
