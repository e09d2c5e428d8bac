"""Predicts what a camera would see of an empty floor, from the pictures that were projected on it."""

import math
from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from app.camera.arrays import Frame, Grid, Light, detail, grey
from app.camera.background import Prediction
from app.camera.calibration import Calibration
from app.camera.colours import curve_table
from app.camera.lighting import LightingFit

_PICTURES_KEPT = 64
_EARLIER_SECONDS = 0.5
_LATER_SECONDS = 0.15
"""How far from the calibrated delay a frame's picture is looked for."""
_COST_OF_A_SECOND = 0.004
_AMBIENT_TERMS = 3
_LAMP_TERMS = 6


class _Picture(NamedTuple):
    time: float
    light: Light
    """That the empty floor returns of it, at the calibration's exposure."""
    detail: Grid


class Projection:
    """The last pictures that were shown, and the room's light as it is now.

    That is the calibration's ambient light, changed smoothly, plus any smooth light that has come on since.
    """

    def __init__(self, calibration: Calibration) -> None:
        self._delay = calibration.delay
        self._curve = curve_table(calibration.colours.projector_curve)
        self._mixing = np.array(calibration.colours.mixing, np.float32)
        self._ambient = calibration.unpacked(calibration.ambient)
        self._reflectance = calibration.unpacked(calibration.reflectance)
        self._fit = fit = LightingFit(calibration.grid)
        room = fit.times_fields(self._ambient, _AMBIENT_TERMS), fit.times_fields(self._reflectance, _LAMP_TERMS)
        self._room_basis = np.concatenate(room, axis=1)
        self._gains = np.zeros((3, 1 + _AMBIENT_TERMS + _LAMP_TERMS))
        self._gains[:, :2] = 1
        self._room = self._ambient
        self._pictures: deque[_Picture] = deque(maxlen=_PICTURES_KEPT)

    def add(self, time: float, picture: Frame) -> None:
        """One that was shown at this time, on the calibration's grid."""
        light = cv2.transform(cv2.LUT(picture, self._curve), self._mixing) * self._reflectance
        expected = grey(light) * np.float32(self._gains[:, 0].mean()) + grey(self._room)
        self._pictures.append(_Picture(time, light, _sparse_detail(expected)))

    def predict(self, time: float, seen: Light, covered: Grid) -> Prediction | None:
        """For a frame that came at this time. None until it can have shown one of the pictures."""
        if not self._pictures or time < self._pictures[0].time + self._delay:
            return None
        place = self._best_match(time - self._delay, seen)
        # An exposure may span two pictures, and not every picture is sent.
        before, light, after = (
            self._pictures[min(max(place + step, 0), len(self._pictures) - 1)].light for step in (-1, 0, 1)
        )
        basis = np.concatenate([self._fit.times_fields(light, 1), self._room_basis], axis=1)
        self._gains = gains = self._fit.gains(seen, basis, self._gains, covered)
        ambient, lamps = np.split(gains[:, 1:], [_AMBIENT_TERMS], axis=1)
        self._room = room = self._ambient * self._fit.field(ambient) + self._reflectance * self._fit.field(lamps)
        gain = np.diag(gains[:, 0].clip(0)).astype(np.float32)
        least, most = np.minimum(np.minimum(before, after), light), np.maximum(np.maximum(before, after), light)
        low, middle, high = (room + cv2.transform(each, gain) for each in (least, light, most))
        return Prediction(low, middle, high, float(np.mean(cv2.mean(room)[:3])))

    def uneven_light(self) -> Light:
        """What the room's light has above its median. That may be sunlight that was there only for the calibration."""
        ratios = (self._room / (self._reflectance + 1e-3))[grey(self._reflectance) > 0]
        return np.asarray(np.maximum(self._room - self._reflectance * np.median(ratios, axis=0), 0))

    def _best_match(self, due: float, seen: Light) -> int:
        """A busy machine or a dim room lengthens the delay, so the frame itself says which picture it is of."""
        wanted = _sparse_detail(grey(seen))

        def cost(place: int) -> float:
            picture = self._pictures[place]
            ended = self._pictures[place + 1].time if place + 1 < len(self._pictures) else math.inf
            if picture.time > due + _LATER_SECONDS or ended < due - _EARLIER_SECONDS:
                return math.inf
            off = max(picture.time - due, due - ended, 0)
            return cv2.norm(picture.detail, wanted, cv2.NORM_L1) / wanted.size + _COST_OF_A_SECOND * off

        return min(range(len(self._pictures)), key=cost)


def _sparse_detail(image: Grid) -> Grid:
    return detail(cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
