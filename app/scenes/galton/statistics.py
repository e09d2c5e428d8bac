"""A histogram's figures, and theory's."""

import math
from collections.abc import Sequence

from compute.galton.board import Board


def mean_and_sd(bins: Sequence[int]) -> tuple[float, float] | None:
    if not (landed := sum(bins)):
        return None
    first, second = (sum(count * place**power for place, count in enumerate(bins)) for power in (1, 2))
    return first / landed, math.sqrt((second * landed - first * first) / (landed * landed))


def theory(board: Board) -> tuple[float, float]:
    return board.rows * board.p, math.sqrt(board.rows * board.p * (1 - board.p))


def binomial(board: Board) -> list[float]:
    rows, p = board.rows, board.p
    return [math.comb(rows, rights) * p**rights * (1 - p) ** (rows - rights) for rights in range(rows + 1)]


def normal(board: Board, place: float) -> float:
    """The density of the normal curve with the binomial's mean and sd; 0 if that has no width."""
    mean, sd = theory(board)
    return math.exp(-(((place - mean) / sd) ** 2) / 2) / (sd * math.sqrt(math.tau)) if sd > 1e-6 else 0.0
