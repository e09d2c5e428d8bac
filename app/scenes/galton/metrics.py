"""What a guide can point at on a board, and what a challenge can measure. A place's x is a share of the bins."""

from collections.abc import Sequence

from app.drawing.translator import Translator
from app.events import Place
from app.scenes.base import Gauge
from app.scenes.galton.statistics import BinCounts, mean_and_sd

LANDMARKS = {
    "hopper": "Where the balls start",
    "peg": "A peg at the edge of the board",
    "mean": "The histogram's mean",
    "tail": "Beside the curve, where few balls land",
}
GAUGES = {
    "count": Gauge("Balls in the marker's bin", placed=True),
    "share": Gauge("The share of the balls that are in the marker's bin", placed=True),
    "miss": Gauge("Bins from the mean to the marker's bin", placed=True),
    "spread": Gauge("The standard deviation, in bins"),
    "landed": Gauge("Balls landed"),
}
LEAST_BALLS = 40
"""Fewer say little about a mean or a share."""
_MOST_IN_A_TAIL = 0.25
"""Of the tallest bin."""


def bin_of(at: Place, rows: int) -> int:
    return round(at[0] * rows)


def is_tail(bins: Sequence[int], place: int) -> bool:
    """Whether few land in this bin, as far as can be told."""
    return sum(bins) < LEAST_BALLS or bins[place] <= _MOST_IN_A_TAIL * max(bins)


def bin_gauges(bins: Sequence[int], place: int) -> dict[str, float]:
    """Those that can be told so far, with the marker at this bin."""
    landed = sum(bins)
    figures: dict[str, float] = {"count": bins[place], "landed": landed}
    measured = mean_and_sd(bins)
    if measured and landed >= LEAST_BALLS:
        figures |= {"share": bins[place] / landed, "miss": abs(measured[0] - place), "spread": measured[1]}
    return figures


def read_gauge(counts: BinCounts, name: str, at: Place) -> float | None:
    return bin_gauges(counts.bins, bin_of(at, len(counts.bins) - 1)).get(name)


def heap_in_words(bins: Sequence[int], translator: Translator) -> str:
    if not any(bins):
        return translator.tr("The bins are empty.")
    peak, count = translator.number(bins.index(max(bins)) + 1), translator.number(len(bins))
    return translator.tr("The heap is highest in bin {peak} of {count}, from the left.", peak=peak, count=count)
