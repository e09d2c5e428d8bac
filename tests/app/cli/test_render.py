"""`render`, `presets` and `check`, as a user runs them."""

import csv
import os
import wave
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from app.export.render import Outputs
from app.export.render import render as render_session
from app.shows.presets import built_in_names, load_preset
from tests.rig.program import ROOT, pegpond, refusal, render
from tests.rig.sound_server import pitch


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.sweep
def test_every_output_at_once():
    files = ["--png", "a.png", "--csv", "a.csv", "--wav", "a.wav", "--video", "a.gif", "--save", "a.npz"]
    small = ["--set", "rows=2", "--set", "balls=20", "--set", "screen=original"]
    report = render("galton", "--steps", 90, *small, *files)
    assert list(report) == ["preset", "step", "params", "readout"]
    assert report == render("galton", "--steps", 90, *small)
    assert Image.open("a.png").size == (640, 480)
    with Path("a.csv").open() as table:
        rows = list(csv.DictReader(table))
    assert [int(row["count"]) for row in rows] == report["readout"]["bins"]
    assert [float(row["binomial"]) for row in rows] == [0.25, 0.5, 0.25]
    with wave.open("a.wav") as sound:
        assert sound.getparams()[:4] == (2, 2, 44_100, 66_150)
        assert pitch(np.frombuffer(sound.readframes(66_150), np.int16)[::2], 44_100, 200) == pytest.approx(800, abs=20)
    with Image.open("a.gif") as film:
        assert film.n_frames == 45
        film.seek(44)
        assert {colour for _, colour in film.convert("RGB").getcolors()} >= {(0, 255, 255), (0, 255, 0), (255, 255, 0)}
    balls = np.load("a.npz")["balls"]
    assert (balls.shape, balls.dtype) == ((20, 4), np.int32)
    assert len(list(Path().iterdir())) == 5


def test_mp4_keeps_time_across_a_change_of_rate():
    Path("events.jsonl").write_text('{"step": 30, "control": "set.rule", "value": "rp2040"}')
    pegpond("render", "galton", "--steps", 60, "--input", "events.jsonl", "--video", "a.mp4", "--size", "321x241")
    with av.open("a.mp4") as film:
        assert [frame.width for frame in film.decode(video=0)] == [322] * 90
        assert float(film.streams.audio[0].duration * film.streams.audio[0].time_base) == pytest.approx(1.5, abs=0.05)


@pytest.mark.sweep
def test_a_picture_is_the_same_every_time_and_the_seed_changes_it():
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        pegpond("render", "galton-million", "--set", "balls=9000", "--steps", 200, "--seed", seed, "--png", name)
    assert Path("a").read_bytes() == Path("b").read_bytes() != Path("c").read_bytes()


def test_without_a_picture_nothing_is_drawn(play, monkeypatch):
    session = play("galton-rp2040")
    monkeypatch.setattr(session.gpu, "programs", {})
    render_session(session, 100, Outputs())
    assert [(key[0].name, dict(key[1:])["PLOT"]) for key in session.gpu.programs] == [("step.comp", 0)]


@pytest.mark.sweep
def test_a_resumed_run_equals_an_unbroken_one():
    Path("events.jsonl").write_text(
        '{"step": 100, "control": "knob2", "value": 0.5}\n{"step": 200, "control": "encoder", "value": 3}\n'
    )
    common = ["galton", "--input", "events.jsonl"]
    whole = render(*common, "--seed", 4, "--steps", 600, "--png", "whole.png")
    render(*common, "--seed", 4, "--steps", 200, "--save", "half.npz")
    assert render(*common, "--load", "half.npz", "--steps", 400, "--png", "resumed.png") == whole
    assert Path("whole.png").read_bytes() == Path("resumed.png").read_bytes()


def test_a_file_with_only_balls_loads():
    golden = np.load(ROOT / "tests" / "golden" / "galton-rp2040.npz")
    np.savez("start.npz", balls=golden["start"])
    render("galton-rp2040", "--load", "start.npz", "--steps", 25, "--save", "end.npz")
    np.testing.assert_array_equal(np.load("end.npz")["balls"], golden["after_25"])


def test_next_in_a_plain_event_file_walks_the_default_show():
    Path("events.jsonl").write_text('{"step": 3, "control": "next", "value": 1}')
    assert render("galton", "--steps", 5, "--input", "events.jsonl")["preset"] != "galton"
    assert render("galton", "--steps", 3, "--input", "events.jsonl")["preset"] == "galton"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--set", "gravity=9"], "--set: gravity: 9 is not a number from 0.05 to 2"),
        (["--set", "gravity"], "write name=value"),
        (["--set", "balls=2000000000"], "more than this machine's graphics memory holds"),
        (["--size", "big"], "write WxH"),
        (["--video", "a.avi"], "must end in .gif or .mp4"),
        (["--png", "missing/a.png"], "missing/a.png: No such file"),
        (["--png", "a", "--csv", "a"], "a file of its own"),
        (["--input", "none.jsonl"], "none.jsonl: No such file"),
        (["--load", "text.npz"], "text.npz: this is not a whole .npz snapshot"),
        (["--load", "floats.npz"], "balls must hold raw integers"),
        (["--load", "narrow.npz"], "balls must have the shape (n, 4), not (5, 3)"),
        (["--load", "fast.npz"], "a velocity is past the limit"),
        (["--load", "pond.npz"], "no array called balls. It has: height"),
    ],
)
def test_a_mistake_is_refused_at_once_and_nothing_is_lost(args, message):
    Path("text.npz").write_text("balls")
    np.savez("floats.npz", balls=np.zeros((5, 4)))
    np.savez("narrow.npz", balls=np.zeros((5, 3), int))
    np.savez("fast.npz", balls=np.full((5, 4), 10**7))
    np.savez("pond.npz", height=np.zeros((5, 4), int))
    Path("old.wav").write_text("kept")
    before = sorted(Path().iterdir())
    assert message in refusal("render", "galton", "--steps", 10**6, "--wav", "old.wav", *args)
    assert sorted(Path().iterdir()) == before
    assert Path("old.wav").read_text() == "kept"


OLD_DRIVER = {"MESA_GL_VERSION_OVERRIDE": "3.3"}


@pytest.mark.sweep
def test_an_old_driver_is_named(desktop):
    for command, cause in (
        (["render", "galton", "--steps", 1], "has only OpenGL 3.3, and 4.3 is needed"),
        (["run"], "graphics driver has no OpenGL 4.3"),
    ):
        message = refusal(*command, env=os.environ | OLD_DRIVER)
        assert cause in message and "Update the graphics driver" in message


@pytest.mark.sweep
def test_with_no_display_a_preview_is_written_and_overwrites_nothing():
    Path("pegpond-preview.gif").write_text("mine")
    assert "no display" in pegpond("run", "--seconds", 1).stderr
    assert Image.open("pegpond-preview-2.gif").n_frames == 30
    assert Path("pegpond-preview.gif").read_text() == "mine"


def test_a_long_render_shows_progress_on_stderr_only(monkeypatch, capsys):
    from app.cli import render as command

    for patience, expected in ((60, False), (0, True)):
        monkeypatch.setattr(command, "PATIENCE_SECONDS", patience)
        with command.progress_bar(2) as progress:
            progress(1)
            progress(1)
        out, err = capsys.readouterr()
        assert (out, "100%" in err) == ("", expected)


@pytest.mark.sweep
def test_presets_lists_and_check_tells_files_apart():
    assert pegpond("--version").stdout.startswith("pegpond 0.")
    listed = pegpond("presets").stdout
    assert all(name in listed and load_preset(name).title in listed for name in built_in_names())
    groups = {group.split("\n")[0]: group for group in listed.split("\n\n")}
    assert all(f"  {name} " in groups[load_preset(name).topic] for name in built_in_names())
    for kind, text in [
        ("preset", pegpond("presets", "galton").stdout),
        ("show", 'presets = ["galton"]'),
        ("settings file", "[display]\ncrt = true"),
    ]:
        Path("file.toml").write_text(text)
        assert f"a valid {kind}" in pegpond("check", "file.toml").stdout
    Path("file.toml").write_text("[display]\nctr = true")
    assert "file.toml: display: unknown key 'ctr'" in refusal("check", "file.toml")
