"""The 256 colours: ramps for sprites, rock, then glints and water, which cycle, and some left for users' own art."""

from functools import cache

import numpy as np

from app.drawing.palettes import Colour, Palette, ramp, to_555

SHADES = 8
"""In each ramp, from dark to light. The darkest grey is index 0, which is transparent."""
GREY, RED, ORANGE, GOLD, GREEN, TEAL, BLUE, PURPLE, PINK, WOOD, SAND, SKY, STONE = range(0, 13 * SHADES, SHADES)
INK, WHITE = GREY + 1, GREY + 7
ROCK, ROCK_SHADES = 104, 16
GLINT, WATER, TONES, PHASES = 120, 128, 12, 8
"""Water is `WATER + tone * PHASES + phase`. Light passes through the phases in turn, and so seems to travel."""
SPARE = WATER + TONES * PHASES
CLEAR = (255, 0, 255)
PERIOD = 192
"""Steps in one cycle."""

_RAMPS: dict[int, tuple[Colour, Colour, Colour]] = {
    RED: ((48, 4, 24), (208, 40, 48), (255, 190, 160)),
    ORANGE: ((64, 20, 16), (236, 116, 24), (255, 228, 160)),
    GOLD: ((72, 36, 8), (232, 172, 24), (255, 255, 200)),
    GREEN: ((0, 28, 32), (40, 152, 64), (200, 248, 140)),
    TEAL: ((0, 32, 48), (16, 168, 168), (200, 255, 240)),
    BLUE: ((8, 12, 64), (56, 104, 232), (196, 228, 255)),
    PURPLE: ((28, 8, 56), (140, 64, 200), (240, 200, 255)),
    PINK: ((56, 12, 48), (228, 88, 140), (255, 224, 224)),
    WOOD: ((16, 12, 24), (104, 64, 40), (212, 156, 88)),
    SAND: ((56, 40, 40), (200, 152, 104), (255, 244, 208)),
    SKY: ((48, 104, 208), (140, 196, 248), (255, 248, 232)),
    STONE: ((12, 16, 32), (84, 100, 124), (196, 212, 220)),
}
_DEPTHS = np.array([(0, 2, 16), (2, 16, 56), (4, 44, 104), (8, 88, 148), (24, 140, 184), (104, 208, 220)])


@cache
def _still() -> Palette:
    palette = np.zeros((256, 3), np.uint8)
    palette[INK : WHITE + 1] = ramp({0: (0, 0, 8), 0.5: (128, 136, 152), 1: (255, 255, 255)}, SHADES - 1)
    for first, (dark, middle, light) in _RAMPS.items():
        palette[first : first + SHADES] = ramp({0: dark, 0.55: middle, 1: light}, SHADES)
    palette[ROCK:GLINT] = ramp({0: (0, 0, 16), 0.35: (24, 40, 72), 0.7: (64, 104, 120), 1: (168, 196, 168)}, 16)
    return palette


@cache
def cycled(moment: int) -> Palette:
    """The palette at a step from 0 to `PERIOD - 1`. It is shared, so leave it as it is."""
    palette = _still().copy()
    # A smoothed triangle wave, because a sine's last bit may differ between machines.
    swing = np.abs((np.arange(PHASES) / PHASES - moment / PERIOD) % 1 * 2 - 1)
    light = swing * swing * (3 - 2 * swing)
    tones = np.arange(TONES)[:, None]
    depth = ((tones + (light - 0.4) * (0.5 + tones / 16)) / TONES * (len(_DEPTHS) - 1)).ravel()
    palette[WATER:SPARE] = to_555(np.transpose([np.interp(depth, range(len(_DEPTHS)), part) for part in _DEPTHS.T]))
    palette[GLINT:WATER] = to_555((24, 88, 128) + (light * light * light)[:, None] * (216, 167, 112))
    return palette


@cache
def swatches() -> Palette:
    """The palette of the sprite files. No two are quite equal, so a pixel keeps its index however it is saved."""
    palette = cycled(0)[:SPARE].copy()
    palette[0] = CLEAR
    taken: set[bytes] = set()
    for colour in palette:
        exact, nudge = colour.copy(), 0
        while colour.tobytes() in taken:
            nudge += 1
            colour[:] = exact ^ np.array([nudge & 3, nudge >> 2 & 3, nudge >> 4], np.uint8)
        taken.add(colour.tobytes())
    return palette
