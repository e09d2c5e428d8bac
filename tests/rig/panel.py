"""The real firmware under real MicroPython, on the far end of a pty. The parts wired to it are in pico/bench.py."""

import json
import os
import select
import shutil
import subprocess
from pathlib import Path

from hw_bridge import FIRMWARE
from tests.rig.serial_port import SerialPort
from tests.rig.waiting import stop

EVERYTHING = "pots.update({26: 2000, 27: 700}); sensor = Sensor()"


class Panel:
    """`wiring` is Python for the bench, run at each power-up."""

    def __init__(self, folder, wiring=EVERYTHING, firmware=True):
        self.flash = folder / "flash"
        self.flash.mkdir()
        for path in FIRMWARE.glob("*.py") if firmware else ():
            shutil.copy(path, self.flash)
        (self.flash / "bench.txt").write_text(wiring)
        self.port = SerialPort(folder / "ttyPico")
        self.power_up()

    def power_up(self):
        os.set_blocking(self.port.fd, False)
        command = ["node", Path(__file__).with_name("pico") / "board.js", str(self.port.fd), self.flash]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, pass_fds=[self.port.fd], text=True, **pipes)

    def power_down(self):
        stop(self._process)
        self._process.stdin.close()
        self._process.stdout.close()

    def do(self, request):
        """Has the bench evaluate this, and waits until it is done."""
        print(request, file=self._process.stdin, flush=True)
        assert select.select([self._process.stdout], [], [], 120)[0], f"The board hangs at {request}"
        return json.loads(self._process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.power_down()
        self.port.unplug()
