"""The process that draws the picker's pictures. It reads pairs of a path and a stored preset from stdin, as JSON."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from app.config.files import naming, replacing
from app.config.params import WallParams
from app.errors import MISTAKES, explaining
from app.export.camera import Camera
from app.graphics.choice import Graphics
from app.loop.session import Session
from app.processes import yield_to_others
from app.scenes import scene_class
from app.shows.presets import Preset, StoredPreset
from compute.gpu import Gpu

SIZE = (640, 360)
_SECONDS = 7
_SHOWN_STEPS = 32
_WATCH_SECONDS = 0.5
_SMALLER = 5
"""Than its usual size, for a preset that sizes itself."""


def draw(gpu: Gpu, preset: Preset, path: Path) -> None:
    """After it has played itself for a while."""
    if isinstance(preset.params, WallParams):
        preset = preset.with_values({"clean": True}, path)
    sizing = scene_class(preset.scene).sizing
    if sizing and getattr(preset.params, sizing.name) is None:
        preset = preset.with_values({sizing.name: max(sizing.usual // _SMALLER, sizing.least)}, path)
    session = Session(gpu, replace(preset, title=""), aspect_of=lambda _: SIZE[0] / SIZE[1])
    session.apply("attract", 1)
    session.advance(_SECONDS * session.scene.rate - _SHOWN_STEPS, shown=False)
    session.advance(_SHOWN_STEPS, shown=True)
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        Camera(session, SIZE).shoot().save(draft)


def _end_with(parent: psutil.Process) -> None:
    """A parent that is killed cannot end this, and its successor starts another."""
    while parent.is_running():
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_end_with, args=[psutil.Process(os.getppid())], daemon=True).start()
    yield_to_others()
    gpu = Graphics().gpu
    for path, stored in json.load(sys.stdin):
        with suppress(*MISTAKES):
            draw(gpu, StoredPreset.parse(stored, path).resolve(path), Path(path))


if __name__ == "__main__":
    with explaining():
        main()
