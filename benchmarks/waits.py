"""What a user waits for, on small and large inputs: the layout, speech, saving and starting.

python -m benchmarks.waits [layout] [speech] [saving] [starting]
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path

from app.live.documents.save_actions import save_preset
from app.session.session import Session
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.sound.speech import spoken
from benchmarks.parts import run_named
from benchmarks.soak import alone_in
from compute.gpu import Gpu
from tests.rig.playing import Playing
from tests.rig.program import pegpond
from tests.rig.visitor import Screen


def _report(name: str, work: Callable[[], object]) -> None:
    began = time.perf_counter()
    work()
    print(f"{name:60}{1000 * (time.perf_counter() - began):7.0f} ms", flush=True)


def layout(gpu: Gpu) -> None:
    """A frame in which every panel is laid out and drawn anew, beside one in which none is."""
    show = load_show()
    for display in ((800, 500), (1920, 1080), (2160, 3840)):
        screen = Screen(Session(gpu, show.presets[2]), show, display, most_pixels=10_000, place=2)

        def frame(*access: str, screen: Screen = screen) -> None:
            screen.draw(access=frozenset(access))
            gpu.finish()

        frame()
        frame("contrast")
        _report(f"Larger text at {display}", partial(frame, "text"))
        _report("  and the frame after", partial(frame, "text"))


def speech(gpu: Gpu) -> None:
    for words in (2, 100):
        _report(f"Speech of {words} words", partial(spoken, "the wave " * (words // 2), "en"))


def saving(gpu: Gpu) -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        alone_in(Path(folder))
        for shapes in (1, 256):
            playing = Playing(gpu, [load_preset("ripple-lab")], keeps_edits=True)
            playing.type(*(f"add disc {20 + 2 * number} {40 + number % 200}" for number in range(shapes)))
            save = partial(save_preset, playing.current, playing.session, f"tank-{shapes}")
            _report(f"Saving {shapes} shapes", save)
            playing.type("undo")
            _report("  and updating that file", save)


def starting(gpu: Gpu) -> None:
    for command in ("--version", "presets", "render galton --steps 1", "render beads-rain --steps 1"):
        pegpond(*command.split())
        _report(f"pegpond {command}", partial(pegpond, *command.split()))


if __name__ == "__main__":
    run_named(__doc__, layout, speech, saving, starting)
