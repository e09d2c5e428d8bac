"""The parts of the benchmark, gathered into one object of JSON."""

import os
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict
from typing import Any

from app.bench.frame_stages import part_times
from app.bench.frames import RECORDS, capacity, preset_times
from app.bench.kernels import copy_bandwidth, kernel_rates
from app.bench.startup import exports, start_up
from app.gpu_setup.tuning import Tuning
from compute.timing.timer import GpuTimer
from compute.timing.workloads import KINDS


def measure(
    clock: GpuTimer, tuning: Tuning, parts: Collection[str], presets: Iterable[str], starting: Callable[[str], None]
) -> dict[str, Any]:
    """`starting` hears of each thing as its timing begins."""
    results: dict[str, Any] = {"gpu": clock.gpu.name, "cores": os.cpu_count()}
    if "tuning" in parts or tuning.due:
        starting("each division of work")
        tuning.now()
    results["tuning"] = [asdict(trial) for trial in tuning.trials]
    if "kernels" in parts:
        bandwidth = copy_bandwidth(clock)
        results["copy_bytes_per_second"] = bandwidth
        for kind in KINDS:
            starting(kind.name)
            results.setdefault("kernels", []).extend(map(asdict, kernel_rates(clock, kind, bandwidth)))
    if "capacity" in parts:
        for record in RECORDS:
            starting(f"the most {record.what}")
            results.setdefault("capacity", []).append(asdict(capacity(clock, record)))
    if "parts" in parts:
        results["parts"] = [asdict(time) for time in part_times(clock, starting)]
    if "presets" in parts:
        for name in presets:
            starting(name)
            results.setdefault("presets", []).append(asdict(preset_times(clock, name)))
    if "program" in parts:
        starting("video export and start-up")
        results["exports"] = [asdict(export) for export in exports(clock)]
        results["start_up"] = asdict(start_up(tries=3))
    return results
