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

from app.errors import UserError
from app.export.render import Outputs, render, start
from app.session.asset_paths import AssetResolver
from app.session.recorder import Recorder
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.ui.caption_bar import Caption, caption_bar_for
from app.version import program_version
from tests.rig.playing import Playing, replayed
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


def as_released(folder, how):
    """Version 0.2.0 wrote absolute paths and its `folder`. 0.1.0 wrote no `folder`, and commands as they were typed."""

    def old(text):
        return json.loads(text.replace('"../', f'"{folder}/'))

    noted = {"folder": str(folder / "out")} if how.startswith("0.2.0") else {}
    header, *events = map(old, (folder / "out/r.jsonl").read_text().splitlines())
    events = [event for event in events if event["control"] != "file"]
    del header["pegpond"]
    if not noted:
        events[-1] |= {"control": "command", "value": "mask=typed.png"}
    (folder / "out/r.jsonl").write_text("\n".join(map(json.dumps, [header | noted, *events])))
    arrays = dict(np.load(folder / "out/s.npz"))
    resume = old(str(arrays.pop("pegpond")))
    del resume["pegpond"], resume["files"], resume["seconds"]
    np.savez(folder / "out/s.npz", **arrays, pegpond=json.dumps(resume | noted))


@pytest.mark.parametrize("how", ["moved", "copied", "alone", "0.1.0", "0.2.0", "0.2.0 alone"])
def test_they_open_wherever_they_are_taken(gpu, made, tmp_path, monkeypatch, how):
    folder, played = made
    new = tmp_path / "elsewhere" / "renamed"
    if how.startswith("0"):
        as_released(folder, how)
    part = "out" if "alone" in how else ""
    shutil.copytree(folder / part, new / part)
    if how == "alone":
        monkeypatch.chdir(folder)
    if how in ("moved", "0.1.0", "0.2.0"):
        shutil.rmtree(folder)
    for steps, given in ((12, {"events": new / "out/r.jsonl"}), (0, {"load": new / "out/s.npz"})):
        session, recording = start(gpu, load_preset("pond"), {}, **given)
        render(session, steps, Outputs(), recording)
        assert session.scene.params.mask == (folder if "alone" in how else new) / "typed.png"
        heights = session.scene.save().arrays["height"]
        assert heights.any()
        np.testing.assert_array_equal(heights, played.scene.save().arrays["height"])


def repaint(path):
    Image.new("RGBA", Image.open(path).size, "blue").save(path)


def append(text):
    return lambda path: path.write_bytes((path.read_bytes() if path.exists() else b"") + text)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("art/g.png", repaint),
        ("typed.png", repaint),
        ("art/sprites/ball.png", repaint),
        ("art/sprites/ball.png", Path.unlink),
        ("levels/9-new.txt", append(b"rrrrrrrrrrrrrrrr")),
        ("ascent.xm", append(b"\0")),
    ],
)
def test_a_replay_is_refused_once_a_file_has_changed(gpu, made, name, change):
    folder, _ = made
    change(folder / name)
    with pytest.raises(UserError, match=rf"r\.jsonl, line \d+: {folder / name} has changed"):
        replayed(gpu, folder / "out/r.jsonl", 12)


def test_a_changed_file_plays_where_it_is_asked_for_or_makes_no_difference(gpu, made):
    folder, _ = made
    for level in (folder / "levels").iterdir():
        level.write_bytes(level.read_bytes().replace(b"\n", b"\r\n"))
    repaint(folder / "typed.png")
    assert replayed(gpu, folder / "out/r.jsonl", 8).step == 8
    with pytest.raises(UserError, match=r"s\.npz: .*typed\.png has changed"):
        start(gpu, None, {}, load=folder / "out/s.npz")
    assert start(gpu, None, {"mask": str(folder / "typed.png")}, load=folder / "out/s.npz")[0].step == 12


def test_a_mask_that_is_repainted_during_a_take_is_noticed(gpu, made):
    folder, session = made
    with closing(Recorder(folder / "again.jsonl", session.preset, 0)) as session.recorder:
        original = (folder / "art/g.png").read_bytes()
        repaint(folder / "art/g.png")
        session.apply("set.rain", 1)
    (folder / "art/g.png").write_bytes(original)
    with pytest.raises(UserError, match=r"line 3: .*g\.png has changed"):
        replayed(gpu, folder / "again.jsonl", 13)


def test_they_hold_the_version_and_no_absolute_path(gpu, home, tmp_path, caplog):
    for name in ("a.png", "b.png", "logo.png"):
        Image.new("L", (8, 8), 200).save(home / name)
    (home / "cy.po").write_text('msgid "Rain"\nmsgstr "Glaw"\n')
    (home / "show.toml").write_text(
        f"""languages = ["en", "cy"]
        theme.logo = "logo.png"
        [[presets]]
        preset = "pond"
        params = {{ mask = "a.png", width = 120, height = 60 }}
        instrument.bindings = [{{ control = "action", toggle = "mask", range = ["{home}/a.png", "{home}/b.png"] }}]
        """
    )
    playing = Playing(gpu, load_show(home / "show.toml").presets, keeps_edits=True)
    session = playing.session
    with closing(Recorder(tmp_path / "r.jsonl", session.preset, 0)) as session.recorder:
        for event in [("command", f"mask={home}/b.png"), ("next", 1), ("language", "cy")]:
            playing.apply(*event)
    render(session, 0, Outputs(save=tmp_path / "s.npz"))
    recorded, saved = (tmp_path / "r.jsonl").read_text(), str(np.load(tmp_path / "s.npz")["pegpond"])
    assert '"restore"' in recorded
    for text in (recorded, saved):
        assert '"/' not in text and home.name not in text and f'"pegpond": "{program_version()}"' in text
    (tmp_path / "r.jsonl").write_text(recorded.replace(f'"pegpond": "{program_version()}"', '"pegpond": "9.1"'))
    repaint(home / "logo.png")
    for again in (replayed(gpu, tmp_path / "r.jsonl", 1), start(gpu, None, {}, load=tmp_path / "s.npz")[0]):
        assert (again.scene.params.mask, again.language) == (home / "b.png", "cy")
    assert "is from Pegpond 9.1" in caplog.text and caplog.text.count("logo.png has changed") == 2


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
    render(session, 40, Outputs(video=folder / "v.gif", png=folder / "p.png"), recording, size)
    for name in ("v.gif", "p.png"):
        with Image.open(folder / name) as file:
            file.seek(file.n_frames - 1)
            shown = np.asarray(file.convert("RGB"))
            band = caption_bar_for(
                Caption("Two", "Words\nbeneath."), file.size, replace(presets[0].theme, font=Path(font))
            )
        letters = np.asarray(band)[..., 0] > 200
        assert letters.sum() > 100
        assert (shown[-band.height :, :, 0][letters] > 150).all()
