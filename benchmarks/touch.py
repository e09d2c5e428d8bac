"""Ten fingers that never stop, on a real X touch screen of 1280x720, in an exhibit of each preset that is named.

python -m benchmarks.touch [PRESET ...]
"""

import math
import sys
import time
from pathlib import Path

from benchmarks.watching import late_share, touch_screen
from tests.rig.program import Running
from tests.rig.touchscreen import TouchDesktop

_PRESETS = ("galton", "galton-million", "pond-fish", "ripple-lens", "ripple-two-sources", "boids-swarm", "pong")
_SETTLE_SECONDS = 12
_SECONDS = 10
_REPORTS_A_SECOND = 60


def stir(glass: TouchDesktop, began: float, until: float) -> None:
    """Each finger goes round a circle of its own, once in two seconds."""
    while (seconds := time.perf_counter() - began) < until:
        for finger in range(10):
            angle = math.pi * seconds + finger
            x, y = 420 + 150 * (finger % 5) + 60 * math.cos(angle), 170 + 220 * (finger // 5) + 60 * math.sin(angle)
            glass.touch(finger + 1, "move", x, y)
        time.sleep(1 / _REPORTS_A_SECOND)


def watch(glass: TouchDesktop, folder: Path, preset: str) -> None:
    (folder / "show.toml").write_text(f'presets = ["{preset}"]')
    with Running(folder, "--exhibit", "--show", folder / "show.toml") as app:
        app.until(lambda status: status.get("ready") and status["gpu"]["tuned"], 180)
        for finger in range(10):
            glass.touch(finger + 1, "down", 420 + 150 * (finger % 5) + 60, 170 + 220 * (finger // 5))
        began = time.perf_counter()
        stir(glass, began, _SETTLE_SECONDS)
        first = app.status
        stir(glass, began, _SETTLE_SECONDS + _SECONDS)
        last = app.status
        for finger in range(10):
            glass.touch(finger + 1, "up", 640, 360)
    late = late_share(first, last)
    picture = "{}x{}".format(*last["picture"])
    print(f"{preset:22}{last['touch']['fingers']:8}{last['fps']:7.1f}{late:8.1%}{picture:>10}", flush=True)


def main() -> None:
    print(f"{'':22}{'fingers':>8}{'fps':>7}{'late':>8}{'picture':>10}")
    with touch_screen() as (glass, folder):
        for preset in sys.argv[1:] or _PRESETS:
            watch(glass, folder, preset)


if __name__ == "__main__":
    main()
