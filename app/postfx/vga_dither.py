"""A fullscreen scene through the originals' palettes."""

import math
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.indexed_screen import IndexedScreen, ShaderLayer
from app.drawing.overlay import Card
from app.drawing.palettes import Palette, vga16, vga256
from compute.dispatch_config import groups
from compute.gpu import Gpu
from shaders import SHADERS

_PIXELS = 640 * 480
_GAMMA = 1.6
"""Mixing as the eye does, at 2.2, leaves dim colours black. Mixing the numbers, at 1, washes them out."""
_BITS = {"vga4": (0b1000, 0b0011, 0b0100), "vga8": (0b11100000, 0b00011100, 0b00000011)}
"""Each channel's part of a palette index."""
_recoloured: dict[str, WeakKeyDictionary[Card, Card]] = {look: WeakKeyDictionary() for look in _BITS}
"""Each lasts as long as the card that it was made from."""


def zoom_for(size: Size, most_pixels: int) -> int:
    """Display pixels across each of the look's, of which there are about as many as on a VGA screen."""
    area = size[0] * size[1]
    return max(round(math.sqrt(area / _PIXELS)), math.ceil(math.sqrt(area / most_pixels)), 1)


def pixels_for(size: Size, zoom: int) -> Size:
    return groups(size[0], zoom), groups(size[1], zoom)


def _palette(look: str) -> Palette:
    return vga16() if look == "vga4" else vga256()


@cache
def _levels(look: str) -> NDArray[np.uint32]:
    """For each channel and value: the upper level's share << 16 | its index bits << 8 | the lower level's."""
    table = np.zeros((3, 256), np.uint32)
    for channel, mask in enumerate(_BITS[look]):
        bits = np.unique(np.arange(256) & mask)
        light = _palette(look)[bits, channel].astype(float) ** _GAMMA
        place = np.interp(np.arange(256.0) ** _GAMMA, light, range(len(bits)))
        lower = np.minimum(place.astype(int), len(bits) - 2)
        table[channel] = np.rint((place - lower) * 255).astype(int) << 16 | bits[lower + 1] << 8 | bits[lower]
    return table


class VgaLook:
    """Dithers a picture through a VGA palette."""

    def __init__(self, gpu: Gpu, look: str, size: Size) -> None:
        self.key = (look, size)
        self._screen = IndexedScreen(gpu, size, _palette(look))
        self._levels = gpu.image((256, 3), 1, "u4", zeroed=False)
        self._levels.write(_levels(look))

    def of(self, picture: GpuImage) -> GpuImage:
        self._screen.layer = ShaderLayer(SHADERS / "dither.glsl", [picture.image, self._levels])
        self._screen.compose()
        return self._screen.picture


def card_in(look: str, card: Card) -> Card:
    """Words keep their resolution, and take the nearest colours undithered so that they stay legible."""
    if card not in _recoloured[look]:
        _recoloured[look][card] = _in_palette(look, card)
    return _recoloured[look][card]


def _in_palette(look: str, card: Card) -> Card:
    pixels = np.asarray(card.image)
    index = np.zeros(pixels.shape[:2], np.uint8)
    for channel, entries in enumerate(_levels(look)):
        nearest = np.where(entries >> 16 > 127, entries >> 8, entries).astype(np.uint8)
        index |= nearest[pixels[..., channel]]
    opaque = np.where(pixels[..., 3:] > 127, np.uint8(255), np.uint8(0))
    return Card(Image.fromarray(np.concatenate([_palette(look)[index], opaque], axis=2)), card.at)
