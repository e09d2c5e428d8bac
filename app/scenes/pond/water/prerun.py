"""Runs a tank before its first step, so that it opens on its phenomenon and not on empty water."""

from collections import OrderedDict, deque
from collections.abc import Iterator
from dataclasses import replace

from app.scenes.pond.params import PondParams
from app.scenes.pond.water import oscillators
from compute.pond.water import Heights, Water

_MOST_BYTES = 200 << 20
"""Enough for every built-in tank."""
_UPDATES_A_PIECE = 8
_started: OrderedDict[object, tuple[oscillators.UpdateCounter, list[Heights]]] = OrderedDict()
"""It takes a second or more without a graphics card, and comes out the same each time."""


def _key(params: PondParams) -> object:
    """A scene fills in its cursor as it starts, which `InteractiveWater.prepare` comes before."""
    return params.model_dump_json(exclude={"cursor"}), params.digests()


def is_due(params: PondParams) -> bool:
    return bool(params.head_start) and _key(params) not in _started


def run_ahead(water: Water, params: PondParams) -> Iterator[None]:
    """On still water, a few updates at a time. What comes of it is kept for `head_start`."""
    clock = oscillators.UpdateCounter()
    for done in range(0, params.head_start, _UPDATES_A_PIECE):
        oscillators.run(water, params, clock, min(params.head_start - done, _UPDATES_A_PIECE))
        yield
    _started[_key(params)] = clock, [water.read(image) for image in water.images.values()]
    while len(_started) > 1 and sum(grid.nbytes for _, grids in _started.values() for grid in grids) > _MOST_BYTES:
        _started.popitem(last=False)


def head_start(water: Water, params: PondParams) -> oscillators.UpdateCounter:
    if not params.head_start:
        return oscillators.UpdateCounter()
    if is_due(params):
        deque(run_ahead(water, params), maxlen=0)
    clock, grids = _started[_key(params)]
    for image, cells in zip(water.images.values(), grids, strict=True):
        water.write(image, cells)
    return replace(clock)
