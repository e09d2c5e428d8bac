"""The output transform: how the upright picture stands on a display, or on several.

    picture -> `corners` -> wall -> each projector's `part` and `corners` -> its monitor -> `rotation` -> framebuffer

The wall is the unit square that the projectors share. With no projectors, it is the upright display.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image

from app.config.projector_settings import WHOLE, Mask, MaskImage, Point, ProjectorSettings, Quad
from app.drawing.geometry import Rect, Size, letterbox
from app.drawing.homography import Array, corners_of, mapped, square_to

_MOST_SIDE = 16_384
_HALF_LIT = 128
Tint = tuple[float, float, float]
_TINTS = ((1.0, 0.6, 0.2), (0.25, 0.7, 1.0), (0.4, 1.0, 0.4), (1.0, 0.45, 1.0))


class Handle(NamedTuple):
    """A ring that marks a corner on the test grid, in the framebuffer's pixels."""

    centre: Point
    radius: float
    thickness: float
    colour: Tint


@dataclass(frozen=True)
class Projector:
    """A projector's settings, and where its monitor is."""

    settings: ProjectorSettings
    rect: Rect
    """In the framebuffer. While it is off, only the size counts: the last that it had."""
    is_on: bool = True


@dataclass(frozen=True, eq=False)
class ProjectorMaps:
    """The maps from the framebuffer's pixels, where one projector shows them, to shares of each space."""

    place: int
    """Among the projectors, from 0."""
    projector: Projector
    to_monitor: Array
    to_part: Array
    to_wall: Array
    to_picture: Array


@dataclass(frozen=True)
class OutputTransform:
    """The mapping between the upright picture and a framebuffer.

    Pixels and touches both go back through it.
    """

    size: Size
    rotation: int = 0
    """Degrees clockwise."""
    corners: Quad = WHOLE
    aspect: float | None = None
    mask: Mask = ""
    projectors: tuple[Projector, ...] = ()
    handles: tuple[Handle, ...] = ()
    """With any, the picture is the test grid, and each projector shows it in a colour of its own."""

    @property
    def is_warped(self) -> bool:
        """Otherwise each pixel is one of the picture's own."""
        return bool(self.corners != WHOLE or self.aspect or self.mask or self.projectors or self.handles)

    @cached_property
    def upright(self) -> Size:
        """The picture's size. It does not depend on any corners, or on which projectors are on."""
        width, height = self._turned(self.size)
        if self.projectors:
            monitors = np.array([self._turned(each.rect[2:]) for each in self.projectors])
            sides = (monitors / [each.settings.part[2:] for each in self.projectors]).max(axis=0)
            most_pixels = len(monitors) * monitors.prod(axis=1).max()
            scale = min(math.sqrt(most_pixels / sides.prod()), _MOST_SIDE / sides.max(), 1)
            width, height = (max(round(side * scale), 1) for side in sides.tolist())
        if self.aspect:
            return letterbox((round(self.aspect * _MOST_SIDE), _MOST_SIDE), (width, height))[2:]
        return width, height

    @cached_property
    def maps(self) -> list[ProjectorMaps]:
        """For each projector that is on, or else for the display as one."""
        found = []
        display = Projector(ProjectorSettings(monitor="display"), (0, 0, *self.size))
        for place, projector in enumerate(self.projectors or [display]):
            to_monitor = np.linalg.inv(square_to(np.roll(corners_of(projector.rect), -self.rotation // 90, axis=0)))
            to_part = np.linalg.inv(square_to(projector.settings.corners)) @ to_monitor
            to_wall = square_to(corners_of(projector.settings.part)) @ to_part
            to_picture = np.linalg.inv(square_to(self.corners)) @ to_wall
            found.append(ProjectorMaps(place, projector, to_monitor, to_part, to_wall, to_picture))
        return [each for each in found if each.projector.is_on]

    def of_only(self, projector: int) -> "OutputTransform":
        """One that fills this projector's monitor with the picture, as it is, and leaves the others black."""
        whole = ProjectorSettings(monitor=self.projectors[projector].settings.monitor)
        return OutputTransform(
            self.size, self.rotation, projectors=(Projector(whole, self.projectors[projector].rect),)
        )

    def colour_of(self, projector: int | None) -> Tint:
        return _TINTS[projector] if self.projectors and projector is not None else (1.0, 1.0, 1.0)

    def maps_at(self, x: float, y: float) -> ProjectorMaps:
        """Of the projector that is nearest to this place in the framebuffer."""

        def distance(maps: ProjectorMaps) -> float:
            left, top, width, height = maps.projector.rect
            return math.hypot(max(left - x, x + 1 - left - width, 0), max(top - y, y + 1 - top - height, 0))

        return min(self.maps, key=distance)

    def to_upright(self, x: float, y: float) -> Point:
        """From the framebuffer's pixels to the picture's. The place may be outside the picture."""
        if self.is_warped:
            across, down = (mapped(self.maps_at(x, y).to_picture, (x, y)) * self.upright).tolist()
            return across, down
        width, height = self.size
        return {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[self.rotation]

    def shows(self, x: float, y: float) -> bool:
        """Whether the picture is at this place in the framebuffer, and is not masked there."""
        if not self.is_warped:
            return True
        maps = self.maps_at(x, y)
        in_part, in_picture = mapped(maps.to_part, (x + 0.5, y + 0.5)), mapped(maps.to_picture, (x + 0.5, y + 0.5))
        if not all(0 <= share < 1 for share in (*in_part, *in_picture)):
            return False
        greys = self.mask_image
        column, row = (in_picture * greys.size).astype(int).tolist()
        return bool(np.asarray(greys.getpixel((column, row))) >= _HALF_LIT)

    @cached_property
    def mask_image(self) -> Image.Image:
        """To be stretched over the picture: white where that shows."""
        if isinstance(self.mask, MaskImage):
            return Image.frombytes("L", self.mask.size, self.mask.greys)
        if not self.mask:
            return Image.new("L", (1, 1), 255)
        across, down = (np.arange(side, dtype=np.float32) + (1 - side) / 2 for side in self.upright)
        inside = min(self.upright) / 2 - np.hypot(across, down[:, None])
        return Image.fromarray((255 * inside.clip(0, 1)).astype(np.uint8))

    def _turned(self, size: Size) -> Size:
        return (size[1], size[0]) if self.rotation % 180 else size
