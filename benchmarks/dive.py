"""Treasure Dive's frame rate and audio underruns, while the demo player plays on a 1280x720 display."""

import os
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from tests.rig.desktop import Desktop
from tests.rig.program import Running
from tests.rig.sound_server import SoundServer

_SHOW = 'idle = 1\ndwell = 86400\npresets = ["treasure-dive"]\n'


def main(seconds: Annotated[float, typer.Option(min=1, help="How long to play.")] = 60) -> None:
    with tempfile.TemporaryDirectory() as name, Desktop() as desktop, SoundServer(home := Path(name)) as sound:
        for key in [key for key in os.environ if key.startswith(("XDG_", "WAYLAND_"))]:
            del os.environ[key]
        os.environ.update(HOME=name, XDG_RUNTIME_DIR=name, DISPLAY=desktop.display, PULSE_SERVER=sound.address)
        (home / "show.toml").write_text(_SHOW)
        with Running(home, "--exhibit", "--show", home / "show.toml") as game:
            first = game.until(lambda status: status["readout"]["state"] == "playing" and status["sound"]["playing"])
            began = time.perf_counter()
            time.sleep(seconds)
            stale = game.status["frames"]
            last = game.until(lambda status: status["frames"] > stale)
            elapsed = time.perf_counter() - began
    frames, late = (last[key] - first[key] for key in ("frames", "late_frames"))
    print(f"{elapsed:.0f} s of play, to level {last['readout']['level']} and {last['readout']['score']:,} points")
    print(f"{frames / elapsed:.1f} frames a second; {late} of {frames:,} late ({late / frames:.2%})")
    print(f"{last['sound']['underruns'] - first['sound']['underruns']} audio underruns")


if __name__ == "__main__":
    typer.run(main)
