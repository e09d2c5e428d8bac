"""Aligns several projectors on one flat surface, from what a camera sees of each.

The camera's own angle does not matter. The surface is taken to lie so that the projectors' pictures are as nearly
rectangular, and as nearly of one size, as they can all be. The picture is the largest rectangle that they cover.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from app.camera.arrays import Grid, Size, cell_centres, grid_size
from app.camera.correspondences import Correspondences
from app.camera.geometry import Geometry
from app.camera.least_squares import least_squares
from app.config.projector_settings import WHOLE, ProjectorSettings
from app.config.settings import DisplaySettings, Settings
from app.config.settings_writer import rounded
from app.drawing.homography import Array, clipped, corners_of, mapped, square_edges, square_to
from app.errors import UserError

_LEAST_FOUND = 0.25
_STRAY = 0.002
"""In shares of the frame. A point that is further out counts for little."""
_CENTRING = 0.01
_EVEN_SIZES = 0.5
_CELLS = 250_000
_LEAST_USED = 0.3
"""Of each projector's light, which must fall within the picture."""
_UNALIGNED = (
    "The projectors do not cover a rectangle together. Aim them in a row, or in two rows of two, so that each overlaps "
    "the next by a tenth or more. To keep the corners that the settings have, add --keep-corners."
)


class ProjectorView(NamedTuple):
    """What the camera saw of one projector's stripes, which filled its monitor."""

    settings: ProjectorSettings
    size: Size
    """Of the monitor, upright."""
    found: Correspondences


def check_seen(view: ProjectorView) -> None:
    if view.found.share < _LEAST_FOUND:
        raise UserError(
            f"The camera makes out only {view.found.share:.0%} of projector {view.settings.monitor}. Move it until "
            "the projectors together nearly fill its view. Focus it, dim the room, and keep everyone out of the way."
        )


def align(views: Sequence[ProjectorView], settings: Settings) -> Settings:
    """The settings, with these projectors aligned. An aspect that goes with the picture's own corners is kept."""
    to_surface = _upright(views, _rectified(views, _to_camera(views)))
    rect = _largest_rectangle(to_surface)
    from_picture = square_to(corners_of(rect))
    projectors = []
    for view, each in zip(views, to_surface, strict=True):
        to_monitor = np.linalg.inv(each) @ from_picture
        lit = clipped(WHOLE, square_edges(to_monitor))
        if len(lit) < 3 or cv2.contourArea(mapped(to_monitor, lit).astype(np.float32)) < _LEAST_USED:
            raise UserError(_UNALIGNED)
        part = rounded([*lit.min(axis=0), *np.ptp(lit, axis=0)])
        corners = [rounded(corner) for corner in mapped(to_monitor, corners_of(part)).tolist()]
        values = dict(view.settings) | {"part": part, "corners": corners}
        projectors.append(ProjectorSettings.parse(values, f"Projector {view.settings.monitor} is too far askew"))
    display = settings.display
    if display.corners == WHOLE or not display.aspect:
        display = DisplaySettings.parse(dict(display) | {"aspect": round(rect[2] / rect[3], 4)}, "The projectors")
    return settings.model_copy(update={"display": display, "projectors": tuple(projectors)})


def _to_camera(views: Sequence[ProjectorView]) -> list[Array]:
    """From shares of each monitor to shares of the frame, as it would be without the lens that they all share."""
    frame = views[0].found.frame
    pairs = [(view.found.display / view.size, view.found.camera / frame) for view in views]
    starts = [cv2.findHomography(places, seen, cv2.RANSAC, 0.03)[0] for places, seen in pairs]
    if any(start is None for start in starts):
        raise UserError("The camera sees the picture edge on. Move it towards the projectors.")

    def errors_of(unknowns: NDArray[Any]) -> NDArray[Any]:
        errors = [_CENTRING * (unknowns[2:4] - 0.5)]
        for homography, (places, seen) in zip(unknowns[4:].reshape(-1, 8).tolist(), pairs, strict=True):
            geometry = Geometry(homography=homography, lens=unknowns[:4].tolist(), aspect=frame[0] / frame[1])
            errors.append((geometry.to_camera(places) - seen).ravel())
        return np.concatenate(errors)

    found = least_squares(errors_of, np.concatenate([[0, 0, 0.5, 0.5], *(each.ravel()[:8] for each in starts)]), _STRAY)
    return [np.append(homography, 1).reshape(3, 3) for homography in found[4:].reshape(-1, 8)]


def _rectified(views: Sequence[ProjectorView], to_camera: Sequence[Array]) -> list[Array]:
    """From shares of each monitor to the surface, seen square on. Its scale and its direction are any."""
    width, height = views[0].size
    to_first = [np.diag([1, height / width, 1]) @ np.linalg.inv(to_camera[0]) @ each for each in to_camera]

    def tilted(unknowns: NDArray[Any]) -> list[Array]:
        stretch, shear, *horizon = unknowns
        return [np.array([[1 + stretch, shear, 0], [0, 1, 0], [*horizon, 1]]) @ each for each in to_first]

    def errors_of(unknowns: NDArray[Any]) -> NDArray[Any]:
        errors, sizes = [], []
        for view, each in zip(views, tilted(unknowns), strict=True):
            corners = mapped(each, WHOLE) @ [1, 1j]
            sides = np.roll(corners, -1) - corners
            pixels = sides / np.tile(view.size, 2)
            turns = pixels / np.roll(pixels, 1)
            errors += [np.log(np.abs(turns)), turns.real / np.abs(turns)]
            sizes.append(np.log(np.abs(sides)).mean())
        return np.concatenate([*errors, _EVEN_SIZES * 4 * (sizes - np.mean(sizes))])

    return tilted(least_squares(errors_of, np.zeros(4), 1))


def _upright(views: Sequence[ProjectorView], to_surface: Sequence[Array]) -> list[Array]:
    """Turned, or mirrored, so that the picture lies the way that the present corners lay it."""
    axes = np.zeros((2, 2))
    for view, each in zip(views, to_surface, strict=True):
        top_left, top_right, bottom_right, bottom_left = mapped(each, view.settings.corners)
        across, down = (
            top_right - top_left + bottom_right - bottom_left,
            bottom_left - top_left + bottom_right - top_right,
        )
        axes += [across, down]
    left, _, right = np.linalg.svd(axes)
    turn = np.eye(3)
    turn[:2, :2] = left @ right
    return [turn @ each for each in to_surface]


def _largest_rectangle(to_surface: Sequence[Array]) -> tuple[float, ...]:
    """Left, top, width and height."""
    corners = np.concatenate([mapped(each, WHOLE) for each in to_surface])
    origin, extent = corners.min(axis=0), np.ptp(corners, axis=0)
    if not 0.05 < extent[0] / extent[1] < 20:
        raise UserError(_UNALIGNED)
    grid = grid_size(extent[0] / extent[1], _CELLS)
    places = origin + cell_centres(grid) * extent
    is_lit = np.any([(np.abs(mapped(np.linalg.inv(each), places) - 0.5) < 0.5).all(axis=-1) for each in to_surface], 0)
    left, top, width, height = _largest_block(is_lit)
    cell = extent / grid
    return *(origin + cell * (left + 1, top + 1)).tolist(), *(cell * (width - 2, height - 2)).tolist()


def _largest_block(is_lit: Grid) -> tuple[int, int, int, int]:
    """For each cell, row by row: the column of lit cells above it, widened as far as it will go."""
    width = is_lit.shape[1]
    columns = np.arange(width)
    heights, lefts, rights = np.zeros(width, int), np.zeros(width, int), np.full(width, width)
    blocks = []
    for y, row in enumerate(is_lit):
        heights = (heights + 1) * row
        lefts = np.maximum(lefts, np.maximum.accumulate((columns + 1) * ~row)) * row
        ends = np.minimum.accumulate(np.where(row, width, columns)[::-1])[::-1]
        rights = np.where(row, np.minimum(rights, ends), width)
        x = np.argmax(heights * (rights - lefts))
        blocks.append((lefts[x], y + 1 - heights[x], rights[x] - lefts[x], heights[x]))
    return max(blocks, key=lambda block: block[2] * block[3])
