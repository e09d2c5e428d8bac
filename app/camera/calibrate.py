"""The steps of a calibration, apart from its window."""

import cv2
import numpy as np

from app.camera.arrays import Size, cell_centres, grid_size
from app.camera.calibration import Calibration
from app.camera.colours import colour_patterns, fit_colours
from app.camera.correspondences import Correspondences, Photograph, find_correspondences
from app.camera.geometry import Geometry, GeometryFit, fit_geometry
from app.camera.sampler import Sampler
from app.camera.setup import Anchors
from app.errors import UserError

_CELLS = 160 * 90
_LEAST_POINTS = 60
_LEAST_IN_VIEW = 0.93
_LEAST_FOUND = 0.3
_LEAST_PIXELS = 170 * 96
_WORST_ERROR = 0.006


def calibrate(photograph: Photograph, size: Size, delay: float, anchors: Anchors | None = None) -> Calibration:
    """For a picture of this size. A camera that is badly placed raises a UserError that says how to move it."""
    found = find_correspondences(photograph, size)
    geometry, error = checked_geometry(found, size)
    grid = grid_size(size[0] / size[1], _CELLS)
    sampler = Sampler(geometry, grid, found.frame, 2)
    patterns = colour_patterns((2 * grid[0], 2 * grid[1]))
    photographs = [sampler.samples(photograph(cv2.resize(pattern, size))) for pattern in patterns]
    colours, ambient, reflectance = fit_colours(patterns, photographs, grid)
    return Calibration(
        error=error,
        delay=delay,
        geometry=geometry,
        anchors=anchors,
        colours=colours,
        grid=grid,
        ambient=Calibration.packed(ambient),
        reflectance=Calibration.packed(reflectance),
    )


def checked_geometry(found: Correspondences, size: Size) -> GeometryFit:
    unclear = (
        f"The camera makes out only {found.share:.0%} of the picture. Point it at the middle of the picture and move "
        "it until that nearly fills its view. Focus it, dim the room, and keep everyone out of the way."
    )
    if len(found.display) < _LEAST_POINTS:
        raise UserError(unclear)
    fit = fit_geometry(
        found.display / size, found.camera / found.frame, found.frame[0] / found.frame[1], size[0] / size[1]
    )
    _check_placing(fit.geometry, found.frame)
    if found.share < _LEAST_FOUND:
        raise UserError(unclear)
    if fit.error > _WORST_ERROR:
        raise UserError(
            f"What the camera sees is {fit.error:.1%} of the picture's width from any flat picture. Project on a flat "
            "surface, fix the camera firmly, and keep everyone out of the way."
        )
    return fit


def _check_placing(geometry: Geometry, frame: Size) -> None:
    """The lens is known only inside the frame, so what lies beyond it is judged by the homography."""
    places = geometry.to_camera(cell_centres((48, 48)))
    ideal = geometry.model_copy(update={"lens": (0, 0, 0.5, 0.5)}).to_camera(cell_centres((48, 48)))
    places = np.where((np.abs(ideal - 0.5) > 0.7).any(axis=-1, keepdims=True), ideal, places).reshape(-1, 2)
    beyond = {
        "to its left": places[:, 0] < 0,
        "to its right": places[:, 0] > 1,
        "up": places[:, 1] < 0,
        "down": places[:, 1] > 1,
    }
    in_view = 1 - np.any(list(beyond.values()), axis=0).mean()
    if in_view < _LEAST_IN_VIEW:
        turn = (
            "Turn it " + " and ".join(way for way, lost in beyond.items() if lost.mean() > 0.02) + ", or move it back."
        )
        advice = "Move it back, or use a wider lens." if np.ptp(places, axis=0).max() > 1 else turn
        raise UserError(f"The camera sees only {in_view:.0%} of the picture. {advice}")
    pixels = cv2.contourArea(cv2.convexHull((places * frame).astype(np.float32)))
    if pixels < _LEAST_PIXELS:
        raise UserError(f"The picture fills only {pixels / np.prod(frame):.0%} of the camera's view. Move it closer.")
