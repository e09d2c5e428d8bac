"""Projective maps of the plane, as 3x3 matrices, and the convex polygons that they act on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.config.projector_settings import WHOLE, Quad

Array = NDArray[np.floating[Any]]
_HORIZON = 1e-9


def square_to(quad: ArrayLike) -> Array:
    """The map that takes the unit square's corners to a convex quadrilateral's. Inside it, w is positive."""

    def from_basis(corners: ArrayLike) -> Array:
        columns = homogeneous(corners).T
        return np.array(columns[:, :3] * np.linalg.solve(columns[:, :3], columns[:, 3]))

    return np.array(from_basis(quad) @ np.linalg.inv(from_basis(WHOLE)))


def corners_of(rect: Sequence[float]) -> Quad:
    left, top, width, height = rect
    return tuple((left + x * width, top + y * height) for x, y in WHOLE)


def homogeneous(points: ArrayLike) -> Array:
    return np.insert(np.asarray(points, float), 2, 1, axis=-1)


def mapped(matrix: Array, points: ArrayLike) -> Array:
    """A point beyond the horizon goes far away, on its own side."""
    result = homogeneous(points) @ matrix.T
    return np.array(result[..., :2] / np.maximum(result[..., 2:], _HORIZON))


def square_edges(to_square: Array) -> Array:
    """Four lines (a, b, c). Where ax + by + c is positive for all, the map leads into the unit square."""
    x, y, w = to_square
    return np.array([x, y, w - x, w - y])


def clipped(polygon: ArrayLike, lines: Array) -> Array:
    """What is left of a convex polygon on the positive side of every line. It may have no corners."""
    corners = np.asarray(polygon, float)
    for line in lines:
        heights = homogeneous(corners) @ line
        kept = []
        for place, height in enumerate(heights):
            before = heights[place - 1]
            if before * height < 0:
                kept.append(corners[place] + (corners[place - 1] - corners[place]) * height / (height - before))
            if height >= 0:
                kept.append(corners[place])
        corners = np.reshape(kept, (-1, 2))
    return corners
