"""The camera in simulated rooms, each in a closed loop: a real exhibit at 1280x720, filmed and streamed back to it.

For each preset of the show, a new room is calibrated. It then stands empty through clouds, a light switch, drifting
exposure and a cross-fade every minute, and at last has 20 people in it.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from app.camera.calibration import load_calibration
from app.camera.setup import calibration_path
from app.camera.source import CameraSource
from app.session.recording import read_recording
from app.shows.show import load_show
from benchmarks.soak import alone_in
from tests.rig.camera import RoomStream, calibration_error, camera_processes
from tests.rig.desktop import Desktop
from tests.rig.program import Running, pegpond
from tests.rig.room import Room, crowd

_RATE = 30
_CROWD_SECONDS = 20


def exhibit(folder: Path, preset: str, *more: object) -> Running:
    (folder / "show.toml").write_text(f'dwell = 60\npresets = ["{preset}", "{preset}"]')
    return Running(folder, "--exhibit", "--show", folder / "show.toml", *more)


def is_settled(status: dict[str, Any]) -> bool:
    return bool(status.get("ready") and status["gpu"]["tuned"] and status["camera"]["frames"] > _RATE)


def closed_loop(desktop: Desktop, folder: Path, preset: str, seed: int, minutes: float, rate: int) -> None:
    room, take = Room(seed), folder / f"{seed}.jsonl"
    with RoomStream(room, desktop, rate) as stream:
        began = time.perf_counter()
        pegpond("calibrate", "--camera", stream.url)
        seconds = time.perf_counter() - began
        error = calibration_error(room, load_calibration(calibration_path(CameraSource.parse(stream.url))))
        print(f"{preset}, room {seed}: calibrated in {seconds:.0f} s, to {error:.3%} at the worst place", flush=True)
        stream.has_weather = True
        with exhibit(folder, preset, "--camera", stream.url, "--record", take) as app:
            app.until(is_settled, 300)
            time.sleep(60 * minutes)
            empty = app.status
            stream.has_weather, stream.people = False, lambda seconds: crowd(20, seconds)
            time.sleep(3)
            (process,) = camera_processes(app)
            first, spent = app.status, sum(process.cpu_times()[:2])
            found = people_found(app, stream)
            frames = app.status["camera"]["frames"] - first["camera"]["frames"]
            cost = (sum(process.cpu_times()[:2]) - spent) / frames
    seen = [each for each in read_recording(take).events if each.control == "bodies" and each.value]
    phantoms = [each.step for each in seen if each.step < empty["step"]]
    print(f"  empty: {len(phantoms)} of {empty['camera']['frames']:,} frames had a phantom {phantoms[:5] or ''}")
    print(f"  {empty['switches']} switches, {empty['fps']} fps, {app.stderr.count('its calibration')} false knocks")
    print("  20 people:", ", ".join(f"{clothes} {np.mean(hits):.1%}" for clothes, hits in found.items()))
    print(f"  {1000 * cost:.1f} ms of processor time a frame, at {frames / _CROWD_SECONDS:.0f} a second", flush=True)


def people_found(app: Running, stream: RoomStream) -> dict[str, list[bool]]:
    """In each status, against those who were in the last frame that had been sent a tenth of a second before."""
    found: dict[str, list[bool]] = defaultdict(list)
    end, frames = time.perf_counter() + _CROWD_SECONDS, 0
    while time.perf_counter() < end:
        camera = app.until(lambda status, before=frames: status["camera"]["frames"] != before)["camera"]
        frames = camera["frames"]
        people = next(people for sent, people in reversed(stream.sent.copy()) if sent < time.perf_counter() - 0.1)
        for person, is_found in zip(people, stream.room.finds(people, camera["outlines"]), strict=True):
            found[person.clothes].append(is_found)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("presets", nargs="*", help="Default: those of the show room.")
    parser.add_argument("--minutes", type=float, default=10, help="For which each room is empty.")
    parser.add_argument("--seed", type=int, default=100, help="Of the first room.")
    parser.add_argument("--rate", type=int, default=_RATE, help="The most frames a second that are simulated.")
    given = parser.parse_args()
    presets = given.presets or [preset.name for preset in load_show(Path("room")).presets]
    with tempfile.TemporaryDirectory() as name, Desktop() as desktop:
        alone_in(folder := Path(name))
        os.environ["DISPLAY"] = desktop.display
        for seed, preset in enumerate(presets, given.seed):
            closed_loop(desktop, folder, preset, seed, given.minutes, given.rate)


if __name__ == "__main__":
    main()
