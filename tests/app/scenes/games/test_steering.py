import pytest

from app.controls import parse_event
from app.scenes.games.steering import Rotation, Steering
from compute.fix15 import ONE


def knob(*values):
    return [("knob1", value) for value in values]


@pytest.mark.parametrize(
    ("inputs", "position"),
    [
        pytest.param(knob(0.2, 0.25), 0.25, id="a pot"),
        pytest.param(knob(0, 1), 1, id="a leap from end to end"),
        pytest.param(knob(0.5, 0.95, 0.05), 0.05, id="leaps"),
        pytest.param(knob(0.9, 0.98, 0.03, 0.2), 1, id="an endless pot holds at the end"),
        pytest.param(knob(0.9, 1, 0, 0.2, 0.4, 0.3), 0.9, id="and comes back at once"),
        pytest.param(knob(0.1, 0.02, 0.95, 0.8, 0.9, 0.05), 0.25, id="through the join"),
        pytest.param(knob(0.9, 1, 0, 0.2, 0.4, 0.98, 0.9), 0.9, id="a key takes over"),
        pytest.param([("encoder", 3), ("encoder", -9)], 0.25, id="an encoder"),
        pytest.param([("encoder", 99), ("encoder", -6)], 0.75, id="an encoder past the end"),
        pytest.param([*knob(0.9, 0.99), ("encoder", -24), *knob(0.02)], 0.02, id="a key after an encoder"),
        pytest.param([("tilt", -0.5)], 0.25, id="tilt"),
        pytest.param([("touch", (0.3, 0.9))], 0.25, id="touch"),
        pytest.param([("action", 1)], 0.5, id="a button"),
    ],
)
def test_every_control_steers(inputs, position):
    steering = Steering()
    for control, value in inputs:
        assert steering.take(parse_event(control, value), margin=0.1) == (control != "action")
    assert steering.standing == pytest.approx(position, abs=0.001)


@pytest.mark.parametrize("way", [1, -1])
def test_an_endless_knob_counts_whole_turns(way):
    turned = Rotation()
    assert sum(turned.turn((0.3 + way * tick / 20) % 1) for tick in range(61)) == 3 * way * ONE
