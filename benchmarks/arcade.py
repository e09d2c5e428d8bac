"""Each game's time for a frame while its demo plays: until its drawing is sent, and until it is done."""

import time

from app.display.view import Viewport
from app.graphics.choice import Graphics
from app.loop.session import Session
from app.shows.presets import load_preset
from compute.gpu import Gpu


def frame_times(gpu: Gpu, preset: str, frames: int, warm_up: int, **values: object) -> tuple[list[float], list[float]]:
    """Seconds to step and draw, and for the GPU to finish too, each sorted."""
    session = Session(gpu, load_preset(preset).with_values(values, "benchmark"), live=True)
    session.apply("attract", 1)
    session.advance(warm_up, shown=True)
    view = session.scene.view
    viewport = Viewport(view.natural_size, view.natural_size)
    python, whole = [], []
    for _ in range(frames + 1):
        start = time.perf_counter()
        session.advance(1, shown=True)
        view.draw(viewport)
        python.append(time.perf_counter() - start)
        gpu.finish()
        whole.append(time.perf_counter() - start)
    return sorted(python[1:]), sorted(whole[1:])  # the first frame compiles


def main() -> None:
    gpu = Graphics().gpu
    print(f"{gpu.name}\n{'ms a frame':<10} {'Python':>8} {'99%':>8} {'whole':>8}")
    for preset, warm_up in (("arcade", 0), ("etch", 300), ("snake", 5000), ("bricks", 100), ("pong", 100)):
        python, whole = frame_times(gpu, preset, 400, warm_up)
        print(f"{preset:<10} {python[200] * 1e3:8.2f} {python[395] * 1e3:8.2f} {whole[200] * 1e3:8.2f}")


if __name__ == "__main__":
    main()
