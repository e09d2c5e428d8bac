"""No change leaves the water standing in a dome."""

import numpy as np
import pytest

from app.scenes.snapshot_data import SnapshotData
from compute.pond.water import UNIT

TANK = {"width": 200, "height": 120, "sources": [{"at": [0, 0.25], "to": [1, 0.25]}], "shapes": []}
SHOAL = {"shapes": [{"form": "box", "fill": "shallows", "at": [0.5, 0.55], "size": [1, 0.2]}]}
WALL = {"shapes": [{"form": "slits", "at": [0.5, 0.45], "size": [1, 0.03]}]}
MIRROR = {"shapes": [{"form": "mirror", "at": [0.5, 0.75], "size": [0.6, 0.04]}]}
ROW = {"sources": [{"at": [0.5, 0.5], "count": 12}], "spacing": 9}
MOVING = {"sources": [{"at": [0.5, 0.3], "to": [0.5, 0.7], "moving": True}]}


def level(session):
    """The mean height, over one period."""
    params, means = session.scene.params, []
    for _ in range(round(params.wavelength / params.speed / params.updates)):
        session.advance(1, shown=False)
        means.append(session.scene.water.read(session.scene.water.now).mean())
    return np.mean(means) / UNIT["stable"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({}, "flatten"),
        ({}, "sources = []"),
        ({}, "sources = [{at = [0, 0.6], to = [1, 0.6], strength = -2}]"),
        ({"sources": []}, "sources = [{at = [0, 0.6], to = [1, 0.6]}]"),
        ({}, "wavelength = 30"),
        ({}, "speed = 0.5"),
        ({}, "height = 100"),
        ({"edges": "reflect"}, "edges = absorb"),
        (ROW, "phase = 90"),
        (ROW, "spacing = 4"),
        (MOVING, "mach = 0"),
        (SHOAL, "index = 1"),
        (SHOAL, "shapes = []"),
        (SHOAL, "shoaling = false"),
        (SHOAL | {"shoaling": False}, "index = 1"),
        ({}, 'shapes = [{form = "box", fill = "shallows", size = [1, 0.2]}]'),
        ({"shapes": SHOAL["shapes"] + WALL["shapes"]}, "gap = 140"),
        (WALL, "gap = 140"),
        (WALL, "shapes = []"),
        (MIRROR, "focus = 30"),
    ],
)
@pytest.mark.parametrize("moment", [150, 157])
def test_no_change_leaves_a_dome(play, values, line, moment):
    session = play("ripple-lens", **TANK | values)
    session.advance(moment, shown=False)
    session.apply("command", line)
    session.advance(220, shown=False)
    assert abs(level(session)) < 0.002


@pytest.mark.parametrize(("values", "name", "travel"), [({}, "wavelength", 0.1), (SHOAL, "index", 1), (WALL, "gap", 1)])
def test_a_knob_that_is_shaken_in_time_with_the_waves_leaves_no_dome(play, values, name, travel):
    session = play("ripple-lens", **TANK | values)
    for turn in range(30):
        session.apply(f"param.{name}", travel * (turn % 2))
        session.advance(12, shown=False)
        assert np.abs(session.scene.save().arrays["height"]).max() < UNIT["stable"]
    session.advance(200, shown=False)
    assert abs(level(session)) < 0.002


@pytest.mark.parametrize(("values", "name"), [(SHOAL, "index"), (WALL, "gap"), (MIRROR, "focus")])
def test_a_knob_that_is_swept_does_not_pump_the_waves_up(play, values, name):
    session = play("ripple-lens", **TANK | values)
    session.advance(150, shown=False)
    for step in range(200):
        session.apply(f"param.{name}", abs(step / 25 % 2 - 1))
        session.advance(1, shown=False)
    assert 0.05 < np.abs(session.scene.save().arrays["height"]).max() / UNIT["stable"] < 0.6


def test_flattening_starts_the_waves_afresh(play):
    flattened, fresh = (play("ripple-lens", **TANK) for _ in range(2))
    flattened.advance(100, shown=False)
    flattened.apply("command", "flatten")
    for session in (flattened, fresh):
        session.advance(70, shown=False)
    np.testing.assert_array_equal(*(session.scene.save().arrays["height"] for session in (flattened, fresh)))


def test_a_snapshot_from_before_the_clock_had_a_start_goes_on_the_same(play):
    unbroken, resumed = (play("ripple-lens", **TANK) for _ in range(2))
    unbroken.advance(101, shown=False)
    saved = unbroken.scene.save()
    del saved.state["clock"]["started"]
    resumed.scene.load(SnapshotData(saved.arrays, saved.state))
    for session in (unbroken, resumed):
        session.apply("knob2", 0.5)
        session.advance(30, shown=False)
    np.testing.assert_array_equal(*(session.scene.save().arrays["height"] for session in (unbroken, resumed)))
