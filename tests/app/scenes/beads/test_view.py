"""The bean machines as a visitor sees and touches them."""

import numpy as np
import pytest

from app.drawing.view import Viewport
from compute.fix15 import ONE
from tests.rig.pictures import assert_picture, pixels
from tests.rig.visitor import stroke

WIDE = Viewport((1280, 600), (1280, 600), 19)


def drawn(session, viewport=WIDE):
    return np.asarray(session.scene.view.draw(viewport).read(), int)


@pytest.mark.parametrize(
    ("name", "beads", "steps"), [("beads", 1200, 500), ("beads-hourglass", 600, 300), ("beads-gas", 300, 200)]
)
def test_its_picture(play, name, beads, steps):
    session = play(name, beads=beads)
    session.advance(steps, shown=False)
    assert_picture(session, name, slack=3, size=(640, 360))


@pytest.mark.parametrize("tilt", [0, 1])
def test_a_bead_is_drawn_where_a_finger_would_find_it(play, tilt):
    session = play("beads", beads=1, width=143)
    view = session.scene.view
    session.apply("tilt", tilt)
    session.advance(30, shown=False)
    before = drawn(session)
    session.advance(12, shown=False)
    session.scene.simulation.beads.write(np.array([[30 * ONE, 8 * ONE, 0, 0]], np.int32))
    at = np.divide((30, 8), session.scene.simulation.machine.size)
    x, y = view.shown_at(WIDE, at)
    red, _, blue = (drawn(session) - before)[int(y * 600), int(x * 1280)]
    assert red > 120 > blue
    assert view.touch_at(WIDE, x, y) == pytest.approx(at)


def test_a_finger_on_a_lens_acts_on_what_the_lens_shows(play):
    session = play("beads")
    view = session.scene.view
    machine = session.scene.simulation.machine
    layout, (_, gate, _) = view.layout_and_panes(WIDE)
    x, y = gate.pixels_of(machine.gate) / layout.size
    assert x > 0.75
    assert view.touch_at(WIDE, x, y) == pytest.approx(np.divide(machine.gate, machine.size))


@pytest.mark.parametrize("name", ["beads", "beads-gas"])
def test_what_was_drawn_before_leaves_no_trace(play, name):
    watched, fresh = (play(name, beads=200) for _ in range(2))
    for event in (("tilt", 0.5), ("knob1", 0.9), ("flick", 3), ("action", 1), ("set.curve", False)):
        for session in (watched, fresh):
            session.apply(*event)
            session.advance(7, shown=True)
        last = drawn(watched)
    np.testing.assert_array_equal(last, drawn(fresh))


@pytest.mark.parametrize("name", ["beads", "beads-gas"])
@pytest.mark.parametrize("size", [(16, 16), (40, 900), (900, 40)])
def test_any_shape_of_picture_can_be_drawn(play, name, size):
    assert pixels(play(name, beads=50), size).shape == (size[1], size[0], 3)


def test_the_curve_is_as_tall_as_the_heaps_that_it_expects(play):
    plain, curved = (play("beads", curve=curve, lenses=False) for curve in (False, True))
    machine = curved.scene.simulation.machine
    x, _ = curved.scene.view.shown_at(WIDE, (0.5, 1))
    (rows,) = np.nonzero((drawn(curved) - drawn(plain))[:, int(x * 1280)].min(axis=1) > 100)
    _, top = curved.scene.view.touch_at(WIDE, x, rows.mean() / 600)
    area = (1 - top) * machine.size[1] * (machine.pitch - 2 * machine.rod_radius)
    assert area / (3**0.5 / 2) == pytest.approx(3000 * curved.scene.readout()["expected"][8], rel=0.05)


@pytest.mark.sweep
def test_sweeping_with_one_finger_meets_the_challenge(play):
    session = play("beads")
    session.apply("challenge", 1)
    session.advance(120, shown=False)
    while not session.challenges_met.total():
        assert session.step < 1500
        stroke(session, (0.4, 0.5), (0.78, 0.52), 60)


def test_two_scenes_of_one_machine_share_layers_and_each_keeps_its_own_picture(play):
    still, leaning = play("beads", beads=200), play("beads", beads=200)
    leaning.apply("tilt", 1)
    leaning.advance(40, shown=False)
    first = [pixels(session) for session in (still, leaning)]
    assert (first[0] != first[1]).mean() > 0.1
    for session, picture in zip((still, leaning), first, strict=True):
        assert (pixels(session) == picture).all()
