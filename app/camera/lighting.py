"""Finds how a room's light and a camera's exposure have changed, from the parts of a frame that nobody covers."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from app.camera.arrays import Grid, Light, Size, cell_centres, grid_size, shrunk

_COARSE_CELLS = 700
_DARK = 0.02
"""Below this much light, noise stops falling."""
_CLIPPED = 0.9
_LEAST_SPREAD = 0.02
_STIFFNESS = 0.05
_ROUNDS = 2


class LightingFit:
    """Explains a frame as a sum of known images, each times a smooth field of gains, in each channel.

    The fit is made on a coarse grid. Cells that it cannot explain, such as a newcomer's, are given no weight.
    """

    def __init__(self, grid: Size) -> None:
        self._grid = grid
        self._coarse = grid_size(grid[0] / grid[1], _COARSE_CELLS)
        x, y = (2 * cell_centres(self._coarse) - 1).reshape(-1, 2).T
        self._terms = np.array([np.ones_like(x), x, y, x * x, x * y, y * y])

    def coarse(self, light: Light) -> NDArray[Any]:
        """As `[channel, cell]`."""
        return cv2.resize(cv2.blur(light, (4, 4)), self._coarse).reshape(-1, 3).T.astype(float)

    def times_fields(self, light: Light, terms: int) -> NDArray[Any]:
        """A basis, as `[channel, term, cell]`. One term is a plain gain, three a slope and six a curved field."""
        return np.asarray(self.coarse(light)[:, None] * self._terms[:terms])

    def field(self, gains: NDArray[Any]) -> Light:
        """On the full grid, from `[channel, term]`."""
        coarse = (gains @ self._terms[: gains.shape[1]]).T.reshape(*self._coarse[::-1], 3)
        return cv2.resize(np.ascontiguousarray(coarse, np.float32), self._grid)

    def gains(self, seen: Light, basis: NDArray[Any], before: NDArray[Any], covered: Grid) -> NDArray[Any]:
        """As `[channel, term]`. What the frame leaves open stays in proportion to the gains `before`."""
        light = self.coarse(seen)
        is_free = shrunk(covered, self._coarse).ravel() == 0
        if not is_free.any():
            return before
        expected = (before[:, None] @ basis)[:, 0]
        ratios = ((light + _DARK / 10) / (np.maximum(expected, 0) + _DARK / 10))[:, is_free]
        start = gains = before * _median(ratios)[:, None]
        scales = is_free * (light < _CLIPPED) / (light + _DARK)
        stiffness = _STIFFNESS * np.eye(basis.shape[1]) / (light.mean(axis=1) + _DARK)[:, None, None] ** 2
        stiffness *= np.maximum(np.mean(basis**2, axis=2), 1e-4)[:, None]
        for _ in range(_ROUNDS):
            misses = np.abs((light - (gains[:, None] @ basis)[:, 0]) * scales).max(axis=0)
            spread = 4 * max(float(_median(misses[is_free])), _LEAST_SPREAD)
            weighted = basis * ((np.maximum(1 - (misses / spread) ** 2, 0) * scales) ** 2)[:, None]
            target = weighted @ light[..., None] + stiffness @ start[..., None]
            gains = np.linalg.solve(weighted @ basis.transpose(0, 2, 1) + stiffness, target)[..., 0]
        return np.asarray(gains)


def _median(values: NDArray[Any]) -> NDArray[Any]:
    """Along the last axis, in a fifth of the time that NumPy's takes."""
    middle = values.shape[-1] // 2
    return np.partition(values, middle)[..., middle]
