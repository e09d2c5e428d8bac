"""Where the processor's time goes in a frame, with no graphics card, in a real window under Xvfb.

python -m benchmarks.frame [WIDTHxHEIGHT] [PRESET ...]

Water and swarms are drawn at half the resolution.
Times are summed over every thread, so they hold on a busy machine. Shaders run on all cores, and the rest on one.
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from app.config.settings import DisplaySettings
from app.gpu_setup.affinity import spread_llvmpipe_threads
from app.gpu_setup.selection import SelectedGpu
from app.live.window.blit import Blitter
from app.live.window.renderer import WindowRenderer
from app.live.window.window import Window
from app.session.session import Session
from app.shows.presets import Preset, load_preset
from app.shows.show import load_show
from compute.gpu import Gpu
from compute.programs import Kernel, Pass, SpriteProgram
from tests.rig.desktop import Desktop

_PRESETS = ("beads", "galton", "ripple-double-slit", "pond-fish")
_FRAMES = 60
_LEAST_SHOWN = 0.15


@contextmanager
def _charging(gpu: Gpu) -> Iterator[dict[str, float]]:
    """Gives the seconds that each shader, and the copy to the window, take meanwhile."""
    spent: dict[str, float] = defaultdict(float)

    def charged(method: Callable[..., None]) -> Callable[..., None]:
        def timed(owner: Any, *args: object, **named: object) -> None:
            start = time.process_time()
            method(owner, *args, **named)
            gpu.finish()
            name = "copy to the window" if isinstance(owner, Blitter) else "/".join(owner.source.files[0].parts[-2:])
            spent[name] += time.process_time() - start

        return timed

    with ExitStack() as stack:
        for kind, method in ((Kernel, "run"), (Pass, "draw"), (SpriteProgram, "draw"), (Blitter, "copy")):
            stack.enter_context(patch.object(kind, method, charged(getattr(kind, method))))
        yield spent


def profile(window: Window, renderer: WindowRenderer, preset: Preset) -> None:
    session = Session(window.gpu, preset, live=True, aspect_of=renderer.aspect_of)
    session.apply("attract", 1)
    session.advance(200, shown=False)

    def play(frames: int) -> None:
        for _ in range(frames):
            session.advance(1, shown=True)
            frame_options = replace(renderer.frame_options(session.preset), coarse=True)
            renderer.show(session.scene, frame_options, 1 / session.scene.rate)
            window.gpu.collect()
            window.chain.swap()

    play(_FRAMES)
    start = time.process_time()
    with _charging(window.gpu) as spent:
        play(_FRAMES)
    whole = time.process_time() - start
    spent["Python"] = whole - sum(spent.values())
    width, height = renderer.pipeline.resolution
    print(f"{preset.name}, drawn at {width}x{height}: {1e3 * whole / _FRAMES:.1f} ms of processor time a frame")
    for name, seconds in sorted(spent.items(), key=lambda pair: -pair[1]):
        if 1e3 * seconds / _FRAMES >= _LEAST_SHOWN:
            print(f"{1e3 * seconds / _FRAMES:8.2f}  {name}", flush=True)


def main() -> None:
    names = sys.argv[1:]
    width, height = map(int, (names.pop(0) if names and names[0][0].isdigit() else "1920x1080").split("x"))
    with Desktop((width, height)) as desktop, tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DISPLAY": desktop.display, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        with closing(SelectedGpu(windowed=True, wanted="software")) as graphics:
            window = Window(graphics, (width, height), kiosk=True)
            spread_llvmpipe_threads()
            renderer = WindowRenderer(window, DisplaySettings(), invitation="")
            shown = {preset.name: preset for preset in load_show().presets}
            for name in names or _PRESETS:
                profile(window, renderer, shown.get(name) or load_preset(name))


if __name__ == "__main__":
    main()
