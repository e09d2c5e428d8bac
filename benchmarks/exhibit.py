"""Times an exhibit of the default show on a 1920x1080 display: start, each switch and rate, a crash and a hang.

python -m benchmarks.exhibit [--cold] [PRESET ...]
"""

import argparse
import os
import signal
import tempfile
import time
from pathlib import Path
from typing import Any

from app.shows.show import load_show
from benchmarks.soak import alone_in, rig
from benchmarks.watching import late_share

_SETTLE_SECONDS = 2
_SECONDS = 2.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cold", action="store_true", help="As on its very first start, with no shader compiled.")
    parser.add_argument("presets", nargs="*", help="Time only the rates of these, and no crash or hang.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, rig["desktop"].Desktop((1920, 1080)) as desktop:
        alone_in(Path(folder))
        if options.cold:
            os.environ["MESA_SHADER_CACHE_DIR"] = f"{folder}/shaders"
        else:
            os.environ["XDG_CACHE_HOME"] = os.environ["MESA_SHADER_CACHE_DIR"]
        os.environ["DISPLAY"] = desktop.display
        began = time.perf_counter()
        with rig["program"].Running(folder, "--exhibit") as app:
            print(f"Start to first frame  {time.perf_counter() - began:5.2f} s")
            longest: set[float] = set()

            def is_prepared(status: dict[str, Any]) -> bool:
                longest.add(status["longest_frame_ms"])
                return bool(status["ready"] and status["gpu"]["tuned"])

            app.until(is_prepared, 240)
            print(f"Prepared and tuned    {time.perf_counter() - began:5.2f} s")
            print(f"Longest frames so far {sorted(longest, reverse=True)[:8]} ms")
            for count in range(1, len(load_show().entries) + 1):
                desktop.keys("n")
                status = app.until(lambda status, count=count: status["switches"] == count and not status["fading"])
                fade = status["longest_frame_ms"]
                if options.presets and status["preset"] not in options.presets:
                    print(f"Switch to {status['preset']:20} {status['switch_ms']:5.0f} ms")
                    continue
                time.sleep(_SETTLE_SECONDS)
                first = app.status
                time.sleep(_SECONDS)
                last = app.status
                late = late_share(first, last)
                rate = f"{last['fps']:4.1f} fps, {late:5.1%} late, longest {last['longest_frame_ms']:3.0f} ms"
                switch = f"Switch to {status['preset']:20} {status['switch_ms']:5.0f} ms (longest {fade:3.0f})"
                print(f"{switch}, then {rate}, speed {last['speed']:.2f}, drawn at {last['picture']}", flush=True)
            blows = (("a crash", signal.SIGKILL), ("a hang", signal.SIGSTOP))
            for name, blow in () if options.presets else blows:
                began, pid = time.perf_counter(), app.status["pid"]
                os.kill(pid, blow)
                app.until(lambda status, pid=pid: status["pid"] != pid)
                print(f"Picture back after {name:7} {time.perf_counter() - began:5.2f} s")


if __name__ == "__main__":
    main()
