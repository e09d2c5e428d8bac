"""Timing work on the GPU by the wall clock, since llvmpipe's timer queries mean nothing."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

from compute.gpu import Gpu
from compute.timing.tasks import run_to_end, timings

_LEAST_SAMPLES = 3
_SHORTEST_SAMPLE = 0.002


@dataclass(frozen=True)
class GpuTimer:
    """Times work on the GPU."""

    gpu: Gpu
    budget: float = 0
    """Seconds that `typical` spends on each figure."""

    def once(self, work: Callable[[], object], times: int = 1) -> float:
        self.gpu.finish()
        start = time.perf_counter()
        for _ in range(times):
            work()
        self.gpu.finish()
        return (time.perf_counter() - start) / times

    def quickest(self, work: Callable[[], object]) -> float:
        """The best of a few. Compiling, page faults and other programs only ever add time."""
        return min(run_to_end(timings(lambda: self.once(work))))

    def typical(self, work: Callable[[], object]) -> float:
        """The median. The first call only compiles, and short work is repeated to hide the wait for the GPU."""
        work()
        first = self.once(work)
        times = max(int(_SHORTEST_SAMPLE / first), 1)
        samples = [first] if times == 1 else []
        while len(samples) < _LEAST_SAMPLES or sum(samples) * times < self.budget:
            samples.append(self.once(work, times))
        return statistics.median(samples)
