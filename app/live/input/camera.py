"""The camera, as a source of bodies."""

import logging
import threading
import time
from collections import deque
from typing import Any

import numpy as np

from app.camera.link import CameraLink, Outlines, body_inputs, middle_of
from app.camera.setup import Anchors, CameraSetup
from app.camera.source import CameraSource, CameraView
from app.config.settings import CameraSettings
from app.controls import Input
from app.drawing.homography import mapped, square_to
from app.drawing.miniature import Miniature
from app.drawing.output import OutputTransform
from app.errors import UserError
from app.live.window.renderer import WindowRenderer
from app.scenes.base import Scene
from app.session.input_source import InputSource
from compute.gpu import Gpu

_PICTURE_SECONDS = 0.025
_LATENCIES_KEPT = 100
_ANCHORS = ((0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6))
log = logging.getLogger(__name__)


def anchors_of(transform: OutputTransform) -> Anchors:
    """Several projectors each have a map of their own, so theirs are fixed on the wall that they share."""
    if len(transform.projectors) > 1:
        places = mapped(np.linalg.inv(square_to(transform.corners)), _ANCHORS)
    else:
        places = np.divide(
            [transform.to_upright(*np.multiply(at, transform.size)) for at in _ANCHORS], transform.upright
        )
    first, second, third, fourth = ((x, y) for x, y in places.tolist())
    return first, second, third, fourth


class CameraInput(InputSource):
    """Keeps the camera's process running while it is wanted, and places its outlines in the world."""

    def __init__(
        self,
        source: CameraSource,
        view: CameraView | None,
        settings: CameraSettings,
        gpu: Gpu,
        renderer: WindowRenderer,
    ) -> None:
        self.resting = False
        """Keeps the camera shut, as while an exhibit is closed."""
        self._source = source
        self._renderer = renderer
        self._miniature = Miniature(gpu)
        self._link: CameraLink | None = None
        self._given: Outlines = {}
        self._undrawn: float | None = None
        """When the frame arrived whose bodies are being drawn."""
        self._latencies: deque[float] = deque(maxlen=_LATENCIES_KEPT)
        self._picture_due = 0.0
        self._setup: CameraSetup | None = None
        self._refusal = ""
        try:
            self._setup = CameraSetup.choose(source, view, settings)
        except UserError as error:  # an exhibit plays on without it
            self._refusal = str(error)
            log.warning("%s", error)

    def poll(self, scene: Scene[Any]) -> list[Input]:
        if self.resting or not self._setup:
            self.close()
        else:
            self._link = self._link or CameraLink(self._setup)
            self._link.poll()
            transform = self._renderer.transform
            self._link.set_display(transform.upright[0] / transform.upright[1], anchors_of(transform))
        outlines = self._link.outlines if self._link else {}
        if outlines == self._given:
            return []
        self._given = outlines
        self._undrawn = self._link.arrived if self._link and outlines else None
        return body_inputs(self._in_the_world(outlines), self._view == CameraView.mirror, scene)

    def note_shown(self) -> None:
        """Call it once a frame is on the display."""
        link, picture, now = self._link, self._renderer.shown, time.perf_counter()
        if self._undrawn:
            self._latencies.append(now - self._undrawn)
            self._undrawn = None
        if link and link.wants_pictures and picture and now >= self._picture_due:
            self._picture_due = now + _PICTURE_SECONDS
            link.add_picture(now, *self._miniature.of(picture))

    def status(self, scene: Scene[Any]) -> dict[str, Any]:
        link = self._link
        outlines = list(link.outlines.values()) if link else []
        camera = {
            "connected": bool(link and link.connected),
            "source": str(self._source),
            "view": self._view,
            "frames": link.frames if link else 0,
            "latency_ms": round(1000 * float(np.median(self._latencies)), 1) if self._latencies else None,
            "people": [middle_of(outline) for outline in outlines],
            "outlines": [np.round(outline, 3).tolist() for outline in outlines],
        }
        problem = link.problem if link else self._refusal
        return {"camera": camera, "problems": [problem] if problem else []}

    def close(self) -> None:
        """No frame waits for the process to end."""
        if self._link:
            threading.Thread(target=self._link.close, name="closing the camera").start()
            self._link = None

    @property
    def _view(self) -> CameraView:
        return self._setup.view if self._setup else CameraView.floor

    def _in_the_world(self, outlines: Outlines) -> list[dict[str, Any]]:
        """Whoever is wholly beside the world, as on a caption, is pressed flat against its edge and left out."""
        width, height = self._renderer.size
        bodies = []
        for number, outline in outlines.items():
            corners = [self._renderer.pipeline.touch_at(x * width, y * height) for x, y in outline]
            if all(min(axis) < max(axis) for axis in zip(*corners, strict=True)):
                bodies.append({"id": number, "outline": corners})
        return bodies
