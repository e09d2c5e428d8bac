"""The wave kernel's rate, alone and through a whole scene, and the time of each pond preset's frame."""

import math
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from app.bench.sample import sampled_names
from app.graphics.choice import Graphics
from app.loop.session import Session
from app.picture.showing import Showing
from app.shows.presets import load_preset
from compute.gpu import Gpu
from compute.pond.medium import open_water
from compute.pond.water import Water

_UPDATES_A_TRIAL = 10**8
_FRAMES = 120
_DISPLAY = (1280, 720)
_PIXELS_WITHOUT_A_CARD = 240_000


def seconds(gpu: Gpu, work: Callable[[], object], trials: int) -> list[float]:
    """The first trial, which compiles the shaders, is left out."""
    times = []
    for _ in range(trials + 1):
        start = time.perf_counter()
        work()
        gpu.finish()
        times.append(time.perf_counter() - start)
    return times[1:]


def cells(gpu: Gpu, size: tuple[int, int]) -> None:
    count = size[0] * size[1]
    updates = max(_UPDATES_A_TRIAL // count // 8, 1) * 8
    water = Water(gpu, size)
    water.set_medium(open_water(size, beaches=True))
    water.strike(size[0] / 2, size[1] / 2, 1)
    alone = count * updates / min(seconds(gpu, partial(water.update, updates), 2))

    session = Session(gpu, load_preset("pond").with_values({"width": size[0], "height": size[1]}, "benchmark"))
    steps = max(updates // session.scene.params.updates, 4)
    taken = min(seconds(gpu, partial(session.advance, steps, shown=False), 2))
    whole = count * steps * session.scene.params.updates / taken
    print(f"{size[0]:>5}x{size[1]:<5} {alone / 1e6:9,.0f} M cells/s alone {whole / 1e6:9,.0f} M through `pond`")


def frames(gpu: Gpu, name: str) -> None:
    """A step and its picture, without the display's own passes."""
    showing = Showing(load_preset(name), _DISPLAY, most_pixels=_PIXELS_WITHOUT_A_CARD if gpu.software else math.inf)
    session = Session(gpu, showing.preset, aspect_of=lambda _: showing.aspect)
    session.apply("attract", 1)
    viewport, _ = showing.laid_out(session.scene)

    def frame(turning: bool) -> None:
        if turning:
            session.apply("knob1", session.step % 50 / 50)
        session.advance(1, shown=True)
        session.scene.view.draw(viewport)
        gpu.collect()

    left, turned = (np.mean(seconds(gpu, partial(frame, turning), _FRAMES)) * 1000 for turning in (False, True))
    print(f"{name:<20} {left:6.1f} ms a frame {turned:6.1f} ms while knob1 turns")


def main() -> None:
    gpu = Graphics().gpu
    print(gpu.name)
    for size in [(301, 203), (1000, 700), (2048, 2048), *([] if gpu.software else [(8192, 8192)])]:
        cells(gpu, size)
        gpu.collect()
    for name in sampled_names():
        if name.startswith(("pond", "ripple-")):
            frames(gpu, name)


if __name__ == "__main__":
    main()
