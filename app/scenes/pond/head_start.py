"""Runs a tank before its first step, so that it opens on its phenomenon and not on empty water."""

from collections import OrderedDict
from dataclasses import replace

from app.scenes.pond import tank
from app.scenes.pond.params import PondParams
from compute.pond.water import Heights, Water

_KEPT = 12
_started: OrderedDict[object, tuple[tank.Clock, list[Heights]]] = OrderedDict()
"""It takes a second or more without a graphics card, and comes out the same each time."""


def head_start(water: Water, params: PondParams) -> tank.Clock:
    clock = tank.Clock()
    if not params.head_start:
        return clock
    key = (params.model_dump_json(), params.digests())
    if key in _started:
        clock, grids = _started[key]
        for image, cells in zip(water.images.values(), grids, strict=True):
            water.write(image, cells)
    else:
        tank.run(water, params, clock, params.head_start)
        _started[key] = clock, [water.read(image) for image in water.images.values()]
        if len(_started) > _KEPT:
            _started.popitem(last=False)
    return replace(clock)
