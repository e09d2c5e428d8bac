"""Each preset as an exhibit that nobody touches, so that it has no panels and fills a 1920x1080 display.

python -m benchmarks.untouched ["PRESET [OPTION ...]" ...]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.soak import alone_in
from benchmarks.watching import late_share
from tests.rig.desktop import Desktop
from tests.rig.program import Running

_PRESETS = ("beads", "galton", "pond-fish", "ripple-double-slit", "ripple-lens", "beads --rotation 90")
_SECONDS = 4


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Desktop((1920, 1080)) as desktop:
        alone_in(Path(folder))
        os.environ |= {"DISPLAY": desktop.display, "XDG_CACHE_HOME": os.environ["MESA_SHADER_CACHE_DIR"]}
        show = Path(folder, "show.toml")
        for case in sys.argv[1:] or _PRESETS:
            name, *options = case.split()
            show.write_text(f'presets = ["{name}"]', encoding="utf-8")
            with Running(folder, "--exhibit", "--show", show, *options) as app:
                app.until(lambda status: status["ready"] and status["gpu"]["tuned"], 240)
                time.sleep(_SECONDS)
                first = app.status
                time.sleep(_SECONDS)
                last = app.status
            rate = (
                f"{last['fps']:4.1f} fps, {late_share(first, last):5.1%} late, {last['spare_us'] / 1e3:4.1f} ms spare"
            )
            print(f"{case:24} {rate}, speed {last['speed']:.2f}, drawn at {last['picture']}", flush=True)


if __name__ == "__main__":
    main()
