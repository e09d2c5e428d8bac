"""The command line of a benchmark that has several parts."""

import sys
from collections.abc import Callable

from app.gpu_setup.selection import SelectedGpu
from compute.gpu import Gpu


def run_named(usage: str | None, *parts: Callable[[Gpu], None]) -> None:
    """Those that the arguments name, or else all."""
    named = {part.__name__: part for part in parts}
    if not named.keys() >= set(sys.argv[1:]):
        sys.exit(usage)
    gpu = SelectedGpu().gpu
    print(gpu.name)
    for name in sys.argv[1:] or named:
        named[name](gpu)
