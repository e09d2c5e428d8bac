"""Finds where a camera sees each part of a display, by stripes in a Gray code."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from app.camera.arrays import Frame, Grid, Points, Size, size_of
from app.camera.photographer import as_pattern

Photograph = Callable[[Frame], Frame]
"""Shows a pattern, and returns the camera's view of it."""

_BITS = (6, 5)
"""Along the display's longer side, and its shorter."""
_LEAST_CONTRAST = 6
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Correspondences(NamedTuple):
    """Places on a display, each with its place in a camera's frame. A pixel's centre is at a half."""

    display: Points
    camera: Points
    frame: Size
    share: float
    """Of the display, which was found."""


def find_correspondences(photograph: Photograph, size: Size) -> Correspondences:
    """The middle of each of 2,048 cells of a display of this size, if the camera sees it whole. It takes 22 patterns.

    Each is followed by its inverse, so neither the surface's colour nor the room's light matters.
    """
    bits = _BITS if size[0] >= size[1] else _BITS[::-1]
    cells = [np.arange(side) * 2**count // side for side, count in zip(size, bits, strict=True)]
    columns, across = _read_code(photograph, cells[0][None, :], bits[0], size)
    rows, down = _read_code(photograph, cells[1][:, None], bits[1], size)
    # At the edge of a cell, one bit of each code may be unsure.
    is_read = np.sort([*across, *down], axis=0)[2] >= _LEAST_CONTRAST
    for code in (columns, rows):
        is_read &= cv2.absdiff(code, cv2.medianBlur(code, 5)) <= 1
    y, x = np.nonzero(is_read)
    cell = rows[y, x].astype(int) << bits[0] | columns[y, x]
    pixels, *sums = (np.bincount(cell, each, 2 ** sum(bits)).reshape(2 ** bits[1], -1) for each in (None, x, y))
    is_whole = cv2.erode((pixels > 0).astype(np.uint8), _CROSS, borderValue=(0,))
    row, column = np.nonzero(is_whole)
    middles = [np.bincount(each, np.arange(len(each)) + 0.5) / np.maximum(np.bincount(each), 1) for each in cells]
    return Correspondences(
        np.column_stack([middles[0][column], middles[1][row]]),
        np.column_stack([total[row, column] / pixels[row, column] + 0.5 for total in sums]),
        size_of(columns),
        float(is_whole[1:-1, 1:-1].mean()),
    )


def _read_code(photograph: Photograph, cells: Grid, bits: int, size: Size) -> tuple[Grid, list[Grid]]:
    """The cell that each of the camera's pixels sees, and how clear each bit of that was."""
    gray = np.broadcast_to(cells ^ cells >> 1, size[::-1])
    number: Grid = np.zeros((), np.uint8)
    contrasts = []
    for bit in reversed(range(bits)):
        stripes = gray >> bit & 1
        lit, inverse = (
            cv2.cvtColor(photograph(as_pattern(each)), cv2.COLOR_BGR2GRAY) for each in (stripes, 1 - stripes)
        )
        number = number << 1 | (number & 1) ^ (lit > inverse)
        contrasts.append(cv2.absdiff(lit, inverse))
    return number, contrasts
