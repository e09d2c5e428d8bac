"""MIDI clock and a keyboard's notes, from their bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.controls import parse_event
from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.clock import CLOCK_KINDS, MidiClock
from hw_bridge.midi.controller import Controller
from hw_bridge.midi.decoding import Message
from hw_bridge.midi.listeners import parse_message
from hw_bridge.midi.profile import Profile
from tests.rig.midi import CONTINUE, START, STOP, TICK


class Sequencers:
    def __init__(self):
        self.clock = MidiClock()
        self.now = 0.0

    def send(self, *packets, port="a", bpm=120):
        readings = []
        for packet in packets:
            self.now += 60 / 24 / bpm * (packet == TICK)
            readings += self.clock.feed(port, Message(*parse_message(packet)), self.now)
        return [reading[:2] for reading in readings]


def test_start_stop_continue_and_song_position():
    send = Sequencers().send
    assert send(START, *[TICK] * 13) == [("beat", 0), ("tempo", 120), ("beat", 0.25), ("beat", 0.5)]
    assert send(STOP, *[TICK] * 50) == [("tempo", 0)]
    assert send(CONTINUE, *[TICK] * 6, bpm=90) == [("tempo", 90), ("beat", 0.75)]
    assert send(STOP, [0xF2, 64, 0], CONTINUE, TICK) == [("tempo", 0), ("beat", 16)]
    assert send(START, TICK) == [("beat", 0)]


def test_a_free_clock_leads_until_a_sequencer_starts_and_unplugging_hands_it_back():
    rig = Sequencers()
    assert rig.send(TICK, port="keys") == [("beat", 0)]
    assert rig.send(*[TICK] * 12, port="daw") == []
    assert rig.send(START, TICK, port="daw") == [("beat", 0)]
    assert rig.send(*[TICK] * 12, STOP, port="keys") == []
    rig.clock.remove("daw")
    assert rig.send(TICK, port="drums") == [("beat", 0)]


def test_the_tempo_is_told_again_at_each_bar():
    assert Sequencers().send(START, *[TICK] * 200).count(("tempo", 120)) == 3


def test_over_ten_minutes_every_sixteenth_comes_once_in_the_frame_nearest_to_it():
    clock = MidiClock()
    tick_seconds = 60 / 128 / 24
    ticks = 0
    errors = []
    for frame in range(36_000):
        readings = []
        while ticks * tick_seconds <= frame / 60:
            readings += clock.feed("a", Message("clock", 0, 0, 0), ticks * tick_seconds)
            ticks += 1
        for control, count, _ in readings + clock.anticipate(frame / 60):
            if control == "beat":
                assert count == len(errors) / 4
                errors.append(frame / 60 - count * 60 / 128)
    assert len(errors) == 5120
    assert max(map(abs, errors)) < 0.01


@pytest.mark.parametrize("profiles", [[], [{"ports": "a", "bindings": [{"control": "next", "note": 36}]}]])
def test_keys_are_notes_while_they_are_wanted_but_a_profiles_pads_stay_buttons(profiles):
    controller = Controller([Profile.model_validate(each) for each in profiles], AutoMap())

    def press(note, keys):
        return [
            each[:2] for velocity in (127, 0) for each in controller.feed(Message("note", 1, note, velocity), 0, keys)
        ]

    assert press(36, keys=False) == [("next", 1), ("next", 0)]
    assert press(60, keys=True) == [("note.60", 1)]
    assert press(36, keys=True) == ([("next", 1), ("next", 0)] if profiles else [("note.36", 1)])


BYTE = st.integers(0, 127)
PACKETS = st.one_of(
    st.sampled_from([TICK, TICK, START, STOP, CONTINUE]),
    st.tuples(st.sampled_from([0x80, 0x90, 0x95, 0xF2]), BYTE, BYTE).map(list),
    st.binary(max_size=4).map(list),
)


@given(st.lists(st.tuples(st.sampled_from("ab"), PACKETS, st.integers(1, 30), st.sampled_from([0, 1e-5, 0.02, 5]))))
def test_any_bytes_at_any_pace_give_valid_controls(runs):
    clock = MidiClock()
    controller = Controller([], AutoMap())
    now = 0.0
    for port, packet, repeats, pause in runs:
        message = Message(*parse_message(packet))
        for _ in range(repeats):
            now += pause
            is_clock = message.kind in CLOCK_KINDS
            readings = clock.feed(port, message, now) if is_clock else controller.feed(message, now, keys=True)
            for control, value, kind in readings + clock.anticipate(now):
                assert kind != "plain" or parse_event(control, value)
