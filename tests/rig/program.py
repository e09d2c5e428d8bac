"""The program, started as a user starts it."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from tests.rig.waiting import eventually, stop

ROOT = Path(__file__).parents[2]
CARD = "A card"
"""Mesa's `force_gl_renderer` gives llvmpipe this name."""
PEGPOND = [sys.executable, str(ROOT / "main.py")]


def pegpond(*args, code=0, **how):
    """Runs to the end, which must be the exit status `code` and no traceback."""
    result = subprocess.run([*PEGPOND, *map(str, args)], capture_output=True, text=True, timeout=500, **how)
    assert result.returncode == code, result.stderr
    assert "Traceback" not in result.stderr
    return result


def render(*args, **how):
    return json.loads(pegpond("render", *args, "--json", **how).stdout)


def refusal(*args, **how):
    """The message with which a user's mistake is refused."""
    return pegpond(*args, code=2, **how).stderr


def running_first(folder, code):
    """The environment in which a process that is to draw runs `code` first.

    No other may: importing glfw starts a Python, so code that imports it would start Pythons without end.
    """
    draws = '"app.exhibit.child_main" in sys.orig_argv or "run" in sys.orig_argv and "--exhibit" not in sys.orig_argv'
    (folder / "sitecustomize.py").write_text(f"import sys\nif {draws}:\n{textwrap.indent(code, '    ')}")
    return {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}


def run_first(folder, monkeypatch, code):
    monkeypatch.setenv("PYTHONPATH", running_first(folder, code)["PYTHONPATH"])


class Dialogue:
    def __init__(self, *args):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([*PEGPOND, *map(str, args)], text=True, **pipes)

    def expect(self, words):
        return next(line for line in self.process.stdout if words in line)

    def type(self, line=""):
        print(line, file=self.process.stdin, flush=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        stop(self.process)
        self.process.__exit__(None, None, None)


class Running:
    """`pegpond run`, in a folder of its own, watched through its status file."""

    def __init__(self, parent, *args):
        self.folder = Path(tempfile.mkdtemp(dir=parent))
        self._status = self.folder / "status.json"
        self._log = self.folder / "stderr.txt"
        with self._log.open("w") as log:
            command = [*PEGPOND, "run", *map(str, args), "--status", self._status]
            self.process = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.PIPE, stderr=log, text=True)

    @property
    def stderr(self):
        return self._log.read_text()

    @property
    def status(self):
        return json.loads(self._status.read_text())

    def until(self, check, seconds=60):
        """The first status for which `check` holds."""

        def passing():
            assert self.process.poll() is None, self.stderr
            return self._status.exists() and check(status := self.status) and status

        return eventually(passing, lambda: f"{self._status.exists() and self.status}\n{self.stderr}", seconds)

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def stop(self):
        """Ends it with a signal, and returns its exit status."""
        stop(self.process)
        return self.process.returncode

    def __enter__(self):
        try:
            self.until(lambda status: True)
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        self.process.stdin.close()
        assert "Traceback" not in self.stderr, self.stderr
