"""The kinds of array that this package passes about, and what it does with all of them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Frame = NDArray[Any]
"""A picture's bytes, as `[y, x, blue green red]`."""
Light = NDArray[Any]
"""Linear light in each cell of a grid, as float32 `[y, x, blue green red]`. The camera's white is 1."""
Grid = NDArray[Any]
"""One value for each cell."""
Points = NDArray[Any]
"""The last axis is x and y."""
Size = tuple[int, int]

NEIGHBOURS = np.ones((3, 3), np.uint8)
_THIRDS = np.full((1, 3), 1 / 3, np.float32)


def grey(light: Light) -> Grid:
    return cv2.transform(light, _THIRDS)


def shrunk(image: NDArray[Any], size: Size) -> NDArray[Any]:
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def size_of(image: NDArray[Any]) -> Size:
    return image.shape[1], image.shape[0]


def grid_size(aspect: float, cells: int) -> Size:
    """Of about so many square cells."""
    return max(round((cells * aspect) ** 0.5), 16), max(round((cells / aspect) ** 0.5), 16)


def cell_centres(size: Size) -> Points:
    """In shares of the grid."""
    return np.stack(np.meshgrid(*((np.arange(side) + 0.5) / side for side in size)), axis=-1)


def transformed(points: Points, homography: NDArray[Any]) -> Points:
    return cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), homography).reshape(np.shape(points))


def detail(image: Grid) -> Grid:
    """Its fine contrast, whatever its brightness. Strong edges are clipped, so that people's do not prevail."""
    logarithm = cv2.log(np.maximum(image, 0) + np.float32(0.01))
    return np.asarray(np.clip(logarithm - cv2.blur(logarithm, (7, 7)), -0.25, 0.25))
