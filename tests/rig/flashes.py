"""The general and the red flash rules of WCAG 2.3.1.

A transition is a swing of 0.10 or more in relative luminance whose darker side is under 0.80, and two opposite ones are
a flash. No second may hold more than three flashes over more than a quarter of any window that is a third of the
screen's width and height.

A red transition is to or from a colour whose R / (R + G + B) is 0.8 or more, in linear light. In WCAG 2.0 and 2.1,
(R - G - B) * 320 changes by more than 20. In 2.2, the chromaticity moves by more than 0.2 in CIE 1976. Each is counted.

It is applied at two grains. Patches a thirtieth of the screen across, about a degree of view, count whenever they
flash, which catches travelling waves. Single pixels count when they turn in the same frame, which catches a fine
pattern that reverses. Sparkle that is both finer than a patch and out of step, as of many small balls, is not counted.
"""

from collections import deque

import numpy as np
from PIL import Image
from scipy.ndimage import uniform_filter

from app.export.offscreen import OffscreenRenderer

MOST_AREA = 0.25
_SWING, _BRIGHT, _MOST_FLASHES = 0.10, 0.80, 3
_SAMPLES_ACROSS, _SAMPLES_DOWN, _PATCHES_ACROSS = 200, 150, 30
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]], np.float32)
_SATURATED = 0.8
_PURE_RED = (0.4507, 0.5229)
_FLARE = 0.0002
"""Black has no chromaticity. This much grey, less than one level, gives it white's."""


class _Transitions:
    """Follows a grid of places, and says where it has just turned.

    A state is `[quantity, y, x]`. The first quantity says which way is up. `counts` judges a low and a high state.
    """

    def __init__(self, state, counts):
        self._low = state.copy()
        self._high = state.copy()
        self._counts = counts
        self._direction = np.zeros(state.shape[1:], np.int8)

    def turns(self, state):
        rose = (self._direction <= 0) & self._counts(self._low, state)
        fell = (self._direction >= 0) & self._counts(state, self._high)
        turned = rose | fell
        if turned.any():
            self._direction[rose] = 1
            self._direction[fell] = -1
        for extreme, passed in ((self._low, state[0] < self._low[0]), (self._high, state[0] > self._high[0])):
            moved = turned | passed
            if moved.any():
                np.copyto(extreme, state, where=moved)
        return rose, fell


def _states(light):
    """From linear `[channel, y, x]`, a state for each of the rules."""
    red, green, blue = light
    saturated = red + _FLARE >= _SATURATED * (red + green + blue + 3 * _FLARE)
    x, y, z = np.einsum("ij,jyx->iyx", _TO_XYZ, light + _FLARE)
    scale = 1 / (x + 15 * y + 3 * z)
    u, v = 4 * x * scale, 9 * y * scale
    nearness = saturated - (u - _PURE_RED[0]) ** 2 - (v - _PURE_RED[1]) ** 2
    amount = np.maximum(red - green - blue, 0) * 320
    return (y - _FLARE)[None], np.stack([amount, saturated]), np.stack([nearness, saturated, u, v])


def _general(low, high):
    return (high[0] - low[0] >= _SWING) & (low[0] < _BRIGHT)


def _red_amount(low, high):
    return (high[0] - low[0] > 20) & (low[1] + high[1] > 0)


def _red_hue(low, high):
    return (high[1] > low[1]) & ((high[2] - low[2]) ** 2 + (high[3] - low[3]) ** 2 > 0.2**2)


_RULES = {"general": _general, "red amount": _red_amount, "red hue": _red_hue}


def _window_shares(mask):
    return uniform_filter(mask.astype(np.float32), [max(side // 3, 1) for side in mask.shape], mode="constant")


class _Rule:
    """One rule, at both grains."""

    def __init__(self, counts, pixels, patches):
        self._pixels = _Transitions(pixels, counts)
        self._patches = _Transitions(patches, counts)
        self._second = deque()
        self._turns = np.zeros(patches.shape[1:], int)
        """Of each patch, in that second."""

    def area(self, now, pixels, patches):
        together = [
            _window_shares(turned)[::2, ::2] if np.count_nonzero(turned) > turned.size * MOST_AREA / 9 else None
            for turned in self._pixels.turns(pixels)
        ]
        turned = np.logical_or(*self._patches.turns(patches))
        self._second.append((now, turned, *together))
        self._turns += turned
        while self._second[0][0] <= now - 1 + 1e-6:
            self._turns -= self._second.popleft()[1]
        _, _, rises, falls = zip(*self._second, strict=True)
        too_often = self._turns > 2 * _MOST_FLASHES
        of_patches = _window_shares(too_often).max() if too_often.any() else 0
        return float(max(of_patches, np.minimum(_too_often(rises), _too_often(falls)).max()))


class FlashMeter:
    """Give it every frame. A sample of a very fine picture sparkles where its patches do not: use `every_pixel`."""

    def __init__(self, every_pixel=False):
        self._every_pixel = every_pixel
        self.areas = dict.fromkeys(_RULES, 0.0)
        """By each rule, the largest share of any window that has flashed too often."""
        self._now = 0.0
        self._shape = None

    @property
    def worst(self):
        return max(self.areas.values())

    def add(self, picture, seconds):
        """`picture` is `[y, x, channel]` bytes, shown for `seconds`."""
        # Odd strides meet every place in a dither.
        across = picture.shape[1] // _SAMPLES_ACROSS | 1
        down = picture.shape[0] // _SAMPLES_DOWN | 1
        pixels = _LINEAR.take(np.moveaxis(picture if self._every_pixel else picture[::down, ::across], 2, 0))
        patches = [Image.fromarray(each).resize((_PATCHES_ACROSS,) * 2, Image.Resampling.BOX) for each in pixels]
        states = dict(zip(_RULES, zip(_states(pixels), _states(np.array(patches)), strict=True), strict=True))
        if pixels.shape != self._shape:
            self._shape = pixels.shape
            self._rules = {name: _Rule(counts, *states[name]) for name, counts in _RULES.items()}
        for name, rule in self._rules.items():
            self.areas[name] = max(self.areas[name], rule.area(self._now, *states[name]))
        self._now += seconds


def _too_often(shares):
    """For each window, the share that turned together once more often than is allowed."""
    large = [share for share in shares if share is not None]
    return np.sort(large, axis=0)[-1 - _MOST_FLASHES] if len(large) > _MOST_FLASHES else 0


def flashing_area(session, seconds, script=lambda step, rate: (), size=None, every_pixel=False):
    """Plays on, applying the controls that `script` gives for each step, and returns the meter's `worst`."""
    meter, camera, rate = FlashMeter(every_pixel), OffscreenRenderer(session), session.scene.rate
    camera.size = size or camera.natural_size()
    for step in range(round(seconds * rate)):
        for control, value in script(step, rate):
            session.apply(control, value)
        session.advance(1, shown=True)
        meter.add(np.asarray(camera.to_image(1 / rate)), 1 / rate)
    return meter.worst


def hammered(*buttons, hertz=10):
    """A script that presses and lets go of these buttons."""

    def script(step, rate):
        phase, before = (int(2 * hertz * moment / rate) for moment in (step, step - 1))
        return [(button, 1 - phase % 2) for button in buttons] if step == 0 or phase != before else []

    return script


def swept(*knobs, hertz=2):
    """A script that turns these knobs from end to end and back."""

    def script(step, rate):
        position = abs(2 * (step * hertz / rate % 1) - 1)
        return [(knob, 2 * position - 1 if knob == "tilt" else position) for knob in knobs]

    return script
