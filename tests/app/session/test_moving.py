"""Recordings and snapshots away from where they were made, and replays as they were seen."""

import json
import shutil
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from app.export.render import Outputs, render, start
from app.session.asset_paths import AssetResolver
from app.session.recording import Recorder
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.ui.caption_bar import Caption, caption_bar_for
from tests.rig.playing import Playing
from tests.rig.program import ROOT


@pytest.fixture
def made(gpu, tmp_path, monkeypatch):
    """A folder with a recording and a snapshot that name files of every kind, and the run that made them."""
    folder = tmp_path / "lesson"
    for name in ("out", "art/sprites"):
        (folder / name).mkdir(parents=True)
    for name, grey in (("art/g.png", 128), ("typed.png", 255)):
        Image.new("L", (8, 8), grey).save(folder / name)
    Image.new("RGBA", (16, 16), "red").save(folder / "art/sprites/ball.png")
    shutil.copytree(ROOT / "app/scenes/dive/levels", folder / "levels")
    shutil.copy(ROOT / "app/scenes/dive/ascent.xm", folder)
    monkeypatch.chdir(folder)
    pond = load_preset("pond").with_values({"mask": "art/g.png", "width": 120, "height": 60}, "")
    own = {"levels": "levels", "sprites": "art/sprites", "music": "ascent.xm"}
    playing = Playing(gpu, [pond, load_preset("treasure-dive").with_values(own, "")])
    session = playing.session
    with closing(Recorder(Path("out/r.jsonl"), pond, 0)) as session.recorder:
        for event in [("next", 1), ("next", 1), ("touch", (0.5, 0.5)), ("command", "mask=typed.png")]:
            playing.apply(*event)
            session.advance(3, shown=False)
    render(session, 0, Outputs(save=Path("out/s.npz")))
    monkeypatch.chdir(tmp_path)
    return folder, session


def as_first_released(folder):
    """Version 0.1.0 wrote absolute paths, no `folder`, and commands as they were typed."""
    header, *events = map(json.loads, (folder / "out/r.jsonl").read_text().splitlines())
    del header["folder"]
    events[-1] |= {"control": "command", "value": "mask=typed.png"}
    (folder / "out/r.jsonl").write_text("\n".join(map(json.dumps, [header, *events])))
    arrays = dict(np.load(folder / "out/s.npz"))
    resume = json.loads(str(arrays.pop("pegpond")))
    del resume["folder"]
    np.savez(folder / "out/s.npz", **arrays, pegpond=json.dumps(resume))


@pytest.mark.parametrize("how", ["moved", "copied", "alone", "first release"])
def test_they_open_wherever_they_are_taken(gpu, made, tmp_path, how):
    folder, played = made
    new = tmp_path / "elsewhere" / "renamed"
    if how == "first release":
        as_first_released(folder)
    part = "out" if how == "alone" else ""
    shutil.copytree(folder / part, new / part)
    if how in ("moved", "first release"):
        shutil.rmtree(folder)
    for steps, given in ((12, {"events": new / "out/r.jsonl"}), (0, {"load": new / "out/s.npz"})):
        session, recording = start(gpu, load_preset("pond"), {}, **given)
        render(session, steps, Outputs(), recording)
        assert session.scene.params.mask == (folder if how == "alone" else new) / "typed.png"
        heights = session.scene.save().arrays["height"]
        assert heights.any()
        np.testing.assert_array_equal(heights, played.scene.save().arrays["height"])


@pytest.mark.parametrize("written_in", [None, "C:\\Users\\ada\\lesson"])
def test_a_path_from_windows_is_found(tmp_path, written_in):
    (tmp_path / "art").mkdir()
    for name in ("g.png", "art/g.png"):
        (tmp_path / name).touch()
    origin = AssetResolver(tmp_path / "s.npz", written_in)
    assert origin.find("C:\\Users\\ada\\lesson\\art\\g.png") == str(tmp_path / "art" / "g.png")
    assert origin.find("C:\\none.png") == "C:\\none.png"


@pytest.mark.parametrize(("second", "size"), [("ripple-lens", None), ("galton", None), ("ripple-lens", (640, 360))])
def test_a_replay_shows_a_later_caption_in_the_shows_font(gpu, tmp_path, second, size):
    font = subprocess.run(["fc-match", "-f", "%{file}", "DejaVu Sans"], capture_output=True, text=True).stdout
    folder = tmp_path / "gallery"
    folder.mkdir()
    shutil.copy(font, folder / "f.ttf")
    entry = f'{{ preset = "{second}", title = "Two", caption = "Words\\nbeneath." }}'
    (folder / "show.toml").write_text(f'font = "f.ttf"\npresets = ["snake", {entry}]')
    presets = load_show(folder / "show.toml").presets
    playing = Playing(gpu, presets)
    played = playing.session
    with closing(Recorder(folder / "r.jsonl", presets[0], 0)) as played.recorder:
        played.advance(2, shown=True)
        playing.apply("next", 1)
    folder = folder.rename(tmp_path / "moved")
    session, recording = start(gpu, load_preset("snake"), {}, events=folder / "r.jsonl")
    render(session, 4, Outputs(video=folder / "v.gif", png=folder / "p.png"), recording, size)
    for name in ("v.gif", "p.png"):
        with Image.open(folder / name) as file:
            file.seek(file.n_frames - 1)
            shown = np.asarray(file.convert("RGB"))
            band = caption_bar_for(
                Caption("Two", "Words\nbeneath."), file.size, replace(presets[0].theme, font=Path(font))
            ).image
        letters = np.asarray(band)[..., 0] > 200
        assert letters.sum() > 100
        assert (shown[-band.height :, :, 0][letters] > 150).all()
