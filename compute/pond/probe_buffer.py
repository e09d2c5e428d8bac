"""The heights under some cells as they were last sampled, kept on the GPU."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from compute.gpu import Gpu
from compute.pond.water import Heights, Water
from compute.readback import Pending, request

MOST_PROBES = 16
KEPT_SAMPLES = 2048


def rows_of(kept: Heights, samples: range) -> Heights:
    return kept[np.array(samples, np.int64) % KEPT_SAMPLES]


class ProbeBuffer:
    """The ring buffer of the probes' heights."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.image = gpu.image((MOST_PROBES, KEPT_SAMPLES), 1, "i4")

    def note(self, water: Water, cells: Sequence[tuple[int, int]], sample: int) -> None:
        water.now.bind_to_image(0)
        self.image.bind_to_image(1)
        kernel = self._gpu.kernel(Path(__file__).parent / "probe.comp", PROBES=MOST_PROBES)
        kernel.run(cells=[*cells, *[(0, 0)] * (MOST_PROBES - len(cells))], row=sample % KEPT_SAMPLES)

    def request(self) -> Pending[Heights]:
        """As `[sample % KEPT_SAMPLES, probe]`."""
        texels = request(self.image)
        return lambda: texels()[..., 0]

    def read(self, samples: range) -> Heights:
        """As `[sample, probe]`. This waits for the GPU."""
        return rows_of(self.request()(), samples)
