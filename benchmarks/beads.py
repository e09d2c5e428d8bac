"""The bean machine's speed, its growth, and its curve. Name some of `step`, `growth`, `window` and `curve`, or none."""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from app.export.render import Outputs, render
from app.scenes.beads.histogram import total_variation
from app.session.session import Session
from app.shows.presets import load_preset
from benchmarks.parts import run_named
from compute.gpu import Gpu
from compute.timing.timer import GpuTimer
from tests.rig.desktop import Desktop
from tests.rig.program import Running

_LANDINGS = 30_000
_STEPS = 300
_SAMPLES = 16


def _started(gpu: Gpu, **values: Any) -> Session:
    return Session(gpu, load_preset("beads").with_values(values, "benchmark"))


def step(gpu: Gpu) -> None:
    """As `render` steps them, from a full hopper until they are heaping up."""
    session = _started(gpu, beads=10_000)
    render(session, 10, Outputs())
    times = [GpuTimer(gpu).once(lambda: render(session, _STEPS, Outputs())) / _STEPS for _ in range(4)]
    print(f"10,000 beads, ms a step over each {_STEPS} steps:", *(f"{time * 1e3:.2f}" for time in times))


def growth(gpu: Gpu) -> None:
    """Whole machines, with their hoppers full, at their quickest. Memory is that of the images that they ask for."""
    for count in (3_000, 30_000, 300_000, *(() if gpu.software else (3_000_000,))):
        with patch.object(gpu, "image", wraps=gpu.image) as image:
            session = _started(gpu, beads=count)
        memory = sum(np.prod(size) * parts * int(kind[-1]) for size, parts, kind in (c.args for c in image.mock_calls))
        seconds = min(GpuTimer(gpu).once(partial(session.advance, 2, shown=False)) for _ in range(_SAMPLES)) / 16
        print(f"{count:>9,} beads {seconds * 1e3:8.3f} ms a substep {memory / 2**20:8.2f} MiB")


def window(_gpu: Gpu) -> None:
    """A whole round with the gate wide open. A machine that turns is dearer to draw than one that stands."""
    with Desktop((1400, 900)) as desktop, tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DISPLAY": desktop.display, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        with Running(Path(folder), "beads", "--size=1280x720", "--set=beads=6000", "--set=gate=1") as app:
            start = app.until(lambda status: status["step"] > 120)
            turning = app.until(lambda status: status["readout"]["turns"], 120)
            upright = app.until(lambda status: status["readout"]["phase"] == "running", 120)
    for name, first, last in (("standing", start, turning), ("turning over", turning, upright)):
        frames = last["frames"] - first["frames"]
        late = (last["late_frames"] - first["late_frames"]) / frames
        print(
            f"6,000 beads, {name}: {last['fps']} fps, {late:.1%} of {frames:,} frames late, drawn at {last['picture']}"
        )


def curve(gpu: Gpu) -> None:
    """The default machine, left to run and turn over."""
    session = _started(gpu)
    scene = session.scene
    figures = scene.readout()
    memories = []
    while figures["landed"] < _LANDINGS:
        was = figures["phase"]
        session.advance(20, shown=False)
        figures = scene.readout()
        if figures["turns"] and (was, figures["phase"]) == ("settling", "showing"):
            arrays = scene.save().arrays
            memories.append(np.corrcoef(arrays["colours"], arrays["beads"][:, 0])[0, 1])
    print(f"{figures['landed']:,} landings in {session.step / scene.rate:.0f} s: {figures['bins']}")
    print(f"mean {figures['mean'] - (len(figures['bins']) - 1) / 2:+.3f} bins from the middle, sd {figures['sd']:.2f}")
    print(f"total variation from the curve {total_variation(figures['bins'], figures['expected']):.1%}")
    print("correlation of each run's bins with the last's:", *(f"{memory:+.2f}" for memory in memories))


if __name__ == "__main__":
    run_named(__doc__, step, growth, window, curve)
