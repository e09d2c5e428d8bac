"""Drawing in a tank."""

import json
import random
import re
from typing import get_args

import numpy as np
import pytest

from app.drawing.view import Viewport
from app.errors import UserError
from app.export.render import start
from app.scenes.common.depth_map import GREYS, ground_of
from app.scenes.common.mask import WET
from app.scenes.common.outlines import frame_of
from app.scenes.pond.coordinates import touch_of
from app.scenes.pond.editor.editor import EDITS
from app.scenes.pond.editor.toolbox import ToolName
from app.scenes.pond.editor.transform_handles import grips_of
from app.scenes.pond.editor.undo import arrangement_of
from app.scenes.pond.water import terrain
from app.session.snapshot import save_snapshot
from app.shows.preset_writer import preset_text
from app.shows.presets import load_preset
from app.shows.show import load_show
from compute.pond.water import Water
from tests.app.scenes.test_every_preset import assert_same_state
from tests.rig.program import render
from tests.rig.visitor import Screen, point

SMALL = {"width": 300, "height": 200}


@pytest.fixture
def lab(play):
    return play("ripple-lab", **SMALL)


def typed(session, *lines):
    for line in lines:
        session.apply("command", line)


def drag(session, *cells):
    places = [touch_of(cell, session.scene.params.size) for cell in cells]
    for number, at in enumerate(places):
        point(session, 1, "move" if number else "down", at)
        session.advance(1, shown=False)
    point(session, 1, "up", places[-1])


def grips(session):
    chosen = session.scene.view_state().chosen
    return grips_of(chosen, session.scene.params) if chosen else {}


def scribbled(session, seed, moves):
    """A visitor who presses whatever is on the screen, and drags with two fingers."""
    dice = random.Random(seed)
    for _ in range(moves):
        commands = [tool.command for group in session.scene.tools() for tool in group.tools if not tool.for_staff]
        if dice.random() < 0.3:
            session.apply("command", dice.choice(commands))
        else:
            held = [touch_of(cell, session.scene.params.size) for cell in grips(session).values()]
            at = np.clip(dice.choice([*held, (dice.random(), dice.random())]), 0, 1).tolist()
            point(session, dice.randrange(2), dice.choices(["down", "move", "up"], [2, 3, 1.5])[0], at)
        session.advance(dice.randrange(2), shown=False)
        yield


def test_a_pen_draws_under_the_finger_and_the_eraser_opens_a_gap(lab):
    typed(lab, "tool wall")
    drag(lab, (60, 100), (150, 100), (200, 150))
    ground = lab.scene.ground
    assert (ground[98:102, 60:150] < WET).all()
    assert ground[125, 175] < WET
    assert (ground < WET).sum() == pytest.approx(5 * (90 + 70.7) + 20, rel=0.05)
    typed(lab, "tool erase")
    drag(lab, (100, 80), (100, 120))
    assert np.flatnonzero(lab.scene.ground[100, 60:150] >= WET).tolist() == [*range(30, 50)]
    typed(lab, "tool shallows")
    drag(lab, (100, 160))
    assert lab.scene.ground[160, 110] == GREYS["shallows"]


def test_a_shape_is_added_dragged_turned_resized_and_deleted(lab):
    def frame():
        middle, half, angle = frame_of(lab.scene.params.shapes[0], lab.scene.params)
        return pytest.approx((*middle, *half, angle), abs=0.6)

    typed(lab, "tool box")
    drag(lab, (100, 100))
    assert frame() == (100, 100, 35, 20, 0)
    drag(lab, (90, 95), (140, 105))
    assert frame() == (150, 110, 35, 20, 0)
    drag(lab, (185, 130), (200, 120))
    assert frame() == (150, 110, 50, 10, 0)
    drag(lab, grips(lab)["turn"], (200, 60))
    assert frame() == (150, 110, 50, 10, 45)
    assert lab.scene.ground[140, 180] < WET <= lab.scene.ground[110, 195]
    typed(lab, "material graded")
    assert lab.scene.ground[110, 150] == GREYS["shallows"] < lab.scene.ground[130, 170]
    typed(lab, "delete")
    assert (lab.scene.ground == GREYS["water"]).all()


def test_a_stroke_turns_and_grows_by_its_corner(lab):
    typed(lab, "tool wall")
    drag(lab, (130, 100), (170, 100))
    typed(lab, "tool move")
    drag(lab, (130, 100), (150, 60))
    assert (lab.scene.ground[61:140, 150] < WET).all()
    assert lab.scene.ground[100, 135] >= WET


def test_sources_and_probes_are_added_changed_and_deleted(lab):
    typed(lab, "add bar 150 60", "signal packet", "longer", "lag", "add probe 100 150", "add probe 200 150")
    drag(lab, (150, 60))
    drag(lab, grips(lab)["to"], (220, 100))
    (bar,) = lab.scene.params.sources
    assert (bar.signal, bar.wavelength, bar.phase) == ("packet", 23, 45)
    assert lab.scene.params.layout.place(bar.to) == pytest.approx((220, 100), abs=0.1)
    drag(lab, (100, 150))
    typed(lab, "delete")
    assert [lab.scene.params.layout.place(at) for at in lab.scene.params.probes] == [
        pytest.approx((200.5, 150.5), abs=0.01)
    ]


@pytest.mark.parametrize("tool", [*get_args(ToolName)[1:], "block", "Block"])
def test_a_tool_with_no_place_adds_its_thing_in_sight(lab, tool):
    typed(lab, f"add {tool}")
    params = lab.scene.params
    (item,) = *params.items, *params.probes
    at = item if tool == "probe" else (getattr(item, "corners", None) or [item.at])[0]
    assert all(0.15 < share < 0.85 for share in at)


def test_a_command_takes_the_word_on_its_button(lab):
    typed(lab, "add block 100 100", "material absorbs", "show angle", "show Slice", "tool block")
    params = lab.scene.params
    assert (params.shapes[0].form, params.shapes[0].wall, lab.scene.editor.state.tool) == ("box", "absorb", "box")
    assert params.protractor and params.line


@pytest.mark.parametrize("name", ["ripple-lab", "ripple-mirror"])
def test_undo_restores_every_edit_exactly_and_redo_makes_it_again(play, name):
    session = play(name, **SMALL, tools=True)
    first = session.scene.params, session.scene.ground
    for _ in scribbled(session, 1, 150):
        pass
    last = session.scene.params, session.scene.ground
    edits = len(session.scene.editor.state.history.done)
    assert edits > 8
    for line, (params, ground) in (("undo", first), ("redo", last)):
        typed(session, *[line] * edits)
        assert dict(arrangement_of(session.scene.params)) == dict(arrangement_of(params))
        np.testing.assert_array_equal(session.scene.ground, ground)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_ground_medium_and_picture_that_are_patched_equal_those_made_whole(play, gpu, seed):
    session = play("ripple-lab", **SMALL, edges=("absorb", "free", "reflect")[seed], clean=seed == 2)
    scene = session.scene
    viewport = Viewport((640, 400), ((640, 400), (150, 100), (333, 500))[seed])
    for _ in scribbled(session, seed + 10, 200):
        scene.view.draw(viewport)
    assert len(scene.params.shapes) > 2
    np.testing.assert_array_equal(scene.ground, ground_of(scene.params))
    whole = Water(gpu, scene.params.size)
    terrain.Terrain(scene.params).fill(whole)
    np.testing.assert_array_equal(scene.water.read(scene.water.medium_image), whole.read(whole.medium_image))
    for water in (scene.water, whole):
        water.flatten()
        water.write(water.now, np.random.default_rng(1).integers(0, 2**20, scene.ground.shape))
        water.drain()
        water.update(2)
    np.testing.assert_array_equal(scene.water.read(scene.water.now), whole.read(whole.now))
    patched, fresh = (
        view.draw(viewport).read()
        for view in (scene.view, type(scene.view)(scene.context, lambda: scene.params, scene.view_state))
    )
    water = slice(viewport.pixels[1] * 4 // 5)
    assert np.abs(np.asarray(patched, int) - np.asarray(fresh))[water].max() <= 3


def test_a_drag_lays_only_the_ground_near_it(play, monkeypatch):
    session = play("ripple-lab")
    typed(session, "add source 400 60", "add slits 300 250", "add disc 200 150")
    laid, medium = [], terrain.medium
    monkeypatch.setattr(terrain, "medium", lambda *given: laid.append(medium(*given)) or laid[-1])
    drag(session, (200, 150), (204, 150), (208, 153))
    assert len(laid) == 2
    assert max(words.size for words in laid) < 70 * 70


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "display"), [("ripple-lab", (1920, 1080)), ("ripple-lens", (1080, 1920))])
def test_an_edited_tank_reopens_the_same_on_any_display(play, tmp_path, name, display):
    session = play(name, display=display, head_start=0)
    if not session.scene.params.tools:
        typed(session, "tools")
    for _ in scribbled(session, 3, 120):
        pass
    (tmp_path / "mine.toml").write_text(preset_text(session.preset, session.scene.params, session.shape), "utf-8")
    again = play(tmp_path / "mine.toml", display=(1024, 768)).scene
    assert again.params.shapes != session.scene.preset_params.shapes
    np.testing.assert_array_equal(again.ground, session.scene.ground)
    reopened, edited = (  # each is at its own moment of its swing
        [each._replace(stroke=0) for each in scene.view_state().oscillators] for scene in (again, session.scene)
    )
    assert reopened == edited
    assert again.params.probes == session.scene.params.probes


def test_a_snapshot_in_the_middle_of_editing_goes_on_the_same(lab, gpu, tmp_path):
    typed(lab, "add probe 150 150", "add source 150 60", "stopwatch")
    for _ in scribbled(lab, 5, 90):
        pass
    save_snapshot(lab, tmp_path / "half.npz")
    resumed, _ = start(gpu, load_preset("ripple-lab"), {}, load=tmp_path / "half.npz")
    for session in (lab, resumed):
        typed(session, "undo", "undo")
        for _ in scribbled(session, 6, 60):
            pass
    assert_same_state(lab, resumed)


def test_edits_replay_from_a_file(tmp_path):
    events = [(0, "command", "tool wall"), (2, "command", "tool source"), (3, "command", "add probe 400 200")]
    events[1:1] = [
        (1, "pointer", {"id": 1, "phase": phase, "at": [x, 0.5]}) for phase, x in (("down", 0.2), ("up", 0.7))
    ]
    events[4:4] = [(2, "pointer", {"id": 1, "phase": phase, "at": [0.6, 0.6]}) for phase in ("down", "up")]
    lines = [json.dumps({"step": step, "control": control, "value": value}) for step, control, value in events]
    (tmp_path / "edits.jsonl").write_text("\n".join(lines))
    report = render("ripple-lab", "--steps", 90, "--input", tmp_path / "edits.jsonl", "--probes", tmp_path / "p.csv")
    params = report["params"]
    assert [len(params[name]) for name in ("shapes", "sources", "probes")] == [1, 1, 1]
    rows = [line.split(",") for line in (tmp_path / "p.csv").read_text().splitlines()]
    assert (len(rows), rows[3][2]) == (91, "")
    assert max(float(row[2]) for row in rows[4:]) > 0.05


def test_a_long_stroke_goes_on_and_a_full_tank_takes_no_more(lab):
    typed(lab, "tool wall")
    drag(lab, *[(40 + 4 * (turn % 50), 40 + 20 * (turn // 50)) for turn in range(300)])
    assert [len(shape.corners) for shape in lab.scene.params.shapes] == [256, 45]
    typed(lab, *["add probe 100 100"] * 9)
    assert len(lab.scene.params.probes) == 8


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add probe 300 20", "300 20 is off the grid. X is from 0 to 299"),
        ("add probe -1 2.5", "off the grid"),
        ("tool hammer", "hammer.*wall"),
        ("material free", "Choose a shape first"),
        ("longer", "Choose a source first"),
        ("show clock", "ruler"),
        *((usage.split()[0] + " 1 2 3 4", re.escape(f"write: {usage}")) for usage in EDITS),
    ],
)
def test_a_mistyped_edit_names_its_cause(lab, line, cause):
    with pytest.raises(UserError, match=cause):
        typed(lab, line)


def test_a_show_offers_visitors_the_tools_that_it_unlocks_and_then_clears_up(play, tmp_path):
    (tmp_path / "show.toml").write_text(
        '[[presets]]\npreset = "ripple-two-sources"\n'
        "params = { tools = true, head_start = 0 }\nvisitors = { shapes = true }"
    )
    show = load_show(tmp_path / "show.toml")
    session = play("ripple-lens", **SMALL)
    session.start(show.presets[0])
    screen = Screen(session, show, (1280, 720))
    assert {"tool wall", "undo", "show ruler"} <= screen.draw().keys()
    assert not {"tool source", "save...", "export", "tools"} & screen.draw().keys()
    screen.tap("tool disc")
    for phase in ("down", "up"):
        screen.contact(1, phase, 800, 300)
    assert len(session.scene.params.shapes) == 1
    session.apply("attract", 1)
    typed(session, "undo")
    assert not session.scene.params.shapes


def test_left_alone_an_empty_tank_skips_stones(lab):
    lab.apply("attract", 1)
    lab.advance(120, shown=False)
    assert lab.scene.save().arrays["height"].any()
