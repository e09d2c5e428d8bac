"""From a recording to a film that keeps the wall clock's time."""

import json
import random
import time
import wave
from bisect import bisect_right
from contextlib import ExitStack, closing
from fractions import Fraction
from types import SimpleNamespace

import av
import numpy as np
import pytest
from PIL import Image

from app.errors import UserError
from app.events import Output
from app.export import encoders
from app.export.av_writer import AvWriter
from app.export.csv_stream import CsvStreams
from app.export.offscreen import OffscreenRenderer
from app.export.playback import Playback
from app.session.recorder import Recorder
from app.session.recording import read_recording
from app.shows.presets import load_preset
from tests.rig.osc import free_port
from tests.rig.program import pegpond, refusal, render
from tests.rig.waiting import eventually


def frames_of(path):
    with av.open(str(path)) as film:
        return [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]


def write_take(path, *lines, header=None):
    events = [{"step": step, "control": control, "value": value} for step, control, value in lines]
    path.write_text("".join(json.dumps(line) + "\n" for line in [*filter(None, [header]), *events]))
    return path


class Counter:
    """Stands for a session, a camera and a video, so that ten minutes take a moment. A picture is what it had done."""

    rate = 60

    def __init__(self):
        self.step = 0
        self.seconds = Fraction()
        self.output = Output()
        self.events = 0
        self.scene = SimpleNamespace(rate=60, params=load_preset("galton").params)
        self.mixer = SimpleNamespace(pull=range)
        self.gpu = SimpleNamespace(collect=lambda: None)
        self.switches = 0
        self.size = (2, 2)
        self.pictures = []
        self.samples = 0

    def apply(self, control, value):
        self.events += 1
        self.scene.rate = value

    def advance(self, steps, shown):
        self.step += steps

    def film(self, seconds):
        return self.step, self.events

    def add_picture(self, picture):
        self.pictures.append(picture)

    def add_sound(self, samples):
        self.samples += len(samples)

    def close(self):
        pass


def perform(path, seconds):
    """A display that runs a little slow, with stalls, pauses, fast-forward and changes of rate."""
    dice = random.Random(3)
    live = Counter()
    shown = []
    now = 0.0
    with closing(Recorder(path, load_preset("galton"), 0)) as recorder:
        while now < seconds:
            steps = dice.choice([1, 1, 1, 0, 2, 8])
            for _ in range(dice.randrange(1, 20 if steps > 1 else 300)):
                if dice.random() < 0.01:
                    rate = dice.choice([30, 60])
                    recorder.add(live.step, "encoder", rate)
                    live.apply("encoder", rate)
                live.step += steps
                recorder.shown(live.step, live.scene.rate, 1000 + now)
                shown.append((now, (live.step, live.events)))
                now += 1.001 / live.scene.rate + dice.gauss(0, 0.0005) + (dice.random() < 0.01) * dice.random() * 0.4
        recorder.end(live.step, 1000 + now)
    return shown, now


def test_ten_minutes_stay_within_a_frame_of_the_wall_clock(tmp_path, monkeypatch):
    shown, seconds = perform(tmp_path / "take.jsonl", 600)
    recording = read_recording(tmp_path / "take.jsonl")
    replay = Counter()
    monkeypatch.setitem(encoders.VIDEO_KINDS, ".mp4", lambda *_: replay)
    with ExitStack() as files:
        film = AvWriter(replay, files, recording.marks)
        film.add_video(tmp_path / "take.mp4", replay, 60)
        playback = Playback(replay, recording, film, CsvStreams(replay, {}, files))
        playback.play(recording.last_step, False, True, lambda steps: None)
        playback.finish(to_its_end=True)
    assert abs(len(replay.pictures) - seconds * 60) <= 1
    assert abs(replay.samples / 44_100 - seconds) < 0.001
    times = [at for at, _ in shown]
    for number, picture in enumerate(replay.pictures):
        earliest, latest = (shown[max(bisect_right(times, (number + way) / 60) - 1, 0)][1] for way in (-1, 1))
        assert earliest <= picture <= latest
    assert len(list(recording.marks)) < len(shown) / 5


@pytest.mark.sweep
def test_a_window_records_its_pause_and_its_end_and_the_film_has_them(run, desktop, tmp_path):
    take = tmp_path / "take.jsonl"
    app = run("galton-rp2040", "--size", "320x240", "--record", take)
    desktop.keys("p")
    paused = app.until(lambda status: status["paused"])
    began = time.perf_counter()
    app.until(lambda status: status["frames"] > paused["frames"] + 30)
    pause = time.perf_counter() - began
    desktop.keys("p")
    app.until(lambda status: status["step"] > paused["step"] + 5)
    assert app.stop() == 0
    last = json.loads(take.read_text().splitlines()[-1])
    assert (last["control"], last["step"]) == ("end", app.status["step"])
    assert last["value"] > last["step"] / 30 + pause - 0.1
    assert render("--input", take, "--video", tmp_path / "take.mp4", "--size", "160x120")["step"] == last["step"]
    assert abs(len(frames_of(tmp_path / "take.mp4")) - 30 * last["value"]) <= 1
    render("--input", take, "--steady", "--video", tmp_path / "steady.mp4", "--size", "160x120")
    assert len(frames_of(tmp_path / "steady.mp4")) == last["step"]


@pytest.mark.sweep
def test_the_crt_look_and_a_sleep_are_in_the_film(run, desktop, tmp_path):
    take = tmp_path / "take.jsonl"
    app = run("pond-rp2040", "--size", "640x480", "--record", take, "--osc", free_port())
    desktop.keys("c")
    eventually(lambda: '"crt": true' in take.read_text(), "the look")
    pegpond("send", "sleep")
    eventually(lambda: not np.asarray(desktop.grab(desktop.box())).any(), "the dark")
    pegpond("send", "wake")
    app.until(lambda status: not status["fading"])
    assert app.stop() == 0
    render("--input", take, "--video", tmp_path / "take.mp4", "--size", "160x120")
    levels = [frame.max() for frame in frames_of(tmp_path / "take.mp4")]
    assert levels[0] > 100 and levels[-1] > 100 and sum(level < 5 for level in levels) > 3
    render("--input", take, "--png", tmp_path / "crt.png", "--size", "640x480")
    take.write_text(take.read_text().replace('"crt": true', '"crt": false'))
    render("--input", take, "--png", tmp_path / "plain.png", "--size", "640x480")
    assert np.mean(Image.open(tmp_path / "crt.png")) < 0.98 * np.mean(Image.open(tmp_path / "plain.png"))


def test_a_film_cross_fades_in_its_true_colours(tmp_path):
    def board(background):
        return {"scene": "galton", "params": {"clean": True, "balls": 1}, "theme": {"background": background}}

    take = write_take(
        tmp_path / "take.jsonl",
        (1, "clock", 0),
        (5, "preset", {"name": "red", **board("#402010")}),
        (45, "end", 0.75),
        header={"version": 2, "preset": "green", **board("#104020")},
    )
    render("--input", take, "--video", tmp_path / "take.mp4", "--size", "160x90", "--png", tmp_path / "last.png")
    corners = np.array([frame[4:12, 4:12].mean(axis=(0, 1)) for frame in frames_of(tmp_path / "take.mp4")])
    assert len(corners) == 45
    assert np.abs(corners[-1] - np.asarray(Image.open(tmp_path / "last.png"))[4:12, 4:12].mean(axis=(0, 1))).max() < 3
    assert np.abs(corners[4] - corners[-1]).max() > 15
    assert np.abs(corners[19] - (corners[4] + corners[-1]) / 2).max() < 3


def test_a_song_plays_on_through_a_pause(tmp_path):
    ramp = np.repeat(np.arange(88_200) // 10, 2).astype(np.int16)
    with wave.open(str(tmp_path / "song.wav"), "wb") as song:
        song.setparams((2, 2, 44_100, 0, "NONE", ""))
        song.writeframes(ramp.tobytes())
    lines = (1, "clock", 0), (3, "clock", 1.5), (4, "end", 1.6)
    take = write_take(tmp_path / "take.jsonl", *lines, header={"version": 2, "preset": "galton"})
    render("--input", take, "--listen", tmp_path / "song.wav", "--wav", tmp_path / "out.wav")
    with wave.open(str(tmp_path / "out.wav")) as out:
        heard = np.frombuffer(out.readframes(10**6), np.int16)
    assert len(heard) == 2 * round(1.6 * 44_100)
    assert np.abs(heard - ramp[: len(heard)]).max() <= 1


@pytest.mark.parametrize("name", ["pond", "galton", "beads"])
def test_a_clean_camera_draws_as_the_parameter_does_and_leaves_it_alone(play, name):
    usual, clean = play(name), play(name, clean=True)
    assert (
        OffscreenRenderer(usual, (320, 180), clean=True).to_image() == OffscreenRenderer(clean, (320, 180)).to_image()
    )
    assert not usual.scene.params.clean


@pytest.mark.sweep
def test_a_file_with_no_end_plays_until_its_last_event_shows(tmp_path):
    take = write_take(tmp_path / "old.jsonl", (7, "set.gravity", 1), header={"version": 1, "preset": "galton"})
    report = render("--input", take)
    assert (report["step"], report["params"]["gravity"]) == (8, 1)
    assert "Give --steps N" in refusal("render", "galton")
    assert "Name a preset" in refusal("render", "--input", write_take(tmp_path / "bare.jsonl", (7, "action", 1)))


@pytest.mark.parametrize("value", [-1, "soon", True, 1e300, float("nan"), None])
def test_a_bad_time_is_refused_at_its_line(tmp_path, value):
    with pytest.raises(UserError, match="line 2: clock takes the seconds"):
        read_recording(write_take(tmp_path / "take.jsonl", (0, "action", 1), (1, "clock", value)))
