"""The corners that staff can move: where each is in the framebuffer, and what a move makes of it."""

from typing import NamedTuple

import numpy as np

from app.config.projector_settings import WHOLE, Point, Quad
from app.drawing.homography import Array, mapped
from app.drawing.output import Handle, OutputTransform, ProjectorMaps

_CHOSEN = (1.0, 0.9, 0.1)
_RADIUS = 0.03
"""Of a projector's handle, as a share of its monitor's shorter side. The whole picture's are larger."""


class Corner(NamedTuple):
    """One corner of one projector, or of the whole picture."""

    projector: int | None
    number: int


def corners_in(transform: OutputTransform) -> list[Corner]:
    """Those of each projector that is on, and then the whole picture's."""
    return [
        Corner(place, number)
        for place in [*(maps.place for maps in transform.maps if transform.projectors), None]
        for number in range(4)
    ]


def _seen_by(transform: OutputTransform, corner: Corner) -> tuple[ProjectorMaps, Array]:
    """The projector that shows a corner, or comes nearest to that, and the corner's place in the framebuffer."""

    def place(maps: ProjectorMaps) -> Array:
        back = maps.to_picture if corner.projector is None else maps.to_part
        return mapped(np.linalg.inv(back), WHOLE[corner.number])

    maps = min(
        (each for each in transform.maps if corner.projector in (None, each.place)),
        key=lambda each: float(np.abs(mapped(each.to_part, place(each)) - 0.5).max()),
    )
    return maps, place(maps)


def place_of(transform: OutputTransform, corner: Corner) -> Point:
    """Where its handle is. That of a corner beyond its monitor stays at the edge."""
    maps, place = _seen_by(transform, corner)
    left, top, width, height = maps.projector.rect
    x, y = place.clip((left, top), (left + width - 1, top + height - 1)).tolist()
    return x, y


def moved(transform: OutputTransform, corner: Corner, step: Array) -> Quad:
    """The four that it belongs to, once it has moved by so many of the framebuffer's pixels."""
    maps, place = _seen_by(transform, corner)
    is_whole = corner.projector is None
    corners = list(transform.corners if is_whole else maps.projector.settings.corners)
    x, y = mapped(maps.to_wall if is_whole else maps.to_monitor, place + step).tolist()
    corners[corner.number] = x, y
    return tuple(corners)


def handles(transform: OutputTransform, chosen: Corner | None) -> tuple[Handle, ...]:
    found = []
    for corner in corners_in(transform):
        radius = (
            _RADIUS * min(_seen_by(transform, corner)[0].projector.rect[2:]) * (1.7 if corner.projector is None else 1)
        )
        colour = _CHOSEN if corner == chosen else transform.colour_of(corner.projector)
        found.append(Handle(place_of(transform, corner), radius, radius / (3 if corner == chosen else 8), colour))
    return tuple(found)
