"""Small runs of every physics kernel, whose right results are known. Drivers drop or miscompile kernels in silence."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from compute.gpu import Gpu
from compute.selfcheck.cases import CASES

EXPECTED = Path(__file__).with_name("expected.json")
"""A digest for each case. The tests work them out from their own models of the physics, never from a GPU."""


def digest(arrays: Iterable[ArrayLike]) -> str:
    return hashlib.sha256(b"".join(np.asarray(array, "<i8").tobytes() for array in arrays)).hexdigest()[:16]


def first_wrong(gpu: Gpu, kernels: str) -> str | None:
    """The first case of "balls", "waves", "boids" or "beads" that comes out wrong under the GPU's present plan."""
    expected: dict[str, Any] = json.loads(EXPECTED.read_text(encoding="utf-8"))
    for case in CASES[kernels]:
        result = digest(case.run(gpu))
        gpu.collect()
        if result != expected[str(case)]:
            return str(case)
    return None
