"""Presets are prepared before they are visited. What counts here is which work is left for the visit, not its time."""

import os
import time
from contextlib import suppress

import numpy as np
import pytest

from app.export import compiling
from app.loop.session import Session
from app.picture.pipeline import FramePipeline
from app.picture.showing import Showing
from app.shows.presets import load_preset
from compute.gpu import Gpu, PostponedError
from compute.timing.pieces import at_once, timings
from shaders import SHADERS
from tests.rig.pictures import pixels
from tests.rig.presets import small
from tests.rig.program import run_first

SHOW = """
[[presets]]
preset = "galton-ideal"
[[presets]]
preset = "ripple-two-sources"
params = { look = "vga8", head_start = 64 }
[[presets]]
preset = "pong"
[[presets]]
preset = "galton-rp2040"
"""
SPY = """from app.live import main_loop
from app.scenes.pond import head_start
from app import processes
from compute.galton.balls import Balls
import weakref
made = weakref.WeakSet()
make = Balls.__init__
Balls.__init__ = lambda self, *args, **more: (made.add(self), make(self, *args, **more))[1]
errands = []
begin = processes.Errand.__init__
processes.Errand.__init__ = lambda self, module, given: (errands.append(module), begin(self, module, given))[1]
report = main_loop.MainLoop.status
main_loop.MainLoop.status = lambda self: report(self) | {
    "rehearsed": self.pacer.frames > 1 and self.rehearsal.is_over,
    "shaders": sorted({key[0].name for key in self.parts.session.gpu.programs}),
    "head_starts": len(head_start._started),
    "errands": errands,
    "balls": len(made),
}
"""


@pytest.fixture
def watched(run, tmp_path, monkeypatch):
    run_first(tmp_path, monkeypatch, SPY)
    (tmp_path / "show.toml").write_text(SHOW)

    def start(*args):
        app = run("--show", tmp_path / "show.toml", *args)
        return app, app.until(lambda status: status.get("rehearsed"))

    return start


def test_a_window_prepares_its_show(watched, desktop):
    app, before = watched("--size", "320x240")
    assert (before["switches"], before["head_starts"]) == (0, 1)
    assert {"tank.frag", "stamp.comp"} <= set(before["shaders"])
    desktop.keys("n")
    after = app.until(lambda status: status["switches"] == 1 and not status["fading"])
    assert (after["shaders"], after["head_starts"]) == (before["shaders"], 1)
    assert (before["balls"], after["balls"]) == (1, 0), "neither a trial nor the first scene keeps its memory"


def test_another_process_compiles_a_shows_shaders_once(watched, home, monkeypatch):
    shared = os.environ["XDG_CACHE_HOME"]
    (home / "cache" / "pegpond").mkdir(parents=True)
    (home / "cache" / "pegpond" / "graphics").symlink_to(f"{shared}/pegpond/graphics")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    for errands in (["app.export.compiling"], []):
        app, status = watched("--size", "320x240")
        assert status["errands"] == errands
        assert app.stop() == 0


def test_that_process_compiles_what_a_visit_needs(gpu, monkeypatch):
    monkeypatch.setattr(gpu, "programs", {})
    preset = load_preset("galton-million")
    compiling.draw(gpu, preset, (320, 240), [76_800])
    compiled = set(gpu.programs)
    for balls in (6000, 60_000):
        session = Session(gpu, preset.with_values({"balls": balls}, "test"), live=True)
        session.advance(1, shown=True)
        FramePipeline(gpu).draw(session.scene, Showing(session.preset, (320, 240)))
    assert set(gpu.programs) == compiled


def test_past_its_deadline_the_gpu_compiles_one_shader_and_postpones_the_next(gpu, monkeypatch):
    monkeypatch.setattr(gpu, "programs", {})
    for shader, other in (("present/turn.frag", "zero.frag"), ("zero.frag", "crossfade.frag")):
        with gpu.compiling_until(time.monotonic() - 1):
            gpu.fragment_pass(SHADERS / shader)
            gpu.fragment_pass(SHADERS / "present/turn.frag")
            with pytest.raises(PostponedError):
                gpu.fragment_pass(SHADERS / other)
    gpu.fragment_pass(SHADERS / "crossfade.frag")
    assert len(gpu.programs) == 3


@pytest.mark.parametrize("name", ["beads", "galton", "pond-fish", "boids-swarm"])
def test_work_that_was_broken_off_at_every_shader_leaves_the_same_picture(gpu, name):
    """Scenery is kept from one scene to the next, for each `Gpu`."""

    def picture(own):
        session = Session(own, small(name))
        session.advance(2, shown=True)
        return pixels(session, (480, 270))

    hurried = Gpu(gpu.ctx)
    attempts = 0
    drawn = None
    while drawn is None:
        attempts += 1
        with suppress(PostponedError), hurried.compiling_until(0):
            drawn = picture(hurried)
    assert attempts > 5
    np.testing.assert_array_equal(drawn, picture(gpu))


def test_each_timing_is_a_piece_of_its_own():
    taken = []
    pieces = timings(lambda: taken.append(len(taken)) or taken[-1])
    next(pieces)
    assert taken == [0]
    assert at_once(pieces) == [0, 1, 2, 3, 4]
