"""What the console costs an exhibit's frames: five open pages, then slow clients too, and then a flood too.

python -m benchmarks.console [--preset galton] [--seconds 20] [--height 1080]

The clients would be on other machines, so here they run only on idle time. It fails if any load makes more frames
late than the quiet turns before and after it did.
"""

import itertools
import os
import socket
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil
import typer

from benchmarks.soak import alone_in
from tests.rig.console import Console
from tests.rig.desktop import Desktop
from tests.rig.program import Running

_NOW = (("/api/now", 1), ("/picture.jpg", 0.4))
_CONTROLS = (*_NOW, ("/api/controls", 0.15))
"""Each address that the page polls, and its pause."""
_FLOODED = ("/picture.jpg", "/api/status", "/api/controls", "/api/show", "/api/visitors", "/api/report.zip", "/")
_SETTLE_SECONDS = 5
_QUIET_CORES = 0.15

Client = Callable[[threading.Event, Counter[int]], None]


def _polling(request: Callable[[], Any], pause: float, stop: threading.Event, answers: Counter[int]) -> None:
    while not stop.wait(pause):
        answers[request().status] += 1


def _slow(port: int, stop: threading.Event, answers: Counter[int]) -> None:
    """One connection asks for pictures and reads none, and fifty send their requests a byte a second."""
    with ExitStack() as stack, suppress(OSError):
        deaf, *dripping = (stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(51))
        request = b"GET /picture.jpg HTTP/1.1\r\nHost: localhost\r\n\r\n"
        deaf.sendall(request * 200)
        for letter in itertools.cycle(request):
            if stop.wait(1):
                return
            for each in dripping:
                each.send(bytes([letter]))


def _others_seconds() -> float:
    """The processor time of everything that this did not start."""
    machine, own = psutil.cpu_times(), psutil.Process()
    ours = sum(sum(each.cpu_times()[:4]) for each in (own, *own.children(recursive=True)))
    return float(machine.user + machine.nice + machine.system - ours)


def _late_under(app: Any, name: str, clients: Sequence[Client], seconds: float) -> int:
    stop, answers = threading.Event(), Counter[int]()
    threads = [threading.Thread(target=client, args=[stop, answers]) for client in clients]
    first, others = app.status, _others_seconds()
    drawing = psutil.Process(first["pid"])
    began = sum(drawing.cpu_times()[:2])
    for thread in threads:
        thread.start()
    time.sleep(seconds)
    last, spent, served = app.status, sum(drawing.cpu_times()[:2]) - began, dict(answers)
    others = (_others_seconds() - others) / seconds
    stop.set()
    for thread in threads:
        thread.join()
    late, frames = (last[key] - first[key] for key in ("late_frames", "frames"))
    cost = f"{1e3 * spent / frames:.2f} ms of processor time each"
    print(f"{name:18} {late} of {frames:,} frames late, {cost}; picture {last['picture']}; answers {served}")
    if others > _QUIET_CORES:
        print(f"{'':18} Other programs took {others:.1f} cores meanwhile, so that says little.")
    return int(late)


def main(preset: str = "galton", seconds: float = 20, height: int = 1080) -> None:
    console = Console()
    pages: list[Client] = [
        partial(_polling, partial(console.get, path), pause)
        for page in (_NOW, _NOW, _NOW, _CONTROLS, _CONTROLS)
        for path, pause in page
    ]
    slow: list[Client] = [*pages, partial(_slow, console.port)]
    requests = [*(partial(console.get, path) for path in _FLOODED), partial(console.post, "volume", {"value": 0.5})]
    flood: list[Client] = [*slow, *(partial(_polling, request, 0) for request in requests * 4)]
    with tempfile.TemporaryDirectory() as folder, Desktop((height * 16 // 9, height)) as desktop:
        alone_in(Path(folder))
        os.environ["DISPLAY"] = desktop.display
        show = Path(folder, "show.toml")
        show.write_text(f'presets = ["{preset}"]')
        with Running(folder, "--exhibit", "--show", show, "--console", console.port) as app:
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            app.until(lambda status: status["ready"] and status["gpu"]["tuned"], 400)
            time.sleep(_SETTLE_SECONDS)
            quiet = _late_under(app, "Nobody", (), seconds)
            loads = {"Five consoles": pages, "and slow clients": slow, "and a flood": flood}
            worst = max(_late_under(app, name, clients, seconds) for name, clients in loads.items())
            quiet = max(quiet, _late_under(app, "Nobody", (), seconds))
    raise typer.Exit(worst > quiet)


if __name__ == "__main__":
    typer.run(main)
