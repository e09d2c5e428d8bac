"""Several projectors, each a little askew, that light the floor of a simulated room. A seed chooses their aim."""

from itertools import combinations, count

import cv2
import numpy as np
from PIL import Image

from app.camera.correspondences import find_correspondences
from app.camera.projector_alignment import ProjectorView
from app.config.projector_settings import ProjectorSettings
from tests.rig.camera import filmed

SQUARE = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
MONITOR = (640, 360)
_FLOOR = (1280, 720)
"""What a `Room` takes for its picture."""


def through(sources, targets, places):
    matrix = cv2.getPerspectiveTransform(np.float32(sources), np.float32(targets))
    return cv2.perspectiveTransform(np.reshape(places, (1, -1, 2)).astype(float), matrix)[0]


class LitFloor:
    """`desktop` is what `grab` shows on it, so that it can stand between a desktop and a `RoomStream`."""

    def __init__(self, seed, across=2, down=1, overlap=None, desktop=None):
        rng = np.random.default_rng([seed, across, down])
        step = 1 - (rng.uniform(0.14, 0.28) if overlap is None else overlap)
        side = 0.94 / (1 + step * (max(across, down) - 1))
        self.outlines = []
        """Each projector's corners, in shares of the floor."""
        for row in range(down):
            for column in range(across):
                middle = 0.5 + side * step * (np.array([column, row]) - np.array([across - 1, down - 1]) / 2)
                turn = np.exp(1j * rng.uniform(-0.025, 0.025)) * rng.uniform(0.96, 1.03)
                corners = turn * ((SQUARE - 0.5 + rng.uniform(-0.025, 0.025, (4, 2))) @ [16, 9j])
                self.outlines.append(middle + side * np.column_stack([corners.real / 16, corners.imag / 9]))
        self._brightnesses = rng.uniform(0.75, 1, len(self.outlines))
        self._desktop = desktop

    def picture(self, shown):
        """The floor, when each projector shows one of these, or with None black."""
        light = np.zeros((*_FLOOR[::-1], 3), np.float32)
        for image, outline, brightness in zip(shown, self.outlines, self._brightnesses, strict=True):
            if image is not None:
                ends = np.float32(SQUARE * image.shape[1::-1] - 0.5), np.float32(outline * _FLOOR - 0.5)
                beam = cv2.LUT(image, np.float32(brightness * (np.arange(256) / 255) ** 2.2))
                light += cv2.warpPerspective(beam, cv2.getPerspectiveTransform(*ends), _FLOOR)
        return cv2.convertScaleAbs(cv2.pow(light, 1 / 2.2), alpha=255)

    def grab(self):
        monitors = [np.asarray(self._desktop.shown_by(place)) for place in range(len(self.outlines))]
        return Image.fromarray(self.picture([each if each.any() else None for each in monitors]))

    def views(self, room, **settings):
        """What the room's camera finds of each projector in turn, with no window and no clock."""
        seconds, views = count(0, 0.6), []
        for place in range(len(self.outlines)):

            def photograph(pattern, place=place):
                shown = [pattern if other == place else None for other in range(len(self.outlines))]
                return filmed(room, self.picture(shown), next(seconds))

            found = find_correspondences(photograph, MONITOR)
            views.append(ProjectorView(ProjectorSettings(monitor=str(place + 1), **settings), MONITOR, found))
        return views

    def landing(self, projectors, places):
        """Where each projector puts these places of the picture, in widths of the floor, or NaN if it cannot."""
        landed = []
        for settings, outline in zip(projectors, self.outlines, strict=True):
            in_part = (np.array(places) - settings.part[:2]) / settings.part[2:]
            on_monitor = through(SQUARE, settings.corners, in_part)
            is_shown = (np.abs(np.hstack([in_part, on_monitor]) - 0.5) < 0.5001).all(axis=1, keepdims=True)
            landed.append(np.where(is_shown, through(SQUARE, outline, on_monitor) * [1, 9 / 16], np.nan))
        return np.array(landed)

    def corners(self, projectors):
        return np.nanmean(self.landing(projectors, SQUARE), axis=0)

    def misalignment(self, projectors):
        """The furthest apart that two projectors put one place, in shares of the picture's width."""
        landed = self.landing(projectors, np.stack(np.meshgrid(*[np.linspace(0, 1, 101)] * 2), -1).reshape(-1, 2))
        assert np.isfinite(landed).any(axis=0).all(), "Some of the picture is shown by no projector"
        apart = np.nanmax([np.linalg.norm(one - other, axis=1) for one, other in combinations(landed, 2)])
        return float(apart / np.linalg.norm(np.diff(self.corners(projectors)[:2], axis=0)))
