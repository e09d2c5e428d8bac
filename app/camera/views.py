"""The views: each takes a camera's frames, and gives outlines in shares of the upright picture."""

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np

from app.camera.alignment import AlignmentCheck
from app.camera.arrays import Frame, Points, Size, grid_size, size_of, transformed
from app.camera.background import Background
from app.camera.calibration import Calibration, load_calibration
from app.camera.colours import PLAIN_CURVE, curve_table
from app.camera.foreground import CERTAIN, Foreground
from app.camera.geometry import Geometry
from app.camera.projection import Projection
from app.camera.sampler import Sampler
from app.camera.setup import Anchors, CameraSetup, calibration_path
from app.camera.source import CameraView
from app.camera.tracker import Tracker

_PLAIN_CELLS = 208 * 117
_MOVED = (
    "The camera's view does not match its calibration, so its input has stopped. If the camera or the projector has "
    "been moved, put it back or run pegpond calibrate. The picture must fill the display, and be in the camera's sight."
)


class PeopleFinder(Protocol):
    """A view of a room."""

    problem: str = ""

    def find(self, time: float, frame: Frame) -> dict[int, Points]:
        """Each body's outline, by its id."""
        ...

    def set_display(self, aspect: float, anchors: Anchors | None) -> None: ...

    def add_picture(self, time: float, picture: Frame) -> None:
        """A small copy of what was shown at this time."""
        return


class PlainView(PeopleFinder):
    """For a camera that does not see the picture: an infrared one with its `corners`, or with none a mirror."""

    def __init__(self, corners: Sequence[Sequence[float]] | None = None, sensitivity: float = 1) -> None:
        self._corners = corners
        self._sensitivity = sensitivity
        self._curve = curve_table(PLAIN_CURVE)
        self._tracker = Tracker()
        self._aspect = 16 / 9
        self._frame: Size | None = None

    def set_display(self, aspect: float, anchors: Anchors | None) -> None:
        if abs(aspect / self._aspect - 1) > 0.1 or not self._frame:
            self._aspect, self._frame = aspect, None

    def find(self, time: float, frame: Frame) -> dict[int, Points]:
        if size_of(frame) != self._frame:
            self._frame = size_of(frame)
            geometry = Geometry.from_corners(self._corners or _mirrored(self._frame, self._aspect))
            self._sampler = Sampler(geometry, grid_size(self._aspect, _PLAIN_CELLS), self._frame, 1)
            self._foreground = Foreground(Background(self._sampler.light(frame, self._curve), self._sensitivity), False)
        compared = self._foreground.background.compare(
            self._sampler.light(frame, self._curve), self._foreground.covered
        )
        return self._tracker.follow(time, self._foreground.people_in(time, compared))


def _mirrored(frame: Size, aspect: float) -> list[tuple[float, float]]:
    """The corners of the largest part of the frame that has this shape, from right to left."""
    wider = frame[0] / frame[1] / aspect
    across, down = min(1 / wider, 1) / 2, min(wider, 1) / 2
    return [(0.5 + x * across, 0.5 + y * down) for x, y in ((1, -1), (-1, -1), (-1, 1), (1, 1))]


class ProjectedView(PeopleFinder):
    """For a calibrated camera that sees the picture. It works on the picture as that lay when it was calibrated."""

    def __init__(self, calibration: Calibration, sensitivity: float = 1) -> None:
        self._calibration = calibration
        self._curve = curve_table(calibration.colours.camera_curve)
        self._projection = Projection(calibration)
        self._sensitivity = sensitivity
        self._foreground: Foreground | None = None
        self._alignment = AlignmentCheck()
        self._tracker = Tracker()
        self._to_picture = np.eye(3)
        self._frame: Size | None = None

    def set_display(self, aspect: float, anchors: Anchors | None) -> None:
        then = self._calibration.anchors
        if then and anchors:
            self._to_picture = cv2.getPerspectiveTransform(*np.array([then, anchors], np.float32)).astype(float)

    def add_picture(self, time: float, picture: Frame) -> None:
        grid = self._calibration.grid
        to_pixels = _to_pixels(size_of(picture)) @ self._to_picture @ np.linalg.inv(_to_pixels(grid))
        if size_of(picture) != grid or not np.allclose(to_pixels, np.eye(3), atol=1e-4):
            picture = cv2.warpPerspective(picture, to_pixels, grid, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        self._projection.add(time, picture)

    def find(self, time: float, frame: Frame) -> dict[int, Points]:
        if size_of(frame) != self._frame:
            self._frame = size_of(frame)
            self._sampler = Sampler(self._calibration.geometry, self._calibration.grid, self._frame, 2)
        seen = self._sampler.light(frame, self._curve)
        mask = np.zeros(seen.shape[:2], np.uint8)
        prediction = self._projection.predict(time, seen, self._foreground.covered if self._foreground else mask)
        if not prediction:
            return {}
        if not self._foreground:
            # More light than was calibrated is sunshine. Less is somebody, unless it is sunshine that has gone.
            first = np.maximum(seen - prediction.middle, -self._projection.uneven_light())
            self._foreground = Foreground(Background(first, self._sensitivity), True)
        compared = self._foreground.background.compare_with(seen, prediction)
        if self._alignment.holds(time, seen, prediction.middle, np.count_nonzero(compared.score > CERTAIN) / mask.size):
            mask = self._foreground.people_in(time, compared)
        self.problem = _MOVED if self._alignment.is_lost else ""
        outlines = self._tracker.follow(time, mask)
        return {number: transformed(outline, self._to_picture) for number, outline in outlines.items()}


def _to_pixels(size: Size) -> Points:
    return np.array([[size[0], 0, -0.5], [0, size[1], -0.5], [0, 0, 1]])


def open_view(setup: CameraSetup) -> PeopleFinder:
    settings = setup.settings
    if setup.sees_the_picture:
        return ProjectedView(load_calibration(calibration_path(setup.source)), settings.sensitivity)
    return PlainView(settings.corners if setup.view == CameraView.floor else None, settings.sensitivity)
