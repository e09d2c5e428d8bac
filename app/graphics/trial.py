"""Checks or tunes a GPU in a process of its own, where a driver that crashes or hangs takes nothing with it.

The process inherits the route's variables. It prints one line of JSON, and ends early if its stdin closes.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import closing
from dataclasses import asdict
from typing import Any

import moderngl

from app.errors import explaining
from app.graphics.contexts import Context
from app.graphics.routes import Route
from app.processes import python_with, yield_to_others
from compute.driver import GpuError
from compute.gpu import Gpu
from compute.selfcheck import first_wrong
from compute.timing.tuner import tune

TUNE = "tune"
PICTURES = "pictures"


class TrialProcess:
    """`jobs` are `TUNE` alone, or parts of the self-check: "balls", "waves", "boids", "beads" and `PICTURES`."""

    def __init__(self, context: Context, *jobs: str) -> None:
        command, variables = python_with(__name__)
        route = context.route
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "window" if route.windowed else str(route.device), context.gpu.name, *jobs],
            stdin=subprocess.PIPE,
            stdout=self._output,
            stderr=subprocess.DEVNULL,
            env=os.environ | variables,
        )

    def result(self) -> Any:
        """Of a process that has ended with status 0. A driver may have printed lines before it."""
        self._output.seek(0)
        return json.loads(self._output.read().splitlines()[-1])

    def close(self) -> None:
        with self.process, self._output:
            self.process.kill()


def _fault(gpu: Gpu, parts: list[str]) -> str | None:
    for part in parts:
        try:
            if part == PICTURES:
                from app.graphics.pictures import first_wrong_picture

                wrong = first_wrong_picture(gpu)
            else:
                wrong = first_wrong(gpu, part) or _wrong_in_strips(gpu, part)
        except moderngl.Error:
            return f"it cannot compile the {part}"
        if wrong:
            return f"it gets {wrong} wrong"
    return None


def _wrong_in_strips(gpu: Gpu, part: str) -> str | None:
    """Drawn waves use no uniform. A driver that gets those wrong, as Zink can, shows it in the kernel that does."""
    if part != "waves" or not gpu.plan.waves.drawn:
        return None
    with gpu.planned(waves=gpu.candidates["waves"][-1]):
        return first_wrong(gpu, part)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def main(device: str, renderer: str, *jobs: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if jobs == (TUNE,):
        yield_to_others()
    with closing(Context(Route(True) if device == "window" else Route(False, int(device)))) as context:
        gpu = context.gpu
        if gpu.name != renderer:
            raise GpuError(f"{gpu.name} answered in place of {renderer}.")
        result = [asdict(trial) for trial in tune(gpu)] if jobs == (TUNE,) else _fault(gpu, list(jobs))
    print(f"\n{json.dumps(result)}", flush=True)


if __name__ == "__main__":
    with explaining():
        main(*sys.argv[1:])
