"""The manual's picture of the ripple lab. `render` draws no buttons, so this does: python -m art.lab FILE"""

import sys

from app.gpu_setup.backends import backends
from app.gpu_setup.contexts import Context
from app.pipeline import FramePipeline
from app.session.session import Session
from app.shows.presets import load_preset
from app.ui.frame_options import FrameOptions
from app.ui.ui_state import UiState

_DISPLAY = (1280, 720)
_EDITS = (
    "add bar 350 35",
    "add probe 350 192",
    "add probe 410 165",
    "ruler = [[0.47, 0.32], [0.47, 0.62]]",
    "add disc 250 240",
    "add lens 350 95",
)


def main() -> None:
    gpu = Context(backends(windowed=False)[0]).gpu
    session = Session(gpu, load_preset("ripple-lab"), aspect_of=lambda preset: FrameOptions(preset, _DISPLAY).aspect)
    for line in _EDITS:
        session.apply("command", line)
    session.advance(700, shown=True)
    picture = FramePipeline(gpu).draw(
        session.scene, FrameOptions(session.preset, _DISPLAY, ui_state=UiState(touching=True))
    )
    picture.read().quantize().save(sys.argv[1], optimize=True)


if __name__ == "__main__":
    main()
