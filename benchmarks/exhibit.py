"""Times an exhibit on the default show: start, each switch, and the way back from a crash and from a hang.

python -m benchmarks.exhibit
"""

import os
import signal
import tempfile
import time
from pathlib import Path

from app.shows.show import load_show
from benchmarks.soak import alone_in, rig


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, rig["desktop"].Desktop() as desktop:
        alone_in(Path(folder))
        os.environ["DISPLAY"] = desktop.display
        began = time.monotonic()
        with rig["program"].Running(folder, "--exhibit") as app:
            print(f"Start to first frame  {time.monotonic() - began:5.2f} s")
            app.until(lambda status: status["ready"])
            print(f"Every preset prepared {time.monotonic() - began:5.2f} s")
            for count in range(1, len(load_show().entries) + 1):
                desktop.keys("n")
                status = app.until(lambda status, count=count: status["switches"] == count and not status["fading"])
                print(f"Switch to {status['preset']:20} {status['switch_ms']:5.0f} ms")
            for name, blow in (("a crash", signal.SIGKILL), ("a hang", signal.SIGSTOP)):
                began, pid = time.monotonic(), app.status["pid"]
                os.kill(pid, blow)
                app.until(lambda status, pid=pid: status["pid"] != pid)
                print(f"Picture back after {name:7} {time.monotonic() - began:5.2f} s")


if __name__ == "__main__":
    main()
