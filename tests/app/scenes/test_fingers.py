"""What fingers do in each scene."""

from dataclasses import replace

import numpy as np
import pytest

from app.errors import UserError
from app.scenes.galton.hopper import place_of
from app.scenes.galton.statistics import binomial
from app.scenes.pond.coordinates import touch_of
from app.session.session import Session
from app.shows.presets import load_preset
from compute.fix15 import ONE
from tests.rig.visitor import point, stroke


def over(session, at, across=0):
    """The finger's place for a preset's place in a pond, and so many cells to its right."""
    params = session.scene.params
    x, y = params.layout.place(at)
    return touch_of((x + across, y), params.size)


@pytest.mark.parametrize(
    "value",
    [
        {"id": 1, "phase": "down"},
        {"id": 1, "phase": "start", "at": [0, 0]},
        {"id": "1", "phase": "up", "at": [0, 0]},
        {"id": 1, "phase": "up", "at": [0, 2]},
        [0.5, 0.5],
    ],
)
def test_a_wrong_pointer_is_refused(play, value):
    with pytest.raises(UserError, match=r"pointer takes .*phase of down, move or up"):
        play("pong").apply("pointer", value)


def test_ten_fingers_count_and_attract_mode_lifts_them(play):
    session = play("pond")
    point(session, 99, "move", (0.5, 0.5))
    for number in range(12):
        point(session, number, "down", (0.3 + number / 20, 0.3))
    assert list(session.scene.fingers) == list(range(10))
    assert len({strike.x for strike in session.scene.state.strikes}) == 10
    session.apply("attract", 1)
    assert not session.scene.fingers


@pytest.mark.parametrize("display", [None, (1080, 1920)])
def test_a_lens_follows_its_finger_and_reset_brings_it_back(play, display):
    session = play("ripple-lens", display=display, head_start=0)
    before = session.scene.ground.copy()
    stroke(session, over(session, (0.5, 0.3), 20), over(session, (0.4, 0.6), 20), 6)
    assert session.scene.params.shapes[0].at == pytest.approx((0.4, 0.6), abs=0.005)
    assert (session.scene.ground < 255).sum() == pytest.approx((before < 255).sum(), rel=0.02)
    session.apply("reset", 1)
    np.testing.assert_array_equal(session.scene.ground, before)


def test_two_fingers_part_two_slits_and_the_wall_stays_whole(play):
    session = play("ripple-double-slit")
    for number, side in ((1, -36), (2, 36)):
        point(session, number, "down", over(session, (0.5, 0.22), side))
    for number, side in ((1, 20), (2, 140)):
        point(session, number, "move", over(session, (0.5, 0.22), side))
    session.advance(1, shown=False)
    assert session.scene.params.spacing == 120
    openings = np.flatnonzero(session.scene.ground[round(0.22 * 312)] > 100)
    assert openings.tolist() == [*range(333, 347), *range(453, 467)]


def test_a_line_of_sources_still_spans_the_tank_and_a_held_source_stays_under_its_finger(play):
    session = play("ripple-lens")
    stroke(session, over(session, (0.8, 0.09)), over(session, (0.9, 0.15)), 3)
    (line,) = session.scene.params.sources
    assert (*line.at, *line.to) == pytest.approx((0, 0.15, 1, 0.15), abs=0.005)
    moving = play("ripple-doppler")
    stroke(moving, over(moving, (0.25, 0.5)), over(moving, (0.6, 0.4)), 3, lift=False)
    moving.advance(200, shown=False)
    (source,) = moving.scene.params.sources
    assert source.at[0] + moving.scene.simulation.clock.moved(source) == pytest.approx(0.6, abs=0.005)


@pytest.mark.sweep
def test_a_tank_stays_bounded_and_level_after_wild_dragging(play):
    session = play("ripple-lens", width=240, height=200)
    ends = [over(session, at) for at in ((0.5, 0.3), (0.3, 0.7), (0.7, 0.4))]
    session.advance(300, shown=False)
    for turn in range(18):
        stroke(session, ends[turn % 3], ends[(turn + 1) % 3], 12)
    session.advance(900, shown=False)
    heights = session.scene.water.read(session.scene.water.now) / (ONE * 1024)
    assert np.abs(heights).max() < 0.4
    assert abs(heights.mean()) < 0.02


@pytest.mark.parametrize(("visitors", "moves"), [({}, False), ({"index": True}, False), ({"shapes": True}, True)])
def test_dragging_obeys_visitors(gpu, visitors, moves):
    session = Session(gpu, replace(load_preset("ripple-lens"), visitors=visitors))
    stroke(session, over(session, (0.5, 0.3)), over(session, (0.4, 0.6)), 3)
    assert (session.scene.params.shapes != session.scene.preset_params.shapes) == moves


def test_the_slice_is_dragged_by_its_grip_and_the_water_along_it_takes_ripples(play):
    session = play("pond", rain=0)
    stroke(session, over(session, (0.5, 0.5)), over(session, (0.5, 0.7)), 30)
    assert (session.scene.params.row, session.scene.state.played) == (156, 30)
    stroke(session, over(session, (0.84, 0.5)), over(session, (0.84, 0.75)), 3)
    assert session.scene.params.row == 234


def test_a_swipe_skips_a_stone_its_way_and_a_slow_stroke_does_not(play):
    session = play("pond", shapes=[], rain=0)
    stroke(session, (0.2, 0.7), (0.3, 0.6), 40)
    assert session.scene.state.throws == 0
    landings = []
    for steps in (6, 2):
        session.scene.flatten()
        stroke(session, (0.05, 0.7), (0.2, 0.62), steps)
        targets = np.array([hop.target for hop in session.scene.state.hops])
        assert (np.diff(targets, axis=0) * (1, -1) > 0).all()
        landings.append(len(targets))
    assert 3 <= landings[0] < landings[1]


@pytest.mark.parametrize("name", ["galton-ideal", "galton", "galton-rp2040"])
def test_a_finger_among_the_pegs_drops_balls_there_that_are_not_counted(play, name):
    touched, left_alone = (play(name, balls=20) for _ in range(2))
    board = touched.scene.params.board
    x, y = board.peg(6, 5)
    point(touched, 1, "down", place_of(board, x + 19, y))
    motions, notes = touched.scene.balls.banks.read()
    dropped = motions[20:][notes[20:] >= 0]
    assert len(dropped) >= 8
    assert np.abs(dropped[:, :2] / ONE - (x + 19, y)).max() <= 5
    touched.advance(50, shown=False)
    point(touched, 1, "up", (0.5, 0.5))
    touched.advance(950, shown=False)
    left_alone.advance(1000, shown=False)
    assert touched.scene.readout() == left_alone.scene.readout()
    assert (touched.scene.balls.banks.read()[1][20:] >= 0).sum() <= 1, "each falls once"


def test_a_finger_elsewhere_pours_from_the_hopper_and_the_curve_holds(play):
    session = play("galton-ideal", balls=1)
    for number in range(4):
        point(session, number, "down", (0.5, 0.05 + 0.9 * (number % 2)))
    session.advance(3000, shown=False)
    bins = np.array(session.scene.readout()["bins"])
    assert bins.sum() > 5000
    assert np.abs(bins / bins.sum() - binomial(session.scene.params.board)).sum() / 2 < 0.03


def test_each_finger_in_the_flock_is_a_predator(play):
    session = play("boids-swarm", boids=3000, tuned_for=3000, aspect=1.8)
    places = [(0.35, 0.4), (0.5, 0.65), (0.65, 0.4)]

    def near():
        birds = session.scene.birds(3000)()
        return [int((np.hypot(*((birds - at) * (1.8, 1)).T) < 0.08).sum()) for at in places]

    before = near()
    for number, at in enumerate(places):
        point(session, number, "down", at)
    session.advance(30, shown=False)
    assert min(before) > 30
    assert max(near()) < 5


def test_two_people_play_pong_and_each_keeps_their_paddle_across_the_net(play):
    session = play("pong")
    place = session.scene.params.places.place
    point(session, 1, "down", place(120, 280))
    point(session, 2, "down", place(120, 40))
    point(session, 1, "move", place(40, 100))
    point(session, 2, "move", place(200, 250))
    session.advance(30, shown=False)
    assert session.scene.readout()["players"] == ["person", "person"]
    assert [side.paddle.x / ONE for side in session.scene.game.state.sides] == pytest.approx([40, 200], abs=2)


@pytest.mark.parametrize("layout", ["cabinet", "upright"])
@pytest.mark.parametrize(("row", "game"), list(enumerate(["etch", "snake", "boids", "bricks", "pong"])))
def test_every_game_is_started_played_and_left_by_touch(play, layout, row, game):
    touched, left_alone = (play("arcade", layout=layout) for _ in range(2))
    places = touched.scene.params.places
    for session in (touched, left_alone):
        stroke(session, places.place(120, 70 + 53 * row), places.place(120, 70 + 53 * row), 1)
        assert session.scene.visit.name == game
    stroke(touched, places.place(60, 200), places.place(200, 220), 120)
    left_alone.advance(120, shown=False)
    played, idle = touched.scene.save(), left_alone.scene.save()
    assert played.state["machine"] != idle.state["machine"] or (played.arrays["boids"] != idle.arrays["boids"]).any()
    box = places.hint_boxes[list(touched.scene.actions).index("menu")]
    point(touched, 1, "down", ((box.left + 9) / places.size[0], (box.top + 9) / places.size[1]))
    assert touched.scene.visit.name == "menu"


@pytest.mark.parametrize("name", ["etch", "arcade"])
@pytest.mark.parametrize("multitouch", [True, False])
def test_each_finger_draws_its_own_line_and_the_first_has_the_pen(play, name, multitouch):
    session = play(name, multitouch=multitouch)
    if name == "arcade":
        session.apply("action", 1)
    session.advance(5, shown=False)
    place = session.scene.params.places.place
    rows = (50, 150, 250)
    for x in range(40, 201, 20):
        for number, y in enumerate(rows):
            point(session, number, "move" if x > 40 else "down", place(x + 0.5, y + 0.5))
        session.advance(10, shown=False)
    sheet = session.scene.save().arrays["sheet"]
    assert [bool(sheet[y, 45:195].all()) for y in rows] == [True, multitouch, multitouch]
    assert not sheet[[100, 200]].any()
    assert session.scene.readout()["pen"] == pytest.approx([200, 50], abs=1)


def test_the_finger_that_chose_etch_draws_nothing(play):
    session = play("arcade")
    place = session.scene.params.places.place
    stroke(session, place(120, 70), place(20, 200), 10)
    assert not session.scene.save().arrays["sheet"].any()


def test_treasure_dive_is_started_by_one_tap_and_steered_by_touch(play):
    session = play("treasure-dive")
    session.apply("attract", 1)
    session.advance(700, shown=False)
    session.apply("attract", 0)
    stroke(session, (0.5, 0.9), (0.5, 0.91), 2)
    assert (session.scene.readout()["state"], session.scene.readout()["score"]) == ("playing", 0)
    stroke(session, (0.5, 0.9), (0.2, 0.9), 60)
    assert session.scene.readout()["paddle"] < 220


@pytest.mark.parametrize(
    ("name", "key"), [("arcade", "multitouch"), ("boids", "multitouch"), ("treasure-dive", "one_tap")]
)
def test_a_game_that_was_stored_without_a_rule_for_fingers_keeps_the_one_it_had(name, key):
    stored = load_preset(name).stored()
    assert stored.params.pop(key)
    assert not getattr(stored.resolve("test").params, key)
