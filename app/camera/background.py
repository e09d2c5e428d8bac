"""What a camera sees with nobody there, and how far a frame is from that."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from app.camera.arrays import NEIGHBOURS, Grid, Light, grey, size_of
from app.camera.lighting import LightingFit

# Time constants, in seconds.
_MOMENT = 0.05
_QUICK = 0.25
_LASTING = 6.0
_NOISE = 8.0
# The tolerance, in square roots of light, where a camera's noise is about even.
_LEAST = 0.006
_OF_LEVEL = 0.018
_OF_EDGES = 0.09
_OF_NOISE = 2.5
_SHADOWS = 3
"""A view with no prediction is this much more tolerant, so that people's soft shadows do not count."""
_POOLED = 1.5
# A leap, in tolerances. Sunshine only adds light, and people take some away.
_DARKER = 1.2
_BRIGHTER = 2.6
_EVEN = np.tile(np.eye(1, 6), (3, 1))


class Prediction(NamedTuple):
    """The light of an empty floor under a moving picture: its least, its likeliest and its most."""

    low: Light
    middle: Light
    high: Light
    room: float
    """The mean of what does not come from the projector."""


class Comparison(NamedTuple):
    """A frame, against the background."""

    unexplained: Light
    """What no prediction accounts for. With none, that is the whole frame."""
    distance: Grid
    """From the background's range."""
    score: Grid
    """The distance, in tolerances."""
    has_leapt: Grid
    """Whether the cell has changed in a moment, as it does when somebody arrives."""
    room: float


class Background:
    """Each cell has a range, from a light that is learned in a quarter of a second to a steadier one.

    Under a projector the steadier one is a prediction, and what is learned is what that leaves unexplained.
    """

    def __init__(self, first: Light, sensitivity: float) -> None:
        self.learned, self._lasting, self._before = (first.astype(np.float32) for _ in range(3))
        self._variance = np.zeros(first.shape[:2], np.float32)
        self._sensitivity = sensitivity
        self._fit = LightingFit(size_of(first))

    def compare(self, seen: Light, covered: Grid) -> Comparison:
        """First the background takes on any smooth change of light that the cells which are not `covered` show."""
        field = self._fit.field(self._fit.gains(seen, self._fit.times_fields(self.learned, 6), _EVEN, covered))
        for light in (self.learned, self._lasting):
            np.clip(light * field, 1e-4, 4, light)
        low, high = np.minimum(self.learned, self._lasting), np.maximum(self.learned, self._lasting)
        return self._measure(seen, seen, low, high, _SHADOWS, float(np.mean(cv2.mean(self.learned)[:3])))

    def compare_with(self, seen: Light, prediction: Prediction) -> Comparison:
        low = np.minimum(prediction.low, prediction.low + self.learned)
        high = np.maximum(prediction.high, prediction.high + self.learned)
        found = self._measure(seen, seen - prediction.middle, low, high, 1, abs(prediction.room))
        # Clothes of the floor's own colour differ a little in many cells.
        return found._replace(score=np.maximum(found.score, _POOLED * cv2.blur(np.minimum(found.score, 1), (5, 5))))

    def learn(self, frame: Comparison, seconds: float, free: Grid) -> None:
        cv2.accumulateWeighted(frame.unexplained, self._before, share_after(seconds, _MOMENT))
        cv2.accumulateWeighted(frame.unexplained, self.learned, share_after(seconds, _QUICK), free)
        cv2.accumulateWeighted(frame.unexplained, self._lasting, share_after(seconds, _LASTING), free)
        variance = np.minimum(frame.distance**2, 4 * self._variance + 1e-4)
        cv2.accumulateWeighted(variance, self._variance, share_after(seconds, _NOISE), free)

    def adopt(self, frame: Comparison, cells: Grid) -> None:
        """These are background from now on."""
        for light in (self.learned, self._lasting):
            cv2.copyTo(frame.unexplained, cells, light)

    def _measure(self, seen: Light, rest: Light, low: Light, high: Light, laxity: float, room: float) -> Comparison:
        root, low, high = (cv2.sqrt(light.clip(0, 1)) for light in (seen, low, high))
        excess = cv2.GaussianBlur(root - np.minimum(np.maximum(root, low), high), (3, 3), 0)
        distance, level = cv2.sqrt(grey(excess * excess)), grey(high)
        tolerance = (_LEAST + _OF_LEVEL * level) * (laxity / self._sensitivity) + _OF_NOISE * cv2.sqrt(self._variance)
        tolerance += _OF_EDGES * cv2.morphologyEx(level, cv2.MORPH_GRADIENT, NEIGHBOURS)
        score = distance / tolerance
        change = grey(rest - self._before) / (2 * tolerance * (level + _LEAST))
        has_leapt = ((change < -_DARKER) | (change > _BRIGHTER / laxity**0.5)) & (score > 1)
        return Comparison(rest, distance, score, has_leapt, room)


def share_after(seconds: float, time_constant: float) -> float:
    return 1 - math.exp(-seconds / time_constant)
