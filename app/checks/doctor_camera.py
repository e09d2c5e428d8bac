"""What `pegpond doctor` says of cameras."""

import time
from collections.abc import Iterator
from importlib.util import find_spec

from app.camera.link import CameraLink, middle_of
from app.camera.setup import CameraSetup, calibration_path
from app.camera.source import CameraSource, CameraView
from app.checks.doctor_checks import Finding
from app.config.projector_settings import WHOLE
from app.config.settings import CameraSettings
from app.errors import UserError


def cameras_plugged_in() -> Iterator[Finding]:
    """None of them is opened."""
    if find_spec("cv2") and find_spec("cv2_enumerate_cameras"):
        from app.camera.capture import cameras

        for number, name in cameras().items():
            yield Finding("Camera", "ok", f"{number} ({name}) is plugged in. To try it, add --camera {number}.")


class CameraCheck:
    """Opens a camera, and says where in its own frame it sees people. That is how `[camera] corners` are found."""

    def __init__(self, source: CameraSource, settings: CameraSettings) -> None:
        self._source = source
        self._use = _use_of(CameraSetup.choose(source, None, settings))
        whole = settings.model_copy(update={"corners": WHOLE})
        self._link = CameraLink(CameraSetup(source=source, view=CameraView.floor, settings=whole))
        while not (self._link.connected or self._link.problem):
            time.sleep(0.02)
            self._link.poll()

    def findings(self) -> list[Finding]:
        self._link.poll()
        if self._link.problem:
            return [Finding("Camera", "fault", self._link.problem)]
        return [
            Finding("Camera", "ok", "{} sends pictures of {}x{}.".format(self._source, *self._link.frame)),
            self._use,
        ]

    def people(self) -> str:
        places = " ".join("[{:.2f}, {:.2f}]".format(*middle_of(each)) for each in self._link.outlines.values())
        return f"{len(self._link.outlines)} in view, at {places}" if places else "nobody in view"

    def close(self) -> None:
        self._link.close()


def _use_of(setup: CameraSetup) -> Finding:
    if setup.view == CameraView.mirror:
        return Finding("Camera", "ok", "Its view is mirror. For a floor or a wall that it sees, run pegpond calibrate.")
    if not setup.sees_the_picture:
        return Finding("Camera", "ok", "Its view is floor, with the corners in the settings.")
    from app.camera.calibration import load_calibration

    try:
        error = load_calibration(calibration_path(setup.source)).error
    except UserError as fault:
        return Finding("Camera", "fault", str(fault))
    return Finding("Camera", "ok", f"Its view is floor, calibrated to {error:.2%} of the picture's width.")
