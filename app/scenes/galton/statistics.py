"""A histogram's figures, and theory's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from compute.galton.board import Board

_MOST_STRAYS = 0.02
_MOST_WIDENING = 0.08
_GROWTH_STEPS = 120


@dataclass(frozen=True)
class BinCounts:
    """The counts in a board's bins."""

    bins: list[int]
    missed: int
    theory_applies: bool
    """Bounces are not coin tosses, and resemble them only at some settings. Only clear evidence makes this false."""


def counts_of(landings: Sequence[int], board: Board, firmware_bins: bool) -> BinCounts:
    """`landings` are left of the bins, in each bin, and right of them."""
    left, *bins, right = landings
    total = sum(landings)
    applies = board.rule == "ideal" or left + right <= _MOST_STRAYS * total + math.sqrt(total)
    if firmware_bins:
        bins[0] += left
        bins[-1] += right
        return BinCounts(bins, 0, applies)
    measured = mean_and_sd(bins)
    if board.rule != "ideal" and measured:
        applies &= abs(measured[1] / theory(board)[1] - 1) <= _MOST_WIDENING + 3 / math.sqrt(sum(bins))
    return BinCounts(bins, left + right, applies)


def mean_and_sd(bins: Sequence[int]) -> tuple[float, float] | None:
    if not (landed := sum(bins)):
        return None
    first, second = (sum(count * place**power for place, count in enumerate(bins)) for power in (1, 2))
    return first / landed, math.sqrt((second * landed - first * first) / (landed * landed))


def sd_and_error(bins: Sequence[int]) -> tuple[float, float] | None:
    """The sample's sd, which divides by one less than the balls, and the standard error of its mean."""
    landed = sum(bins)
    measured = mean_and_sd(bins)
    if not measured or landed < 2:
        return None
    error = measured[1] / math.sqrt(landed - 1)
    return error * math.sqrt(landed), error


def sample_figures(bins: Sequence[int]) -> list[float | None]:
    """The mean, the sample's sd and the standard error, as far as they can be told."""
    mean, _ = mean_and_sd(bins) or (None, None)
    return [mean, *(sd_and_error(bins) or (None, None))]


def theory_figures(board: Board, landed: int) -> list[float | None]:
    """What theory expects of `sample_figures`."""
    mean, sd = theory(board)
    return [mean, sd, sd / math.sqrt(landed) if landed else None]


def shares(bins: Sequence[int], missed: int) -> list[float]:
    """Of all the balls that have fallen."""
    fallen = max(sum(bins) + missed, 1)
    return [count / fallen for count in bins]


def theory(board: Board) -> tuple[float, float]:
    return board.rows * board.p, math.sqrt(board.rows * board.p * (1 - board.p))


def binomial(board: Board) -> list[float]:
    rows, p = board.rows, board.p
    return [math.comb(rows, rights) * p**rights * (1 - p) ** (rows - rights) for rights in range(rows + 1)]


def normal(board: Board, place: float) -> float:
    """The density of the normal curve with the binomial's mean and sd; 0 if that has no width."""
    mean, sd = theory(board)
    return math.exp(-(((place - mean) / sd) ** 2) / 2) / (sd * math.sqrt(math.tau)) if sd > 1e-6 else 0.0


def full_bar(bins: Sequence[int], board: Board, balls: int, curves: bool) -> float:
    """The count that fills a bin. It leaves room for theory's peak, and lets cleared bars grow from nothing."""
    peak = max(binomial(board))
    return max(*bins, sum(bins) * peak * 1.03 * curves, balls * peak * _GROWTH_STEPS / board.fall_steps, 8)


def short(count: int, letters: int) -> str:
    """A count in at most `letters`, which is 4 or more: rounded to nearest, with a metric suffix if it needs one."""
    for power, suffix in enumerate(["", *"kMGTPEZYRQ"]):
        unit = 1000**power
        tenths = (20 * count + unit) // (2 * unit)
        whole = (2 * count + unit) // (2 * unit)
        for text in (f"{tenths // 10}.{tenths % 10}{suffix}", f"{whole}{suffix}") if power else (str(count),):
            if len(text) <= letters:
                return text
    return ""
