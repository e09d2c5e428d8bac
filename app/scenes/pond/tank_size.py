"""How much water a display shows round a tank's apparatus, which itself is the same on any display."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from app.scenes.common.grid_layout import Cell

if TYPE_CHECKING:
    from app.scenes.pond.params import PondParams

LEAST_SHOWN = 0.85
"""Of any grid's width and height."""
_NARROWEST, _MARGIN = 0.65, 0.05
"""Of a tank's width: the least that is shown, and what is left on each side of the apparatus."""
_SPARE_ROWS = 6
_TALLEST = 0.5


def water_for(params: "PondParams", aspect: float) -> dict[str, Any]:
    """The values that fill a display of this shape with water. A tank that is drawn in, or whose readings might
    change, takes none."""
    layout = params.layout
    width, height = layout.size[0], layout.visible[3]
    is_in_use = params.tank or params.tools or params.probes or params.mask
    if params.bodies != "fingers" and not is_in_use:  # the people are its apparatus
        return {"aspect": aspect}
    if is_in_use or not layout.hidden or 1 <= aspect <= width / (height - _SPARE_ROWS):
        return {}
    if params.keep:
        middle = layout.place((0.5, 0.5))
        is_kept = all(
            abs(cell[axis] - middle[axis]) <= params.keep[axis] / 2
            for cell in map(layout.place, _instrument_places(params))
            for axis in (0, 1)
        )
        return {"aspect": aspect} if is_kept else {}
    more = (height * aspect - layout.visible[2]) / 2, columns_in_sight(params) / max(aspect, _TALLEST) - height
    return {"extra": tuple(max(round(cells), 0) for cells in more)}


def columns_in_sight(params: "PondParams") -> float:
    """About the middle: the least that a display shows."""
    width = params.layout.visible[2]
    usual = LEAST_SHOWN * width
    if not params.is_tank or params.tools or params.aspect or params.mask:
        return usual
    margin = 2 * _MARGIN * width
    narrow = max(_NARROWEST * width, params.keep[0] + margin if params.keep else 0)
    places = [*_instrument_places(params), *(() if params.keep else _apparatus_places(params))]
    reach = max((abs(params.layout.along(0, x) - params.size[0] / 2) for x, _ in places if 0 < x < 1), default=0)
    return min(narrow, usual) if 2 * reach + margin / 2 <= narrow else usual


def _instrument_places(params: "PondParams") -> Iterator[Cell]:
    for places in (params.probes, params.ruler, params.protractor, params.line):
        yield from places or ()


def _apparatus_places(params: "PondParams") -> Iterator[Cell]:
    for source in params.sources:
        yield from (source.at, source.to or source.at)
    for shape in params.shapes:
        yield from shape.corners or ((shape.at[0] + side * shape.size[0] / 2, shape.at[1]) for side in (-1, 1))
