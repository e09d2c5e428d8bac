"""Checks or tunes a GPU in a process of its own, where a driver that crashes or hangs takes nothing with it.

The process inherits the route's variables.
"""

from contextlib import closing
from dataclasses import asdict

import moderngl

from app.gpu_setup.backends import Backend
from app.gpu_setup.contexts import Context
from app.jobs import BackgroundJob, lower_priority, serve_job
from compute.driver import GpuError
from compute.gpu import Gpu
from compute.selfcheck import first_wrong
from compute.timing.tuner import tune

TUNE = "tune"
PICTURES = "pictures"


def start_probe(context: Context, *parts: str) -> BackgroundJob:
    """`parts` are `TUNE` alone, or parts of the self-check: "balls", "waves", "boids", "beads" and `PICTURES`."""
    return BackgroundJob(__name__, context.route.windowed, context.route.device, context.gpu.name, parts)


def _fault(gpu: Gpu, parts: list[str]) -> str | None:
    for part in parts:
        try:
            if part == PICTURES:
                from app.gpu_setup.selfcheck_draw import first_wrong_picture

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


def main(windowed: bool, device: int, renderer: str, parts: list[str]) -> object:
    if parts == [TUNE]:
        lower_priority()
    with closing(Context(Backend(windowed, device))) as context:
        gpu = context.gpu
        if gpu.name != renderer:
            raise GpuError(f"{gpu.name} answered in place of {renderer}.")
        return [asdict(trial) for trial in tune(gpu)] if parts == [TUNE] else _fault(gpu, parts)


if __name__ == "__main__":
    serve_job(main)
