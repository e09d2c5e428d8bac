"""Where the grid and the slice's graph stand in a picture."""

import math
from dataclasses import dataclass

from app.config.knob_ranges import clamp
from app.drawing.geometry import Rect, Size
from app.scenes.common.grid_layout import GRAPH_SHARE
from app.scenes.pond.params import PondParams
from app.scenes.pond.tank_size import LEAST_SHOWN, columns_in_sight

_TALLEST_GRAPH = 1.8
"""Times its usual height, for larger text."""
_BORDER = 0.04
"""Of the room's shorter side: the least surround, where the grid is shown whole."""


@dataclass(frozen=True)
class ScreenLayout:
    """The mapping between cells and the picture's pixels.

    Places on the grid are in cells from its corner, so the first cell's middle is at 0.5.
    """

    room: Size
    """The pixels above the graph."""
    visible: Rect
    whole: bool
    """Whether the grid stands in a surround. Otherwise it covers the room."""
    zoom: float
    """Pixels in a cell."""

    @property
    def corner(self) -> tuple[float, float]:
        """The place at the picture's top left."""
        left, top, width, height = self.visible
        return left + (width - self.room[0] / self.zoom) / 2, top + (height - self.room[1] / self.zoom) / 2

    @property
    def stride(self) -> int:
        """A grid much finer than the picture is read at every so many cells."""
        return max(round(1 / self.zoom), 1)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the visible cells, in pixels."""
        left, top, width, height = self.visible
        return *self.pixel_of(left, top), *self.pixel_of(left + width, top + height)

    def pixel_of(self, x: float, y: float) -> tuple[float, float]:
        left, top = self.corner
        return (x - left) * self.zoom, (y - top) * self.zoom

    def place_of(self, x: float, y: float) -> tuple[float, float]:
        left, top = self.corner
        return left + x / self.zoom, top + y / self.zoom


def screen_layout_of(params: PondParams, picture: Size, text_size: float) -> ScreenLayout:
    graph = round(GRAPH_SHARE * min(picture) * min(text_size, _TALLEST_GRAPH)) * params.has_graph
    room = picture[0], picture[1] - graph
    *corner, width, height = params.layout.visible
    spare = clamp(math.floor(height - columns_in_sight(params) * room[1] / room[0]), 0, params.extra[1])
    visible = corner[0], corner[1], width, height - int(spare)
    zooms = room[0] / visible[2], room[1] / visible[3]
    rows = params.keep[1] if params.keep and params.aspect else LEAST_SHOWN * visible[3]
    closest = min(room[0] / columns_in_sight(params), room[1] / rows)
    covering = max(zooms)
    if params.is_tank and not params.aspect:  # sooner its beaches in sight than its wave maker out of it
        covering = max(zooms[1], room[0] / params.size[0])
    if covering <= closest:
        return ScreenLayout(room, visible, False, covering)
    if zooms[0] / LEAST_SHOWN * 1.01 < closest < zooms[1]:  # a narrow apparatus, with its sides cropped
        return ScreenLayout(room, visible, True, closest)
    border = 2 * _BORDER * min(room)
    return ScreenLayout(room, visible, True, min((room[0] - border) / visible[2], (room[1] - border) / visible[3]))
