"""Presets are prepared before they are visited. What counts here is which work is left for the visit, not its time."""

import pytest

from compute.timing.tasks import run_to_end, timings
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
from app.scenes.pond.water import prerun
from app.scenes.pond import interactive
from compute.galton.balls import Balls
import weakref
made = weakref.WeakSet()
make = Balls.__init__
Balls.__init__ = lambda self, *args, **more: (made.add(self), make(self, *args, **more))[1]
preruns, run_ahead = [], prerun.run_ahead
prerun.run_ahead = interactive.run_ahead = lambda *given: preruns.append(1) or run_ahead(*given)
report = main_loop.MainLoop.status
main_loop.MainLoop.status = lambda self: report(self) | {
    "rehearsed": self.pacer.frames > 1 and self.preloader.is_done,
    "shaders": sorted({key[0].name for key in self.services.session.gpu.programs}),
    "head_starts": len(preruns),
    "progress": self.preloader.progress,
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


@pytest.mark.sweep
def test_a_window_prepares_its_show(watched, desktop):
    app, before = watched("--size", "320x240")
    assert (before["switches"], before["head_starts"]) == (0, 1)
    assert {"tank.frag", "stamp.comp"} <= set(before["shaders"])
    desktop.keys("n")
    after = app.until(lambda status: status["switches"] == 1 and not status["fading"])
    assert (after["shaders"], after["head_starts"]) == (before["shaders"], 1)
    assert (before["balls"], after["balls"]) == (1, 0), "neither a trial nor the first scene keeps its memory"


@pytest.mark.sweep
def test_an_exhibit_frees_the_scene_that_it_leaves_though_it_was_read_aloud(watched, desktop):
    app, _ = watched("--exhibit")
    desktop.keys("x")
    app.until(lambda status: status.get("reading", {}).get("said") and status["balls"] == 1)
    desktop.keys("x")
    app.until(lambda status: "reading" not in status)
    desktop.keys("n")
    assert app.until(lambda status: status["switches"] == 1 and not status["fading"])["balls"] == 0


@pytest.mark.sweep
def test_a_first_start_shows_its_progress(run, desktop, tmp_path, monkeypatch):
    run_first(tmp_path, monkeypatch, SPY + "from app.quality import preloader; preloader.COMPILING_SECONDS = 0")
    app = run("--show", "performing", "--size", "320x240")
    early = app.until(lambda status: status["progress"])["progress"]
    app.until(lambda status: status["progress"] is None or status["progress"] > early)
    assert 0 < early < 1


def test_each_timing_is_a_piece_of_its_own():
    taken = []
    pieces = timings(lambda: taken.append(len(taken)) or taken[-1])
    next(pieces)
    assert taken == [0]
    assert run_to_end(pieces) == [0, 1, 2, 3, 4]
