"""Editing a tank with one finger that never stops, on a real X touch screen of 1280x720, in an exhibit.

python -m benchmarks.lab
"""

import math
import time
from pathlib import Path

from benchmarks.watching import late_share, touch_screen
from tests.rig.program import Running
from tests.rig.touchscreen import TouchDesktop

_LENS = "{ form = 'lens', fill = 'shallows', at = [0.5, 0.5], size = [0.36, 0.25] }"
_WALL = "{{ form = 'stroke', corners = {} }}"
_SETTLE_SECONDS = 5
_SECONDS = 4
_REPORTS_A_SECOND = 60


def _walls(count: int) -> str:
    paths = ([[0.3 + x / 100, 0.75 + wall / 1000 + x % 2 / 200] for x in range(50)] for wall in range(count))
    return ", ".join(map(_WALL.format, paths))


_CASES = {
    "A lens": f"shapes = [{_LENS}]",
    "A lens, with the tools": f"tools = true, shapes = [{_LENS}]",
    "And two probes": f"tools = true, probes = [[0.5, 0.8], [0.7, 0.2]], shapes = [{_LENS}]",
    "And 100 drawn walls": f"tools = true, shapes = [{_walls(100)}, {_LENS}]",
}


def circle(glass: TouchDesktop, began: float, until: float) -> None:
    while (seconds := time.perf_counter() - began) < until:
        glass.touch(1, "move", 640 + 120 * math.sin(2 * seconds), 270 + 50 * math.sin(3 * seconds))
        time.sleep(1 / _REPORTS_A_SECOND)


def watch(glass: TouchDesktop, folder: Path, name: str, params: str) -> None:
    (folder / "show.toml").write_text(f'[[presets]]\npreset = "ripple-lens"\nparams = {{ {params} }}')
    with Running(folder, "--exhibit", "--show", folder / "show.toml") as app:
        app.until(lambda status: status.get("ready") and status["gpu"]["tuned"], 180)
        glass.touch(1, "down", 640, 270)
        began = time.perf_counter()
        circle(glass, began, _SETTLE_SECONDS)
        first = app.status
        circle(glass, began, _SETTLE_SECONDS + _SECONDS)
        last = app.status
        glass.touch(1, "up", 640, 270)
    assert first["params"]["shapes"] != last["params"]["shapes"], "the finger missed the lens"
    late = late_share(first, last)
    print(f"{name:26}{last['fps']:7.1f}{late:8.1%}{'{}x{}'.format(*last['picture']):>10}", flush=True)


def main() -> None:
    print(f"{'':26}{'fps':>7}{'late':>8}{'picture':>10}")
    with touch_screen() as (glass, folder):
        for name, params in _CASES.items():
            watch(glass, folder, name, params)


if __name__ == "__main__":
    main()
