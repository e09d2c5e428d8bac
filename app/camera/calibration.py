"""A camera's calibration, and its file."""

import base64
import json
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from app.camera.arrays import Light
from app.camera.colours import Colours
from app.camera.geometry import Geometry
from app.camera.setup import Anchors
from app.config.files import read_text, write_text
from app.config.schema import VERSION, Model
from app.errors import UserError

_Side = Annotated[int, Field(ge=16, le=1000)]


class Calibration(Model):
    """What `pegpond calibrate` found."""

    version: int = Field(default=VERSION, ge=1, le=VERSION)
    error: float
    """Of the geometry, in shares of the picture's width."""
    delay: float = Field(ge=0, le=1)
    geometry: Geometry
    anchors: Anchors | None
    colours: Colours
    grid: tuple[_Side, _Side]
    ambient: str
    reflectance: str
    """These two have three little-endian float16s for each cell of the grid, in base 64."""

    @staticmethod
    def packed(light: Light) -> str:
        return base64.b64encode(light.astype("<f2").tobytes()).decode()

    def unpacked(self, text: str) -> Light:
        return np.frombuffer(base64.b64decode(text), "<f2").astype(np.float32).reshape(*self.grid[::-1], 3)

    @model_validator(mode="after")
    def _has_whole_maps(self) -> Self:
        if not all(
            ((light >= 0) & (light < np.inf)).all() for light in map(self.unpacked, (self.ambient, self.reflectance))
        ):
            raise ValueError("its maps are damaged")
        return self


def save_calibration(calibration: Calibration, path: Path) -> None:
    write_text(path, calibration.model_dump_json(indent=1))


def load_calibration(path: Path) -> Calibration:
    again = "Run pegpond calibrate again."
    try:
        return Calibration.parse(json.loads(read_text(path)), path)
    except (ValueError, RecursionError):
        raise UserError(f"{path}: this camera's calibration is damaged. {again}") from None
    except UserError as error:
        raise UserError(f"{error}\n{again}") from None
