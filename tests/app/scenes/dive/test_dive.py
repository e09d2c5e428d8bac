"""Treasure Dive, played."""

import numpy as np
import pytest

from app.config.scores import Scores
from app.export.render import Outputs, render, start
from app.scenes.dive.state import CLIMB_STEPS, COURT, LAUNCHES, glide
from app.session.session import Session
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from compute.fix15 import ONE
from tests.rig.pictures import assert_picture, pixels
from tests.rig.serial_port import SerialPort, connected


def press(session, button="action", times=1):
    for value in (1, 0) * times:
        session.apply(button, value)


def phase(session):
    return session.scene.readout()["state"]


def until(session, wanted, most=20_000):
    for _ in range(most):
        if phase(session) == wanted:
            return
        session.advance(1, shown=False)
    raise AssertionError(f"never {wanted}: {session.scene.readout()}")


@pytest.fixture
def ready(play):
    """Starts a game, with the ball on the paddle."""

    def begin(seed=0, **values):
        session = play("treasure-dive", seed, **values)
        press(session, times=2)
        assert phase(session) == "ready"
        return session

    return begin


@pytest.mark.parametrize(("seed", "speed"), [(1, 5), (2, 5), (3, 5), (4, 5), (5, 8)])
def test_the_demo_player_finishes_every_level_and_starts_again(play, seed, speed):
    session = play("treasure-dive", seed, speed=speed)
    session.apply("attract", 1)
    for level in range(1, 7):
        until(session, "ready")
        until(session, "climbing")
        assert session.scene.readout()["level"] == level
    until(session, "victory", CLIMB_STEPS + 1)
    until(session, "title", 600)
    assert session.scene.readout()["score"] == 0


def test_a_scripted_game_loses_all_its_lives(gpu):
    scores = Scores()
    session = Session(gpu, load_preset("treasure-dive"), scores=scores)
    for name in ("title", "story"):
        session.advance(200, shown=True)
        assert_picture(session, f"dive-{name}", clean=True)
        press(session)
    for lives in (2, 1, 0):
        until(session, "ready")
        press(session)
        session.apply("tilt", -1.0)
        until(session, "lost" if lives else "defeat")
        assert session.scene.readout()["lives"] == lives
    press(session)
    session.advance(100, shown=True)
    assert_picture(session, "dive-defeat", clean=True)
    assert scores.top("treasure-dive") == [session.scene.readout()["score"]]
    press(session)
    assert session.scene.readout() | {"state": "title", "score": 0, "lives": 3} == session.scene.readout()


def test_the_last_level_scrolls_up_to_victory(play):
    session = play("treasure-dive", 1, first_level=6)
    session.apply("attract", 1)
    until(session, "climbing")
    before = pixels(session, clean=True)
    session.advance(CLIMB_STEPS // 2, shown=True)
    np.testing.assert_array_equal(pixels(session, clean=True)[500:560, :16], before[200:260, :16])
    assert_picture(session, "dive-climbing", clean=True)
    until(session, "victory")
    assert_picture(session, "dive-victory", clean=True)


def test_levels_brighten_towards_the_surface_in_256_colours_of_555(ready):
    pictures = [pixels(ready(first_level=level), clean=True) for level in range(1, 7)]
    water = [picture[230:350].mean() for picture in pictures]
    assert water == sorted(water)
    assert pictures[0].shape == (600, 800, 3)
    assert set(np.unique(pictures)) <= set(np.rint(np.arange(32) * 255 / 31))


def test_the_water_moves_by_the_palette_alone(ready):
    session = ready(first_level=5)
    before, indices = pixels(session, clean=True), np.array(session.scene.screen.canvas.image)
    session.advance(80, shown=True)
    changed = (pixels(session, clean=True) != before).any(axis=2)
    assert (changed & (np.asarray(session.scene.screen.canvas.image) == indices)).mean() > 0.3


def test_there_are_six_launches(ready):
    session, seen = ready(), set()
    for _ in range(60):
        session.scene.enter("ready")
        session.advance(1, shown=False)
        press(session)
        seen.add((session.scene.state.ball.vx / ONE, session.scene.state.ball.vy / ONE))
    assert seen == set(LAUNCHES) == {(way * x, y) for way in (1, -1) for x, y in ((4, -2), (2, -4), (1, -5))}


def test_tilt_gives_63_positions_from_wall_to_wall(ready):
    session, stops = ready(), set()
    for tilt in np.linspace(-1, 1, 200):
        session.apply("tilt", float(tilt))
        session.advance(40, shown=False)
        stops.add(session.scene.state.paddle.x)
    assert (len(stops), min(stops), max(stops)) == (63, *COURT.travel())


@pytest.mark.parametrize("wall", [0, 62])
@pytest.mark.parametrize("pace", [0.3, 1, 31])
def test_the_paddle_glides_and_does_not_slow_near_a_wall(wall, pace):
    paddle, speeds = COURT.paddle(), []
    while paddle.x not in COURT.travel():
        tipped = min(round((len(speeds) + 1) * pace), 31)
        glide(paddle, 31 + (tipped if wall else -tipped))
        speeds.append((tipped, abs(paddle.x - paddle.was) / ONE))
    assert max(speed for _, speed in speeds) <= 14
    last = [speed for tipped, speed in speeds[:-1] if tipped == 31]
    assert last == sorted(last)
    assert last[0] > 2.5


@pytest.mark.parametrize(
    ("control", "value", "x"),
    [("knob1", 0.0, 72), ("knob2", 1.0, 728), ("encoder", 12, 728), ("tilt", -1.0, 72), ("touch", (0.25, 0.9), 200)],
)
def test_every_control_steers(ready, control, value, x):
    session = ready()
    session.apply(control, value)
    session.advance(60, shown=False)
    assert session.scene.readout()["paddle"] == session.scene.readout()["ball"][0] == pytest.approx(x, abs=5)


def test_a_tap_dives_again_once_the_ending_has_been_seen(ready):
    session = ready(lives=1)
    press(session)
    session.apply("tilt", -1.0)
    until(session, "defeat")
    session.apply("touch", (0.5, 0.5))
    assert phase(session) == "defeat"
    session.advance(90, shown=False)
    session.apply("touch", (0.5, 0.5))
    assert (phase(session), session.scene.readout()["lives"]) == ("playing", 1)


def test_without_one_tap_taps_turn_the_pages(play):
    session = play("treasure-dive", one_tap=False)
    for touch, then in [((0.5, 0.9), "story"), ((0.5, 0.9), "ready"), ((0.5, 0.9), "ready"), ((0.5, 0.3), "playing")]:
        session.advance(60, shown=False)
        session.apply("touch", touch)
        assert phase(session) == then


@pytest.mark.parametrize("resume", ["mode", "action"])
def test_pause_holds_everything(ready, resume):
    session = ready(first_level=3)
    press(session)
    session.advance(30, shown=False)
    press(session, "mode")
    held = session.scene.save()
    session.advance(100, shown=True)
    assert (phase(session), session.scene.save()) == ("paused", held)
    assert_picture(session, "dive-paused", clean=True)
    press(session, resume)
    assert phase(session) == "playing"


def test_an_air_brick_gives_a_life_and_other_rules_keep_other_scores(ready, tmp_path):
    (tmp_path / "air.txt").write_text("+" * 16)
    session = ready(levels=tmp_path / "air.txt")
    press(session)
    while not session.scene.readout()["score"]:
        session.advance(1, shown=False)
    assert session.scene.readout()["lives"] == 4
    assert (session.scene.best, session.scene.context.scores.best("treasure-dive")) == (50, 0)


def test_a_game_saved_in_play_goes_on_the_same(gpu, play, tmp_path):
    session = play("treasure-dive", 2)
    session.apply("attract", 1)
    while not session.scene.state.bursts:
        session.advance(1, shown=False)
    save_snapshot(session, tmp_path / "game.npz")
    resumed, _ = start(gpu, session.preset, {}, load=tmp_path / "game.npz")
    for each in (session, resumed):
        render(each, 6000, Outputs())
    assert session.scene.save() == resumed.scene.save()
    np.testing.assert_array_equal(pixels(session, clean=True), pixels(resumed, clean=True))


@pytest.mark.sweep
def test_one_byte_frames_move_the_paddle_and_launch_the_ball(run, tmp_path):
    (tmp_path / "settings.toml").write_text('[devices]\nserial_format = "one-byte"\n')
    with SerialPort(tmp_path / "xbee") as port:
        game = run("treasure-dive", "--settings", tmp_path / "settings.toml", "--serial", port.path)
        game.until(connected)

        def send(frames, **readout):
            port.write(bytes(frames))
            return game.until(lambda status: readout.items() <= status["readout"].items())["readout"]

        send([0x80, 0], state="story")
        send([0x80, 0], state="ready")
        send([0b011111], paddle=72)
        send([0b111111], paddle=728)
        resting = send([0], paddle=400)["ball"]
        port.write(bytes([0x80, 0]))
        game.until(lambda status: status["readout"]["ball"][1] < resting[1])
        send([0x40, 0], state="paused")


@pytest.mark.sweep
def test_tipping_an_mpu6050_moves_the_paddle(run, tmp_path):
    with SerialPort(tmp_path / "pico") as port:
        game = run("treasure-dive", "--serial", port.path)

        def tip(y, z, paddle):
            def reached(status):
                port.say("hello pegpond 1", *[f"imu 0 {y} {z} 0 0 0"] * 6)
                return connected(status) and status["readout"]["paddle"] == paddle

            game.until(reached)

        tip(0, 1000, 400)
        tip(900, 430, 728)
        tip(-900, 430, 72)


@pytest.mark.sweep
def test_the_keyboard_and_mouse_play(run, desktop):
    game = run("treasure-dive")
    desktop.keys("space", "space")
    game.until(lambda status: status["readout"]["state"] == "ready")
    desktop.xdotool("keydown", "Right")
    game.until(lambda status: status["readout"]["paddle"] == 728)
    desktop.xdotool("keyup", "Right")
    left, top, right, bottom = desktop.box()
    desktop.xdotool("mousemove", (left + right) // 2, top + (bottom - top) * 4 // 5, "click", 1)
    game.until(lambda status: status["readout"]["paddle"] == 400)


def test_a_tap_on_the_prompt_launches_and_ends_a_pause(ready):
    session = ready()
    session.advance(60, shown=False)
    session.apply("touch", (0.5, 410 / 600))
    assert phase(session) == "playing"
    session.apply("mode", 1)
    session.apply("touch", (0.5, 424 / 600))
    assert phase(session) == "playing"
