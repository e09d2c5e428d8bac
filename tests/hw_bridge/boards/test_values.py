"""Sketches that print plain values, and the search for their baud rates."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import controls
from hw_bridge.boards.baud import RateSearch, port_and_baud
from hw_bridge.boards.protocols import Lines
from tests.rig.serial_port import misread


def heard(lines, every=0.01, board=None, **options):
    board = board or Lines(**options)
    return [each[:2] for place, line in enumerate(lines) for each in board.feed(f"{line}\r\n".encode(), place * every)]


def positions(readings, control):
    return [value for name, value in readings if name == control]


def sweep(top):
    """From the middle to the top, and down to nothing."""
    steps = [*[50] * 5, *range(50, 100), *range(100, -1, -1)]
    return [round(top * step / 100) for step in steps]


@pytest.mark.parametrize("top", [1023, 4095])
@pytest.mark.parametrize(
    ("form", "knobs"),
    [
        ("{0}", ["knob1"]),
        ("{0},{0},0", ["knob1", "knob2"]),
        ("7, 300, {0},", ["bank.0"]),
        ("{0}.00\t{0}.00", ["knob1", "knob2"]),
        ("knob1:{0},knob2:{0}", ["knob1", "knob2"]),
        ("Knob2: {0}", ["knob2"]),
        ("Pot A: {0} Pot B: {0}", ["knob1", "knob2"]),
        ("A0:{0};knob1:5", ["knob2"]),
        ("{0},nan,{0},ovf", ["knob1", "bank.0"]),
        ("knob1:{0},temp:nan,state:on", ["knob1"]),
        ("temp:21°C knob2:{0} and so on", ["knob2"]),
        ("knob1:{0}," + ",".join(f"sensor_number_{place}:-1.5e-3" for place in range(8)), ["knob1"]),
        ("temp:21.5,param.gravity:{0}", ["param.gravity"]),
    ],
)
def test_each_form_gives_knobs_over_their_whole_range(form, knobs, top):
    readings = heard(form.format(value) for value in sweep(top))
    assert list(dict(readings)) == knobs
    for knob in knobs:
        path = positions(readings, knob)
        peak = path.index(1)
        assert path == sorted(path[:peak]) + sorted(path[peak:], reverse=True)
        assert (path[0], path[-1]) == (pytest.approx(0.55, abs=0.05), 0)
        assert len(path) > 100


def test_a_12_bit_board_that_starts_low_shows_itself_once_and_for_all():
    board = Lines()
    assert heard(["0,300"] * 5 + ["4095,300"] * 3, board=board) == [("knob1", 1)]
    board.forget()
    assert heard(["0,300"] * 30 + ["1023,300"], board=board) == [("knob1", pytest.approx(0.24, abs=0.01))]
    assert board.summary == "2 values from 0 to 4095"


@pytest.mark.parametrize("top", [4095, 255, 3.3, 65_535])
def test_the_settings_can_give_the_range(top):
    path = positions(heard([f"{top * step / 100:.3f}" for step in [0] * 3 + [*range(101)]], top=top), "knob1")
    assert (path, path[-1]) == (sorted(path), 1)
    assert len(path) > 80


@pytest.mark.parametrize("form", ["{0},OK", "pot:{0},state:on"])
def test_a_word_on_every_line_loses_only_itself(form):
    assert heard(form.format(value) for value in sweep(1023))[-1] == ("knob1", 0)


def test_a_bad_value_or_a_short_line_loses_nothing_after_it_and_a_boot_loader_moves_nothing():
    boot = ["mode:DIO, clock div:1", *(f"load:0x3fff0030,len:{size}" for size in (4, 900, 20, 1000)), "error, 1023"]
    lines = [*boot * 3, *["0,0"] * 3, *boot, "12", "1023,x?", "7", "nan,1023"]
    assert heard(lines) == [("knob1", 1), ("knob2", 1)]


def test_the_protocol_takes_whole_floats():
    assert heard(["pot 1 0.00", "pot 1 4095.00", "enc 5.0", "enc 7.0"]) == [("knob1", 1), ("encoder", 2)]


def test_half_a_line_a_banner_and_glitches_move_nothing():
    rest = ["512,300"] * 5
    lines = ["boot", "0", "version:2", *rest, "12", *rest, "1512,300", *rest, "512,300512,300", "-1,99999", *rest]
    board = Lines()
    assert heard(lines, board=board) == []
    assert (board.summary, board.controls) == ("2 values from 0 to 1023", ("knob1", "knob2"))


@pytest.mark.parametrize(("level", "noise"), [(0, 3), (512, 3), (1023, 3), (300, 30), (1020, 30), (3000, 30)])
def test_a_resting_knob_gives_nothing_though_it_jitters(level, noise):
    rng = random.Random(1)
    top = 4095 if noise == 30 else 1023
    assert heard(min(max(level + rng.randint(-noise, noise), 0), top) for _ in range(3000)) == []


def test_a_bare_pin_that_reads_wild_noise_is_silent_once_that_has_been_measured():
    rng = random.Random(1)
    wild = [500 + rng.randint(-200, 200) for _ in range(3000)]
    assert heard(wild) == heard(wild[:24])


def test_a_noisy_knob_still_turns():
    rng = random.Random(1)
    levels = [*[2000] * 99, *range(2000, 4095, 20), *[4095] * 9]
    path = positions(heard(min(level + rng.randint(-30, 30), 4095) for level in levels), "knob1")
    assert (path, path[-1], len(path) > 30) == (sorted(path), 1, True)


def test_a_bare_pin_that_follows_the_mains_falls_silent_until_it_has_rested():
    hum = [round(400 + 200 * math.sin(sample / 3)) for sample in range(2000)]
    assert len(heard(hum, every=0.25)) == len(heard(hum[:1300], every=0.25))
    assert heard([*hum, *[400] * 20, 1023], every=0.25)[-1] == ("knob1", 1)


def test_names_reach_buttons_tilt_and_the_encoder():
    lines = ["next:1,tilt:512,encoder:-7", "next:0,tilt:0,encoder:-5", "next:1,tilt:0,encoder:-5", "action:1", "mode:7"]
    board = Lines()
    assert heard(lines, board=board) == [("tilt", -1), ("encoder", 2), ("next", 1), ("action", 1)]
    assert [each[:2] for each in board.forget()] == [("action", 0), ("next", 0)]


def test_a_board_that_speaks_the_protocol_may_print_numbers_of_its_own():
    assert heard(["hello pegpond 1", *sweep(1023), "action:1"]) == []


def test_a_slow_sketch_is_not_gibberish_and_volts_are():
    slow, volts = Lines(), Lines()
    for second in range(6):
        slow.feed(b"512,3\n" if second else b"3\n", second)
        volts.feed(b"2.51\n", second)
        assert slow.gibberish is None
    assert (slow.messages, volts.gibberish) == (3, b"2.51")


@pytest.mark.parametrize("baud", Lines.rates)
@pytest.mark.parametrize("every", [0.01, 1])
def test_the_search_finds_each_usual_rate_and_no_noise_is_understood(baud, every):
    search, board, rng = RateSearch(Lines.rates), Lines(), random.Random(1)
    for line in range(400):
        data = misread(b"%d,%d\r\n" % (rng.randrange(1024), rng.randrange(1024)), baud, search.baud)
        board.feed(data, line * every)
        if not board.messages and search.feed(data, line * every):
            board.restart()
    assert (search.baud, board.controls) == (baud, ("knob1", "knob2"))


def test_noise_at_power_up_does_not_lose_a_board_that_then_says_nothing():
    search = RateSearch(Lines.rates)
    assert not any(search.feed(b"\xf8", tenth / 10) for tenth in range(5))
    assert search.feed(b"\xf8", 1)
    assert (search.feed(b"", 7), search.baud) == (True, 115_200)


def test_a_rate_follows_the_ports_name():
    given = ["COM3", "COM3@9600", "/dev/a@b/tty", "/dev/a@b/tty@250000"]
    assert list(map(port_and_baud, given)) == [("COM3", None), ("COM3", 9600), (given[2], None), (given[2], 250_000)]
    for wrong in ("COM3@", "@9600", "COM3@fast", "COM3@0", "COM3@9,600", "COM3@" + "9" * 5000):
        with pytest.raises(ValueError, match="PORT@BAUD"):
            port_and_baud(wrong)


NAMES = st.sampled_from(["", "knob1:", "tilt:", "encoder:", "next:", "a:", "b :", "é:"]) | st.text(max_size=3)
NUMBERS = st.integers(-2, 4200) | st.integers() | st.floats()
LINES = st.lists(st.tuples(NAMES, NUMBERS, st.sampled_from(",; \t")), min_size=1, max_size=3)


@given(st.lists(st.tuples(LINES, st.integers(1, 4)), min_size=5, max_size=15), st.sampled_from([None, 1, 65_535]))
def test_any_values_give_valid_controls(runs, top):
    lines = ["".join(str(word) for value in line for word in value) for line, repeats in runs for _ in range(repeats)]
    board = Lines(top=top)
    for control, value in heard(lines, board=board):
        assert controls.parse_event("knob1" if control.startswith("bank.") else control, value)
    assert board.messages + board.skipped >= len(lines)


def test_endless_new_names_and_long_lines_take_bounded_room_and_time():
    board = Lines()
    heard([f"name{number}:5" for number in range(300) for _ in range(3)], board=board)
    assert len(board.controls) == 32
    assert heard(["1 " * 47 + "x", "a:1 " * 23 + "!", "a " * 47, "a:1" + " a1 1" * 18]) == []
