"""A real window under Xvfb, driven by keys."""

import json

import numpy as np
import pytest
from PIL import Image

from app.drawing.theme import THEMES
from tests.rig.program import render
from tests.rig.sound_server import pitch
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep

DARK = THEMES["dark"]


def test_the_default_show_opens_with_beads_falling(run, desktop):
    app = run("--size", "640x480")
    assert app.status["preset"] == "beads"
    assert app.status["pid"] == app.process.pid
    app.until(lambda status: status["readout"]["landed"] > 0)
    left, top, *_ = desktop.box()
    board = (left + 220, top + 120, left + 420, top + 280)
    first = np.asarray(desktop.grab(board), int)
    eventually(lambda: (np.abs(np.asarray(desktop.grab(board)) - first).max(axis=2) > 80).sum() > 100, "beads to move")
    (said,) = (line for line in app.stderr.splitlines() if "force_gl_renderer" not in line)  # Mesa says that
    assert "No sound device" in said
    desktop.keys("Escape")
    assert app.process.wait(30) == 0


def test_keys_reach_the_parameters_and_a_recording_replays_them(run, desktop, tmp_path):
    app = run("galton", "--record", tmp_path / "played.jsonl")
    desktop.keys("m", "Up", "m", "Up", "Up")
    app.until(lambda status: (status["params"]["balls"], status["params"]["bounciness"]) == (70, 0.4))
    desktop.keys("d", "d")
    app.until(lambda status: status["params"]["gravity"] > 0.37)
    desktop.keys("Return")
    desktop.xdotool("type", "rows = 5")
    desktop.keys("Return")
    app.until(lambda status: status["params"]["rows"] == 5 and status["readout"]["landed"] > 20)
    desktop.keys("n")
    switched = app.until(lambda status: status["preset"] != "galton")
    app.until(lambda status: status["step"] > switched["step"])
    assert app.stop() == 0
    replayed = render("galton", "--steps", app.status["step"], "--input", tmp_path / "played.jsonl")
    assert (replayed["preset"], replayed["params"]) == (app.status["preset"], app.status["params"])


def test_pause_single_step_and_fast_forward(run, desktop):
    app = run("galton")
    desktop.keys("p")
    paused = app.until(lambda status: status["paused"])
    desktop.keys("period", "period", "period")
    stepped = app.until(lambda status: status["step"] == paused["step"] + 3)
    later = app.until(lambda status: status["frames"] > stepped["frames"] + 10)
    assert later["step"] == stepped["step"]
    desktop.keys("p")
    desktop.xdotool("keydown", "Tab")
    app.until(lambda status: status["step"] - later["step"] > 3 * (status["frames"] - later["frames"]))


def test_help_fullscreen_and_screenshot(run, desktop):
    app = run("galton-rp2350", "--size", "640x480")
    desktop.keys("h")
    eventually(lambda: (np.asarray(desktop.grab(desktop.box())) == DARK.panel).all(axis=2).sum() > 50_000, "the help")
    desktop.keys("h", "F11")
    eventually(lambda: desktop.box() == (0, 0, *desktop.size), "fullscreen")
    eventually(
        lambda: desktop.grab().getpixel((1100, 702)) not in ((0, 0, 0), DARK.background),
        "the picture to fill the height",
    )
    desktop.keys("F12")
    (shot,) = eventually(lambda: list(app.folder.glob("pegpond-*.png")), "the screenshot")
    assert Image.open(shot).size == desktop.size
    desktop.keys("F11")
    eventually(lambda: desktop.box()[2] - desktop.box()[0] == 640, "the window's own size")


def test_a_mistyped_command_is_explained_and_changes_nothing(run):
    app = run("galton")
    app.type("gravity 9")
    app.type("set bounciness 0.6")
    assert app.until(lambda status: status["params"]["bounciness"] == 0.6)["params"]["gravity"] == 0.37
    assert "gravity: 9 is not a number from 0.05 to 2" in app.stderr


def test_demo_lets_a_game_play_itself(run):
    app = run("bricks")
    app.type("demo")
    assert app.until(lambda status: status["readout"]["score"] > 0)["readout"]["balls"] == 3


def test_the_thunk_reaches_a_sound_server_at_800_hertz(sound_server, run):
    app = run("galton", "--set", "balls=2")
    app.until(lambda status: status["sound"]["playing"])
    heard = eventually(lambda: (samples := sound_server.record(3)).max() > 0.1 and [samples], "a thunk")[0]
    assert abs(pitch(heard, smoothing=200) - 800) < 15


def test_save_and_export_write_new_files_and_are_not_recorded(run, desktop, tmp_path):
    app = run("galton", "--record", tmp_path / "take.jsonl")
    for line in ("gravity 0.5", "save", "save second", "export"):
        app.type(line)
    eventually(lambda: app.stderr.count("Saved") == 3, "three notices")
    desktop.keys("ctrl+s", "ctrl+e", "ctrl+z", "Delete")
    eventually(lambda: app.stderr.count("Saved") == 5, "two more")
    assert app.stop() == 0
    presets = list(app.folder.glob("*.toml"))
    assert len(presets) == 2
    assert render(presets[0], "--steps", 0)["params"]["gravity"] == 0.5
    tables = list(app.folder.glob("*.csv"))
    assert tables and len(tables) % 2 == 0
    assert all("," in table.read_text().split("\n")[0] for table in tables)
    lines = [json.loads(line) for line in (tmp_path / "take.jsonl").read_text().splitlines()]
    assert [line["value"] for line in lines if line.get("control") in ("command", "tilt")] == ["gravity 0.5"]
    assert "unknown command" not in app.stderr


def edited_lab(run):
    app = run("ripple-lab", "--size", "480x270")
    app.type("add source 50 50")
    app.until(lambda status: status["params"]["sources"])
    return app


def test_escape_warns_once_of_a_tank_that_is_not_saved(run, desktop):
    app = edited_lab(run)
    desktop.keys("Escape")
    eventually(lambda: "Not saved" in app.stderr, "the warning")
    desktop.keys("Escape")
    assert app.process.wait(30) == 0


def test_closing_the_window_warns_of_a_tank_that_was_left_unsaved_and_a_switch_ends_a_pause(run, desktop):
    app = edited_lab(run)
    desktop.keys("p")
    app.until(lambda status: status["paused"])
    desktop.keys("b")
    app.until(lambda status: status["switches"] and not status["paused"])
    desktop.keys("alt+F4")
    eventually(lambda: "Not saved: ripple-lab" in app.stderr, "the warning")
    desktop.keys("alt+F4")
    assert app.process.wait(30) == 0


def test_escape_closes_the_picker_before_it_quits(run, desktop):
    app = run("pong", "--size", "640x480")
    left, top, *_ = desktop.box()

    def click(x, y):
        desktop.xdotool("mousemove", left + x, top + y, "click", 1)

    click(5, 470)
    x, y, width, height = app.until(lambda status: "exhibits" in status["touch"]["targets"])["touch"]["targets"][
        "exhibits"
    ]
    click(x + width // 2, y + height // 2)
    app.until(lambda status: "exhibit.0" in status["touch"]["targets"])
    desktop.keys("Escape")
    app.until(lambda status: "exhibit.0" not in status["touch"]["targets"])
    desktop.keys("Escape")
    assert app.process.wait(30) == 0
