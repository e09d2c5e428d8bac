"""Runs the self-check on a GPU, and keeps its verdict."""

import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from app.gpu_setup.contexts import Context
from app.gpu_setup.probe_process import PICTURES, start_probe
from app.gpu_setup.selfcheck_cache import SelfCheckResult, load_result, store_result

_PARTS = (("balls",), ("waves", PICTURES), ("boids", "beads"))
"""Each has a process, since compiling takes most of the time and uses one core."""
_PATIENCE_SECONDS = 180
_CRASHES = (-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGILL, -signal.SIGFPE, 0xC0000005)


def check(context: Context, waiting: Callable[[], None] = lambda: None) -> SelfCheckResult:
    """`waiting` is called every second. A check that was cut short proves nothing, so that is not remembered."""
    gpu = context.gpu
    with ExitStack() as stack:
        trials = [stack.enter_context(closing(start_probe(context, *parts))) for parts in _PARTS]
        deadline = time.perf_counter() + _PATIENCE_SECONDS
        for trial in trials:
            waiting()
            while (status := trial.status(patience=1)) is None and time.perf_counter() < deadline:
                waiting()
            if status != 0 and status not in _CRASHES:
                return SelfCheckResult(renderer=gpu.name, driver=gpu.version, fault="the check did not finish")
            fault = "its driver crashes" if status else trial.result()
            if fault:
                break
    known = load_result(gpu)
    verdict = SelfCheckResult(renderer=gpu.name, driver=gpu.version, fault=fault)
    if known and not fault:
        verdict.trials = known.trials
    store_result(gpu, verdict)
    return verdict
