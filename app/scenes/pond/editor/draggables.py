"""What fingers can drag in a tank: its shapes, their slits, its sources and its instruments."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.config.knob_ranges import NumericRange, clamp
from app.scenes.common.grid_layout import Cell
from app.scenes.common.outlines import frame_of
from app.scenes.common.shapes import Outline
from app.scenes.pond.params import INSTRUMENTS, PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.water.oscillators import UpdateCounter, ends_of

SLICE_GRIP = 0.84
"""Where the slice's grip stands, as a share of the width: clear of the on-screen controls."""
_SPANNING = 0.8
"""Of the grid, whose edges are out of sight."""
_LEAST_MOVE = 0.05
_EDGE = 4
"""Cells inside the picture's edge at which a dragged thing stops."""


@dataclass(frozen=True)
class Handle:
    """Something that a finger can drag."""

    family: str
    """The parameter that it changes."""
    number: int
    """Of an instrument, -1 is the whole of it."""
    member: int | None
    """Which of a pair of slits or sources, where each moves by itself."""
    cell: Cell
    half: Cell
    """Of its extent, in cells."""

    @property
    def name(self) -> str:
        return f"{self.family}.{self.number}.{self.member}"

    def distance(self, cell: Cell) -> float:
        return math.hypot(*(max(abs(cell[axis] - self.cell[axis]) - self.half[axis], 0) for axis in (0, 1)))


def handles(params: PondParams, clock: UpdateCounter, spacing: NumericRange | None) -> Iterator[Handle]:
    """`spacing` is its dial, if visitors may change it. Boulders, shores and a rigid apparatus are scenery."""
    for number, source in enumerate(params.sources):
        if not source.turns and not (params.anchored and _spans((source.at, source.to or source.at))):
            yield from handles_of("sources", number, params, clock, spacing)
    for number, shape in enumerate(params.shapes if params.sources and not params.keep else ()):
        if shape.form == "boulder" or shape.outside:
            continue
        row = handles_of("shapes", number, params, clock, spacing)
        is_wall = shape.form == "slits" or (_spans(shape.corners) if shape.corners else max(shape.size) >= 1)
        if len(row) == 2 or not (params.anchored and is_wall):
            yield from row


def _spans(places: Sequence[Cell]) -> bool:
    """Whether these reach from one edge of the tank to the other."""
    return any(max(shares) - min(shares) >= _SPANNING for shares in zip(*places, strict=True))


def instrument_handles(params: PondParams) -> Iterator[Handle]:
    """A protractor's corner, and the middle of a ruler or a line, move the whole."""
    for family in INSTRUMENTS:
        cells = [params.layout.place(at) for at in getattr(params, family) or ()]
        for number, cell in enumerate(cells):
            yield Handle(family, -1 if (family, number) == ("protractor", 1) else number, None, cell, (0, 0))
        if cells and family in ("ruler", "line"):
            (x0, y0), (x1, y1) = cells
            yield Handle(family, -1, None, ((x0 + x1) / 2, (y0 + y1) / 2), (0, 0))


def handles_of(
    family: str, number: int, params: PondParams, clock: UpdateCounter, spacing: NumericRange | None
) -> list[Handle]:
    if family in INSTRUMENTS:
        return [handle for handle in instrument_handles(params) if (handle.family, handle.number) == (family, number)]
    if family == "sources" and number < len(params.sources):
        source = params.sources[number]
        start, end = ends_of(source, params)
        x = (start[0] + end[0]) / 2 + clock.moved(source) * params.size[0]
        half = abs(end[0] - start[0]) / 2, abs(end[1] - start[1]) / 2
        return list(_row(family, number, source.count, (x, (start[1] + end[1]) / 2), half, params, spacing))
    if family != "shapes" or number >= len(params.shapes):
        return []
    shape = params.shapes[number]
    middle, (across, down), angle = frame_of(shape, params)
    if shape.form == "slits" and angle == 0:
        return list(_row(family, number, shape.count, middle, (params.gap / 2, 0), params, spacing))
    if shape.form == "mirror":
        down += across * across / (4 * params.focus)
    is_upended = 45 < angle % 180 < 135
    return [Handle(family, number, None, middle, (down, across) if is_upended else (across, down))]


def named(holding: str) -> tuple[str, int]:
    """The family and the number in a handle's name. Any other name has none."""
    found = re.match(r"(\w+)\.(-1|\d{1,3})\.", holding)
    return (found[1], int(found[2])) if found else ("", 0)


def dragged(
    params: PondParams, clock: UpdateCounter, spacing: NumericRange | None, targets: Mapping[str, Cell]
) -> dict[str, Any]:
    """The values that bring each named handle to its cell."""
    values: dict[str, Any] = {}
    for family, number in sorted(set(map(named, targets))):
        row = handles_of(family, number, params, clock, spacing)
        held = [in_sight(targets[handle.name], params) for handle in row if handle.name in targets]
        if not held:
            continue
        if family in INSTRUMENTS:
            values[family] = _instrument_moved(values.get(family, getattr(params, family)), row[0], held[0], params)
            continue
        xs = [in_sight(targets.get(handle.name, handle.cell), params)[0] for handle in row]
        if len(row) == 2 and spacing:
            stays = params.anchored and family == "shapes" and not params.tools
            mirrored = xs[1] - xs[0] - params.spacing if stays and len(held) == 1 else 0
            values["spacing"] = clamp(round(xs[1] - xs[0] + mirrored), *spacing.sweep)
            if stays:
                continue
        across = round((sum(xs) - sum(handle.cell[0] for handle in row)) / len(row))
        down = round(sum(y for _, y in held) / len(held) - row[0].cell[1])
        if across or down:
            items = values.setdefault(family, list(getattr(params, family)))
            items[number] = _shifted(items[number], across, down, params)
    return values


def _row(
    family: str, number: int, count: int, middle: Cell, half: Cell, params: PondParams, spacing: NumericRange | None
) -> Iterator[Handle]:
    reach = (count - 1) * params.spacing / 2
    if count == 2 and spacing:
        yield from (
            Handle(family, number, side, (middle[0] + (2 * side - 1) * reach, middle[1]), half) for side in (0, 1)
        )
    else:
        yield Handle(family, number, None, middle, (half[0] + reach, half[1]))


def _instrument_moved(places: tuple[Cell, ...], handle: Handle, to: Cell, params: PondParams) -> tuple[Cell, ...]:
    """The whole of one stops where any part of it would go out of sight."""
    layout = params.layout
    if handle.number >= 0:
        return tuple(layout.share(to) if number == handle.number else at for number, at in enumerate(places))
    cells = [layout.place(at) for at in places]
    across, down = to[0] - handle.cell[0], to[1] - handle.cell[1]
    for x, y in cells:
        kept = in_sight((x + across, y + down), params)
        across, down = kept[0] - x, kept[1] - y
    if max(abs(across), abs(down)) < _LEAST_MOVE:
        return places
    return tuple(layout.share((x + across, y + down)) for x, y in cells)


def in_sight(cell: Cell, params: PondParams) -> Cell:
    left, top, width, height = params.layout.visible
    return clamp(cell[0], left + _EDGE, left + width - _EDGE), clamp(cell[1], top + _EDGE, top + height - _EDGE)


def _shifted(item: Outline | Source, across: int, down: int, params: PondParams) -> Outline | Source:
    """What spans the tank spans it still."""
    layout = params.layout

    def moved(at: Cell) -> Cell:
        x, y = layout.place(at)
        shares = layout.share((x + across, y + down))
        return at[0] if at[0] in (0, 1) else shares[0], at[1] if at[1] in (0, 1) else shares[1]

    changes: dict[str, Any] = {"at": moved(item.at)}
    if isinstance(item, Outline):
        changes["corners"] = tuple(map(moved, item.corners))
        changes["size"] = tuple(2 if side >= 1 else side for side in item.size)
    elif item.moving:
        changes["at"] = (round((item.at[0] + across / layout.size[0]) % 1, 5), moved(item.at)[1])
    if isinstance(item, Source) and item.to:
        changes["to"] = moved(item.to)
    if isinstance(item, Source) and item.pivot:
        changes["pivot"] = moved(item.pivot)
    return item.model_copy(update=changes)
