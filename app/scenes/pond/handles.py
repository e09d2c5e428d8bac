"""What fingers can drag in a tank: its shapes, their slits and its sources. Dragging changes the parameters."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from app.config.dials import Rotary, clamp
from app.scenes.pond.layout import Cell
from app.scenes.pond.params import Outline, PondParams, Source
from app.scenes.pond.tank import Clock

SLICE_GRIP = 0.84
"""Where the slice's grip stands, as a share of the width: clear of the on-screen controls."""
_EDGE = 4
"""Cells inside the picture's edge at which a dragged thing stops."""


@dataclass(frozen=True)
class Handle:
    family: str
    """`shapes` or `sources`."""
    number: int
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


def handles(params: PondParams, clock: Clock, spacing: Rotary | None) -> Iterator[Handle]:
    """`spacing` is its dial, if visitors may change it. Boulders and shores are scenery."""
    layout = params.layout
    for number, source in enumerate(params.sources):
        start, end = layout.place(source.at), layout.place(source.to or source.at)
        x = (start[0] + end[0]) / 2 + clock.moved(source) * layout.size[0]
        half = abs(end[0] - start[0]) / 2, abs(end[1] - start[1]) / 2
        yield from _row("sources", number, source.count, (x, (start[1] + end[1]) / 2), half, params, spacing)
    for number, shape in enumerate(params.shapes if params.sources else ()):
        if shape.form == "slits" and shape.angle == 0:
            half = params.gap / 2, 0
            yield from _row("shapes", number, shape.count, layout.place(shape.at), half, params, spacing)
        elif shape.form != "boulder" and not shape.outside:
            yield _whole_shape(shape, number, params)


def dragged(params: PondParams, clock: Clock, spacing: Rotary | None, targets: Mapping[str, Cell]) -> dict[str, Any]:
    """The values that bring each named handle to its cell."""
    rows: dict[tuple[str, int], list[Handle]] = {}
    for handle in handles(params, clock, spacing):
        rows.setdefault((handle.family, handle.number), []).append(handle)
    values: dict[str, Any] = {}
    for (family, number), row in rows.items():
        held = [_in_sight(targets[handle.name], params) for handle in row if handle.name in targets]
        if not held:
            continue
        xs = [_in_sight(targets.get(handle.name, handle.cell), params)[0] for handle in row]
        if len(row) == 2 and spacing:
            values["spacing"] = clamp(round(xs[1] - xs[0]), *spacing.sweep)
        across = round((sum(xs) - sum(handle.cell[0] for handle in row)) / len(row))
        down = round(sum(y for _, y in held) / len(held) - row[0].cell[1])
        if across or down:
            items = values.setdefault(family, list(getattr(params, family)))
            items[number] = _shifted(items[number], across, down, params)
    return values


def _row(
    family: str, number: int, count: int, middle: Cell, half: Cell, params: PondParams, spacing: Rotary | None
) -> Iterator[Handle]:
    reach = (count - 1) * params.spacing / 2
    if count == 2 and spacing:
        yield from (
            Handle(family, number, side, (middle[0] + (2 * side - 1) * reach, middle[1]), half) for side in (0, 1)
        )
    else:
        yield Handle(family, number, None, middle, (half[0] + reach, half[1]))


def _whole_shape(shape: Outline, number: int, params: PondParams) -> Handle:
    layout = params.layout
    if shape.corners:
        xs, ys = zip(*map(layout.place, shape.corners), strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return Handle("shapes", number, None, middle, (max(xs) - middle[0], max(ys) - middle[1]))
    across, down = (layout.length(axis, shape.size[axis]) / 2 for axis in (0, 1))
    if shape.form == "mirror":
        down += across * across / (4 * params.focus)
    is_upended = 45 < shape.angle % 180 < 135
    return Handle("shapes", number, None, layout.place(shape.at), (down, across) if is_upended else (across, down))


def _in_sight(cell: Cell, params: PondParams) -> Cell:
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
    return item.model_copy(update=changes)
