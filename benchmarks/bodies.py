"""Whether the show `room` keeps true time in a real 1280x720 window, while its camera watches a film of ten people."""

import os
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
import psutil

from app.scenes import scene_class
from app.scenes.common.figures import figure, walking
from app.scenes.common.trig import sine
from app.shows.show import load_show
from benchmarks.soak import alone_in
from tests.rig.desktop import Desktop
from tests.rig.osc import ControlSystem
from tests.rig.program import Running, pegpond

_FILM = (640, 360)
_RATE = 30
_EMPTY_SECONDS, _SETTLE_SECONDS, _SECONDS = 8, 14, 15


def film(path: Path, seconds: int) -> None:
    """An empty room, and then ten people who walk on the spot and sway."""
    dice = np.random.default_rng(1)
    wall = cv2.resize(dice.integers(140, 200, (9, 16, 3), np.uint8), _FILM)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), _RATE, _FILM)
    for frame in range(seconds * _RATE):
        now = frame / _RATE
        picture = wall + np.uint8(frame % 3)
        for number in range(10 * (now > _EMPTY_SECONDS)):
            feet = 0.1 + 0.089 * number + 0.04 * sine(now / 4), 0.98 - 0.44 * (number % 2)
            outline = figure(number, feet, 0.42, _FILM[0] / _FILM[1], walking(now + number / 7)).outline
            cv2.fillPoly(picture, [np.multiply(outline, _FILM).astype(np.int32)], (90, 40, 30))
        writer.write(picture)
    writer.release()


def watch(app: Running, name: str, rate: int) -> None:
    own = psutil.Process(app.process.pid)

    def reading() -> tuple[dict[str, int], float, float, float]:
        frames = app.status["frames"]
        status = app.until(lambda status: status["frames"] > frames)
        used = sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))
        return status, (app.folder / "status.json").stat().st_mtime, used, psutil.cpu_times().idle

    time.sleep(_SETTLE_SECONDS)
    first, *before = reading()
    time.sleep(_SECONDS)
    last, *after = reading()
    seconds, used, idle = np.subtract(after, before)
    steps, frames = ((last[key] - first[key]) / seconds for key in ("step", "frames"))
    status = app.status
    picture = "{}x{}".format(*status["picture"])
    figures = f"{steps / rate:11.1%}{frames:6.1f}{picture:>10}{used / seconds:7.2f}{idle / seconds:6.2f}"
    camera = status["camera"]
    print(f"{name:15}{len(camera['people']):7}{figures}{camera['latency_ms']:9.0f} ms", flush=True)


def main() -> None:
    presets = load_show(Path("room")).presets
    print(f"{'':15}{'people':>7}{'true time':>11}{'fps':>6}{'picture':>10}{'cores':>7}{'idle':>6}{'latency':>12}")
    with Desktop((1400, 900)) as desktop, tempfile.TemporaryDirectory() as name, ControlSystem() as cues:
        folder = Path(name)
        alone_in(folder)
        os.environ["DISPLAY"] = desktop.display
        pegpond("bench", "--only", "tuning")
        film(folder / "people.avi", 60 + len(presets) * (_SETTLE_SECONDS + _SECONDS))
        options = ("--size", "1280x720", "--camera", folder / "people.avi", "--osc", cues.port)
        with Running(folder, "--show", "room", *options) as app:
            app.until(lambda status: status["camera"]["people"])
            for preset in presets:
                cues.say("/pegpond/preset", preset.name)
                app.until(lambda status, wanted=preset.name: status["preset"] == wanted)
                watch(app, preset.name, scene_class(preset.scene).rate)


if __name__ == "__main__":
    main()
