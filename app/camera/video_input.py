"""A video file as the camera of `render`. It keeps time with the steps."""

from pathlib import Path
from typing import Any

from app.camera.arrays import Size
from app.camera.capture import frame_seconds, open_capture
from app.camera.link import body_inputs
from app.camera.setup import CameraSetup
from app.camera.source import CameraSource, CameraView
from app.camera.views import open_view
from app.config.file_tracking import track_file
from app.config.settings import CameraSettings
from app.controls import Input
from app.errors import UserError
from app.scenes.base import Scene
from app.session.session import Session

_MOST_SECONDS_AGAIN = 600


def attach_video(
    session: Session, source: CameraSource, view: CameraView | None, settings: CameraSettings, size: Size | None
) -> None:
    """Beside any other source. A resumed session's past is watched again, since the background depends on it."""
    if source.kind != "file":
        raise UserError(f"--camera {source}: render takes a video file. For a live camera, use run --record.")
    track_file(Path(source.address))
    width, height = size or session.scene.view.natural_size
    video = VideoInput(CameraSetup.choose(source, view, settings), width / height)
    video.poll(min(float(session.seconds), _MOST_SECONDS_AGAIN), session.scene)
    other = session.input_source or (lambda seconds, scene: [])
    session.input_source = lambda seconds, scene: other(seconds, scene) + video.poll(seconds, scene)


class VideoInput:
    """Gives a session the bodies in a file, from its start. After the file's end there is nobody."""

    def __init__(self, setup: CameraSetup, aspect: float) -> None:
        if setup.sees_the_picture:
            raise UserError("--camera-view floor: a file cannot see what render draws. Give [camera] corners instead.")
        self._is_mirror = setup.view == CameraView.mirror
        self._view = open_view(setup)
        self._view.set_display(aspect, None)
        self._capture = open_capture(setup.source)
        self._period = frame_seconds(self._capture)
        self._frames = 0
        self._seconds = 0.0
        self._bodies: list[dict[str, Any]] = []

    def poll(self, seconds: float, scene: Scene[Any]) -> list[Input]:
        before = self._bodies
        self._seconds += seconds
        while self._frames * self._period < self._seconds - 1e-6:
            is_read, frame = self._capture.read()
            found = self._view.find(self._frames * self._period, frame) if is_read else {}
            self._bodies = [{"id": number, "outline": outline.round(4).tolist()} for number, outline in found.items()]
            self._frames += 1
        return body_inputs(self._bodies, self._is_mirror, scene) if self._bodies != before else []
