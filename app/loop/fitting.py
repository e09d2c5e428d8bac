"""How large a preset that sizes itself can be on this machine, found by timing a throwaway copy of it."""

import time
from functools import lru_cache
from typing import Any

from app.config.params import Params
from app.config.scores import Scores
from app.scenes.base import Frame, Scene, Stage
from app.sound.mixer import Mixer
from compute.gpu import Gpu, GpuError

SHARE = 0.55
"""Of a frame, for stepping and composing. The rest is for the display, the sound and the devices."""
_found: dict[tuple[str, str], int] = {}


def fitted_size(gpu: Gpu, kind: type[Scene[Any]], params: Params) -> int:
    key = (kind.__name__, params.model_dump_json())
    if key not in _found:
        _found[key] = _measure(gpu, kind, params)
    return _found[key]


def _measure(gpu: Gpu, kind: type[Scene[Any]], params: Params) -> int:
    sizing = kind.sizing
    assert sizing

    @lru_cache
    def load(size: int) -> float:
        """The share of a frame that this size takes."""
        scene = kind(Stage(gpu, 0, Mixer(), Scores()), params.changed({sizing.name: size}, sizing.name))
        scene.advance(sizing.warm_up, shown=False)
        seconds = []
        for _ in range(4):
            start = time.perf_counter()
            scene.advance(1, shown=True)
            scene.draw(Frame())
            scene.screen.compose()
            gpu.ctx.finish()
            seconds.append(time.perf_counter() - start)
        return min(seconds) * scene.rate

    # The cost is a fixed part and a part that grows. Grow until the second can be told from the first.
    size, fixed = sizing.least, load(sizing.least)
    try:
        while size < sizing.most and load(size) - fixed < (SHARE - fixed) / 5:
            larger = min(round(size * 3 ** (1 / sizing.power)), sizing.most)
            load(larger)
            size = larger
            gpu.collect()
    except GpuError:
        return size
    finally:
        gpu.collect()
    if load(size) <= fixed:
        return size
    work = max(SHARE - fixed, 0) / (load(size) - fixed) * (size**sizing.power - sizing.least**sizing.power)
    fits = float(f"{(work + sizing.least**sizing.power) ** (1 / sizing.power):.2g}")
    return min(max(int(fits), sizing.least), sizing.most)
