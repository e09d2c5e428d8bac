"""The grips by which the chosen shape or source is turned and resized."""

import math

from app.scenes.common.grid_layout import Cell
from app.scenes.common.outlines import Polygon, corner_cells, corner_shares, frame_of, polygons
from app.scenes.common.shapes import Shape
from app.scenes.pond.editor.draggables import in_sight
from app.scenes.pond.editor.toolbox import size_in_shares
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.water.oscillators import ends_of

_STALK = 26
"""Cells from a shape to the grip that turns it."""
_LEAST_HALF = 1.5
_SNAP = 3
"""Degrees within which an angle goes to a multiple of 45."""


def grips_of(item: Shape | Source, params: PondParams) -> dict[str, Cell]:
    """A line has one at each end. A polygon or a stroke has one corner, which both turns and resizes it."""
    if isinstance(item, Source):
        return dict(zip(("at", "to"), ends_of(item, params), strict=True)) if item.to else {}
    if item.corners:
        corners = polygons(item, params)[0]
        x, y = _centre(corners)
        far = [round((cell[0] - x) * (cell[0] - x) + (cell[1] - y) * (cell[1] - y)) for cell in corners]
        return {str(far.index(max(far))): corners[far.index(max(far))]} if max(far) > 4 * _LEAST_HALF else {}
    frame = frame_of(item, params)
    cells = {"size": frame.cell(*frame.half), "turn": frame.cell(0, -frame.half[1] - _STALK)}
    return {name: in_sight(cell, params) for name, cell in cells.items()}


def outline_of(item: Shape | Source, params: PondParams) -> Polygon:
    """A source's ends, or a box round a shape, with the stalk of the grip that turns it."""
    if isinstance(item, Source):
        return list(ends_of(item, params))
    frame = frame_of(item, params)
    across, down = (side + item.pen / 2 * (item.form == "stroke") for side in frame.half)
    path = [(0, -down), (across, -down), (across, down), (-across, down), (-across, -down), (0, -down)]
    return [frame.cell(*corner) for corner in (path if item.corners else [*path, (0, -down - _STALK)])]


def gripped(item: Shape | Source, grip: str, to: Cell, params: PondParams) -> Shape | Source:
    """With that grip brought to a cell."""
    if isinstance(item, Source):
        return _end_moved(item, grip, to, params)
    if item.corners:
        return _corner_moved(item, int(grip), to, params) if grip.isdigit() else item
    frame = frame_of(item, params)
    _, growth, turn = params.pose_of(item)
    if grip == "turn":
        # Whole degrees, so that no libm's last bit reaches the state.
        angle = round(math.degrees(math.atan2(to[0] - frame.middle[0], frame.middle[1] - to[1])))
        nearest = 45 * round(angle / 45)
        return item.model_copy(update={"angle": float((nearest if abs(angle - nearest) <= _SNAP else angle) - turn)})
    across, down = (
        max(round(2 * abs(side) - grown), 2 * _LEAST_HALF) for side, grown in zip(frame.own(to), growth, strict=True)
    )
    return item.model_copy(update={"size": size_in_shares((across, down), params)})


def _end_moved(source: Source, end: str, to: Cell, params: PondParams) -> Source:
    """The knobs let go of it. It goes level or upright when it is nearly so."""
    ends = dict(zip(("at", "to"), ends_of(source, params), strict=True))
    if end not in ends or not source.to:
        return source
    other = ends["to" if end == "at" else "at"]
    x, y = (fixed if abs(free - fixed) < _SNAP else free for free, fixed in zip(to, other, strict=True))
    if (x, y) == other:
        return source
    ends[end] = (x, y)
    places = {name: params.layout.share(cell) for name, cell in ends.items()}
    return source.model_copy(update={**places, "turns": 0, "moves": (0, 0), "pivot": None})


def _corner_moved(shape: Shape, number: int, to: Cell, params: PondParams) -> Shape:
    """The rest follow, turning and growing about their centre, unless that takes one off the grid."""
    shown = polygons(shape, params)[0]
    if number >= len(shown):
        return shape
    x0, y0 = _centre(shown)
    (from_x, from_y), (to_x, to_y) = ((x - x0, y - y0) for x, y in (shown[number], to))
    squared = from_x * from_x + from_y * from_y
    moved = max(abs(to_x - from_x), abs(to_y - from_y))
    if min(squared, to_x * to_x + to_y * to_y) < 4 * _LEAST_HALF or moved < 1:
        return shape
    cos, sin = (from_x * to_x + from_y * to_y) / squared, (from_x * to_y - from_y * to_x) / squared
    corners = corner_cells(shape, params.layout)
    x0, y0 = _centre(corners)
    cells = [(x0 + (x - x0) * cos - (y - y0) * sin, y0 + (x - x0) * sin + (y - y0) * cos) for x, y in corners]
    shares = corner_shares(shape, cells, params.layout)
    fits = all(0 < share < 1 for corner in shares for share in corner)
    return shape.model_copy(update={"corners": shares}) if fits else shape


def _centre(cells: Polygon) -> Cell:
    xs, ys = zip(*cells, strict=True)
    return math.fsum(xs) / len(cells), math.fsum(ys) / len(cells)
