"""Gives each of llvmpipe's threads a core of its own.

They are woken while the thread that feeds them still runs, so Linux queues two on one core, and a short pass is over
before it has parted them.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path


def spread_llvmpipe_threads() -> None:
    """It starts a named thread for each core to draw, and then as many with the program's own name to compute."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        names = {}
        for thread in sorted(int(task.name) for task in Path("/proc/self/task").iterdir()):
            with suppress(OSError):  # it has ended meanwhile
                names[thread] = Path(f"/proc/self/task/{thread}/comm").read_bytes().strip()
        expected = [*(b"llvmpipe-%d" % number for number in range(len(cores))), *[names[os.getpid()]] * len(cores)]
        for first in range(len(names)):
            threads = list(names)[first : first + len(expected)]
            if [names[thread] for thread in threads] == expected:
                for thread, core in zip(threads, 2 * cores, strict=True):
                    os.sched_setaffinity(thread, {core})
