"""What goes wrong around a window: edits, sound devices, odd framebuffers, slow frames and great age."""

import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from app.config.scores import Scores
from app.drawing.view import Viewport
from app.live.notices import slow_motion_card
from app.scenes.snapshot_data import SnapshotData
from app.session.session import Session
from tests.rig.pictures import pixels
from tests.rig.presets import MODELS, small
from tests.rig.program import ROOT, refusal, render, run_first
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep

FIFTY_DAYS = 50 * 24 * 3600


def test_an_edit_is_taken_live_and_a_bad_one_is_not(run, tmp_path):
    base, mine = tmp_path / "base.toml", tmp_path / "mine.toml"
    base.write_text('extends = "galton"')
    mine.write_text('extends = "base.toml"')
    app = run(mine, "--size", "320x240", "--set", "rows=6")
    base.write_text('extends = "galton"\nparams.gravity = 1')
    assert app.until(lambda status: status["params"]["gravity"] == 1)["params"]["rows"] == 6
    for bad, cause in (("gravity = 0,5", "decimal point"), ("balls = 2_000_000_000", "at most")):
        mine.write_text(f'extends = "base.toml"\nparams.{bad}')
        status = app.until(lambda status: cause in "".join(status["problems"]))  # noqa: B023
        assert (status["preset"], status["params"]["gravity"], status["params"]["balls"]) == ("mine", 1, 60)
        assert app.stderr.count(cause) == 1
    mine.unlink()
    app.until(lambda status: "No such file" in "".join(status["problems"]))
    mine.write_text('extends = "base.toml"\nparams.balls = 7')
    assert not app.until(lambda status: status["params"]["balls"] == 7)["problems"]


def test_editing_the_rest_of_a_show_leaves_the_scene_running(run, tmp_path):
    show = tmp_path / "show.toml"
    show.write_text('presets = ["galton", "galton-ideal"]')
    app = run("--show", show, "--size", "320x240")
    show.write_text('presets = ["galton-rp2040", "galton"]')
    assert app.until(lambda status: status["place"] == 1)["switches"] == 0


def test_sound_comes_and_goes_while_frames_go_on(sound_server, run):
    sound_server.stop()
    app = run("galton", "--size", "320x240")
    for _ in range(2):
        silent = app.until(lambda status: not status["sound"]["playing"])
        app.until(lambda status: status["frames"] > silent["frames"] + 10)  # noqa: B023
        sound_server.start()
        app.until(lambda status: status["sound"]["playing"])
        eventually(lambda: sound_server.record(0.5).max() > 0.1, "a thunk")
        sound_server.stop()
    assert app.stop() == 0


def test_a_frozen_sound_server_stops_neither_frames_nor_exit(sound_server, run):
    app = run("galton", "--size", "320x240")
    playing = app.until(lambda status: status["sound"]["playing"])
    with sound_server.frozen():
        app.until(lambda status: status["frames"] > playing["frames"] + 60)
        assert app.stop() == 0


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_cards_way_of_drawing_gives_the_same_picture(run, desktop, monkeypatch, tmp_path, rotation):
    """Mesa takes on another name, so the window is drawn on directly and the swap waits for the display."""
    (tmp_path / "p.toml").write_text('extends = "galton"\ncaption = "A band beneath."')
    monkeypatch.setenv("force_gl_renderer", "A card")
    app = run(tmp_path / "p.toml", "--size", "400x300", "--rotation", rotation)
    desktop.keys("p")
    app.until(lambda status: status["paused"])
    for size in ((900, 640), (500, 420)):
        desktop.xdotool("windowmove", desktop.window(), 10, 30, "windowsize", "--sync", desktop.window(), *size)

        def matches(size=size):
            """Only two notices are not in the screenshot: that it was saved, above the band, and of the pause."""
            desktop.keys("F12")
            path = eventually(lambda: next(app.folder.glob("pegpond-*.png"), None), "a screenshot")
            expected, shown = Image.open(path).rotate(-rotation, expand=True), desktop.grab(desktop.box())
            path.unlink()
            if not expected.size == shown.size == size:
                return False
            wrong = np.rot90((np.asarray(expected) != np.asarray(shown)).any(axis=2), rotation // 90)
            middle = wrong.shape[1] // 2
            wrong[:30, middle - 50 : middle + 50] = False
            return 0 < wrong.mean() < 0.3 and not wrong[-40:].any() and not wrong[:60].any()

        eventually(matches, "the window to match its screenshot")


def test_a_framebuffer_of_nothing_and_one_of_twice_the_window(run, desktop, tmp_path, monkeypatch):
    """X11 has neither, so GLFW's answers are changed."""
    minimised = tmp_path / "minimised"
    minimised.touch()
    code = f"""import os, glfw
whole, pointer = glfw.get_framebuffer_size, glfw.set_cursor_pos_callback
glfw.get_framebuffer_size = lambda window: (0, 0) if os.path.exists({str(minimised)!r}) else whole(window)
glfw.get_window_size = lambda window: [side // 2 for side in glfw.get_framebuffer_size(window)]
glfw.set_cursor_pos_callback = lambda window, moved: pointer(window, lambda _, x, y: moved(_, x / 2, y / 2))
"""
    run_first(tmp_path, monkeypatch, code)
    app = run("galton-million", "--size", "640x480", "--record", tmp_path / "r.jsonl")
    desktop.keys("h", "h")
    app.until(lambda status: status["step"] > 20)
    minimised.unlink()
    eventually(lambda: np.asarray(desktop.grab(desktop.box()))[465:, 600:].any(), "the far corner")
    desktop.xdotool("mousemove", "--window", desktop.window(), 320, 120, "click", 1)
    touch = eventually(lambda: [line for line in (tmp_path / "r.jsonl").open() if "pointer" in line], "a touch")[0]
    assert json.loads(touch)["value"]["at"] == pytest.approx([0.5, 0.37], abs=0.05)


def test_late_frames_shed_balls_and_the_recording_replays_that(run, tmp_path, monkeypatch):
    slow = tmp_path / "slow"
    code = f"""import os, time, glfw
swap = glfw.swap_buffers
glfw.swap_buffers = lambda window: (swap(window), time.sleep(0.03 * os.path.exists({str(slow)!r})))
from app.quality import autosize
def measure(sizing, *_):
    yield
    return autosize.FrameCost(60, 0, 1e-7, sizing.most)
autosize.measure = measure
autosize.GpuTimer.once = lambda *_: 0
"""
    run_first(tmp_path, monkeypatch, code)
    slow.touch()
    app = run("galton-million", "--size", "320x240", "--record", tmp_path / "r.jsonl")
    balls = app.status["params"]["balls"]
    app.until(lambda status: status["params"]["balls"] < balls and status["late_frames"])
    assert app.stop() == 0
    replayed = render("galton-million", "--steps", app.status["step"] + 1, "--input", tmp_path / "r.jsonl")
    assert replayed["params"] == app.status["params"]


@pytest.mark.software
@pytest.mark.parametrize(("detail", "halves"), [("auto", True), ("full", False)])
def test_a_laboratory_that_cannot_keep_time_says_so_and_keeps_half_its_pixels(
    run, desktop, tmp_path, monkeypatch, detail, halves
):
    code = """import time, glfw
swap = glfw.swap_buffers
glfw.swap_buffers = lambda window: (swap(window), time.sleep(0.15))
from app.quality import preloader
preloader.Preloader.add = lambda *_: None
"""
    run_first(tmp_path, monkeypatch, code)
    app = run("ripple-lab", "--size", "640x480", "--detail", detail)
    status = app.until(lambda status: status["speed"] < 0.5 and status["frames"] > 30)
    width = status["layout"]["scene"][2]
    assert status["picture"][0] == ((width + 1) // 2 if halves else width)
    notes = [slow_motion_card(speed / 20, Viewport((640, 480), (640, 480))) for speed in range(1, 10)]

    def is_shown(note):
        left, top, *_ = desktop.box()
        seen = desktop.grab().crop((left + note.at[0], top + note.at[1], left + 640, top + 480))
        drawn = np.asarray(note.image)
        seen = np.asarray(seen)[: note.image.height, : note.image.width]
        return np.abs(seen.astype(int) - drawn[..., :3])[drawn[..., 3] > 200].mean() < 15

    eventually(lambda: any(map(is_shown, notes)), "the note")


@pytest.mark.parametrize("name", MODELS)
def test_fifty_days_on_every_preset_still_plays(gpu, name):
    preset = small(name)
    young, old = (Session(gpu, preset, seed=60 * FIFTY_DAYS - step, step=step) for step in (0, 60 * FIFTY_DAYS))
    for session in (young, old):
        session.apply("attract", 1)
        session.advance(30, shown=True)
    assert (pixels(young) == pixels(old)).all()
    for scene in filter(None, [old.scene, getattr(old.scene, "game", None)]):  # the arcade's game counts its own
        scene.step += scene.rate * FIFTY_DAYS
    pictures = set()
    for _ in range(4):
        old.advance(45, shown=True)
        pictures.add(pixels(old).tobytes())
    assert len(pictures) > 1


def test_totals_pass_two_to_the_32(play):
    fresh, full = play("galton-rp2040"), play("galton-rp2040")
    saved = full.scene.save()
    full.scene.load(SnapshotData(saved.arrays, {"bins": [2**32 - 1] * 17}, "test"))
    for session in (fresh, full):
        session.advance(200, shown=True)
    landed = fresh.scene.readout()["bins"]
    assert sum(landed) > 1000
    assert full.scene.readout()["bins"] == [2**32 - 1 + count for count in landed]
    assert pixels(full).any()


def test_more_than_one_dispatch_holds_is_split_and_more_than_memory_is_refused(play):
    many, few = play("galton-rp2040", balls=65_535 * 64 + 1000), play("galton-rp2040", balls=1000)
    start = many.scene.save().arrays["balls"][-1000:]
    many.advance(2, shown=False)
    few.advance(2, shown=False)
    balls = many.scene.save().arrays["balls"]
    assert (balls[:1000] == few.scene.save().arrays["balls"]).all()
    assert (balls[-1000:] != start).any()
    assert "at most" in refusal("render", "galton", "--steps", 1, "--set", "balls=2000000000")


def test_a_cut_while_scores_are_saved_leaves_a_whole_file(tmp_path):
    path = tmp_path / "scores.toml"
    code = """import itertools, pathlib, sys
from app.config.scores import Scores
for score in itertools.count(1):
    scores = Scores(pathlib.Path(sys.argv[1]))
    scores.record("snake", scores.best("snake") + 1)
    scores.close()
"""
    best = 0
    for cut in range(5):
        with subprocess.Popen([sys.executable, "-c", code, path], cwd=ROOT) as saver:
            eventually(lambda: Scores(path).best("snake") > best, "a new score")  # noqa: B023
            time.sleep(cut / 1700)
            saver.send_signal(signal.SIGKILL)
        best = Scores(path).best("snake")
        assert best and not list(tmp_path.glob("*unreadable*"))
