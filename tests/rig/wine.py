"""A Windows PC: Wine, on a desktop with a touch screen and sound, with the zip unpacked. See scripts/test-windows."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from scripts.windows.build_zip import WORK, ZIP
from tests.rig.sound_server import SoundServer
from tests.rig.touchscreen import TouchDesktop
from tests.rig.waiting import eventually

PATIENCE = 300
"""Seconds. On Arm every instruction is emulated."""


class Pc:
    def __init__(self, folder, desktop, speakers):
        self.desktop, self.speakers = desktop, speakers
        self.drive = folder / "prefix" / "drive_c"
        self.ports = folder / "prefix" / "dosdevices"
        self.top = self.drive / "Łódź & co (2)"
        self._folder = folder
        self._started = []
        self._env = os.environ | {
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "LC_ALL": "C.UTF-8",
            "DISPLAY": desktop.display,
            "PULSE_SERVER": speakers.address,
            "PYTHONHOME": "C:\\another Python",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
        }

    def boot(self):
        """Wine's own C runtime lacks functions that NumPy needs, so it is given the one that Windows has."""
        self.drive.mkdir(parents=True)
        self.call("wineboot", "--init", DISPLAY="")
        self.switch_off()
        shutil.copy(WORK / "python/ucrtbase.dll", self.drive / "windows/system32")
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self._folder)
        (self._folder / "Pegpond").rename(self.top)
        (self.user,) = (each for each in (self.drive / "users").iterdir() if each.name != "Public")
        self.staff = self.user / "AppData/Local/pegpond"
        subprocess.run(["wineserver", "--persistent"], env=self._env, stderr=subprocess.DEVNULL, check=True)
        self.call("wineboot")

    def switch_off(self):
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self._env, timeout=PATIENCE)

    def named(self, path):
        """As Windows names it."""
        inside = path.is_relative_to(self.drive)
        return (f"C:/{path.relative_to(self.drive)}" if inside else f"Z:{path}").replace("/", "\\")

    def start(self, *words, cwd=None, stdin=subprocess.DEVNULL, **variables):
        """Its output goes to files, since whatever it starts would hold a pipe open."""
        words = [self.named(word) if isinstance(word, os.PathLike) else str(word) for word in words]
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        with (folder / "out").open("wb") as out, (folder / "errors").open("wb") as errors:
            how = {"stdin": stdin, "stdout": out, "stderr": errors, "cwd": cwd or self.drive}
            process = subprocess.Popen(["wine", *words], env=self._env | variables, **how)
        process.output = lambda: (folder / "out").read_text(errors="replace")
        process.errors = lambda: (folder / "errors").read_text(errors="replace")
        self._started.append(process)
        return process

    def call(self, *words, code=0, **how):
        process = self.start(*words, **how)
        assert process.wait(PATIENCE) == code, process.output() + process.errors()
        assert "Traceback" not in process.errors(), process.errors()
        return process

    def pegpond(self, *words, **how):
        return self.call(self.top / "python/python.exe", "-m", "app", *words, **how)

    def python(self, code, *words, **how):
        return self.call(self.top / "python/python.exe", "-c", code, *words, **how).output()

    def processes(self, words):
        """As Linux sees those of this PC whose command lines hold these words."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if (
                    words in " ".join(process.cmdline())
                    and process.environ().get("WINEPREFIX") == self._env["WINEPREFIX"]
                ):
                    found.append(process)
        return found

    def until(self, path, check):
        """The first status in that file for which `check` holds."""
        seen = [None]

        def passing():
            with suppress(OSError, ValueError):
                seen[0] = json.loads(path.read_bytes())
                return check(seen[0]) and seen[0]

        def state():
            return "\n".join([str(seen[0]), self.log, *(process.errors() for process in self._started[-3:])])

        return eventually(passing, state, PATIENCE)

    @property
    def log(self):
        path = self.staff / "exhibit.log"
        return path.read_text() if path.exists() else ""


@contextmanager
def windows_pc(folder):
    with TouchDesktop(folder) as desktop, SoundServer(folder) as speakers:
        pc = Pc(folder, desktop, speakers)
        try:
            pc.boot()
            yield pc
        finally:
            pc.switch_off()
            shutil.rmtree(folder / "prefix")
