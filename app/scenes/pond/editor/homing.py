"""Brings what fingers have dragged back to where the preset has it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from app.scenes.common.grid_layout import Cell
from app.scenes.common.shapes import Shape
from app.scenes.pond.editor.draggables import named
from app.scenes.pond.params import INSTRUMENTS, PondParams
from app.scenes.pond.sources import Source

_SHARE_A_MOVE = 0.12
"""Of the way that is left."""
_LEAST_MOVE = 0.001
"""Of the grid."""
_PLACES = ("at", "to", "pivot")
_DRAGGED = {*_PLACES, "corners", "size"}
"""The keys that a drag changes."""


def displaced(params: PondParams, home: PondParams, holdings: Iterable[str]) -> list[str]:
    """Such as `shapes.0` and `ruler`, leaving out those with a handle among `holdings`."""
    held = {family if family in INSTRUMENTS else f"{family}.{number}" for family, number in map(named, holdings)}
    return [name for name in _moved(params, home) if name not in held]


def nearer_home(params: PondParams, home: PondParams, name: str) -> dict[str, Any]:
    """The values that move one of the `displaced` things some of the way."""
    family, _, number = name.partition(".")
    now, wanted = getattr(params, family), getattr(home, family)
    if not number:
        return {family: _nearer(now, wanted)}
    items, goal = list(now), wanted[int(number)]
    item = items[int(number)]
    places = _nearer(_places_of(item), _places_of(goal))
    keys = [key for key in _PLACES if getattr(item, key, None)]
    changes: dict[str, Any] = dict(zip(keys, places, strict=False))
    changes |= {"corners": places[len(keys) :]} if isinstance(item, Shape) else {}
    items[int(number)] = goal if places == _places_of(goal) else item.model_copy(update=changes)
    return {family: items}


def _moved(params: PondParams, home: PondParams) -> Iterator[str]:
    """What has been added, removed or changed in another way has no place to go back to."""
    for family in params.draggable:
        now, wanted = getattr(params, family) or (), getattr(home, family) or ()
        if now == wanted or len(now) != len(wanted):
            continue
        if family in INSTRUMENTS:
            yield family
            continue
        for number, (item, goal) in enumerate(zip(now, wanted, strict=True)):
            places, goals = _places_of(item), _places_of(goal)
            is_alike = len(places) == len(goals) and all(
                value == getattr(goal, key) for key, value in item if key not in _DRAGGED
            )
            if is_alike and places != goals:
                yield f"{family}.{number}"


def _places_of(item: Shape | Source) -> tuple[Cell, ...]:
    return *filter(None, (getattr(item, key, None) for key in _PLACES)), *getattr(item, "corners", ())


def _nearer(places: Sequence[Cell], goals: Sequence[Cell]) -> tuple[Cell, ...]:
    """All by the same share of their way, so that a thing keeps its shape."""
    pairs = list(zip(places, goals, strict=True))
    share = _SHARE_A_MOVE + _LEAST_MOVE / max(abs(goal[axis] - at[axis]) for at, goal in pairs for axis in (0, 1))
    if share >= 1:
        return tuple(goals)
    return tuple((round(x + share * (gx - x), 5), round(y + share * (gy - y), 5)) for (x, y), (gx, gy) in pairs)
