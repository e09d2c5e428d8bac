"""Fixtures with real parts: llvmpipe, Xvfb, PulseAudio and the program itself."""

import os
import subprocess
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import settings

from app.gpu_setup.backends import backends
from app.gpu_setup.contexts import Context
from app.gpu_setup.selection import SelectedGpu
from app.session.session import Session
from app.shows.presets import load_preset
from app.ui.frame_options import FrameOptions
from compute.gpu import Gpu
from tests.rig.desktop import Desktop
from tests.rig.program import CARD, ROOT, Running, pegpond
from tests.rig.sound_server import SoundServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ON_A_REAL_CARD = "PEGPOND_TEST_GPU" in os.environ
"""scripts/test-card sets this to the renderer's name."""
if not ON_A_REAL_CARD:
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
# The driver's cache of compiled shaders stays in place when HOME moves.
CACHE = ROOT / ".shader_cache"
os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(CACHE))
# Or each of the hundreds of programs that the tests start would compile the source afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(ROOT / "tests" / "compute") or "assert_picture" in item.function.__code__.co_names:
            item.add_marker("card")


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


def validate_shaders(gpu, folder):
    """llvmpipe accepts OpenGL 4.5, so each shader that the tests have compiled is also checked as 4.3."""
    files = []
    for number, program in enumerate(gpu.programs.values()):
        files.append(folder / f"{number}-{program.source.files[0].stem}.{program.stage}")
        files[-1].write_text(program.source.text, encoding="utf-8")
    if files and not ON_A_REAL_CARD:  # in one run, since the validator takes far longer to start than to read a shader
        result = subprocess.run(["glslangValidator", *files], capture_output=True, text=True)
        assert result.returncode == 0, f"{folder}\n{result.stdout}"


@pytest.fixture(scope="session")
def gpu(tmp_path_factory):
    gpu = SelectedGpu(wanted=os.environ["PEGPOND_TEST_GPU"]).gpu if ON_A_REAL_CARD else Context(backends(False)[0]).gpu
    yield gpu
    validate_shaders(gpu, tmp_path_factory.mktemp("shaders"))


@pytest.fixture(scope="session")
def card(gpu, tmp_path_factory):
    """The same context under a card's name, so that Pegpond takes a card's paths and they really run."""
    with patch.dict(gpu.ctx.info, GL_RENDERER=CARD):
        card = Gpu(gpu.ctx)
    card.driver = gpu.ctx.extra = gpu.driver
    yield card
    validate_shaders(card, tmp_path_factory.mktemp("shaders"))


@pytest.fixture
def play(gpu):
    """Starts a session on a preset, with these parameters changed, and its world laid out for any `display`."""

    def start(preset, seed=0, display=None, **values):
        aspect_of = display and (lambda each: FrameOptions(each, display).aspect)
        return Session(gpu, load_preset(str(preset)).with_values(values, "test"), seed, aspect_of=aspect_of)

    yield start
    gpu.collect()


@pytest.fixture
def renderer(request, monkeypatch):
    """Programs run as on a graphics card, as most users' do, unless the test is marked `software`."""
    if not request.node.get_closest_marker("software"):
        monkeypatch.setenv("force_gl_renderer", CARD)


@pytest.fixture
def tuned(home, renderer):
    """Or every window would start a tuner, and end before it did."""
    tune(os.environ.get("force_gl_renderer"))  # noqa: SIM112


@cache
def tune(_renderer):
    pegpond("bench", "--only", "tuning")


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
