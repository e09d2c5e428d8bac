"""A film is what the audience saw and heard, and any part of it is that part of the whole."""

import json
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from app.errors import UserError
from app.sound.mixer import RATE
from tests.rig.commands import command, share_gpu

HEADER = {"version": 3, "preset": "galton-rp2040", "scene": "galton", "params": {"screen": "original", "balls": 50}}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch, gpu):
    monkeypatch.chdir(tmp_path)
    share_gpu(gpu, monkeypatch)
    seconds = np.arange(4 * RATE) / RATE
    swelling = 8000 * np.sin(2 * np.pi * 80 * seconds) * np.sin(5 * seconds) + 1000 * seconds
    with wave.open("song.wav", "wb") as song:
        song.setparams((2, 2, RATE, 0, "NONE", ""))
        song.writeframes(swelling.repeat(2).astype(np.int16).tobytes())


def take(*lines, header=HEADER):
    events = [{"step": step, "control": control, "value": value} for step, control, value in lines]
    Path("take.jsonl").write_text("".join(json.dumps(line) + "\n" for line in filter(None, [header, *events])))


def sound(path):
    with wave.open(path) as file:
        return np.frombuffer(file.readframes(10**7), np.int16)[::2]


def pictures(path):
    with Image.open(path) as file:
        return np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(file)])


def paused_take():
    """Steps 1 to 15 show from 0 s, and after a pause the rest from 1 s."""
    take((1, "clock", 0), (10, "set.gravity", 1), (16, "clock", 1), (20, "output", {"volume": 0.5}), (45, "end", 2))


@pytest.mark.parametrize(("start", "stop"), [(0.2, 0.4), (0.7, 1.5), (1.5, 60)])
def test_a_part_is_that_part_of_the_whole(start, stop):
    paused_take()
    film = "render --input take.jsonl --listen song.wav --size 96x72"
    command(f"{film} --video whole.gif --wav whole.wav")
    command(f"{film} --video part.gif --wav part.wav --from {start} --to {stop}")
    np.testing.assert_array_equal(pictures("part.gif"), pictures("whole.gif")[round(30 * start) : round(30 * stop)])
    np.testing.assert_array_equal(sound("part.wav"), sound("whole.wav")[round(RATE * start) : round(RATE * stop)])


@pytest.mark.parametrize(("how", "seconds"), [("", 1.3), ("--steady", 0.5)])
def test_the_music_goes_on_from_a_snapshot(how, seconds):
    paused_take()
    film = f"render --input take.jsonl --listen song.wav {how}"
    command(f"{film} --wav whole.wav")
    command(f"{film} --to {seconds} --save half.npz")
    command(f"{film} --load half.npz --wav rest.wav")
    np.testing.assert_array_equal(sound("rest.wav"), sound("whole.wav")[round(RATE * seconds) :])
    with pytest.raises(UserError, match=f"after the snapshot's, which is {seconds}0 s"):
        command(f"{film} --load half.npz --wav rest.wav --from 0.1")


def test_a_scene_that_listens_goes_on_as_if_it_had_not_stopped(capsys):
    Path("a.toml").write_text('extends = "galton"\ninstrument.bindings = [{ control = "bass", turn = "gravity" }]')
    take((5, "set.balls", 3), header=None)
    listening = "--listen song.wav --input take.jsonl"
    command(f"render a.toml {listening} --steps 50 --wav whole.wav --json")
    whole = json.loads(capsys.readouterr().out)
    command(f"render a.toml {listening} --steps 42 --save half.npz")
    command(f"render --load half.npz {listening} --steps 8 --wav rest.wav --json")
    assert json.loads(capsys.readouterr().out) == whole
    assert whole["params"]["gravity"] != 0.37
    np.testing.assert_array_equal(sound("rest.wav"), sound("whole.wav")[42 * RATE // 60 :])


def test_a_games_tune_goes_on_from_a_snapshot():
    command("render treasure-dive --to 1 --wav whole.wav")
    command("render treasure-dive --to 0.5 --save half.npz")
    command("render --load half.npz --to 1 --wav rest.wav")
    assert sound("rest.wav").any()
    np.testing.assert_allclose(sound("rest.wav"), sound("whole.wav")[RATE // 2 :], atol=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from 3 --wav a.wav", "nothing to film, since it ends at 2.00 s"),
        ("--from 1 --to 1 --wav a.wav", "give a time after 1 s"),
        ("--from 1 --png a.png", "give --video or --wav"),
    ],
)
def test_an_empty_part_is_refused(options, message):
    paused_take()
    with pytest.raises(UserError, match=message):
        command(f"render --input take.jsonl {options}")
    assert not list(Path().glob("*a.*"))


def test_a_blackout_is_black_and_silent():
    take((1, "clock", 0), (12, "output", {"brightness": 0}), (13, "output", {}), (14, "clock", 1), (38, "end", 1.4))
    command("render --input take.jsonl --listen song.wav --size 96x72 --video v.gif --wav s.wav")
    lit = pictures("v.gif").any(axis=(1, 2, 3))
    assert lit.tolist() == [True] * 6 + [False] * 24 + [True] * 12
    assert sound("s.wav")[RATE:].any() and not sound("s.wav")[RATE // 5 : RATE].any()
