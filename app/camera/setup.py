"""A camera with its view chosen: all that its process is told at the start."""

import hashlib
from pathlib import Path

from app.camera.source import CameraSource, CameraView
from app.config.files import user_dirs
from app.config.schema import Model
from app.config.settings import CameraSettings
from app.errors import UserError

_Place = tuple[float, float]
Anchors = tuple[_Place, _Place, _Place, _Place]
"""What four fixed places of the display show, in shares of the picture. A rotation or a keystone changes them."""


def calibration_path(source: CameraSource) -> Path:
    name = hashlib.sha256(str(source).lower().encode()).hexdigest()[:12]
    return user_dirs().user_config_path / "cameras" / f"{name}.json"


class CameraSetup(Model):
    """A camera, its view and its settings."""

    source: CameraSource
    view: CameraView
    settings: CameraSettings

    @classmethod
    def choose(cls, source: CameraSource, view: CameraView | None, settings: CameraSettings) -> "CameraSetup":
        """With no `view`, it is a floor if the camera has been calibrated or given corners."""
        has_floor = bool(settings.corners) or calibration_path(source).exists()
        if view == CameraView.floor and not has_floor:
            raise UserError(
                f"--camera-view floor: the camera {source} has not been calibrated. Run pegpond calibrate with "
                "the same --camera, or for an infrared one give [camera] corners in the settings."
            )
        return cls(
            source=source, view=view or (CameraView.floor if has_floor else CameraView.mirror), settings=settings
        )

    @property
    def sees_the_picture(self) -> bool:
        return self.view == CameraView.floor and not self.settings.corners
