"""Nothing that a user has made is lost."""

import json
import random
from contextlib import closing
from dataclasses import replace

import pytest

from app.errors import UserError
from app.export.render import Outputs, render, start
from app.live.documents.recovery import Recovery
from app.live.documents.save_actions import save_preset
from app.scenes.common.shapes import MOST_CORNERS
from app.scenes.pond.sources import MOST_ITEMS
from app.session.recorder import Recorder
from app.shows.presets import load_preset
from tests.rig.playing import Playing, replayed
from tests.rig.visitor import point
from tests.rig.waiting import eventually

LAB = load_preset("ripple-lab").with_values({"head_start": 0, "width": 200, "height": 140}, "test")
SNAKE = load_preset("snake")


def drawing(playing):
    return playing.session.scene.params.values(("shapes", "sources", "probes", "ruler"))


def unsaved(playing):
    return [entry.written.name for entry in playing.unsaved()]


class Teacher:
    """Does all sorts of things to a tank, and keeps a model of its drawing and of its undo history."""

    def __init__(self, gpu, seed):
        self.dice = random.Random(seed)
        self.aspect = 1.7
        self.lab = load_preset("ripple-lab").with_values({"head_start": 0}, "test")
        self.playing = Playing(gpu, [self.lab, SNAKE], keeps_edits=True, aspect_of=lambda _: self.aspect)
        self.blank = self.saved = drawing(self.playing)
        self.past, self.future = [self.blank], []

    def _note(self, now):
        if now != self.past[-1]:
            self.past.append(now)
            self.future = []

    def edit(self):
        tool = self.dice.choice(["lens", "disc", "source", "probe"])
        self.playing.type(self.dice.choice([f"add {tool} {self.dice.randint(60, 200)} 90"] * 4 + ["show ruler"]))
        self._note(drawing(self.playing))

    def undo(self):
        self.playing.type("undo")
        self.future += [self.past.pop()] if self.past[1:] else []

    def redo(self):
        self.playing.type("redo")
        self.past += [self.future.pop()] if self.future else []

    def reset(self):
        self.playing.apply("reset", 1)
        self._note(self.blank)

    def save(self):
        path = save_preset(self.playing.current, self.playing.session)
        self.saved = self.past[-1]
        assert load_preset(str(path)).params.values(self.saved) == self.saved

    def resize(self):
        self.aspect = self.dice.choice([0.6, 1.3, 1.7, 1.74])
        self.playing.follow_the_display()

    def type_a_shape(self):
        self.playing.type(f"aspect={self.dice.choice([1.2, 1.5])}")

    def switch(self):
        for control in ("next", "previous"):
            self.playing.apply(control, 1)

    def demo(self):
        self.playing.type("demo")
        self.playing.session.advance(3, shown=False)
        self.dice.choice([self.resize, self.switch, self.retitle, lambda: None])()
        self.playing.type("demo")

    def retitle(self):
        self.lab = replace(self.lab, title=f"Tank {self.dice.random()}")
        self.playing.reload(self.dice.choice([[self.lab, SNAKE], [SNAKE, self.lab], [SNAKE, SNAKE, self.lab]]))

    def mistype(self):
        with pytest.raises(UserError):
            self.playing.type(self.dice.choice(["add lens 9999 1", "material wood", "wavelength=0"]))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_edits_outlast_any_mixture_of_events_and_replay(gpu, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    teacher = Teacher(gpu, seed)
    playing, session = teacher.playing, teacher.playing.session
    deeds = [name for name in vars(Teacher) if not name.startswith("_")] + ["edit"] * 4 + ["undo"]
    done = []
    with closing(Recorder(tmp_path / "take.jsonl", session.preset, 0)) as session.recorder:
        for _ in range(45):
            done.append(teacher.dice.choice(deeds))
            getattr(teacher, done[-1])()
            session.advance(1, shown=False)
            assert drawing(playing) == teacher.past[-1], done
            assert unsaved(playing) == ["ripple-lab"] * (teacher.past[-1] != teacher.saved), done
    replay = replayed(gpu, tmp_path / "take.jsonl", session.step)
    assert replay.scene.save().state == session.scene.save().state
    assert replay.scene.params == session.scene.params
    assert (replay.scene.save().arrays["height"] == session.scene.save().arrays["height"]).all()


def test_an_unsaved_tank_stays_when_the_show_drops_it_and_a_new_value_in_its_file_holds(gpu):
    playing = Playing(gpu, [LAB, SNAKE], keeps_edits=True)
    playing.type("add lens 100 70", "wavelength=30", "gain=2")
    playing.reload([LAB.with_values({"wavelength": 25}, "file"), SNAKE])
    params = playing.session.scene.params
    assert (len(params.shapes), params.wavelength, params.gain) == (1, 25, 2)
    playing.reload([SNAKE])
    assert [preset.name for preset in playing.presets] == ["snake", "ripple-lab"]
    assert playing.session.scene.params is params


def test_an_exhibit_keeps_a_visitors_edits_through_a_reload_but_not_for_the_next_visitor(gpu):
    playing = Playing(gpu, [LAB, SNAKE])
    playing.type("add lens 100 70")
    playing.reload([replace(LAB, title="New"), SNAKE])
    assert playing.session.scene.params.shapes
    for on in (1, 0):
        playing.apply("attract", on)
    playing.reload([LAB, SNAKE])
    playing.type("undo")
    assert not playing.session.scene.params.shapes


def test_the_timer_runs_on_across_a_resize(gpu):
    aspects = [1.7]
    playing = Playing(gpu, [load_preset("ripple-lab")], aspect_of=lambda _: aspects[-1])
    playing.session.advance(7, shown=False)
    playing.type("stopwatch")
    playing.session.advance(30, shown=False)
    aspects.append(3.2)
    playing.follow_the_display()
    playing.session.advance(30, shown=False)
    assert (playing.session.switches, playing.session.scene.readout()["stopwatch"]) == (1, 1)


def test_reset_goes_back_to_the_preset_after_a_value_that_started_the_scene_afresh(gpu):
    playing = Playing(gpu, [load_preset("galton")])
    playing.type("gravity=1.5", "screen=original")
    assert playing.session.scene.params.gravity == 1.5
    playing.apply("reset", 1)
    assert (playing.session.scene.params.gravity, playing.session.scene.params.screen) == (0.37, "original")


def test_a_laboratorys_runs_outlast_a_switch(gpu):
    playing = Playing(gpu, [load_preset("galton-lab"), SNAKE], keeps_edits=True)
    for lines in (["drop 100"], ["keep", "drop 10"]):
        playing.type(*lines)
        playing.session.advance(500, shown=False)
    before = playing.session.scene.save().state["kept"], playing.session.scene.tables()
    for control in ("next", "previous"):
        playing.apply(control, 1)
    playing.session.advance(300, shown=False)
    assert (sum(before[0]["bins"]), len(before[1]["landings"])) == (100, 11)
    assert (playing.session.scene.save().state["kept"], playing.session.scene.tables()) == before


@pytest.mark.parametrize("line", ["rule=rp2350", "screen=original"])
def test_a_board_whose_challenge_no_longer_applies_is_saved_so_that_it_opens(gpu, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    playing = Playing(gpu, [load_preset("galton-ideal")])
    playing.type(line)
    path = save_preset(playing.current, playing.session)
    assert load_preset(str(path)).params == playing.session.scene.params


@pytest.mark.sweep
def test_the_fullest_tank_is_saved_and_recorded_so_that_it_opens(gpu, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice = random.Random(0)
    corners = [[round(0.5 + dice.random() / 50, 5) for _ in "xy"] for _ in range(MOST_CORNERS)]
    playing = Playing(gpu, [LAB, SNAKE], keeps_edits=True)
    session = playing.session
    with closing(Recorder(tmp_path / "take.jsonl", LAB, 0)) as session.recorder:
        playing.apply("set.shapes", [{"form": "stroke", "corners": corners}] * MOST_ITEMS)
    path = save_preset(playing.current, session)
    assert path.stat().st_size > 1 << 20
    assert load_preset(str(path)).params.shapes == session.scene.params.shapes
    assert replayed(gpu, tmp_path / "take.jsonl", 1).scene.params.shapes == session.scene.params.shapes


def test_a_snapshot_keeps_the_challenges_progress_and_the_open_guide(play, gpu, tmp_path):
    whole, half = (play("pond", width=200, height=100) for _ in range(2))
    for session in (whole, half):
        for control in ("challenge", "explain"):
            session.apply(control, 1)
        session.advance(30, shown=False)
        for control in ("mode", "action"):
            session.apply(control, 1)
        session.advance(95, shown=False)
    render(half, 0, Outputs(save=tmp_path / "half.npz"))
    resumed, _ = start(gpu, None, {}, load=tmp_path / "half.npz")
    assert resumed.guide_open and resumed.progress == whole.progress and resumed.progress.share > 0
    for session in (whole, resumed):
        session.advance(60, shown=False)
    assert resumed.progress == whole.progress


def test_a_refused_command_in_the_middle_of_a_stroke_changes_nothing(gpu):
    playing = Playing(gpu, [LAB])
    playing.type("tool wall")
    for number, phase in enumerate(("down", "move", "move", "up")):
        point(playing.session, 1, phase, (0.3 + number / 10, 0.4))
        playing.session.advance(1, shown=False)
        with pytest.raises(UserError):
            playing.type("material wood")
    playing.type("undo")
    assert not playing.session.scene.params.shapes


def test_a_damaged_file_of_unsaved_work_is_left_alone(gpu, home, caplog):
    path = home / ".local/state/pegpond/unsaved/a.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(bytes(40))
    playing = Playing(gpu, [LAB], keeps_edits=True)
    with closing(Recovery(playing, playing.session)) as recovery:
        assert recovery.recover() == []
    assert path.exists() and str(path) in caplog.text


@pytest.mark.sweep
def test_unsaved_work_comes_back_after_a_kill_or_a_signal_until_it_is_saved(run, desktop, home):
    def lab():
        return run("ripple-lab", "--size", "480x270")

    def kept():
        return [json.loads(path.read_text()) for path in home.glob(".local/state/pegpond/unsaved/[!.]*.json")]

    app = lab()
    app.type("add lens 320 120")
    eventually(kept, "the unsaved work")
    assert not lab().status["params"]["shapes"], "a second window does not take the first one's"
    app.process.kill()
    app.process.wait()
    app = lab()
    assert app.status["params"]["shapes"] and "Unsaved work is back in ripple-lab" in app.stderr
    app.type("add probe 200 100")
    app.until(lambda status: status["params"]["probes"])
    assert app.stop() == 0
    app = lab()
    assert app.status["params"]["probes"]
    for line in ("undo", "undo"):
        app.type(line)
    app.until(lambda status: not status["params"]["shapes"])
    for line in ("redo", "save"):
        app.type(line)
    eventually(lambda: "Saved" in app.stderr and not kept(), "the save")


def test_saving_works_when_the_current_folder_has_gone(gpu, tmp_path, monkeypatch, home):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    playing = Playing(gpu, [LAB])
    playing.type("add lens 100 70")
    (tmp_path / "gone").rmdir()
    path = save_preset(playing.current, playing.session)
    assert path.parent == home and load_preset(str(path)).params.shapes
