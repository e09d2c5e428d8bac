"""Each preset that `pegpond bench` times, playing itself in a real 1280x720 window, then 400,000 balls at 640x480."""

import os
import sys
import tempfile
import time
from pathlib import Path

from app.bench.sample_presets import sampled_names
from benchmarks.watching import late_share
from tests.rig.desktop import Desktop
from tests.rig.program import Running

_SETTLE_SECONDS = 5
_SECONDS = 4


def watch(folder: Path, preset: str, size: str, *more: str) -> None:
    with Running(folder, preset, "--size", size, *more) as app:
        app.type("demo")
        seen = []
        for _ in range(_SETTLE_SECONDS + _SECONDS):
            time.sleep(1)
            seen.append(app.status)
    first, last = seen[_SETTLE_SECONDS - 1], seen[-1]
    speed = min(status["speed"] for status in seen[1:])
    late = late_share(first, last)
    picture = "{}x{}".format(*last["picture"])
    figures = f"{last['fps']:7.1f}{late:8.1%}{last['spare_us'] / 1e3:10.1f}{picture:>10}{speed:13.2f}"
    print(f"{preset:22}{size:>9}{figures}  {' '.join(more)}", flush=True)


def main() -> None:
    print(f"{'':22}{'window':>9}{'fps':>7}{'late':>8}{'spare ms':>10}{'picture':>10}{'least speed':>13}")
    with Desktop((1400, 900)) as desktop, tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DISPLAY": desktop.display, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        for name in sys.argv[1:] or sampled_names():
            watch(Path(folder), name, "1280x720")
        if not sys.argv[1:]:
            watch(Path(folder), "galton-rp2350", "640x480", "--set=balls=400000")


if __name__ == "__main__":
    main()
