"""The heights under some cells at each of the latest steps, kept on the GPU."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from compute.gpu import Gpu
from compute.pond.water import Heights, Water
from compute.readback import Pending, request

MOST_PROBES = 16
KEPT_STEPS = 2048


def rows_of(kept: Heights, steps: range) -> Heights:
    return kept[np.array(steps, np.int64) % KEPT_STEPS]


class ProbeBuffer:
    """The ring buffer of the probes' heights."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.image = gpu.image((MOST_PROBES, KEPT_STEPS), 1, "i4")

    def note(self, water: Water, cells: Sequence[tuple[int, int]], step: int) -> None:
        water.now.bind_to_image(0)
        self.image.bind_to_image(1)
        kernel = self._gpu.kernel(Path(__file__).parent / "probe.comp", PROBES=MOST_PROBES)
        kernel.run(cells=[*cells, *[(0, 0)] * (MOST_PROBES - len(cells))], row=step % KEPT_STEPS)

    def request(self) -> Pending[Heights]:
        """As `[step % KEPT_STEPS, probe]`."""
        texels = request(self.image)
        return lambda: texels()[..., 0]

    def read(self, steps: range) -> Heights:
        """As `[step, probe]`. This waits for the GPU."""
        return rows_of(self.request()(), steps)
