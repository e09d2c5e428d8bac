"""Bytes in, readings out, with the time given by the test."""

import math
import pickle
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app import controls
from hw_bridge.boards.protocols import Lines, OneByte
from tests.rig.serial_port import checksummed


class Board:
    def __init__(self, *opening, **options):
        self.format, self.now = Lines(**options), 0.0
        self.say(*opening)

    def say(self, *lines, every=0.005):
        readings = []
        for line in lines:
            self.now += every
            readings += self.format.feed(f"{line}\n".encode(), self.now)
        return [reading[:2] for reading in readings]

    def pot(self, levels, noise=30):
        rng = random.Random(1)
        raws = (min(max(level + rng.randint(-noise, noise), 0), 4095) for level in levels)
        return [value for _, value in self.say(*(f"pot 1 {raw}" for raw in raws), every=0.01)]

    def forces(self, samples):
        rng = random.Random(1)
        return self.say(*("imu {} {} {} 0 0 0".format(*(round(g + rng.gauss(0, 5)) for g in each)) for each in samples))


def test_only_the_good_line_counts_after_noise_a_banner_and_an_endless_line():
    board = Lines()
    noise = [b"\x00\xff\xfe\n", b"MicroPython v1.27.0 on 2025-12-10\r\n>>> ", *[b"x" * 4096] * 500, b"btn next 1\n"]
    assert [reading for data in noise for reading in board.feed(data, 0)] == []
    assert board.feed(b"btn mode 1\r\n", 0) == [("mode", 1, "plain")]
    board.feed(b"x" * 10**6, 0)
    assert (board.messages, board.skipped, len(pickle.dumps(board)) < 2000) == (1, 3, True)


def test_a_banner_is_not_gibberish_and_one_good_line_ends_the_complaint():
    board = Board("ot 1 20", "Starting...")
    assert board.format.gibberish is None
    board.say("512 mV", "513 mV", every=1)
    assert board.format.gibberish == b"513 mV"
    board.say("pot 1 513", "512 mV", "512 mV", every=1)
    assert board.format.gibberish is None


def test_a_checksummed_hello_makes_checksums_compulsory():
    board = Board()
    assert board.say("btn next 1", "btn mode 1*00", checksummed("btn next 0")) == [("next", 1), ("next", 0)]
    assert board.say(checksummed("hello pegpond 1"), "btn next 1", checksummed("btn menu 1").lower()) == [("menu", 1)]


def test_another_protocol_version_is_named_and_not_obeyed():
    board = Board("hello pegpond 2")
    assert board.say("btn next 1") == []
    assert "protocol 2" in board.format.fault


def test_a_stuck_button_is_one_press_and_a_hammered_one_loses_none():
    assert Board().say(*["btn next 1"] * 100) == [("next", 1)]
    assert Board().say(*["btn next 1", "btn next 0"] * 600, every=0.05).count(("next", 1)) == 600


@pytest.mark.parametrize(
    ("lines", "clicks"),
    [
        (["enc 500", "enc 501", "enc 505", "enc 503"], 3),
        (["enc 1", "enc 0", "enc -1"], -2),
        (["enc 5", "boot", "enc 0", "enc 1"], 1),
        (["enc 5", "hello pegpond 1", "enc 0", "enc 1"], 1),
        (["enc 500", "enc 0", "enc 2"], 2),
        (["enc 0", "enc 2147483647", "enc -2147483648", "enc -2147483647"], 1),
    ],
)
def test_a_lost_line_loses_no_click_and_a_restart_makes_none(lines, clicks):
    assert sum(value for _, value in Board().say(*lines)) == clicks


@pytest.mark.parametrize("level", [0, 20, 100, 2048, 4000, 4095])
def test_a_resting_pot_gives_nothing(level):
    assert Board().pot([level] * 20_000) == []


def test_a_pot_is_silent_again_once_it_stops():
    board = Board()
    assert board.pot([*range(500, 3000, 20), *[3000] * 100])
    assert board.pot([3000] * 20_000) == []


@pytest.mark.parametrize("speed", [2, 15, 200])
def test_a_noisy_pot_never_steps_backward_and_reaches_both_ends(speed):
    board = Board()
    board.pot([2000])
    up, down = board.pot([*range(2000, 4095, speed), *[4095] * 5]), board.pot([*range(4095, 0, -speed), *[0] * 5])
    assert (up, down) == (sorted(up), sorted(down, reverse=True))
    assert (up[-1], down[-1]) == (1, 0)
    assert len(down) > min(300, 3500 // speed) // 2


def test_a_pot_does_not_lag():
    assert Board().pot([500, 2048], noise=0) == [pytest.approx(0.5, abs=0.001)]


def test_an_endless_pot_wraps_without_passing_the_middle_and_rests_on_its_seam():
    board = Board()
    positions = board.pot([level % 4096 for level in range(3500, 4700, 25)], noise=0)
    assert {0, 1} <= set(positions)
    assert not any(0.2 < position < 0.8 for position in positions)
    board.pot([2, 4093] * 5, noise=0)
    assert board.pot([2, 4093, 4090, 5] * 1000, noise=0) == []


def test_a_resting_or_drifting_accelerometer_gives_nothing():
    assert Board().forces((0, 100 + sample / 400, 990) for sample in range(60_000)) == []


@pytest.mark.parametrize(("axis", "last"), [("y", 1), ("-y", -1)])
def test_tilt_follows_and_reaches_its_end(axis, last):
    angles = [degrees / 4 for degrees in range(240)]
    leaning = ((0, 1000 * math.sin(math.radians(a)), 1000 * math.cos(math.radians(a))) for a in angles)
    names, tilts = zip(*Board(tilt_axis=axis).forces(leaning), strict=True)
    assert (set(names), tilts[-1]) == ({"tilt"}, last)
    assert len(tilts) > 31


@pytest.mark.parametrize("way", [(1, 0, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
def test_a_snap_in_any_direction_is_one_flick(way):
    def snap(g):
        pushes = [g * math.sin(sample * math.pi / 10) * min(1, 0.96 ** (sample - 20)) for sample in range(150)]
        return [(push * way[0], push * way[1], 1000 + push * way[2]) for push in pushes]

    flicks = [value for name, value in Board().forces(snap(3500) + snap(800) + snap(3500)) if name == "flick"]
    assert len(flicks) == 2
    assert all(2.4 < flick < 4.6 for flick in flicks)


def test_the_one_byte_controller_has_63_positions_and_two_buttons():
    sweep = bytes([*range(31, 0, -1), *range(32, 64)])
    assert [reading.value for reading in OneByte().feed(sweep, 0)] == [round(n / 31, 4) for n in range(-31, 32)]
    board = OneByte()
    board.feed(b"\x20\x21", 0)
    readings = board.feed(b"\xa1\xe1\x61" + b"\x20\x21" * 50, 0)
    assert [reading[:2] for reading in readings] == [("action", 1), ("mode", 1), ("action", 0), ("mode", 0)]


WORDS = st.sampled_from([b"pot 1 ", b"enc ", b"imu ", b"btn next ", b"hello pegpond ", b"-", b" ", b"*", b"\n", b"1"])
NUMBERS = st.integers(0, 10**12).map(lambda number: b"%d " % number)


@given(st.lists(WORDS | NUMBERS | st.binary(max_size=40), max_size=200), st.sampled_from([Lines, OneByte]))
@example([b"imu 0 0 999999 0 0 0\nimu 0 0 32767 0 0 0\nimu 0 0 1 0 0 0\npot 1 0\npot 1 9999\n"], Lines)
def test_any_bytes_give_valid_controls_however_they_are_split(pieces, kind):
    whole, split = kind().feed(b"".join(pieces), 0), kind()
    assert [reading for piece in pieces for reading in split.feed(piece, 0)] == whole
    for control, value, _ in whole[:50]:
        assert controls.parse_event(control, value)
