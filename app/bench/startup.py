"""What a user waits for: the program's start, and a video."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from app.export.render import Outputs, render
from app.gpu_setup.glfw_init import has_display
from app.session.session import Session
from app.shows.presets import load_preset
from compute.timing.timer import GpuTimer
from hw_bridge.launcher import module_command


@dataclass(frozen=True)
class StartUp:
    """The time that the program takes to start."""

    to: str
    seconds: float


def start_up(tries: int) -> StartUp:
    """From a new process to the default show's first frame, and the exit after it. The quickest of `tries`."""
    window = has_display()
    pegpond, variables = module_command("app")
    with tempfile.TemporaryDirectory() as folder:
        words = ["run", "--seconds=0"] if window else ["render", "galton", "--steps=1", f"--png={folder}/first.png"]
        seconds = []
        for _ in range(tries):
            start = time.perf_counter()
            subprocess.run([*pegpond, *words], env=os.environ | variables, input=b"", capture_output=True, check=True)
            seconds.append(time.perf_counter() - start)
    return StartUp("a window" if window else "a PNG, for want of a display", min(seconds))


@dataclass(frozen=True)
class ExportSpeed:
    """How fast one preset is filmed in one format."""

    preset: str
    format: str
    times_real_time: float


def exports(clock: GpuTimer) -> list[ExportSpeed]:
    formats = ["gif", "mp4"] if find_spec("av") else ["gif"]
    return [_export(clock, name, suffix) for name in ("galton", "pond") for suffix in formats]


def _export(clock: GpuTimer, name: str, suffix: str) -> ExportSpeed:
    session = Session(clock.gpu, load_preset(name))
    session.apply("attract", 1)
    session.advance(300, shown=False)
    steps = round(8 * clock.budget * session.scene.rate)
    with tempfile.TemporaryDirectory() as folder:
        outputs = Outputs(video=Path(folder, f"bench.{suffix}"))
        render(session, 1, outputs)
        seconds = clock.once(lambda: render(session, steps, outputs))
    return ExportSpeed(name, suffix, steps / session.scene.rate / seconds)
