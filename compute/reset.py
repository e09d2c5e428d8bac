"""Notices a reset of the GPU that the driver does not report. After one, commands are dropped or memory is wiped."""

from pathlib import Path

from compute.counters import Counters
from compute.driver import GpuResetError
from compute.gpu import Gpu
from compute.hashing import MASK


class ResetDetector:
    """A detector of GPU resets. Compares a count that the GPU keeps with its own."""

    def __init__(self, gpu: Gpu) -> None:
        self._kernel = gpu.kernel(Path(__file__).with_name("reset.comp"))
        self._dispatches = gpu.image((1, 1), 1, "u4")
        self._report = Counters(gpu, 1, lag=1)
        self._count = 0

    def check(self) -> None:
        """Raises `GpuResetError`. It reads the answer to the call before, so it does not wait."""
        self._dispatches.bind_to_image(0)
        self._report.begin(0)
        self._kernel.run()
        self._report.end()
        if self._report.take(0) != self._count & MASK:
            raise GpuResetError
        self._count += 1
