"""Wayland, two monitors and keyboard layouts, each on a real server."""

import re
import time
from contextlib import ExitStack

import numpy as np
import pytest

from tests.rig.desktop import TwoMonitors
from tests.rig.program import Running
from tests.rig.waiting import eventually
from tests.rig.wayland import Weston

pytestmark = pytest.mark.sweep

MIDDLE = (300, 150, 900, 550)


def moving(desktop, box):
    first = eventually(lambda: np.asarray(shot := desktop.grab(box)).std() > 20 and shot, "a picture")
    eventually(lambda: desktop.grab(box) != first, "the picture to move")


@pytest.fixture(params=["card", pytest.param("software", marks=pytest.mark.software)])
def on_wayland(desktop, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    monkeypatch.setenv("WAYLAND_DISPLAY", Weston.socket)


def test_an_exhibit_enters_fullscreen_once_on_wayland_at_scale_2(desktop, on_wayland, monkeypatch, tmp_path):
    with Weston(desktop, scale=2):
        monkeypatch.setenv("WAYLAND_DEBUG", "client")
        (tmp_path / "show.toml").write_text('presets = ["pond-rp2040", "galton"]')
        with Running(tmp_path, "--exhibit", "--show", tmp_path / "show.toml") as app:
            ready = app.until(lambda status: status.get("ready"), 240)
            status = app.until(lambda status: status["frames"] > ready["frames"] + 120)
            assert (status["restarts"], status["problems"], status["display"]) == (0, [], list(Weston.size))
            assert len(re.findall(r"\.set_fullscreen\(", app.stderr)) == 1
            moving(desktop, MIDDLE)


def test_an_exhibit_comes_back_after_its_compositor_does(desktop, on_wayland, tmp_path):
    with ExitStack() as running:
        with Weston(desktop):
            app = running.enter_context(Running(tmp_path, "pond-rp2040", "--exhibit"))
        app.until(lambda status: status["restarts"])
        with Weston(desktop):
            assert app.until(lambda status: status["state"] == "attract")["skipped"] == []
            moving(desktop, MIDDLE)


def test_frames_go_on_while_waylands_monitor_is_off(desktop, on_wayland, tmp_path):
    with Weston(desktop, idle=2), Running(tmp_path, "galton-rp2040") as app:
        eventually(lambda: not np.asarray(desktop.grab(MIDDLE)).any(), "the monitor to go off")
        for _ in range(3):
            frames = app.status["frames"]
            app.until(lambda status: status["frames"] > frames + 15)  # noqa: B023
        assert app.stop() == 0


def test_the_chosen_one_of_two_monitors_is_unplugged_and_comes_back(home, monkeypatch, tmp_path, tuned):
    first, second = (0, 0, 1024, 768), (1024, 0, 2304, 720)
    with TwoMonitors(tmp_path) as desktop:
        monkeypatch.setenv("DISPLAY", desktop.display)
        with Running(tmp_path, "galton-rp2040", "--exhibit", "--monitor", "DUMMY1") as app:
            for _ in range(2):
                eventually(lambda: desktop.box() == second, lambda: f"the second monitor, not {desktop.box()}")
                app.until(lambda status: not status["problems"])
                moving(desktop, second)
                desktop.unplug()
                app.until(lambda status: "DUMMY1 is not connected" in "".join(status["problems"]))
                eventually(lambda: desktop.box() == first, lambda: f"the first monitor, not {desktop.box()}")
                moving(desktop, first)
                desktop.replug()
            assert app.status["restarts"] == 0


@pytest.mark.parametrize(
    ("defined", "options", "box"),
    [
        ([("WALL", "2304/600x768/200+0+0", "DUMMY0,DUMMY1")], ["--monitor", "WALL"], (0, 0, 2304, 768)),
        ([("WALL", "2304/600x768/200+0+0", "DUMMY0,DUMMY1")], [], (0, 0, 2304, 768)),
        ([("PART", "640/170x720/200+1664+0", "DUMMY1")], ["--monitor", "part"], (1664, 0, 2304, 720)),
    ],
)
def test_a_monitor_that_xrandr_has_joined_or_split_is_filled(home, monkeypatch, tmp_path, tuned, defined, options, box):
    with TwoMonitors(tmp_path) as desktop:
        for monitor in defined:
            desktop.call("xrandr", "--noprimary", "--setmonitor", *monitor)
        monkeypatch.setenv("DISPLAY", desktop.display)
        with Running(tmp_path, "galton-rp2040", "--exhibit", *options) as app:
            eventually(lambda: desktop.box() == box, desktop.box)
            status = app.until(lambda status: status["display"] == [box[2] - box[0], box[3]])
            assert status["problems"] == []
            moving(desktop, box)


# X's key codes are places: 24 is the US keyboard's Q, 38 its A, 47 its semicolon, 53 its X and 58 its M.
CTRL, ALT, SHIFT, SPACE = 37, 64, 50, 65


@pytest.mark.parametrize(
    ("layout", "m", "not_m", "q"),
    [(["fr"], 47, 58, 38), (["us", "-variant", "dvorak"], 58, 24, 53), (["ru"], 58, 47, 24)],
    ids=["azerty", "dvorak", "russian"],
)
def test_letters_and_the_chord_follow_the_layout(run, desktop, tmp_path, layout, m, not_m, q):
    desktop.call("setxkbmap", *layout)
    app = run("galton", "--size", "320x240", "--record", tmp_path / "keys.jsonl")
    desktop.keys(not_m, m, SPACE)
    eventually(lambda: '"action"' in (tmp_path / "keys.jsonl").read_text(), "the keys")
    assert re.findall(r'"control": "(\w+)", "value": 1}', (tmp_path / "keys.jsonl").read_text()) == ["mode", "action"]
    desktop.xdotool("keydown", CTRL, ALT, SHIFT, q)
    assert app.process.wait(60) == 0


def test_the_chord_counts_only_alone_and_held(run, desktop):
    app = run("galton", "--exhibit")
    desktop.window()

    def outlasts_the_chord():
        began = time.perf_counter()
        app.until(lambda status: time.perf_counter() > began + 3 and status["state"] != "stopped")

    desktop.keys("ctrl+alt+shift+q")
    outlasts_the_chord()
    desktop.xdotool("keydown", SPACE, CTRL, ALT, SHIFT, 24)
    outlasts_the_chord()
    desktop.xdotool("keyup", SPACE)
    assert app.process.wait(60) == 0
