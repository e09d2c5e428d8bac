"""A teacher's file behaves like a document."""

import pytest

from app.errors import UserError
from app.live.documents.save_actions import save_preset
from app.live.loaded_show import load_for_run
from app.live.options import Options
from app.shows.presets import load_preset
from tests.rig.playing import Playing
from tests.rig.waiting import eventually

OWN = """# For the third lesson.
extends = "ripple-lab"
title = "Mine"

[params]
head_start = 0
wavelength = 30  # long enough to measure
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_text(OWN)


def test_saving_a_file_that_was_opened_updates_it_and_keeps_its_comments(gpu, tmp_path):
    playing = Playing(gpu, [load_preset("own.toml")], keeps_edits=True)
    for lines in (["add lens 100 70", "show ruler"], ["show ruler", "gain=2"]):
        playing.type(*lines)
        assert playing.unsaved()
        assert save_preset(playing.current, playing.session) == tmp_path / "own.toml"
        assert not playing.unsaved()
        assert load_preset("own.toml").params == playing.session.scene.params
    assert set(OWN.splitlines()) < set((tmp_path / "own.toml").read_text().splitlines())
    assert [path.name for path in tmp_path.iterdir()] == ["own.toml"]


@pytest.mark.parametrize(
    ("name", "title", "cause"),
    [
        ("own", None, "exists already"),
        ("no/folder", None, "No such file"),
        ("x" * 300, None, "name"),
        ("a", "t" * 101, "title"),
    ],
)
def test_a_save_that_cannot_be_done_says_why_and_changes_nothing(gpu, tmp_path, name, title, cause):
    playing = Playing(gpu, [load_preset("ripple-lab")], keeps_edits=True)
    playing.type("add lens 100 70")
    with pytest.raises(UserError, match=cause):
        save_preset(playing.current, playing.session, name, title)
    assert playing.unsaved()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"own.toml": OWN}


def test_neither_a_second_experiment_nor_a_stale_copy_replaces_what_was_saved(gpu, tmp_path):
    playing = Playing(gpu, [load_preset("ripple-lab")], keeps_edits=True)
    playing.type("add lens 100 70")
    first = save_preset(playing.current, playing.session, "first")
    text = first.read_text()
    playing.apply("reset", 1)
    playing.type("add prism 100 70")
    second = save_preset(playing.current, playing.session)
    assert (first.read_text(), load_preset(str(second)).params.shapes[0].form) == (text, "prism")

    second.write_text(text)
    assert save_preset(playing.current, playing.session) not in (first, second)
    assert second.read_text() == text

    assert save_preset(playing.current, playing.session, "first", "A prism", replaces=True) == first
    assert load_preset(str(first)).title == "A prism"
    assert [path.read_text() for path in tmp_path.glob("first-before-*")] == [text]


def test_undoing_a_reset_brings_back_the_sliders_too(gpu):
    playing = Playing(gpu, [load_preset("ripple-lab")], keeps_edits=True)
    blank = playing.session.scene.params
    playing.type("add slits 100 70", "wavelength=2.8cm", "spacing=5cm")
    made = playing.session.scene.params
    playing.apply("reset", 1)
    for verb, params in (("undo", made), ("redo", blank), ("undo", made)):
        playing.type(verb)
        assert playing.session.scene.params == params


def test_a_file_plays_alone_and_a_window_offers_the_tanks_that_were_saved(gpu, tmp_path):
    def names(**options):
        return [preset.name for preset in load_for_run(Options(**options)).show.presets]

    playing = Playing(gpu, [load_preset("ripple-lab")], keeps_edits=True)
    playing.type("add lens 100 70")
    for name in ("Linse für 9b", "moved"):
        save_preset(playing.current, playing.session, name)
    (tmp_path / "moved.toml").unlink()
    assert names(preset="own.toml", offers_saved_tanks=True) == ["own"]
    assert names(offers_saved_tanks=True) == [*names(), "Linse für 9b"]


@pytest.mark.sweep
def test_save_asks_three_questions_and_then_updates_that_file(run, desktop):
    app = run("ripple-lab", "--size", "800x500")
    path = app.folder / "lens.toml"
    (app.folder / "taken.toml").write_text("")
    app.type("add lens 320 120")
    app.until(lambda status: status["params"]["shapes"])

    def answer(*lines):
        desktop.keys("ctrl+s")
        frames = app.status["frames"]
        app.until(lambda status: status["frames"] > frames + 30)
        for line in lines:
            desktop.xdotool("type", line)
            desktop.keys("Return")

    answer("given up")
    desktop.keys("Escape")
    answer("taken", "lens", "A lens", "Where is the focus?")
    eventually(path.exists, "the file")
    saved = load_preset(str(path))
    assert (saved.title, saved.caption, len(saved.params.shapes)) == ("A lens", "Where is the focus?", 1)
    app.type("add disc 200 200")
    app.until(lambda status: status["params"]["shapes"][1:])
    desktop.keys("ctrl+s")
    eventually(lambda: load_preset(str(path)).params.shapes[1:], "the second save")
    assert load_preset(str(path)).title == "A lens"
    assert sorted(each.name for each in app.folder.glob("*.toml")) == ["lens.toml", "taken.toml"]
    eventually(lambda: "Reloaded" in app.stderr, "the picker to gain it")
    assert app.status["switches"] == 0


@pytest.mark.sweep
def test_the_pause_button_pauses_and_resumes(run, desktop):
    app = run("ripple-lab", "--size", "800x500")
    left, top, *_ = desktop.box()
    x, y, width, height = app.until(lambda status: "next" in status["touch"]["targets"])["touch"]["targets"]["pause"]
    for paused in (True, False):
        desktop.xdotool("mousemove", left + x + width // 2, top + y + height // 2, "click", 1)
        app.until(lambda status: status["paused"] == paused)  # noqa: B023
