"""The board's controls and picture."""

import numpy as np
import pytest

from app.drawing.canvas import circle_mask
from app.drawing.view import FrameTiming, Viewport
from app.export.render import start
from app.scenes.galton.statistics import short
from app.shows.presets import load_preset
from compute.fix15 import ONE
from tests.rig.pictures import assert_picture, pixels
from tests.rig.program import pegpond, render


def press(session, button, times=1):
    for _ in range(times):
        session.apply(button, 1)
        session.apply(button, 0)


def landed(session):
    return session.report()["readout"]["landed"]


@pytest.fixture
def filled(play):
    session = play("galton", balls=1000)
    session.advance(400, shown=False)
    assert landed(session) > 0
    return session


@pytest.mark.parametrize(
    ("presses", "name", "clicked", "ends"),
    [(1, "balls", 1200, (1, 20_000)), (2, "bounciness", 0.4, (0, 1)), (3, "gravity", 0.47, (0.05, 2))],
)
def test_mode_chooses_what_the_knob_and_encoder_adjust(filled, presses, name, clicked, ends):
    before = filled.report()["params"]
    press(filled, "mode", presses)
    assert landed(filled) > 0
    filled.apply("encoder", 2)
    assert filled.report()["params"] == before | {name: clicked}
    assert landed(filled) == 0
    for position, end in enumerate(ends):
        filled.apply("knob1", position)
        assert filled.report()["params"][name] == end
    filled.advance(300, shown=False)
    press(filled, "mode", 4 - presses)
    assert filled.report()["params"] == before
    assert landed(filled) == 0


def test_a_knob_turned_at_reset_moves_on_to_the_balls(filled):
    filled.apply("encoder", -1)
    assert (filled.scene.bindings.selected, filled.scene.params.balls) == ("balls", 900)


def test_clicks_shrink_with_the_count(filled):
    counts = []
    for _ in range(30):
        filled.apply("encoder", -1)
        counts.append(filled.scene.params.balls)
    assert counts[7:12] == [200, 100, 90, 80, 70]
    assert counts[-4:] == [1, 1, 1, 1]
    filled.apply("encoder", 20)
    assert filled.scene.params.balls == 300


def test_only_a_real_change_or_action_clears_the_histogram(filled):
    for control, value in [("set.gravity", 0.37), ("encoder", 0), ("set.curves", False), ("fit", 500), ("action", 0)]:
        filled.apply(control, value)
        assert landed(filled) > 0
    press(filled, "action")
    assert landed(filled) == 0


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "values"),
    [("galton-million", {"balls": 1_000_000}), ("pond-wall", {"width": 1280}), ("boids-swarm", {"boids": 30_000})],
)
def test_a_preset_that_sizes_itself_has_one_size_unless_it_is_to_fit(gpu, name, values):
    assert render(name, "--steps", 1)["params"].items() >= values.items()
    assert start(gpu, load_preset(name), {}, fit=True)[0].self_sized


def test_balls_in_flight_at_a_change_of_coin_are_not_counted(play):
    session = play("galton-ideal")
    session.advance(300, shown=False)
    session.apply("set.p", 1)
    session.advance(600, shown=False)
    bins = session.report()["readout"]["bins"]
    assert bins[12] == sum(bins) > 0


@pytest.mark.parametrize("rule", ["rp2040", "rp2350", "ideal"])
@pytest.mark.parametrize(("name", "value"), [("gravity", 0.6), ("bounciness", 0.2), ("balls", 900), ("rows", 15)])
def test_after_any_change_nothing_lands_until_a_ball_has_fallen_all_the_way(play, rule, name, value):
    session = play("galton", rule=rule, balls=1000)
    session.advance(400, shown=False)
    session.apply(f"set.{name}", value)
    session.advance(25, shown=False)
    assert landed(session) == session.report()["readout"]["missed"] == 0
    session.advance(600, shown=False)
    assert landed(session) > 500


def test_with_no_glass_balls_miss_the_bins_except_on_the_originals(play):
    wild = {"balls": 10_000, "bounciness": 0.7}
    sessions = play("galton", glass=False, **wild), play("galton-rp2350", **wild), play("galton", balls=10_000)
    for session in sessions:
        session.advance(900, shown=False)
    board, original, calm = (session.report()["readout"] for session in sessions)
    assert board["missed"] > board["landed"] > 0 == original["missed"]
    assert board["landed"] + board["missed"] == original["landed"]
    assert board["bins"][1:-1] == original["bins"][1:-1]
    assert [each["theory_applies"] for each in (board, original, calm)] == [False, False, True]
    assert list(sessions[0].scene.readouts) == ["landed", "missed"]
    assert list(play("galton").scene.readouts) == ["landed"]
    assert_picture(sessions[0], "galton-missed", slack=20, size=(480, 360))


def test_no_ghost_balls_after_drawing_on_a_small_window(play, gpu):
    plain = play("galton", screen="original")
    beside_a_window = play("galton", screen="original")
    window = gpu.ctx.simple_framebuffer((40, 30))
    window.scissor = (0, 0, 40, 30)
    for _ in range(90):
        window.use()
        beside_a_window.advance(1, shown=True)
    gpu.ctx.simple_framebuffer((640, 480)).use()
    plain.advance(90, shown=True)
    np.testing.assert_array_equal(pixels(beside_a_window), pixels(plain))


def test_a_coin_that_the_rule_does_not_toss_is_pointed_out():
    assert "ideal" in pegpond("render", "galton", "--steps", 1, "--set", "p=0.2").stderr
    assert not pegpond("render", "galton-ideal", "--steps", 1, "--set", "p=0.2").stderr


@pytest.mark.parametrize("preset", ["galton-rp2040", "galton-rp2350"])
def test_the_originals_pictures(play, preset):
    session = play(preset)
    session.advance(1000, shown=True)
    assert_picture(session, preset)


def test_the_originals_screen_can_glow_and_trace(play):
    session = play("galton-million", screen="original", balls=20_000, trace=True)
    session.advance(300, shown=True)
    colours = np.unique(pixels(session).reshape(-1, 3), axis=0).tolist()
    assert len(colours) > 50
    assert [255, 255, 0] in colours


def test_the_hint_for_mode_says_when_it_will_reset(filled):
    hints = []
    for _ in range(4):
        hints.append(filled.scene.hints["mode"])
        press(filled, "mode")
    assert hints == ["Choose what to change"] * 3 + ["Start again"]


@pytest.mark.parametrize("x", [29, 31, 32, 35, 637])
def test_a_ball_is_a_midpoint_ring_wherever_words_divide(play, x):
    session = play("galton", screen="original", balls=1, trace=False)
    session.scene.balls.banks.write(np.array([[x * ONE, 200 * ONE, 0, 0]], np.int32), np.zeros(1, np.int32))
    ring = (pixels(session)[150:250] == (0, 255, 255)).all(axis=2)
    expected = np.zeros((100, 650), bool)
    expected[46:55, x - 4 : x + 5] = circle_mask(4, filled=False)
    np.testing.assert_array_equal(ring, expected[:, :640])


def test_the_readout_holds_still_long_enough_to_read_and_shows_a_missed_frame(play):
    session = play("galton", screen="original", balls=1000)
    session.advance(400, shown=False)
    view = session.scene.view
    seen = set()
    for _ in range(60):
        session.advance(1, shown=True)
        view.draw(Viewport((640, 480), (640, 480), frame=FrameTiming(spare_us=1000 + session.step)))
        seen.add(view.screen.canvas.image.tobytes())
    assert 3 <= len(seen) <= 6
    lamp = view.screen.canvas.image.getpixel((7, 105))
    view.draw(Viewport((640, 480), (640, 480), frame=FrameTiming(spare_us=-50, missed=True)))
    assert (lamp, view.screen.canvas.image.getpixel((7, 105))) == (1, 8)


@pytest.mark.parametrize(
    ("count", "letters", "text"),
    [
        (0, 5, "0"),
        (99_999, 5, "99999"),
        (123_456, 5, "123k"),
        (2**32, 5, "4295M"),
        (14_719, 4, "15k"),
        (123_500, 4, "124k"),
        (999_999, 4, "1.0M"),
    ],
)
def test_counts_fit_beneath_their_bars(count, letters, text):
    assert short(count, letters) == text
