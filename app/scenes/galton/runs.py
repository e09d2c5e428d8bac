"""What the laboratory remembers: the order in which balls landed, and an earlier run to compare with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from app.scenes.base import Rows
from app.scenes.galton.params import GaltonParams
from app.scenes.galton.statistics import BinCounts, mean_and_sd
from compute.galton.board import MAX_ROWS

MOST_IN_ORDER = 1_000_000
"""A spreadsheet holds few more rows."""
_HEADER = ("ball", "bin")
_POINTS = np.unique(np.geomspace(1, MOST_IN_ORDER, 800).round()).astype(int)
"""The numbers of balls at which the mean is plotted."""

BallCount = Annotated[int, Field(ge=0, le=10**30)]
Means = tuple[tuple[BallCount, Annotated[float, Field(ge=0, le=MAX_ROWS)]], ...]
"""Numbers of balls, each with the mean bin of that many."""


@dataclass(frozen=True)
class KeptRun:
    """A run that is kept for comparison."""

    bins: Annotated[list[BallCount], Field(min_length=2, max_length=MAX_ROWS + 1)]
    missed: BallCount
    means: Annotated[Means, Field(max_length=len(_POINTS) + 1)]


class Runs:
    """The laboratory's results.

    A place is an index into `Balls.landings`: left of the bins, each bin in turn, and right of them.
    """

    def __init__(self) -> None:
        self.order = bytearray()
        """The places of the present run's first balls."""
        self.kept: KeptRun | None = None
        self._write: Callable[[Rows], None] | None = None
        self._written = 0

    def follow(self, write: Callable[[Rows], None]) -> None:
        """From now on, with no limit, and whether or not the bins are emptied."""
        self._write = write
        self._written = 0
        write([_HEADER])

    def note(self, places: NDArray[np.uint8], params: GaltonParams) -> None:
        if params.in_lab:
            self.order += places[: MOST_IN_ORDER - len(self.order)].tobytes()
        if self._write and len(places):
            self._write(_rows(places, params, self._written))
            self._written += len(places)

    def keep(self, counts: BinCounts, params: GaltonParams) -> None:
        self.kept = KeptRun(counts.bins, counts.missed, self.means(counts, params))

    def table(self, params: GaltonParams) -> Rows:
        return [_HEADER, *_rows(self._places, params, 0)]

    def means(self, counts: BinCounts, params: GaltonParams) -> Means:
        """The mean as the run grew. The last is the histogram's, which may hold more balls than `order` does."""
        measured = mean_and_sd(counts.bins)
        if not measured:
            return ()
        landed = sum(counts.bins)
        bins = _bins(self._places, params)
        bins = bins[(bins >= 0) & (bins <= params.rows)][:landed]
        ends = _POINTS[: np.searchsorted(_POINTS, len(bins), "right")]
        means = dict(zip(ends.tolist(), (bins.cumsum(dtype=np.int32)[ends - 1] / ends).tolist(), strict=True))
        return tuple((means | {landed: measured[0]}).items())

    @property
    def _places(self) -> NDArray[np.uint8]:
        return np.array(self.order, np.uint8)


def _bins(places: NDArray[np.uint8], params: GaltonParams) -> NDArray[np.int8]:
    """A ball that missed is one past either end."""
    bins = places.astype(np.int8) - np.int8(1)
    return np.asarray(bins.clip(0, params.rows) if params.firmware_bins else bins, np.int8)


def _rows(places: NDArray[np.uint8], params: GaltonParams, before: int) -> Rows:
    """A ball that missed has a word for its bin, which a spreadsheet leaves out of the mean as the screen does."""
    missed = {-1: "left", params.rows + 1: "right"}
    bins = _bins(places, params).tolist()
    return [(number, missed.get(place, place)) for number, place in enumerate(bins, before + 1)]
