"""Counters that kernels add to, read late enough not to stall."""

from collections import deque

import moderngl
import numpy as np

from compute.gpu import Gpu


class Tally:
    """Each round of dispatches gets zeroed counters, which reach `totals` `lag` rounds later.

    Work groups spread over `stripes` copies of the counters, so that their atomics do not queue on one address.
    """

    def __init__(self, gpu: Gpu, counters: int, stripes: int, lag: int) -> None:
        self.totals = [0] * counters
        self._zeros = bytes(4 * counters * stripes)
        self._idle = deque(gpu.ctx.buffer(self._zeros, dynamic=True) for _ in range(lag + 1))
        self._busy: deque[moderngl.Buffer] = deque()

    def begin(self, binding: int) -> None:
        self._busy.append(self._idle.popleft())
        self._busy[-1].bind_to_storage_buffer(binding)

    def end(self) -> None:
        if not self._idle:
            self._collect()

    def settle(self) -> None:
        """Wait for every round so far."""
        while self._busy:
            self._collect()

    def _collect(self) -> None:
        buffer = self._busy.popleft()
        added = np.frombuffer(buffer.read(), np.uint32).reshape(-1, len(self.totals)).sum(axis=0, dtype=np.uint64)
        self.totals = [total + more for total, more in zip(self.totals, added.tolist(), strict=True)]
        buffer.write(self._zeros)
        self._idle.append(buffer)
