"""The general flash rule of WCAG 2.3.1.

A transition is a swing of 0.10 or more in relative luminance whose darker side is under 0.80, and two opposite ones are
a flash. No second may hold more than three flashes over more than a quarter of any window that is a third of the
screen's width and height.
"""

from collections import deque

import numpy as np
from scipy.ndimage import uniform_filter

from app.display.presenter import read_picture
from app.scenes.base import Frame

MOST_AREA = 0.25
_SWING, _BRIGHT, _MOST_TRANSITIONS = 0.10, 0.80, 7
_SAMPLES_ACROSS = 120
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)


class FlashMeter:
    """Follows a grid of single pixels, so that no fine pattern is averaged away. Give it every frame."""

    def __init__(self):
        self.worst = 0.0
        """The largest share of any window that has flashed too often."""
        self._now = 0.0
        self._recent = deque()

    def add(self, picture, seconds):
        """`picture` is `[y, x, channel]` bytes, shown for `seconds`."""
        stride = max(picture.shape[1] // _SAMPLES_ACROSS, 1) | 1
        light = _LINEAR[picture[::stride, ::stride]] @ _WEIGHTS
        if not self._recent or light.shape != self._low.shape:
            self._recent.clear()
            self._low, self._high = light, light
            self._direction, self._count = (np.zeros(light.shape, np.int16) for _ in range(2))
        rose = (self._direction <= 0) & (light - self._low >= _SWING) & (self._low < _BRIGHT)
        fell = (self._direction >= 0) & (self._high - light >= _SWING) & (light < _BRIGHT)
        turned = rose | fell
        self._direction[rose], self._direction[fell] = 1, -1
        self._low = np.where(turned, light, np.minimum(self._low, light))
        self._high = np.where(turned, light, np.maximum(self._high, light))
        self._count += turned
        self._recent.append((self._now, turned))
        while self._recent[0][0] <= self._now - 1 + 1e-6:
            self._count -= self._recent.popleft()[1]
        self._now += seconds
        if (flashing := self._count >= _MOST_TRANSITIONS).any():
            window = [max(side // 3, 1) for side in light.shape]
            self.worst = max(
                self.worst, float(uniform_filter(flashing.astype(np.float32), window, mode="constant").max())
            )


def flashing_area(session, seconds, script=lambda step, rate: ()):
    """Plays on, applying the controls that `script` gives for each step, and returns the meter's `worst`."""
    meter, scene = FlashMeter(), session.scene
    for step in range(round(seconds * scene.rate)):
        for control, value in script(step, scene.rate):
            session.apply(control, value)
        session.advance(1, shown=True)
        scene.draw(Frame())
        scene.screen.compose()
        meter.add(np.asarray(read_picture(scene.screen.target)), 1 / scene.rate)
        session.gpu.collect()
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
