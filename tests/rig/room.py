"""A simulated room: a projector, a floor, lamps, the sun, people, and a cheap camera that watches them.

A seed chooses all of it. Its lens and its tone curves are of other forms than those that Pegpond fits.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

CLOTHES = ("dark", "light", "floor")
_PLAN = (480, 270)
"""The grid on which people are drawn."""
_BEYOND = 0.6
_WHITE = np.float32(4095)
# In heights of the figure: each limb's ends and its thickness.
_STANDING = [(0, -0.42, 0, -0.41, 0.15), (0, -0.24, 0, 0, 0.22), (-0.05, 0, -0.1, 0.46, 0.1), (0.05, 0, 0.1, 0.46, 0.1)]
_FROM_ABOVE = [(-0.3, 0, 0.3, 0, 0.42), (0, -0.25, 0, 0.3, 0.36)]


@dataclass(frozen=True)
class Person:
    """At a place in shares of the picture, and so many of its heights tall."""

    x: float
    y: float
    clothes: str = "dark"
    height: float = 0.14
    is_upright: bool = False
    stride: float = 0

    def draw(self, image, colour, offset=(0, 0)):
        swing = 0.12 * math.sin(self.stride)
        arms = [(side * 0.1, -0.27, side * 0.36, -0.2 + swing, 0.07) for side in (-1, 1)]
        feet = [(side * 0.18, 0, side * 0.18, side * 3 * swing, 0.17) for side in (-1, 1)]
        scale = self.height * image.shape[0]
        middle = (np.array([self.x, self.y]) + offset) * image.shape[1::-1]
        for *ends, thickness in _STANDING + arms if self.is_upright else _FROM_ABOVE + feet:
            start, end = (middle + scale * np.reshape(ends, (2, 2))).round().astype(int).tolist()
            cv2.line(image, start, end, colour, max(round(thickness * scale), 1))


def crowd(count, seconds):
    """Up to 20 who each walk round a place of their own, in each kind of clothes by turns."""
    people = []
    for number in range(count):
        place, turn = number * 7 % 20, 1.3 * number + seconds * (0.8 + 0.07 * number)
        x, y = 0.11 + 0.19 * (place % 5) + 0.04 * math.cos(turn), 0.13 + 0.235 * (place // 5) + 0.03 * math.sin(turn)
        people.append(Person(x, y, CLOTHES[number % 3], stride=5 * turn))
    return people


class Room:
    """`kind` is "floor", "infrared" or "mirror". Only the first one's camera sees the picture."""

    def __init__(self, seed, kind="floor", size=(640, 360)):
        self.kind, self.size = kind, size
        self.rng = rng = np.random.default_rng(seed)
        self.delay = rng.uniform(0.06, 0.15)
        self.quality = int(rng.uniform(70, 92))
        self.is_lamp_on = True
        self.sun = 0.0
        """From 0, under a cloud, to 1."""
        self._barrel = rng.uniform(0, 0.3) * (kind == "floor")
        self._centre = 0.5 + rng.uniform(-0.03, 0.03, 2)
        self._projector = (np.arange(256) / 255) ** rng.uniform(1.9, 2.5) * 0.99 + 0.01
        self._mixing = np.diag(rng.uniform(0.7, 1, 3)) + rng.uniform(0.02, 0.18, (3, 3))
        encoded = (np.arange(4096) / _WHITE + 0.002) ** (1 / rng.uniform(1.9, 2.4))
        encoded = (encoded - encoded[0]) / (encoded[-1] - encoded[0])
        self._tones = (255 * (encoded - rng.uniform(0, 0.05) * np.sin(2 * np.pi * encoded))).round().astype(np.uint8)
        self._noise = (rng.uniform(1.5, 3.5) * rng.standard_normal((size[1] + 64, size[0] + 64, 3))).astype(np.int16)
        bearing = rng.uniform(0, 6.28)
        self._shadow = rng.uniform(0.025, 0.05) * np.array([9 / 16 * math.cos(bearing), math.sin(bearing)])
        self._exposure, self._time, self._phase = None, None, rng.uniform(0, 6.28)
        self._furnish()
        span = rng.uniform(0.3, 0.41) if kind != "mirror" else 0.5
        skew = rng.uniform(-0.06, 0.06, (4, 2)) * (kind != "mirror")
        shape = min(size[0] / size[1] * 9 / 16, 1)
        self.aim(0.5 + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [span, span * shape] + skew)

    def aim(self, corners):
        """Puts the picture's corners at these shares of the frame, but for the lens."""
        self.corners = np.array(corners, np.float32)
        to_picture = cv2.getPerspectiveTransform(self.corners, np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]))
        width, height = self.size
        offsets = np.stack(np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height), -1)
        offsets -= self._centre
        squared = offsets[..., :1] ** 2 + (offsets[..., 1:] * height / width) ** 2
        places = cv2.perspectiveTransform(self._centre + offsets / (1 - self._barrel * squared), to_picture)
        self.places = places.astype(np.float32)
        """Where on the picture each of the camera's pixels looks."""
        on_plan = (self.places + _BEYOND) / (1 + 2 * _BEYOND) * np.float32(self._surfaces[0].shape[1::-1])
        vignette = (1 - 0.8 * squared).astype(np.float32)
        albedo, *lights = (cv2.remap(each, on_plan, None, 1, borderMode=cv2.BORDER_REFLECT) for each in self._surfaces)
        self._view = (albedo * vignette, vignette, *lights, {})

    def knock(self, across, down):
        self.aim(self.corners + np.array([across, down]))

    def weather(self, seconds):
        """Clouds pass every 20 s, taking 2 s to come or go, and the lamp is switched every 45 s."""
        self.sun = float(np.clip(0.5 + 1.6 * math.sin(seconds * math.pi / 10 - 1.5), 0, 1))
        self.is_lamp_on = seconds % 90 < 45

    def see(self, picture, seconds, people=()):
        """The camera's frame of a projected picture. Both are blue, green and red."""
        albedo, vignette, day, lamp, sun, falloff, maps = self._view
        light = cv2.addWeighted(cv2.scaleAdd(sun, self.sun, day), 1, lamp, float(self.is_lamp_on), 0)
        beam = self._beam(picture, maps) * falloff if self.kind == "floor" else np.zeros_like(light)
        seen = self._peopled(people, albedo, vignette, light, beam, maps) if people else albedo * (light + beam)
        seen = cv2.GaussianBlur(seen, (3, 3), 0.7)
        wanted = 0.2 / (np.mean(cv2.mean(seen)[:3]) + 0.015)
        share = 1 if self._time is None else 1 - math.exp(-abs(seconds - self._time) / 0.6)
        self._exposure, self._time = wanted**share * (self._exposure or 1) ** (1 - share), seconds
        drift = 1 + 0.15 * math.sin(seconds / 7 + self._phase) + 0.04 * math.sin(seconds / 11) * np.array([1, 0, -1])
        gains = np.diag(self._exposure * drift * _WHITE)
        if self.kind == "infrared":
            gains = np.full((3, 3), gains.trace() / 9)
        frame = self._tones.take(cv2.transform(seen, gains).astype(np.uint16), mode="clip")
        left, top = self.rng.integers(64, size=2)
        return cv2.add(frame, self._noise[top : top + self.size[1], left : left + self.size[0]], dtype=cv2.CV_8U)

    def jpeg(self, frame):
        return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1]

    def finds(self, people, outlines):
        """For each person, whether the outlines cover half of them, or as much again of them and their shadow."""
        covered = np.zeros(_PLAN[::-1], np.uint8)
        for outline in outlines:
            cv2.fillPoly(covered, [(np.array(outline) * _PLAN).astype(np.int32)], 1)
        found = []
        for person in people:
            person.draw(figure := np.zeros_like(covered), 1)
            area = cv2.countNonZero(figure)
            person.draw(figure, 1, self._shadow)
            found.append(cv2.countNonZero(figure & covered) >= area / 2)
        return found

    def _over_the_camera(self, image, maps, interpolation=cv2.INTER_LINEAR):
        size = image.shape[1::-1]
        if size not in maps:
            maps[size] = cv2.convertMaps(self.places * np.float32(size) - 0.5, None, cv2.CV_16SC2)
        return cv2.remap(image, *maps[size], interpolation)

    def _beam(self, picture, maps):
        light = cv2.LUT(picture, self._projector.astype(np.float32))
        while max(light.shape) > self.size[0]:
            light = cv2.resize(light, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.transform(self._over_the_camera(light, maps), self._mixing)

    def _peopled(self, people, albedo, vignette, light, beam, maps):
        """People take the picture out of place and a little brighter, and throw a shadow."""
        plan = np.zeros(_PLAN[::-1], np.uint8)
        for person in people:
            person.draw(plan, 1, self._shadow)
        for person in people:
            person.draw(plan, 2 + CLOTHES.index(person.clothes))
        labels = self._over_the_camera(plan, maps, cv2.INTER_NEAREST)
        seen = albedo * (light + beam)
        y, x = np.nonzero(labels == 1)
        seen[y, x] = albedo[y, x] * light[y, x] * 0.9
        y, x = np.nonzero(labels > 1)
        across, down = (self._shadow * self.size * 0.7).astype(int)
        lit = light[y, x] + 1.2 * beam[(y + down) % self.size[1], (x + across) % self.size[0]]
        folds = 0.95 + 0.2 * np.sin(x / 3 + 2 * np.sin(y / 5))[:, None]
        seen[y, x] = self._clothes[labels[y, x] - 2] * folds * lit * vignette[y, x]
        return seen

    def _furnish(self):
        rng, size = self.rng, (880, 495)
        x, y = np.meshgrid(*(np.linspace(-_BEYOND, 1 + _BEYOND, side) for side in size))

        def mottle(across, down):
            return cv2.resize(rng.standard_normal((down, across)), size, interpolation=cv2.INTER_CUBIC)

        def pool(width):
            return np.exp(-((x - rng.uniform()) ** 2 + (y - rng.uniform()) ** 2) / width**2)

        def tinted(field, spread):
            return (field[..., None] * rng.uniform(1 - spread, 1 + spread, 3)).astype(np.float32)

        pitch = rng.uniform(7, 14)
        joints = (x * pitch * 16 / 9 % 1 < 0.06) | (y * pitch % 1 < 0.06)
        surface = [1 - 0.35 * joints + 0.03 * mottle(60, 40), 1 + 0.1 * mottle(12, 120), 1 + 0.03 * mottle(300, 200)]
        albedo = tinted(rng.uniform(0.3, 0.6) * surface[rng.integers(3)], 0.15)
        self._clothes = np.array([[0.06, 0.04, 0.04], [0.85, 0.85, 0.85], cv2.mean(albedo)[:3]], np.float32)
        for _ in range(12 * (self.kind == "mirror")):
            corner = rng.uniform(0.25, 0.7, 2) * size
            ends = np.array([corner, corner + rng.uniform(10, 70, 2)]).astype(int).tolist()
            cv2.rectangle(albedo, *ends, rng.uniform(0.1, 0.7, 3).tolist(), -1)
        window = (np.abs(x + 0.4 * y - rng.uniform(0.3, 1)) < 0.12) & (np.abs(y - rng.uniform(0.2, 0.8)) < 0.25)
        strength = rng.uniform(0.04, 0.12) if self.kind == "floor" else 0.15
        day = tinted(strength * (1 + 0.4 * (x - 0.5)), 0.1)
        lamp = tinted(strength * rng.uniform(1, 2.5) * (0.5 + pool(0.7) + 0.6 * pool(0.3)), 0.25)
        sun = tinted(strength * (0.5 + 1.5 * cv2.GaussianBlur(window.astype(float), (0, 0), 2)), 0.1)
        self._surfaces = albedo, day, lamp, sun, tinted(0.7 + 0.3 * pool(0.8), 0)
