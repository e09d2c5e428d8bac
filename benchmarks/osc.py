"""OSC beside a real window: the time from a send to the window's queue, and what a flood costs in frames and memory.

python -m benchmarks.osc [--preset galton] [--seconds 8] [--exhibit]
"""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import typer

from app.osc.packets import OscMessage
from benchmarks.soak import alone_in
from hw_bridge.worker import Worker
from tests.rig.desktop import Desktop
from tests.rig.osc import ControlSystem
from tests.rig.program import Running

_FLOOD = 5000
_TIMED_A_SECOND = 100
_SETTLE_SECONDS = 4
_KNOB = [OscMessage("/pegpond/knob2", [0.3 + abs(step - 500) / 5000]).packed() for step in range(1000)]


def _paced(rate: int, seconds: float, send: Callable[[int], None]) -> None:
    began = time.perf_counter()
    for number in range(round(rate * seconds)):
        wait = began + number / rate - time.perf_counter()
        if wait > 0:
            time.sleep(wait)
        send(number)


def _latency(rate: int, seconds: float) -> None:
    """With a listener like the window's own, whose reports say when each was written to the queue."""
    sent: list[float] = []
    queued: list[float] = []
    with ControlSystem() as room, closing(Worker("app.osc.worker", ["127.0.0.1", room.port])) as worker:
        while not worker.reports():
            time.sleep(0.05)

        def collect() -> None:
            for stamp, _, batch in worker.reports():
                queued.extend(stamp for control, _ in batch["inputs"] if control == "encoder")

        def send(number: int) -> None:
            if number % (rate // _TIMED_A_SECOND):
                room.send(_KNOB[number % len(_KNOB)])
                return
            collect()
            click = OscMessage("/pegpond/encoder", [1]).packed()
            sent.append(time.perf_counter())
            room.send(click)

        _paced(rate, seconds, send)
        time.sleep(0.3)
        collect()
    print(f"{rate:5,} a second: {len(queued)} of {len(sent)} timed messages arrived", end="")
    if len(queued) == len(sent):
        median, high = 1e3 * np.percentile(np.subtract(queued, sent), (50, 99))
        print(f"; send to queue: median {median:.2f} ms, 99th percentile {high:.2f} ms", end="")
    print()


def _cost(app: Any, room: Any, rate: int, seconds: float) -> None:
    first = app.status
    _paced(rate, seconds, lambda number: room.send(_KNOB[number * (_FLOOD // rate) % len(_KNOB)]))
    time.sleep(0.5)
    last = app.status
    parent = psutil.Process(app.process.pid)
    megabytes = sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))) / 2**20
    late, frames = (last[key] - first[key] for key in ("late_frames", "frames"))
    received = last["osc"]["received"] - first["osc"]["received"]
    print(f"{rate:5,} a second: {received:,} received, {late} of {frames} frames late, {megabytes:.1f} MiB")


def main(preset: str = "galton", seconds: float = 8, exhibit: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder, Desktop() as desktop, ControlSystem() as room:
        alone_in(Path(folder))
        os.environ["DISPLAY"] = desktop.display
        how = ["--exhibit"] if exhibit else ["--size", "640x480"]
        with Running(folder, preset, "--osc", room.port, *how) as app:
            app.until(lambda status: status["gpu"]["tuned"], 240)
            time.sleep(_SETTLE_SECONDS)
            for rate in (_TIMED_A_SECOND, _FLOOD, _FLOOD):  # each turns the knob in every frame
                _cost(app, room, rate, seconds)
            for rate in (_TIMED_A_SECOND, _FLOOD):
                _latency(rate, seconds)


if __name__ == "__main__":
    typer.run(main)
