"""Bank Select, NRPN, MPE, and inputs and outputs with different names."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import controls
from hw_bridge.midi import classify, port_names
from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.controller import Controller
from hw_bridge.midi.decoding import Message
from hw_bridge.midi.listeners import parse_message
from hw_bridge.midi.profile import Profile
from tests.rig.midi import bank_select, cc, mpe_press, nrpn


def controller(*bindings):
    return Controller([Profile(ports="any", bindings=bindings)] if bindings else [], AutoMap())


def play(packets, *bindings, every=0.001):
    device = controller(*bindings)
    messages = [Message(*parse_message(packet)) for packet in packets]
    return [each[:2] for place, message in enumerate(messages) for each in device.feed(message, place * every)]


def used(packets, *bindings, **how):
    return list(dict.fromkeys(control for control, _ in play(packets, *bindings, **how)))


@pytest.mark.parametrize("every", [0.001, 0.02])
def test_bank_select_only_changes_the_preset(every):
    banks = [packet for bank in (5, 127, 0, 121, 8, 9) for packet in bank_select(bank, 127 - bank, 2)]
    assert play(banks + cc(20, 127 - 27), every=every) == [*[("program", 2)] * 6, ("knob1", 0.7874)]


def test_a_real_knob_or_button_on_bank_selects_numbers_still_works():
    assert used(cc(0, 10, 11, 12) + cc(1, 50) + cc(32, 127, 0, 127), every=0.02) == ["knob1", "knob2", "next"]


@pytest.mark.parametrize("fine", [True, False])
def test_two_nrpn_knobs_are_two_knobs_over_their_whole_range(fine):
    values = [*range(0, 16_383, 1032), 16_383]
    readings = play([each for value in values for each in nrpn(300, value, fine) + nrpn(301, 16_383 - value, fine)])
    first, second = ([value for control, value in readings if control == knob] for knob in dict(readings))
    assert dict(readings).keys() == {"knob1", "knob2"}
    rising, falling = sorted((first, second), key=lambda positions: -positions[-1])
    assert (rising, falling) == (sorted(rising), sorted(falling, reverse=True))
    assert (rising[-1], falling[-1]) == (1, 0)


def test_an_nrpn_stays_chosen_on_its_own_channel_and_can_be_stepped():
    packets = nrpn(7, 0) + cc(6, 50, channel=2) + cc(6, 64) + cc(38, 0) + cc(96, 0, 0) + cc(97, 0)
    assert play(packets) == [("knob1", 0), ("knob2", 0.3937), ("knob1", 0.50003), *[("knob1", 1)] * 2, ("knob1", -1)]


def test_a_keyboard_that_sets_its_bend_range_moves_nothing_and_keeps_its_data_slider():
    bend_range = cc(101, 0) + cc(100, 0) + cc(6, 12) + cc(38, 50)
    assert used(bend_range * 2) == []
    assert used(bend_range + cc(101, 127) + cc(100, 127) + cc(6, 40)) == ["knob1"]
    assert used(bend_range + [[0xFA]] * 20 + cc(6, 40), every=0.1) == ["knob1"]


def test_a_profile_binds_nrpns_and_may_use_their_ccs_as_plain_ones():
    bindings = [{"control": "knob2", "nrpn": 300, "top": 255}, {"control": "next", "nrpn": 2}]
    packets = nrpn(300, 255) + nrpn(9, 5) + nrpn(2, 16_383, fine=False) + nrpn(2, 0, fine=False)
    assert play(packets, *bindings) == [("knob2", 1), ("next", 1), ("next", 0)]
    plain = [{"control": "bank", "cc": [99, 98, 6, 38]}]
    assert used(nrpn(300, 999), *plain) == ["bank.0", "bank.1", "bank.2", "bank.3"]


@pytest.mark.parametrize(
    ("kind", "values", "keys"),
    [("nrpn", range(0, 12_000, 999), {}), ("nrpn", range(0, 110, 9), {"top": 127}), ("step", [1, 1, -1], {})],
)
def test_learning_finds_an_nrpns_range(kind, values, keys):
    assert classify.turned([Message(kind, 1, 40, value) for value in values]) == {"nrpn": 40, "channel": 1} | keys


@pytest.mark.parametrize("every", [0.001, 0.02])
def test_an_mpe_pad_is_one_button_on_every_channel_and_uses_up_no_knob(every):
    presses = [packet for channel in [*range(2, 17), 2, 3] for packet in mpe_press(60, channel)]
    readings = play(presses + mpe_press(61, 4) + cc(20, 127 - 27), every=every)
    assert readings == [*[("next", 1), ("next", 0)] * 17, ("action", 1), ("action", 0), ("knob1", 0.7874)]


def test_knobs_bends_and_keys_of_a_plain_keyboard_are_not_taken_for_mpe():
    bends = [[0xE2, 0, value] for value in (70, 80, 90)]
    keys_and_pads = [[0x90, 36, 99], [0x98, 36, 99]]
    packets = cc(74, 10, 11, 12, channel=3) + bends + keys_and_pads + cc(20, 50, channel=10)
    assert used(packets) == ["knob1", "tilt", "next", "action", "knob2"]


WINDOWS = {
    "nanoKONTROL2 1 SLIDER/KNOB": "nanoKONTROL2 1 CTRL",
    "nanoKONTROL2 2 SLIDER/KNOB": "nanoKONTROL2 2 CTRL",
    "Launchpad X": "Launchpad X",
    "MIDIIN2 (Launchpad X)": "MIDIOUT2 (Launchpad X)",
    "Twister MIDI In": "Twister MIDI Out",
    "Arturia BeatStep": None,
    "Mini Kit": None,
}


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_ports_are_paired_though_their_names_differ(monkeypatch, platform):
    def listed(ports):
        return [f"{port} {place}" if platform == "win32" else port for place, port in enumerate(ports)]

    monkeypatch.setattr(sys, "platform", platform)
    others = ["Microsoft GS Wavetable Synth", "Arturia MiniBrute", "Mi Kit"]
    plain_outputs = [*others, *filter(None, reversed(WINDOWS.values()))]
    inputs = listed(WINDOWS)
    outputs = dict(zip(listed(plain_outputs), plain_outputs, strict=True))
    assert [outputs.get(port_names.partner(port, inputs, list(outputs))) for port in inputs] == list(WINDOWS.values())


def test_twins_on_windows_keep_their_own_lamps(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    inputs = ["LPD8 0", "2- LPD8 1", "LPD8 2"]
    outputs = ["Microsoft GS Wavetable Synth 0", "LPD8 1", "LPD8 2", "LPD8 3"]
    assert [port_names.partner(port, inputs, outputs) for port in inputs] == outputs[1:]


NUMBERS = st.sampled_from([0, 6, 32, 38, 74, 96, 97, 98, 99, 100, 101])
VALUES = st.sampled_from([0, 1, 127]) | st.integers(0, 127)
PACKETS = st.tuples(st.sampled_from([0xB0, 0xB0, 0xB1, 0x91, 0x92, 0x81, 0xE1]), NUMBERS, VALUES).map(list)
PHRASES = PACKETS.map(lambda packet: [packet]) | st.builds(nrpn, st.integers(0, 2), st.integers(0, 16_383))
BINDINGS = [{"control": name, "nrpn": number} for number, name in enumerate(("flick", "tilt", "encoder"))]


@given(st.lists(PHRASES | st.just([[0xC0, 1]]), min_size=20, max_size=80), st.sampled_from([[], BINDINGS]))
def test_any_mixture_gives_valid_controls(phrases, bindings):
    device = controller(*bindings)
    packets = [packet for phrase in phrases for packet in phrase]
    for place, packet in enumerate(packets):
        for control, value, kind in device.feed(Message(*parse_message(packet)), place / 100):
            if kind == "plain":
                assert controls.parse_event(control, value)
            else:
                assert 0 <= value <= 1 if kind == "position" else abs(value) == 1
    assert device.messages + device.skipped == len(packets)
