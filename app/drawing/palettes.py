"""Palettes, as `[index, channel]` bytes. The VGA levels come from the boards' resistor networks."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

Palette = NDArray[np.uint8]
Colour = tuple[int, int, int]

DARK_GREEN = 1
MID_GREEN = 2
GREEN = 3
DARK_BLUE = 4
BLUE = 5
LIGHT_BLUE = 6
CYAN = 7
RED = 8
DARK_ORANGE = 9
ORANGE = 10
YELLOW = 11
MAGENTA = 12
PINK = 13
LIGHT_PINK = 14
WHITE = 15
SOLID_BLACK = 16
"""Index 0 on a canvas shows what lies beneath. In `vga16` this one is black and covers it."""


def vga16() -> Palette:
    palette = np.zeros((256, 3), np.uint8)
    palette[:16] = [(255 * (index >> 3), (0, 105, 150, 255)[index & 3], 255 * (index >> 2 & 1)) for index in range(16)]
    return palette


def vga256() -> Palette:
    """An index is RRRGGGBB."""
    eight = (0, 46, 68, 115, 140, 187, 209, 255)
    four = (0, 102, 153, 255)
    return np.array([(eight[index >> 5], eight[index >> 2 & 7], four[index & 3]) for index in range(256)], np.uint8)


def to_555(colours: ArrayLike) -> Palette:
    """The nearest colours with five bits a channel."""
    levels = np.rint(np.clip(np.asarray(colours, float), 0, 255) * 31 / 255)
    return np.asarray(np.rint(levels * 255 / 31), np.uint8)


def ramp(stops: Mapping[float, Colour], length: int) -> Palette:
    """`length` 5-5-5 colours through `stops`, whose keys run from 0 to 1."""
    places = np.linspace(0, 1, length)
    channels = np.array(list(stops.values())).T
    return to_555(np.stack([np.interp(places, list(stops), channel) for channel in channels], axis=1))
