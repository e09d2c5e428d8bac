"""Where each place of a flat picture is in a camera's frame."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from app.camera.arrays import Points, transformed
from app.camera.least_squares import least_squares
from app.config.schema import Model
from app.drawing.homography import square_to
from app.errors import UserError

_STRAY = 0.002
"""In shares of the frame. A point that is further out counts for little."""
_CENTRING = 0.01
"""A lens that does not distort has no centre to find, so this draws it to the frame's."""


class Geometry(Model):
    """A homography, and then a lens's radial distortion. Places are in shares of the picture and of the frame."""

    homography: tuple[float, float, float, float, float, float, float, float]
    """Row by row, without the last element, which is 1."""
    lens: tuple[float, float, float, float] = (0, 0, 0.5, 0.5)
    """The terms in the radius squared and to the fourth, and the centre."""
    aspect: float = 1
    """Of the frame."""

    @classmethod
    def from_corners(cls, corners: Any) -> "Geometry":
        """Where the picture's are in the frame, clockwise from its top left."""
        homography = square_to(corners)
        return cls(homography=(homography.ravel()[:8] / homography[2, 2]).tolist())

    def to_camera(self, places: Points) -> Points:
        return _projected(places, np.array([*self.homography, *self.lens]), self.aspect)


class GeometryFit(NamedTuple):
    """A geometry, and how well it explains what was seen."""

    geometry: Geometry
    error: float
    """The root mean square, in shares of the picture's width. The worst tenth of the points is left out."""


def _projected(places: Points, unknowns: NDArray[Any], aspect: float) -> Points:
    second, fourth, *centre = unknowns[8:]
    offsets = transformed(places, np.append(unknowns[:8], 1).reshape(3, 3)) - centre
    squared = offsets[..., :1] ** 2 + (offsets[..., 1:] / aspect) ** 2
    return np.asarray(centre + offsets * (1 + squared * (second + squared * fourth)))


def fit_geometry(places: Points, seen: Points, aspect: float, picture_aspect: float) -> GeometryFit:
    """`places` of the picture were `seen` there in a frame of this `aspect`."""
    start, _ = cv2.findHomography(places, seen, cv2.RANSAC, 0.03)
    if start is None:
        raise UserError("The camera sees the picture edge on. Move it towards the projector.")

    def errors_of(unknowns: NDArray[Any]) -> NDArray[Any]:
        return np.append(_projected(places, unknowns, aspect) - seen, _CENTRING * (unknowns[10:] - 0.5))

    found = least_squares(errors_of, np.array([*start.ravel()[:8], 0, 0, 0.5, 0.5]), _STRAY).tolist()
    geometry = Geometry(homography=found[:8], lens=found[8:], aspect=aspect)
    here = geometry.to_camera(places)
    steps = [(geometry.to_camera(places + step) - here) * 1000 for step in np.diag([0.001, 0.001 * picture_aspect])]
    misses = np.linalg.norm(np.linalg.solve(np.stack(steps, axis=-1), (seen - here)[..., None])[..., 0], axis=1)
    return GeometryFit(geometry, float(np.sqrt(np.mean(np.sort(misses)[: len(misses) * 9 // 10] ** 2))))
