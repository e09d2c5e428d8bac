"""What music ordinarily sends is no button, and a profile chooses its channels."""

import pytest

from app.devices.profiles import Profiles
from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.clock import CLOCK_KINDS
from hw_bridge.midi.controller import Controller
from hw_bridge.midi.decoding import Message
from hw_bridge.midi.listeners import parse_message
from hw_bridge.midi.profile import Profile
from tests.rig.midi import START, TICK, cc

TAP = [("next", 1), ("next", 0)]


def key(note, channel=1):
    return [[0x8F + channel, note, 127], [0x7F + channel, note, 0]]


def program(number, channel=1):
    return [[0xBF + channel, number]]


def player(*profiles):
    controller = Controller(profiles, AutoMap())

    def play(packets, keys=False, now=0):
        readings = []
        for message in (Message(*parse_message(packet)) for packet in packets):
            readings += (
                controller.note_clock(now) if message.kind in CLOCK_KINDS else controller.feed(message, now, keys)
            )
        return [each[:2] for each in readings]

    return play


@pytest.mark.parametrize("keys", [False, True])
def test_pedals_levels_and_a_drum_kit_use_up_no_button(keys):
    play = player()
    pedals = [packet for number in range(64, 70) for packet in cc(number, 127, 0, 40, 127, 0)]
    levels = [packet for number in (1, 2, 4, 7, 10, 11, 74, 91, 93) for packet in cc(number, 127, 0)]
    assert play(pedals + levels + program(0, 10), keys) == []
    assert play(key(36, 10), keys) == [("note.36", 1)] * keys
    assert play(cc(20, 127, 0), keys) == TAP


def test_a_drum_is_not_the_pad_with_its_number():
    play = player()
    assert play(key(36, 2) + key(36, 10)) == TAP


def test_a_port_that_sends_a_clock_has_knobs_and_keys_but_no_buttons():
    play = player()
    assert play([key(60)[0], START]) == TAP
    assert play(key(60) + key(61) + cc(20, 127, 0) + program(1) + program(1, 2)) == []
    assert play(cc(21, 0, 126) + key(60), keys=True) == [("knob1", pytest.approx(1, abs=0.01)), ("note.60", 1)]


def test_a_sequencer_chooses_presets_on_a_first_channel_that_plays_no_notes():
    assert player()([TICK, *key(60, 2), *program(5, 2), *program(3)]) == [("program", 3)]


def test_a_keyboard_stays_one_at_a_preset_that_binds_no_keys():
    play = player()
    assert play(key(60), keys=True) + play(key(60) + key(62)) == [("note.60", 1)]


def test_a_beatsteps_sequence_presses_none_of_its_pads():
    play = player(*Profiles(()).for_port("Arturia BeatStep"))
    assert play([TICK, *key(37), *key(44, 10)]) == []
    assert play(key(37), now=2) == TAP


def test_a_profile_chooses_channels_for_bindings_keys_and_program_change():
    bindings = [{"control": "next", "cc": 64}, {"control": "mode", "note": 1, "channel": 16}]
    play = player(Profile(ports="any", channel=[2, 3], bindings=bindings))
    for channel in range(1, 17):
        heard = play(cc(64, 127, 0, channel=channel) + key(60, channel) + program(4, channel), keys=True)
        played = [("note.60", 1), ("program", 4)]
        assert heard == {2: TAP + played, 3: TAP + played, 16: played}.get(channel, [])


def test_a_profile_takes_whole_floats_and_numbers_in_quotes():
    def profile(number):
        binding = {"control": "knob1", "cc": number(7), "top": number(100), "channel": number(2)}
        return Profile(version=number(1), ports="any", channel=number(1), bindings=[binding])

    assert profile(float).model_dump_json() == profile(int).model_dump_json() == profile(str).model_dump_json()
    with pytest.raises(ValueError, match=r"7\.5 is not a whole number"):
        profile(lambda number: number + 0.5 * (number == 7))
