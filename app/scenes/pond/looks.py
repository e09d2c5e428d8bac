"""The palettes. `shaders/pond/colours.glsl` has the same layout."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from app.display.palettes import Colour, Palette, ramp, to_555

SHADES = 32
ROCK, ROCK_SHADES = 192, 20
WHITE, TEXT, AMBER, RED, SHADOW = 250, 251, 252, 253, 254
_Stops = Mapping[float, Colour]

_GLARE = (244, 253, 250)
_BEDS: list[_Stops] = [
    {0: (2, 16, 40), 0.3: (5, 54, 92), 0.6: (16, 104, 142), 0.82: (92, 184, 204), 1: _GLARE},
    {0: (3, 24, 44), 0.3: (8, 68, 96), 0.6: (26, 120, 142), 0.82: (108, 198, 202), 1: _GLARE},
    {0: (6, 30, 42), 0.3: (20, 80, 92), 0.6: (52, 134, 134), 0.82: (138, 208, 192), 1: _GLARE},
    {0: (16, 34, 36), 0.3: (52, 88, 80), 0.6: (106, 142, 116), 0.82: (184, 212, 170), 1: _GLARE},
    {0: (24, 34, 48), 0.3: (112, 84, 70), 0.6: (226, 120, 52), 0.82: (255, 176, 96), 1: _GLARE},
    {0: (20, 44, 60), 0.3: (66, 126, 146), 0.6: (172, 210, 212), 0.82: (230, 242, 236), 1: _GLARE},
]
_ASHORE: list[tuple[_Stops, int]] = [
    ({0: (12, 18, 24), 0.35: (64, 68, 72), 0.7: (140, 134, 122), 1: (222, 212, 190)}, ROCK_SHADES),
    ({0: (6, 22, 18), 0.35: (26, 72, 34), 0.7: (84, 138, 52), 1: (184, 208, 104)}, 24),
    ({0: (186, 76, 128), 0.5: (244, 150, 190), 1: (255, 232, 240)}, 4),
    ({0: (6, 12, 26), 0.15: (6, 24, 48), 1: (16, 92, 132)}, 10),
]
_MARKS = [_GLARE, (170, 196, 214), (255, 200, 80), (255, 72, 64), (4, 26, 44), (90, 172, 206)]
_WAVES: list[_Stops] = [
    {0: (2, 8, 30), 0.5: (10, 62, 112), 0.78: (36, 140, 186), 0.92: (130, 212, 232), 1: (226, 250, 255)},
    {0: (2, 22, 24), 0.5: (14, 88, 86), 0.78: (52, 160, 138), 0.92: (150, 224, 190), 1: (232, 255, 240)},
]
# Each of these spans less than a tenth of the range of luminance, so that no pattern in them can flash.
_GENTLE_WAVES: list[_Stops] = [
    {0: (2, 8, 30), 0.5: (10, 50, 104), 1: (16, 90, 148)},
    {0: (2, 18, 20), 0.5: (10, 62, 66), 1: (16, 98, 90)},
]
_HEAT = {0.35: (96, 22, 112), 0.6: (204, 62, 76), 0.82: (250, 156, 40), 1: (255, 246, 190)}
_INTENSITY: list[_Stops] = [{0: (4, 6, 22), **_HEAT}, {0: (8, 52, 56), **_HEAT, 0.35: (80, 62, 128)}]


@cache
def palette(look: str) -> Palette:
    """`look` is a view, or "gentle"."""
    ramps = {"water": _BEDS, "waves": _WAVES, "gentle": _GENTLE_WAVES, "intensity": _INTENSITY}[look]
    parts = [*((stops, ROCK // len(ramps)) for stops in ramps), *_ASHORE]
    return np.concatenate([*(ramp(*part) for part in parts), to_555(_MARKS)])
