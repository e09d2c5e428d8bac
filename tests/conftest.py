"""Fixtures with real parts: llvmpipe, Xvfb, PulseAudio and the program itself."""

import os
import subprocess
from contextlib import ExitStack
from dataclasses import replace

import pytest
from hypothesis import settings

from app.graphics.contexts import Context
from app.graphics.routes import routes
from app.loop.session import Session
from app.picture.showing import Showing
from app.shows.presets import load_preset
from tests.rig.desktop import Desktop
from tests.rig.program import ROOT, Running, pegpond
from tests.rig.sound_server import SoundServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Pictures are compared on one renderer. Its cache of compiled shaders stays in place when HOME moves.
os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
CACHE = ROOT / ".shader_cache"
os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(CACHE))
# Or each of the hundreds of programs that the tests start would compile the source afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test meets the user's own files, display or sound server. They share the GPU's verdict."""
    folder = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(("XDG_", "PULSE_", "DBUS_")) or name in ("DISPLAY", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(CACHE))
    monkeypatch.setenv("JACK_NO_START_SERVER", "1")
    return folder


@pytest.fixture(scope="session")
def gpu(tmp_path_factory):
    """llvmpipe accepts OpenGL 4.5, so each shader that the tests compile is also checked as 4.3 at the end."""
    gpu = Context(routes(windowed=False)[0]).gpu
    yield gpu
    folder = tmp_path_factory.mktemp("shaders")
    files = []
    for number, program in enumerate(gpu.programs.values()):
        files.append(folder / f"{number}-{program.source.files[0].stem}.{program.stage}")
        files[-1].write_text(program.source.text, encoding="utf-8")
    if files:  # in one run, since the validator takes far longer to start than to read a shader
        result = subprocess.run(["glslangValidator", *files], capture_output=True, text=True)
        assert result.returncode == 0, f"{folder}\n{result.stdout}"


@pytest.fixture
def play(gpu):
    """Starts a session on a preset, with these parameters changed, and its world laid out for any `display`."""

    def start(preset, seed=0, display=None, **values):
        aspect_of = display and (lambda each: Showing(each, display).aspect)
        return Session(gpu, load_preset(str(preset)).with_values(values, "test"), seed, aspect_of=aspect_of)

    yield start
    gpu.collect()


@pytest.fixture(scope="session")
def tuned():
    """Or every window would start a tuner, and end before it did."""
    pegpond("bench", "--only", "tuning", env=os.environ | {"XDG_CACHE_HOME": str(CACHE)})


@pytest.fixture
def desktop(home, monkeypatch, tuned):
    with Desktop() as desktop:
        monkeypatch.setenv("DISPLAY", desktop.display)
        yield desktop


@pytest.fixture
def sound_server(home, monkeypatch):
    with SoundServer(home) as server:
        monkeypatch.setenv("PULSE_SERVER", server.address)
        yield server


@pytest.fixture
def run(desktop, tmp_path):
    """Starts `pegpond run ARGS` in a window, and waits for its first status."""
    with ExitStack() as stack:
        yield lambda *args: stack.enter_context(Running(tmp_path, *args))


@pytest.fixture
def replan(gpu, monkeypatch):
    """Changes how the kernels divide their work, for one test."""
    return lambda **changes: monkeypatch.setattr(gpu, "plan", replace(gpu.plan, **changes))
