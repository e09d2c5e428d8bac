"""The heights along the slice: the cursor's row, or any line."""

import math
from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from app.scenes.base import Rows
from app.scenes.common.grid_layout import Cell
from app.scenes.pond.params import PondParams
from compute.pond.water import INTENSITY_UNIT, UNIT, Water
from compute.readback import Pending


class Slice(NamedTuple):
    """The line along which heights are graphed. Its samples are a cell apart. A cell's middle is at a whole number."""

    origin: Cell
    way: Cell
    samples: int

    def cells(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        along = np.arange(self.samples, dtype=np.float64)
        return self.origin[0] + along * self.way[0], self.origin[1] + along * self.way[1]


def slice_of(params: PondParams) -> Slice:
    """As much of it as is in sight."""
    if not (params.line and params.is_fullscreen):
        left, _, width, _ = params.layout.visible
        return Slice((left, params.row), (1, 0), width)
    (x0, y0), (x1, y1) = map(params.layout.place, params.line)
    length = max(math.dist((x0, y0), (x1, y1)), 1)
    return Slice((x0 - 0.5, y0 - 0.5), ((x1 - x0) / length, (y1 - y0) / length), int(length) + 1)


def request_along(water: Water, image: moderngl.Texture, along: Slice) -> Pending[NDArray[np.float64]]:
    """Blended from the four nearest cells."""
    xs, ys = (places.clip(0, side - 1) for places, side in zip(along.cells(), water.size, strict=True))
    left, top = int(xs.min()), int(ys.min())
    part = slice(top, math.ceil(ys.max()) + 1), slice(left, math.ceil(xs.max()) + 1)
    asked = water.request(image, part)
    (x, right), (y, down) = np.divmod(xs - left, 1), np.divmod(ys - top, 1)
    x, y = x.astype(int), y.astype(int)

    def blended() -> NDArray[np.float64]:
        cells = np.pad(asked(), (0, 1), "edge")
        above, below = (cells[row, x] * (1 - right) + cells[row, x + 1] * right for row in (y, y + 1))
        return np.asarray(above * (1 - down) + below * down)

    return blended


def slice_table(water: Water, params: PondParams) -> Rows:
    """What its graph shows. `cm` is the graph's level axis, which the original's lacks."""
    along = slice_of(params)
    xs, ys = along.cells()
    is_line = params.line and params.is_fullscreen
    cm = ((np.arange(along.samples) + (0 if is_line else 0.5)) * params.cell_cm).round(9)
    columns: dict[str, NDArray[np.generic]] = (
        {"x": xs.round(3), "y": ys.round(3), "cm": cm} if is_line else {"x": xs.astype(int), "y": ys.astype(int)}
    )
    columns["height"] = request_along(water, water.now, along)() / UNIT[water.rule]
    if params.averaged:
        columns["intensity"] = request_along(water, water.intensity, along)() / INTENSITY_UNIT
    if params.is_fullscreen:
        columns["cm"] = cm
    return [tuple(columns), *zip(*(column.tolist() for column in columns.values()), strict=True)]
