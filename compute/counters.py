"""Counters that kernels add to, read late enough not to stall."""

from collections import deque

import moderngl
import numpy as np

from compute.gpu import Gpu


class Counters:
    """Counters that kernels add to.

    Each round of dispatches gets zeroed counters, which reach `totals` `lag` rounds later.

    Work groups spread over `stripes` copies of the counters, so that their atomics do not queue on one address. The
    processor only ever maps copies: NVIDIA's driver moves a buffer that is mapped to the host's memory, and every
    atomic then crosses the bus.
    """

    def __init__(self, gpu: Gpu, counters: int, stripes: int = 1, lag: int = 0) -> None:
        self.totals = [0] * counters
        self._ctx = gpu.ctx
        self._driver = gpu.driver
        zeros = bytes(4 * counters * stripes)
        self._counters = gpu.ctx.buffer(zeros)
        self._zeros = gpu.ctx.buffer(zeros)
        self._idle = deque(gpu.ctx.buffer(zeros, dynamic=True) for _ in range(lag + 1))
        self._busy: deque[tuple[moderngl.Buffer, int]] = deque()
        """Each with its fence."""

    def begin(self, binding: int) -> None:
        self._counters.bind_to_storage_buffer(binding)

    def end(self) -> None:
        staging = self._idle.popleft()
        self._ctx.copy_buffer(staging, self._counters)
        self._ctx.copy_buffer(self._counters, self._zeros)
        self._busy.append((staging, self._driver.fence()))
        if not self._idle:
            self._collect()

    def settle(self) -> None:
        """Wait for every round so far."""
        while self._busy:
            self._collect()

    def take(self, counter: int) -> int:
        """A total, which starts again from 0."""
        total = self.totals[counter]
        self.totals[counter] = 0
        return total

    def _collect(self) -> None:
        staging, fence = self._busy.popleft()
        self._driver.wait(fence)
        added = np.frombuffer(staging.read(), np.uint32).reshape(-1, len(self.totals)).sum(axis=0, dtype=np.uint64)
        self.totals = [total + more for total, more in zip(self.totals, added.tolist(), strict=True)]
        self._idle.append(staging)
