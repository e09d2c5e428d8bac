"""Weston, a real Wayland compositor, showing in a window of a `Desktop`."""

import os
import subprocess
from pathlib import Path

from tests.rig.waiting import eventually, stop


class Weston:
    """Its monitor goes off after `idle` seconds without a key, unless that is 0."""

    socket = "pegpond-rig"
    size = (960, 540)

    def __init__(self, desktop, scale=1, idle=0):
        width, height = (side // scale for side in self.size)
        command = ["weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", f"--socket={self.socket}"]
        command += [f"--scale={scale}", f"--width={width}", f"--height={height}", f"--idle-time={idle}"]
        self._process = subprocess.Popen(command, env=desktop.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        eventually(Path(os.environ["XDG_RUNTIME_DIR"], self.socket).exists, "Weston")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        stop(self._process)
