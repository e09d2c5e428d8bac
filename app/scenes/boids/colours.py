"""The boids' own part of the palette, which dims as the screen fills so that no flock can flicker."""

from functools import lru_cache

import numpy as np

from app.display.palettes import Palette
from app.scenes.arcade.looks import HUES, palette, shade

FIRST_STREAK = 160
"""Four rows of hues follow, from a streak's tail to its head."""
_SAFE = 0.095
"""A relative luminance so low that its coming and going is no flash."""
_CROWDED = 0.045
"""The boids for each pixel at which even their heads must be that dim."""
_GAMMA = 2.2
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722])


@lru_cache(8)
def flock_palette(crowding: float) -> Palette:
    brightest = _SAFE * max(_CROWDED / crowding, 1) ** 2
    colours = palette().copy()
    for row, share in enumerate((0.15, 0.3, 0.5, 1)):
        full = palette()[shade(0, min(row + 1, 3)) :][:HUES]
        luminance = (full / 255) ** _GAMMA @ _WEIGHTS
        dimming = np.minimum(max(brightest * share, _SAFE * (row + 3) / 6) / luminance, 1) ** (1 / _GAMMA)
        colours[FIRST_STREAK + row * HUES :][:HUES] = full * dimming[:, None]
    return colours
