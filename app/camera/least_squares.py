"""Levenberg and Marquardt's method, for the few unknowns of a calibration."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_NUDGE = 1e-5
_ROUNDS = 25


def least_squares(errors_of: Callable[[NDArray[Any]], NDArray[Any]], guess: NDArray[Any], scale: float) -> NDArray[Any]:
    """The unknowns that give the least errors. An error far above `scale` counts for little."""

    def cost(errors: NDArray[Any]) -> float:
        return float(np.log1p((errors / scale) ** 2).sum())

    best, errors, damping = guess, errors_of(guess), 1e-3
    for _ in range(_ROUNDS):
        slopes = np.array([(errors_of(best + nudge) - errors) / _NUDGE for nudge in _NUDGE * np.eye(len(best))])
        weighted = slopes / (1 + (errors / scale) ** 2)
        normal, before = weighted @ slopes.T, cost(errors)
        for _ in range(8):
            trial = best - np.linalg.solve(normal + damping * np.diag(normal.diagonal() + 1e-9), weighted @ errors)
            if cost(found := errors_of(trial)) < before:
                best, errors, damping = trial, found, damping / 10
                break
            damping *= 10
        if cost(errors) > 0.999 * before:
            break
    return best
