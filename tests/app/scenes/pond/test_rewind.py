"""Time runs backwards, bit for bit."""

import numpy as np
import pytest

from app.scenes.pond import coordinates
from app.scenes.pond.rewind_patterns import DOODLES
from app.shows.show import load_show
from compute.pond.water import HIGHEST, UNIT
from tests.rig.caches import clear_caches
from tests.rig.visitor import stroke

SMALL = {"width": 200, "height": 120}


def heights(session):
    arrays = session.scene.save().arrays
    return np.array([arrays["height"], arrays["before"]])


def likeness(one, other):
    return np.corrcoef(one.ravel(), other.ravel())[0, 1]


@pytest.mark.parametrize("edges", ["reflect", "free"])
def test_a_rough_grid_comes_back_after_1000_updates_each_way(play, edges):
    shapes = [
        {"form": "boulder", "wall": "free"},
        {"form": "prism", "at": [0.2, 0.5], "fill": "shallows", "grade": "slope"},
    ]
    session = play("pond", **SMALL, shapes=shapes, damping=0, rain=0, edges=edges, substeps=2)
    water = session.scene.water
    for image, cells in zip(
        (water.now, water.before), np.random.default_rng(1).integers(-(2**20), 2**20, (2, 120, 200)), strict=True
    ):
        water.write(image, cells)
    water.drain()
    first = heights(session)
    for _ in range(2):
        session.advance(500, shown=False)
        session.apply("command", "reverse")
        assert np.array_equal(heights(session), first) == (session.step == 1000)


@pytest.mark.parametrize("press", [("action", 1), ("command", "reverse"), ("knob1", 0)])
def test_a_scribble_dissolves_and_at_a_press_gathers_itself_and_stays(play, press):
    session = play("ripple-rewind", **SMALL)
    doodle = heights(session)
    stroke(session, (0.3, 0.2), (0.6, 0.6), 30)
    session.advance(40, shown=False)
    stroke(session, (0.6, 0.2), (0.3, 0.6), 30)
    scribble = heights(session)
    assert likeness(scribble, doodle) < 0.5
    assert (scribble[0, [27, 27, 81], [60, 120, 120]] > 0).all()
    session.advance(700, shown=False)
    assert abs(likeness(heights(session), scribble)) < 0.2
    session.apply(*press)
    session.advance(700, shown=False)
    np.testing.assert_array_equal(heights(session), scribble)


@pytest.mark.parametrize("radius", [0, 4, 45])
def test_a_patch_that_is_coloured_in_comes_back_exactly(play, radius):
    """The largest falls in on its middle."""
    session = play("ripple-rewind", **SMALL, shapes=[])
    for turn in range(600):
        reach = radius * (turn % 150) / 150
        at = coordinates.touch_of((100 + reach * np.cos(turn), 60 + reach * np.sin(turn)), (200, 120))
        session.apply("strike" if not radius else "pointer", pointing(radius, turn, at))
    scribble = heights(session)
    assert scribble.max() == UNIT["stable"]
    for position in (0.3, 0):
        session.apply("knob1", position)
        session.advance(200, shown=False)
    np.testing.assert_array_equal(heights(session), scribble)


def pointing(radius, turn, at):
    phase = {0: "down", 599: "up"}.get(turn, "move")
    return {"id": 1, "phase": phase, "at": at} if radius else {"at": at, "strength": 1}


def test_even_heights_that_pass_the_limit_come_back(play):
    session = play("ripple-rewind", **SMALL)
    water = session.scene.water
    for image in (water.now, water.before):
        water.write(image, np.where(np.hypot(*(np.indices((120, 200)) - 60)) < 40, HIGHEST, 0))
    water.drain()
    first = heights(session)
    for position in (0.3, 0):
        session.apply("knob1", position)
        session.advance(200, shown=False)
    np.testing.assert_array_equal(heights(session), first)


def test_the_knob_finds_the_same_moment_from_either_side(play):
    session = play("ripple-rewind", **SMALL)
    seen = []
    for position in (0.2, 0.5, 0.2):
        session.apply("knob1", position)
        session.advance(200, shown=False)
        seen.append(sorted(grid.tobytes() for grid in heights(session)))
    assert seen[0] == seen[2] != seen[1]
    assert session.scene.readout()["seconds"] == 2


def test_left_alone_it_goes_there_and_back_and_draws_another(play):
    session = play("ripple-rewind", **SMALL)
    session.apply("attract", 1)
    doodle = heights(session)
    alike = []
    for _ in range(34):
        session.advance(30, shown=False)
        alike.append(np.array_equal(heights(session), doodle))
    assert [now for before, now in zip([None, *alike], alike, strict=False) if now != before] == [
        True,
        False,
        True,
        False,
    ]
    assert "ripple-rewind" in [preset.name for preset in load_show().presets]


@pytest.mark.parametrize(("seconds", "met"), [(6, 0), (9, 1)])
def test_its_challenge_is_met_by_undoing_enough(play, seconds, met):
    session = play("ripple-rewind", width=80, height=50)
    session.apply("challenge", 1)
    session.advance(90 + 60 * seconds, shown=False)
    assert not session.challenges_met.total()
    session.apply("action", 1)
    session.advance(600, shown=False)
    assert session.challenges_met.total() == met


def test_no_knob_of_a_controllers_bank_is_refused(play):
    session = play("ripple-rewind", **SMALL)
    for name in session.scene.bindings.dials:
        session.apply(f"param.{name}", 1)
    assert session.scene.params.speed == 0.5


def test_a_doodle_that_comes_round_again_is_the_same(play):
    clear_caches("app.scenes.pond.rewind")
    session = play("ripple-rewind", **SMALL)
    seen = []
    for _ in range(2 * DOODLES):
        seen.append(heights(session))
        session.apply("reset", 1)
    np.testing.assert_array_equal(seen[:DOODLES], seen[DOODLES:])
    assert len({grids.tobytes() for grids in seen}) == DOODLES
