"""What a view is told of the board."""

from collections.abc import Collection
from dataclasses import dataclass

from app.scenes.galton.params import GaltonParams
from app.scenes.galton.runs import Runs
from app.scenes.galton.statistics import BinCounts


@dataclass(frozen=True)
class BoardViewState:
    """What a view reads of a Galton board."""

    params: GaltonParams
    step: int
    rate: int
    balls: int
    """In the stream, or in the last batch."""
    in_batch: bool
    counts: BinCounts
    runs: Runs
    selected: str
    """The stop of `mode`'s cycle."""
    dials: Collection[str]
    """The parameters within a visitor's reach."""

    @property
    def curves(self) -> bool:
        """Whether to draw what theory expects."""
        return self.params.curves and self.counts.theory_applies
