"""The general flash rule of WCAG 2.3.1.

A transition is a swing of 0.10 or more in relative luminance whose darker side is under 0.80, and two opposite ones are
a flash. No second may hold more than three flashes over more than a quarter of any window that is a third of the
screen's width and height.

It is applied at two grains. Patches a thirtieth of the screen across, about a degree of view, count whenever they
flash, which catches travelling waves. Single pixels count when they turn in the same frame, which catches a fine
pattern that reverses. Sparkle that is both finer than a patch and out of step, as of many small balls, is not counted.
"""

from collections import deque

import numpy as np
from PIL import Image
from scipy.ndimage import uniform_filter

from app.export.camera import Camera

MOST_AREA = 0.25
_SWING, _BRIGHT, _MOST_FLASHES = 0.10, 0.80, 3
_SAMPLES_ACROSS, _PATCHES_ACROSS = 200, 30
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)


class _Transitions:
    """Follows the luminance of a grid of places, and says where it has just turned."""

    def __init__(self, light):
        self._low = self._high = light
        self._direction = np.zeros(light.shape, np.int8)

    def turns(self, light):
        rose = (self._direction <= 0) & (light - self._low >= _SWING) & (self._low < _BRIGHT)
        fell = (self._direction >= 0) & (self._high - light >= _SWING) & (light < _BRIGHT)
        self._direction[rose], self._direction[fell] = 1, -1
        self._low = np.where(rose | fell, light, np.minimum(self._low, light))
        self._high = np.where(rose | fell, light, np.maximum(self._high, light))
        return rose, fell


def _window_shares(mask):
    return uniform_filter(mask.astype(np.float32), [max(side // 3, 1) for side in mask.shape], mode="constant")


class FlashMeter:
    """Give it every frame."""

    def __init__(self):
        self.worst = 0.0
        """The largest share of any window that has flashed too often."""
        self._now = 0.0
        self._shape = None

    def add(self, picture, seconds):
        """`picture` is `[y, x, channel]` bytes, shown for `seconds`."""
        stride = max(picture.shape[1] // _SAMPLES_ACROSS, 1) | 1
        pixels = _LINEAR[picture[::stride, ::stride]] @ _WEIGHTS
        patches = np.asarray(Image.fromarray(pixels).resize((_PATCHES_ACROSS,) * 2, Image.Resampling.BOX))
        if pixels.shape != self._shape:
            self._shape, self._second = pixels.shape, deque()
            self._pixels, self._patches = _Transitions(pixels), _Transitions(patches)
        together = [
            _window_shares(turned)[::2, ::2] if turned.mean() > MOST_AREA / 9 else 0
            for turned in self._pixels.turns(pixels)
        ]
        self._second.append((self._now, np.logical_or(*self._patches.turns(patches)), *together))
        while self._second[0][0] <= self._now - 1 + 1e-6:
            self._second.popleft()
        self._now += seconds
        _, turned, rises, falls = zip(*self._second, strict=True)
        self.worst = max(self.worst, float(_window_shares(np.sum(turned, axis=0) > 2 * _MOST_FLASHES).max()))
        if any(map(np.ndim, together)):
            self.worst = max(self.worst, float(np.minimum(_too_often(rises), _too_often(falls)).max()))


def _too_often(shares):
    """For each window, the share that turned together once more often than is allowed."""
    large = [share for share in shares if np.ndim(share)]
    return np.sort(large, axis=0)[-1 - _MOST_FLASHES] if len(large) > _MOST_FLASHES else 0


def flashing_area(session, seconds, script=lambda step, rate: (), size=None):
    """Plays on, applying the controls that `script` gives for each step, and returns the meter's `worst`."""
    meter, camera, rate = FlashMeter(), Camera(session), session.scene.rate
    camera.size = size or camera.natural_size()
    for step in range(round(seconds * rate)):
        for control, value in script(step, rate):
            session.apply(control, value)
        session.advance(1, shown=True)
        meter.add(np.asarray(camera.shoot(1 / rate)), 1 / rate)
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
