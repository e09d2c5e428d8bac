"""Sticks and buttons in, readings out, with the time given by the test."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import controls
from app.config.device_settings import DeviceSettings
from app.errors import UserError
from hw_bridge.gamepads import GAMEPAD_BUTTONS, Gamepad, GamepadState

REST = GamepadState([False] * 8, 0, 0, 0, (0, 0))


def play(snapshots, rate=60, buttons=GAMEPAD_BUTTONS):
    pad = Gamepad(buttons, second_player=False)
    return [each[:2] for frame, snapshot in enumerate(snapshots, 1) for each in pad.feed(snapshot, frame / rate)]


def down(*places):
    return REST._replace(buttons=[place in places for place in range(8)])


def test_worn_sticks_and_triggers_at_rest_give_nothing():
    rng = random.Random(1)

    def worn():
        return GamepadState([False], *(rng.uniform(-0.3, 0.3) for _ in range(3)), (rng.uniform(0, 0.08), 0))

    assert play(worn() for _ in range(3000)) == []


def test_what_is_down_or_off_centre_when_plugged_in_counts_only_once_it_has_been_let_go():
    wedged = down(0)._replace(across=-1, up=1, triggers=(1, 0))
    assert play([wedged] * 99) == []
    assert dict(play([wedged, REST, wedged])) == {"action": 1, "knob1": -1.3, "encoder": 1, "tilt": -1}


def test_a_stick_that_jams_falls_silent_and_works_again_once_it_is_free():
    jammed = [REST._replace(across=1, up=1)] * 1200
    assert play([REST, *jammed]) == play([REST, *jammed * 3])
    assert play([REST, *jammed, REST, REST._replace(across=-1)])[-1] == ("knob1", -1.3)


@pytest.mark.parametrize("rate", [30, 144])
def test_a_stick_turns_and_repeats_at_one_speed_at_any_frame_rate(rate):
    readings = play([REST, *[REST._replace(across=1, up=-1)] * rate], rate)
    totals = [sum(value for name, value in readings if name == control) for control in ("knob1", "encoder")]
    assert totals == [pytest.approx(51, abs=1.5), pytest.approx(-6, abs=1)]


def test_the_triggers_tilt_to_both_ends_and_back_to_level():
    pulls = [(0, 0), (0, 0.5), (0, 1), (0, 0), (1, 0), (0.02, 0)]
    assert [value for _, value in play(REST._replace(triggers=pull) for pull in pulls)] == [0.5, 1, 0, -1, 0]


def test_two_buttons_for_one_control_are_one_press_and_the_settings_can_reorder_them():
    assert play([REST, down(0), down(0, 7), down(7), down(2), REST]) == [("action", 1), ("action", 0), ("flick", 2.5)]
    buttons = DeviceSettings(gamepad_buttons=["none", "language"]).gamepad_buttons
    assert play([REST, down(0, 1, 2)], buttons=buttons) == [("language", 1)]
    with pytest.raises(UserError, match=r"unknown button 'acton'\. Did you mean action"):
        DeviceSettings.parse({"gamepad_buttons": ["acton"]}, "settings.toml")


AXES = st.floats(-1, 1)
PULLS = st.floats(0, 1)
SNAPSHOTS = st.builds(GamepadState, st.lists(st.booleans(), max_size=9), AXES, AXES, AXES, st.tuples(PULLS, PULLS))


@given(st.lists(SNAPSHOTS, max_size=20))
def test_any_movements_give_valid_controls(snapshots):
    for control, value in play([REST, *snapshots]):
        assert abs(value) <= 1.3 if control.startswith("knob") else controls.parse_event(control, value)
