"""Where a machine, its close-ups and its chart stand in a picture. Lengths are in the picture's pixels."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.drawing.geometry import Rect, Size
from app.drawing.view import Viewport
from app.scenes.beads.params import BeadParams
from app.scenes.beads.scaled_geometry import ScaledGeometry
from compute.beads.walls import Point

FRAME = 0.026
"""Round the machine, as a share of its longer side."""
_MARGIN = 0.018
_LEAST_LENS = 0.24
_LENS_FIELD = 24
_MOST_LENS_FIELD = 70


@dataclass(frozen=True)
class Pane:
    """A sight of the machine: all of it, or a round close-up."""

    centre: Point
    focus: Point
    """The place on the machine that is at the centre, in diameters."""
    zoom: float
    radius: float = 0
    angle: float = 0
    """In radians, clockwise."""

    @property
    def way(self) -> Point:
        return math.cos(self.angle), math.sin(self.angle)

    @property
    def clip(self) -> tuple[float, float, float]:
        return *self.centre, self.radius or 1e6

    def pixels_of(self, places: ArrayLike) -> NDArray[np.float64]:
        cos, sin = self.way
        return np.asarray((np.subtract(places, self.focus) * self.zoom) @ ((cos, sin), (-sin, cos)) + self.centre)

    def place_of(self, pixel: Point) -> Point:
        cos, sin = self.way
        x, y = (np.subtract(pixel, self.centre) / self.zoom) @ ((cos, -sin), (sin, cos)) + self.focus
        return float(x), float(y)


@dataclass(frozen=True)
class MachineLayout:
    """The places of a bean machine's panes and chart."""

    size: Size
    whole: Pane
    outer: Point
    """The machine's size with its frame, in diameters."""
    room: Point
    """For it to turn in."""
    lenses: tuple[Pane, ...] = ()
    chart: Rect | None = None

    def posed(self, turns: float, jolt: Point) -> tuple[Pane, ...]:
        """The whole machine first. It draws back as far as it must to stay in its room."""
        angle = math.tau * turns
        cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
        width, height = self.outer
        zoom = min(self.room[0] / (width * cos + height * sin), self.room[1] / (width * sin + height * cos))
        sway = 0.0012 * min(self.size)
        centre = (self.whole.centre[0] - sway * jolt[0], self.whole.centre[1] - sway * jolt[1])
        whole = replace(self.whole, centre=centre, zoom=min(zoom * 1.0001, self.whole.zoom), angle=angle)
        return whole, *(replace(lens, angle=angle) for lens in self.lenses)


def lay_out(machine: ScaledGeometry, params: BeadParams, viewport: Viewport) -> MachineLayout:
    width, height = viewport.pixels
    margin = _MARGIN * min(width, height)
    frame = 2 * FRAME * max(machine.size)
    outer = (machine.size[0] + frame, machine.size[1] + frame)

    def standing(centre: Point, room: Point, lenses: tuple[Pane, ...] = (), chart: Rect | None = None) -> MachineLayout:
        zoom = min(room[0] / outer[0], room[1] / outer[1])
        whole = Pane((round(centre[0]), round(centre[1])), (machine.size[0] / 2, machine.size[1] / 2), zoom)
        return MachineLayout((width, height), whole, outer, room, lenses, chart)

    room = (width - 2 * margin, height - 2 * margin)
    alone = standing((width / 2, height / 2), room)
    across, down = (side * alone.whole.zoom for side in outer)
    if params.clean or (params.machine != "gas" and not params.lenses):
        return alone
    if params.machine == "gas":
        return standing(*_beside_chart(outer[0] / outer[1], (width, height), margin))

    swept = max(across, 0.8 * height)
    side = (width - swept) / 2
    radius = min((side - 6 * margin) / 2, 0.36 * height)
    if 2 * radius > _LEAST_LENS * height:
        gap = min(side / 2 - radius, radius / 2) + radius
        places = ((width - side + gap, max(radius + 3 * margin, 0.3 * height)), (side - gap, 0.6 * height))
        lenses = _lenses(machine, places, radius, alone.whole.zoom)
        return standing((width / 2, height / 2), (max(swept + 2 * (gap - radius - margin), across), room[1]), lenses)
    spare = height - down - 2 * margin
    radius = min(width / 4.7, spare / 2.3, 0.22 * width)
    if 2 * radius > _LEAST_LENS * width:
        top = spare - max(spare - 2.3 * radius, 0) / 2 + margin
        y = top - 1.2 * radius
        lenses = _lenses(
            machine, ((width / 2 + 1.15 * radius, y), (width / 2 - 1.15 * radius, y)), radius, alone.whole.zoom
        )
        return standing((width / 2, top + down / 2), (room[0], down), lenses)
    return alone


def _lenses(
    machine: ScaledGeometry, centres: tuple[Point, Point], radius: float, least_zoom: float
) -> tuple[Pane, ...]:
    """On the gate, and on the heap. None, where the beads are as large as that already."""
    field = min(_LENS_FIELD * math.sqrt(max(machine.scale, 1)), _MOST_LENS_FIELD)
    x, y = machine.gate
    board = machine.blueprint.kind == "board"
    foot = (0.27 * machine.width, machine.size[1] - 0.46 * field) if board else (x, 0.8 * machine.size[1])
    foci = ((x, y + 0.14 * field * board), foot)
    zoom = 2 * radius / field
    panes = zip(centres, foci, strict=True)
    lenses = tuple(Pane((round(left), round(top)), focus, zoom, round(radius)) for (left, top), focus in panes)
    return lenses if zoom > 1.4 * least_zoom else ()


def _beside_chart(aspect: float, size: Size, margin: float) -> tuple[Point, Point, tuple[()], Rect]:
    """The box's centre and room, and the chart: to its right, or on a tall picture beneath it."""
    width, height = size
    if width < 1.15 * height:
        across = min(width - 2 * margin, 0.56 * height * aspect)
        down = across / aspect
        tall = min(height - down - 4 * margin, 0.62 * across)
        top = max((height - down - tall - 3 * margin) * 0.9, margin)
        chart = ((width - across) / 2, top + down + 2 * margin, across, tall)
        centre = (width / 2, top + down / 2)
    else:
        free = width - 4 * margin
        across = min((height - 2 * margin) * aspect, 0.6 * free)
        down = across / aspect
        wide = min(free - across, 1.3 * height)
        left = margin + (free - across - wide) / 2
        chart = (left + across + 2 * margin, (height - down) / 2, wide, down)
        centre = (left + across / 2, height / 2)
    x, y, wide, tall = (max(round(length), 1) for length in chart)
    return centre, (across, down), (), (x, y, wide, tall)
