"""The regions of a picture that have to be painted again. Only llvmpipe looks for them: a card would wait to read."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.readback import read_bytes

TILE = 16
"""Pixels a side."""

Boxes = NDArray[np.float64]
"""A row for each: left, top, right and bottom, in pixels. They may overlap."""
Tiles = NDArray[np.bool_]
"""As `[y, x]`."""


def any_in_tiles(words: NDArray[np.uint32]) -> Tiles:
    """Those in which any pixel is not 0."""
    whole = len(words) // TILE * TILE
    rows = np.bitwise_or.reduce(words[:whole].reshape(-1, TILE, words.shape[1]), axis=1)
    if whole < len(words):
        rows = np.vstack([rows, np.bitwise_or.reduce(words[whole:])])
    return np.asarray(np.bitwise_or.reduceat(rows, np.arange(0, words.shape[1], TILE), axis=1) != 0)


def tiles_in_use(image: moderngl.Texture) -> Tiles:
    """Of an image with four bytes a texel."""
    return any_in_tiles(np.frombuffer(read_bytes(image), np.uint32).reshape(image.height, image.width))


def boxes_of(tiles: Tiles) -> Boxes:
    """One for each run of tiles in a row."""
    rows, ends = np.nonzero(np.diff(tiles, axis=1, prepend=False, append=False))
    return np.asarray(np.column_stack([ends[::2], rows[::2], ends[1::2], rows[::2] + 1]) * TILE, float)


def strips(tops: NDArray[np.floating], bottoms: NDArray[np.floating]) -> Boxes:
    """Boxes that cover each column of pixels from its top to its bottom."""
    lefts = np.arange(0, len(tops), TILE)
    return np.column_stack(
        [lefts, np.minimum.reduceat(tops, lefts), lefts + TILE, np.maximum.reduceat(bottoms, lefts)]
    ).astype(float)
