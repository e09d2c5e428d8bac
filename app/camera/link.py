"""The camera's process, from the outside."""

import base64
import logging
import time
from typing import Any

import numpy as np

from app.camera.setup import Anchors, CameraSetup
from app.controls import Input
from app.scenes.base import Scene
from hw_bridge.worker import Worker

Outlines = dict[int, list[list[float]]]
"""By each body's id, in shares of the upright picture."""

_STALE_SECONDS = 1.0
_SILENT_SECONDS = 6.0
_OPENING_SECONDS = 20.0
log = logging.getLogger(__name__)


class CameraLink:
    """Starts the camera's process, holds what it saw last, and starts it afresh if it falls silent.

    A driver that hangs cannot be interrupted in any other way.
    """

    def __init__(self, setup: CameraSetup) -> None:
        self.connected = False
        self.outlines: Outlines = {}
        self.problem = ""
        self.frames = 0
        self.frame = (0, 0)
        """The camera's size."""
        self.arrived = 0.0
        """When the last frame reached that process, by `time.perf_counter`."""
        self._sees_the_picture = setup.sees_the_picture
        self._name = str(setup.source)
        self._worker = Worker("app.camera.worker", setup.model_dump(mode="json"))
        self._heard = time.perf_counter()
        self._display: tuple[float, Anchors | None] | None = None

    @property
    def wants_pictures(self) -> bool:
        return self._sees_the_picture and self.connected and time.perf_counter() - self._heard < _STALE_SECONDS

    def poll(self) -> None:
        now = time.perf_counter()
        for _, topic, *facts in self._worker.reports():
            self._heard = now
            if topic == "seen":
                if not self.connected:
                    log.info("The camera %s is open. No picture is stored.", self._name)
                self.arrived, self.frame, bodies, problem = facts
                self.frames += 1
                self._note(True, dict(bodies), problem)
            elif topic == "ended":
                self._display = None
                self._note(False, {}, self.problem or f"The process of the camera {self._name} has stopped.")
            else:
                self._note(False, {}, facts[0])
        silence = now - self._heard
        if silence > (_SILENT_SECONDS if self.connected else _OPENING_SECONDS):
            self._heard = now
            self._note(False, {}, f"The camera {self._name} does not answer.")
            self._worker.restart()
        elif silence > _STALE_SECONDS:
            self.outlines = {}

    def set_display(self, aspect: float, anchors: Anchors | None) -> None:
        if self._display != (aspect, anchors):
            self._display = aspect, anchors
            self._worker.request("display", aspect, anchors)

    def add_picture(self, shown: float, size: tuple[int, int], words: bytes) -> None:
        """A small copy of what was shown at this time, as 0x00RRGGBB."""
        self._worker.request("picture", shown, *size, base64.b64encode(words).decode())

    def close(self) -> None:
        self._worker.close()

    def _note(self, connected: bool, outlines: Outlines, problem: str) -> None:
        if problem and problem != self.problem:
            log.warning("%s", problem)
        self.connected, self.outlines, self.problem = connected, outlines, problem


def middle_of(outline: list[list[float]]) -> list[float]:
    """Of its area."""
    corners = np.array(outline)
    following = np.roll(corners, -1, axis=0)
    areas = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
    middle = areas @ (corners + following) / (3 * areas.sum()) if abs(areas.sum()) > 1e-6 else corners.mean(axis=0)
    return [round(float(share), 3) for share in middle]


def body_inputs(bodies: list[dict[str, Any]], is_mirror: bool, scene: Scene[Any]) -> list[Input]:
    """People see their silhouettes in a mirror, and not on a floor."""
    silhouettes = [Input("silhouettes", int(is_mirror))] if bodies and scene.crowd.shown != is_mirror else []
    return [Input("bodies", bodies), *silhouettes]
