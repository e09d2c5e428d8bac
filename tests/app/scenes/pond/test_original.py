from pathlib import Path

import numpy as np
import pytest

from app.errors import UserError
from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES
from tests.rig.pictures import assert_picture, pixels

GOLDEN = Path(__file__).parents[3] / "golden" / "pond-rp2040.npz"
SOFTWARE, CARD = SOFTWARE_CANDIDATES["waves"][0], CARD_CANDIDATES["waves"][0]


def heights(session):
    return session.scene.save().arrays["height"]


@pytest.mark.parametrize(("division", "last"), [(SOFTWARE, 10_050), (CARD, 100)], ids=["software", "card"])
def test_it_equals_the_firmware_at_every_stored_step(play, replan, division, last):
    replan(waves=division)
    session, golden = play("pond-rp2040"), np.load(GOLDEN)
    for step in sorted(step for name in golden if (step := int(name.removeprefix("after_"))) <= last):
        session.advance(step - session.step, shown=False)
        np.testing.assert_array_equal(heights(session), golden[f"after_{step}"])
    assert session.step == last


@pytest.mark.parametrize("strength", [0.1, 0.075, -0.3, 0.5])
def test_a_strike_adds_a_float32_and_truncates_toward_zero(play, strength):
    session = play("pond-rp2040")
    water, start = session.scene.water, np.random.default_rng(0).integers(-9000, 9000, (85, 85))
    water.write(water.now, start)
    session.apply("command", f"strike 30 82 {strength}")
    y, x = np.indices((85, 85))
    level = np.maximum(5 - np.maximum(abs(x - 30), abs(y - 82)), 0)
    weight = (level / 5.0 * float(np.float32(strength))).astype(np.float32)
    np.testing.assert_array_equal(heights(session), np.trunc((start / 32768 + weight) * 32768))


@pytest.mark.parametrize("event", [("action", 1), ("flick", 2.0)])
def test_a_throw_is_three_strikes_twenty_steps_apart(play, event):
    thrown, typed = play("pond-rp2040", seed=4), play("pond-rp2040")
    thrown.apply(*event)
    row = thrown.scene.state.hops[0].target[1]
    for step, x, strength in ((8, 65, 0.1), (28, 40, 0.075), (48, 15, 0.05)):
        typed.advance(step - typed.step, shown=False)
        typed.apply("command", f"strike {x} {row} {strength}")
    for session in (thrown, typed):
        session.advance(70 - session.step, shown=False)
    np.testing.assert_array_equal(heights(thrown), heights(typed))
    assert 10 <= row <= 69
    assert thrown.report()["readout"]["throws"] == 1


@pytest.mark.parametrize(
    ("events", "row"),
    [
        ([], 40),
        ([("mode", 1), ("mode", 0)], 41),
        ([("knob1", 1)], 84),
        ([("knob1", 1), ("mode", 1)], 0),
        ([("encoder", -3)], 37),
        ([("encoder", 900)], 84),
        ([("command", "cursor 12")], 12),
    ],
)
def test_the_cursor_moves_and_is_drawn_beside_its_row(play, events, row):
    session = play("pond-rp2040")
    for event in events:
        session.apply(*event)
    assert session.report()["readout"]["cursor"] == row
    assert np.flatnonzero(pixels(session)[:, 272, 0]).tolist() == [2 * row, 2 * row + 1]


def test_heights_past_the_range_take_the_end_colours_and_stay_in_the_box(play):
    session = play("pond-rp2040")
    for command in ("strike 20 40 1", "strike 60 40 -1"):
        session.apply("command", command)
    picture = pixels(session)
    assert picture[80, 140].tolist() == [0, 255, 153]
    assert picture[80, 220].tolist() == [0, 0, 153]
    assert not picture[170:172].any()


def test_it_is_not_scaled_up(play):
    with pytest.raises(UserError, match="blows up"):
        play("pond-rp2040", width=400)


def test_its_picture(play):
    session = play("pond-rp2040")
    session.advance(120, shown=False)
    session.apply("action", 1)
    session.advance(24, shown=True)
    assert_picture(session, "pond-rp2040")
