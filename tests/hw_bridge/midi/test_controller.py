"""Messages in, readings and lamps out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.devices.profiles import Profiles, load_profile
from hw_bridge import PROFILES
from hw_bridge.controls import BUTTONS, CONTROLS
from hw_bridge.midi import classify, port_names
from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.controller import Controller
from hw_bridge.midi.decoding import Message
from hw_bridge.midi.listeners import parse_message
from hw_bridge.midi.profile import Profile

BUILT_IN = [load_profile(path) for path in sorted(PROFILES.glob("*.toml"))]


def cc(number, *values, channel=1):
    return [Message("cc", channel, number, value) for value in values]


def note(number, *values, channel=1):
    return [Message("note", channel, number, value) for value in values]


def controller(*bindings, port=None):
    profiles = [Profile(ports="any", bindings=bindings)] if bindings else Profiles(()).for_port(port or "")
    return Controller(profiles, AutoMap())


def play(device, messages, every=0.01):
    return [each[:2] for place, message in enumerate(messages) for each in device.feed(message, place * every)]


@pytest.mark.parametrize(("encoding", "clicks"), [("twos-complement", -63), ("offset", 1), ("sign-bit", -1)])
def test_the_profile_says_what_65_means_and_ten_messages_are_ten_steps(encoding, clicks):
    device = controller({"control": "encoder", "cc": 9, "encoding": encoding})
    assert play(device, cc(9, *[65] * 10)) == [("encoder", clicks)] * 10


def test_65_as_a_position_and_a_flickering_knob_give_one_reading():
    assert play(controller({"control": "knob1", "cc": 9}), cc(9, 65, 65)) == [("knob1", pytest.approx(65 / 127, 1e-4))]
    assert len(play(controller({"control": "knob1", "cc": 9}), cc(9, *[64, 65] * 50))) == 2


def test_a_14_bit_pair_has_no_glitch_between_its_halves():
    pairs = [each for value in (0, 127, 128, 16_383) for each in cc(1, value >> 7) + cc(33, value & 127)]
    readings = play(controller({"control": "knob1", "cc": 1, "encoding": "14-bit"}), pairs)
    assert [round(value * 16_383) for _, value in readings] == [0, 127, 128, 16_383]


def test_a_pad_that_sends_no_release_presses_each_time():
    assert play(controller({"control": "next", "note": 1}), note(1, 9, 9), every=1).count(("next", 1)) == 2


def test_an_unknown_controller_hands_out_controls_as_they_are_touched():
    touched = cc(123, 0) + cc(74, 30) + note(60, 90, 0) + cc(5, 127, 0) + cc(7, 0, 1, 2) + cc(8, 50) + cc(74, 127)
    assert [name for name, _ in play(controller(), [*touched, Message("bend", 1, 0, 0)])] == [
        *("knob1", "next", "next", "action", "action", "knob2", "bank.0", "knob1", "tilt")
    ]


def test_pairs_and_clicks_are_never_guessed():
    assert play(controller(), cc(1, 64) + cc(33, 99), every=0.001) == [("knob1", pytest.approx(64 / 127, 1e-4))]
    assert play(controller(), cc(16, *[65] * 10, *[63] * 10, *[1] * 10)) == []


@pytest.mark.parametrize(
    ("port", "messages", "reading", "lamp"),
    [
        ("nanoKONTROL2:nanoKONTROL2 _ CTRL 24:0", cc(41, 127), ("action", 1), [0xB0, 41, 127]),
        ("X-TOUCH MINI:X-TOUCH MINI MIDI 1 20:0", cc(1, 127, channel=11), ("knob1", 1), [0xB0, 9, 13]),
        ("X-TOUCH MINI", cc(16, 65), ("knob1", -1), [0xB0, 48, 43]),
        ("X-TOUCH MINI", [Message("bend", 9, 0, 16_256)], ("tilt", 1), [0x90, 92, 127]),
        ("MIDI Mix:MIDI Mix MIDI 1 20:0", cc(46, 0), ("bank.4", 0), [0x90, 26, 1]),
        ("LPD8", note(37, 50), ("next", 1), None),
        ("LPD8 mk2", note(37, 50, channel=10), ("next", 1), None),
        ("Arturia BeatStep", cc(74, 127, channel=5), ("knob2", 1), None),
        ("Launch Control XL", note(42, 127, channel=9), ("program", 1), [240, 0, 32, 41, 2, 17, 120, 8, 33, 60, 247]),
    ],
)
def test_each_shipped_device_is_known_by_its_port(port, messages, reading, lamp):
    device = controller(port=port)
    assert play(device, messages) == [reading]
    lamps = device.lamps(lambda control: 1)
    assert lamp in lamps if lamp else lamps == []
    assert device.lamps(lambda control: 1) == []


@pytest.mark.parametrize("profile", BUILT_IN, ids=lambda profile: profile.title)
def test_every_shipped_profile_plays_every_scene(profile):
    usual = [button for button in BUTTONS if not CONTROLS[button].optional]
    assert {binding.control for binding in profile.bindings} >= {*usual, "knob1", "knob2", "bank", "flick"}


def test_names():
    before, after = "Knobs:Knobs MIDI 1 20:0", "Knobs:Knobs _ CTRL 24:0"
    assert port_names.device(before) == port_names.device(after) == port_names.device("Knobs-01:out") == "Knobs"
    assert port_names.device("a2j:Knobs [20] (capture): Knobs MIDI 1") == "Knobs"
    assert port_names.select([after], before) == port_names.select([after], "knobs") == [after]
    assert port_names.select(["Hub:Hub Port 10 20:9", "Hub:Hub Port 1 20:0"], "Port 1") == ["Hub:Hub Port 1 20:0"]
    assert port_names.select(["Hub:Hub Port 10 20:9"], "Hub:Hub Port 1 20:0") == []
    assert port_names.numbered(["Knobs", "Knobs"]) == ["Knobs", "Knobs #2"]


@pytest.mark.parametrize(
    ("values", "keys"),
    [
        (range(20, 90, 3), {}),
        ([1, 1, 2, 1, 1, 127, 127, 126], {"encoding": "twos-complement"}),
        ([65, 65, 65, 63, 63], {"encoding": "offset"}),
        ([1, 1, 1, 65, 65], {"encoding": "sign-bit"}),
        ([65, 65, 65, 1, 1], {"encoding": "sign-bit", "invert": True}),
        ([65] * 20, None),
        ([64, 65] * 20, None),
    ],
)
def test_learning_tells_the_encodings_apart(values, keys):
    assert classify.turned(cc(9, *values)) == (None if keys is None else {"cc": 9, "channel": 1} | keys)


PLAUSIBLE = st.tuples(st.sampled_from([0x80, 0x90, 0xB0, 0xBA, 0xE8]), st.integers(0, 127), st.integers(0, 127))


@given(st.lists(st.binary(max_size=5) | PLAUSIBLE, max_size=200), st.sampled_from([None, *BUILT_IN]))
def test_any_bytes_give_readings_in_range(packets, profile):
    device = Controller([profile] if profile else [], AutoMap())
    for place, packet in enumerate(packets):
        for _, value, kind in device.feed(Message(*parse_message(list(packet))), place):
            assert 0 <= value <= 1 if kind == "position" else abs(value) <= 127
    assert device.messages + device.skipped == len(packets)


def test_a_switch_that_sends_only_0_and_1_goes_on_acting():
    profile = Profile.model_validate({"ports": "a", "bindings": [{"control": "knob1", "cc": 1, "top": 1}]})
    controller = Controller([profile], AutoMap())
    sent = [0, 1, 0, 1, 0]
    assert [each.value for value in sent for each in controller.feed(Message("cc", 1, 1, value), 0)] == sent


def test_a_profile_may_name_a_fader():
    assert play(controller({"control": "fader3", "cc": 9}), cc(9, 127)) == [("bank.2", 1)]
