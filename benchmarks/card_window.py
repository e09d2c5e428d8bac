"""A few presets in a real window on the present display: their frame rate, and whether its pixels are `render`'s.

python -m benchmarks.card_window RENDERER
"""

import sys
from contextlib import closing

import numpy as np

from app.config.settings import DisplaySettings
from app.errors import exit_on_user_error
from app.export.offscreen import OffscreenRenderer
from app.gpu_setup.selection import SelectedGpu
from app.live.window.renderer import WindowRenderer
from app.live.window.window import Window
from app.quality.pacer import Pacer
from app.session.session import Session
from app.shows.presets import load_preset

_PRESETS = ("beads", "pond-rp2040", "ripple-rewind")
_FRAMES = 150


def plays_right(window: Window, name: str) -> bool:
    renderer, pacer = WindowRenderer(window, DisplaySettings()), Pacer()
    preset = load_preset(name)
    session = Session(window.gpu, preset, live=True, aspect_of=renderer.aspect_of)
    pacer.display_rate = window.refresh_rate()
    for _ in range(_FRAMES):
        window.poll()
        session.advance(pacer.steps(session.scene.rate), shown=True)
        renderer.show(session.scene, renderer.frame_options(session.preset), pacer.elapsed)
        window.gpu.collect()
        window.chain.show(pacer.note_work)
        pacer.wait(excused=pacer.frames < 10)
    size = renderer.transform.upright
    window.present(OffscreenRenderer(session).render_frame(size), renderer.transform)
    shown = np.frombuffer(window.gpu.ctx.screen.read((0, 0, *size)), np.uint8).reshape(size[1], size[0], 3)[::-1]
    is_same = np.array_equal(shown, np.asarray(OffscreenRenderer(session, size).to_image()))
    rate = f"{pacer.fps:.1f} fps of {session.scene.rate}, {pacer.late_frames} of {_FRAMES} late"
    print(f"{name} at {size[0]}x{size[1]}: {rate}. Its pixels {'are' if is_same else 'ARE NOT'} those of render.")
    return is_same


def main() -> int:
    with closing(SelectedGpu(windowed=True, wanted=sys.argv[1])) as graphics:
        window = Window(graphics, None)
        print(f"The display refreshes at {window.refresh_rate() or 'an unknown number of'} Hz.")
        results = [plays_right(window, name) for name in _PRESETS]
        return not all(results)


if __name__ == "__main__":
    with exit_on_user_error():
        sys.exit(main())
