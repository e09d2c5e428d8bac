"""What people's bodies do in each scene."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.events import Body
from app.scenes.crowd import Crowd
from app.scenes.pond.coordinates import touch_of
from app.scenes.rain.params import SKY
from app.session.session import Session
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from compute.fix15 import ONE
from compute.pond.water import UNIT
from tests.rig.flashes import MOST_AREA, flashing_area
from tests.rig.people import box, person, stamping, ten_people, trembling, visit, walking
from tests.rig.pictures import pixels
from tests.rig.visitor import point

ROOM = ["beads-rain", "pond-floor", "ripple-bodies"]
DISPLAY = (1280, 720)


def beads_in(session):
    """In shares of the world."""
    return (session.scene.beads.read()[0][:, :2] / ONE - (0, SKY)) / session.scene.params.size


def within(places, left, top, right, bottom):
    return ((places > (left, top)) & (places < (right, bottom))).all(axis=1)


def bowl(y):
    """Its floor is an arm's thickness."""
    left = [(0.3, y - 0.1), (0.32, y - 0.1), (0.32, y)]
    return [{"id": 1, "outline": [*left, *((1 - x, y) for x, y in left[::-1]), (0.7, y + 0.04), (0.3, y + 0.04)]}]


@pytest.mark.sweep
def test_beads_heap_on_a_trembling_arm_pass_nowhere_through_it_and_tip_off(play):
    session = play("beads-rain")
    visit(session, lambda now: trembling([box(1, 0.3, 0.45, 0.7, 0.485)], now), 4)
    for _ in range(10):
        visit(session, lambda now: trembling([box(1, 0.3, 0.45, 0.7, 0.485)], now), 0.1)
        assert not within(beads_in(session), 0.38, 0.455, 0.62, 0.6).any()
    heap = within(beads_in(session), 0.3, 0.35, 0.7, 0.45)
    assert heap.sum() > 300

    def tipping(now):
        drop = min(now, 1) * 0.3
        return [{"id": 1, "outline": [(0.3, 0.45 - drop), (0.7, 0.45 + drop), (0.7, 0.49 + drop), (0.3, 0.49 - drop)]}]

    session.apply("set.rain", 0)
    visit(session, tipping, 2.5)
    assert within(beads_in(session)[heap], 0.3, 0, 0.6, 0.6).mean() < 0.15


@pytest.mark.sweep
@pytest.mark.parametrize("frames_a_second", [10, 30])
def test_beads_are_scooped_up_and_thrown_with_none_lost(play, frames_a_second):
    session = play("beads-rain")
    visit(session, lambda now: bowl(0.72), 2)
    session.apply("set.rain", 0)
    visit(session, lambda now: bowl(0.72), 3)
    held = within(beads_in(session), 0.33, 0.66, 0.67, 0.72)
    assert held.sum() > 150
    for frame in range(1, frames_a_second // 5 + 1):
        session.apply("bodies", bowl(0.72 - frame / frames_a_second))
        session.advance(60 // frames_a_second, False)
    session.advance(18, False)
    heights = beads_in(session)[held, 1]
    assert np.median(heights) < 0.4
    session.advance(60, False)
    assert within(beads_in(session)[held], 0.2, 0.2, 0.8, 0.52).mean() > 0.9


def test_whoever_appears_among_beads_traps_none(play):
    session = play("beads-rain")
    visit(session, lambda now: [box(1, 0.2, 0.3, 0.5, 1.1), box(2, 0.4, 0.5, 0.8, 1.1)], 0.3)
    places = beads_in(session)
    assert not (within(places, 0.2, 0.3, 0.5, 1.1) | within(places, 0.4, 0.5, 0.8, 1.1)).any()


@pytest.mark.sweep
def test_the_murmuration_parts_round_a_body(play):
    shares = []
    for bodies in ([], [box(1, 0.35, 0.3, 0.65, 0.7)]):
        session = play("boids-swarm", display=DISPLAY, boids=3000)
        session.apply("bodies", bodies)
        session.advance(120, False)
        shares.append(0)
        for _ in range(10):
            session.advance(10, False)
            shares[-1] += within(session.scene.birds(3000)(), 0.35, 0.3, 0.65, 0.7).mean() / 10
    assert shares[0] > 0.05
    assert shares[1] < 0.001
    assert not session.scene.fingers


def on_the_water(session, number, left, top, right, bottom):
    """From cells."""
    size = session.scene.params.size
    return box(number, *touch_of((left, top), size), *touch_of((right, bottom), size))


def heights(session):
    return session.scene.water.read(session.scene.water.now) / UNIT["stable"]


def strengths_below(session, gaps):
    """Along a row, behind people who leave these gaps between them, as a share of the open water's."""
    ends = [-50, *np.ravel(gaps).tolist(), 700]
    row = [on_the_water(session, at, ends[at], 100, ends[at + 1], 112) for at in range(0, len(ends), 2)]
    session.apply("bodies", row)
    session.advance(1800 // session.scene.params.updates, False)
    return np.sqrt(session.scene.water.read(session.scene.water.intensity)[260] / 2**24 * 2) / 0.1


@pytest.mark.sweep
@pytest.mark.parametrize("substeps", [2, 8])
def test_a_row_of_people_is_a_wall(play, substeps):
    session = play("ripple-bodies", substeps=substeps)
    assert strengths_below(session, []).max() < 0.05
    assert 0.1 < np.abs(heights(session)).max() < 0.35


@pytest.mark.sweep
def test_two_gaps_between_people_make_the_double_slits_fringes(play):
    strengths = strengths_below(play("ripple-bodies", wavelength=16), [(288, 304), (336, 352)])
    across = np.arange(640) - 319.5
    turns = np.abs(np.hypot(across + 24, 148) - np.hypot(across - 24, 148)) / 16
    assert strengths[turns < 0.05].min() > 0.25
    assert strengths[np.abs(turns - 0.5) < 0.02].max() < 0.25 * strengths[np.abs(turns - 1) < 0.02].min()


@pytest.mark.sweep
def test_a_wader_leaves_a_wake_and_nothing_ahead(play):
    session = play("pond-floor", rain=0, fish=0)
    visit(session, lambda now: [on_the_water(session, 1, 100 + 120 * now, 140, 130 + 120 * now, 170)], 3)
    behind, ahead = np.abs(heights(session)[120:190, 380:440]).max(), np.abs(heights(session)[120:190, 520:]).max()
    assert behind > 0.01 > 20 * ahead


@pytest.mark.sweep
def test_a_stamp_splashes_at_the_foot_and_walking_does_not(play):
    session = play("pond-floor", rain=0, fish=0)
    visit(session, lambda now: trembling([person(1, (0.3 + 0.1 * now, 0.8), 0.5, walking(now))], now), 2)
    assert [fright.step for fright in session.scene.state.frights] == [0]
    visit(session, lambda now: [person(1, (0.5, 0.8), 0.5, stamping(now))], 1)
    splash = session.scene.state.frights[-1]
    assert 175 <= splash.step <= 180
    assert touch_of((splash.x, splash.y), session.scene.params.size) == pytest.approx((0.56, 0.76), abs=0.06)


@pytest.mark.sweep
def test_koi_gather_round_someone_who_stands_and_flee_when_they_run(play):
    session = play("pond-floor", rain=0, width=640, height=360)

    def near():
        return np.mean(np.hypot(*(session.scene.school.flock.read()[:, :2] / ONE * 1.074 - (400, 180)).T) < 100)

    before = near()
    visit(session, lambda now: [on_the_water(session, 1, 385, 165, 415, 195)], 14)
    assert near() > max(0.6, 2 * before)

    def running(now):
        x, y = 400 + 30 * np.cos(8 * now), 180 + 30 * np.sin(8 * now)
        return [on_the_water(session, 1, x - 15, y - 15, x + 15, y + 15)]

    visit(session, running, 2)
    assert near() < 0.1


def test_elsewhere_a_body_is_a_finger_that_gives_way_to_real_ones(play):
    session = play("pond")
    session.apply("bodies", [box(number, 0.3 + number / 30, 0.2, 0.32 + number / 30, 0.4) for number in range(12)])
    assert len({strike.x for strike in session.scene.state.strikes}) == 10
    assert session.scene.fingers[-1].at == pytest.approx((0.31, 0.3))
    point(session, 0, "down", (0.5, 0.7))
    session.apply("bodies", [])
    assert list(session.scene.fingers) == [0]


@pytest.mark.parametrize("name", ["arcade", "bricks"])
def test_a_body_presses_no_button_that_a_finger_would(play, name):
    for lands in ("body", "finger"):
        session = play(name)
        session.advance(20, False)
        game, state = session.scene.game, session.scene.game.state
        for number, (x, y) in enumerate(np.mgrid[0.02:1:0.04, 0.02:1:0.04].reshape(2, -1).T.tolist()):
            if lands == "body":
                session.apply("bodies", [box(number, x - 0.1, y - 0.1, x + 0.1, y + 0.1)])
            else:
                point(session, 1, "down", (x, y))
                point(session, 1, "up", (x, y))
        assert (session.scene.game is game and game.state is state) == (lands == "body")


@pytest.mark.parametrize("name", [*ROOM, "boids-swarm", "pong"])
def test_a_silhouette_is_drawn_where_the_body_is_and_not_on_a_floor(play, name):
    session = play(name, display=(320, 180), **{"boids": 1000} if name == "boids-swarm" else {})
    session.apply("bodies", [box(1, 0.4, 0.3, 0.6, 0.6)])
    mirror = pixels(session, (640, 360)).astype(int)
    session.apply("silhouettes", 0)
    down, across = np.nonzero(np.abs(mirror - pixels(session, (640, 360))).max(axis=2) > 20)
    assert 50 < np.ptp(across) < 190
    assert (across.mean(), down.mean()) == pytest.approx((320, 160), abs=35)


@pytest.mark.parametrize("name", ["beads-rain", "ripple-bodies", "boids-swarm"])
def test_on_a_dark_floor_a_body_stands_in_a_pool_of_light(play, name):
    session = play(name, display=(320, 180), **{"boids": 1000} if name == "boids-swarm" else {})
    session.apply("silhouettes", 0)
    session.apply("bodies", [box(1, 0.4, 0.3, 0.6, 0.6)])
    session.advance(20, False)
    assert pixels(session, (640, 360))[140:170, 305:335].max(axis=2).min() > 120


@pytest.mark.parametrize("name", ROOM)
def test_attract_modes_figures_outlast_an_empty_room_and_give_way_to_people(play, name):
    session = play(name)
    session.apply("attract", 1)
    session.advance(1, False)
    session.apply("bodies", [])
    assert session.scene.crowd.people
    assert not session.scene.crowd.bodies
    session.apply("bodies", [box(0, 0.1, 0.1, 0.2, 0.2)])
    session.advance(4, False)
    assert [each.middle for each in session.scene.crowd.people] == [pytest.approx((0.15, 0.15), abs=0.001)]


@pytest.mark.sweep
@pytest.mark.parametrize("place", range(4))
def test_the_room_has_no_panels_and_ten_people_make_it_no_flash(gpu, place):
    entry = load_show(Path("room")).entries[place]
    assert FrameOptions(entry.preset, DISPLAY).is_clean(entry.preset.params)
    assert entry.longest <= 180
    session = Session(gpu, entry.preset, size_for=lambda preset: 5000)
    visit(session, ten_people, 2)
    assert flashing_area(session, 2, lambda step, rate: [("bodies", ten_people(step / rate))]) <= MOST_AREA


OUTLINES = st.lists(st.tuples(*[st.floats(-1, 2)] * 2), min_size=3, max_size=6).map(tuple)


@given(OUTLINES, OUTLINES | st.floats(0, 0.05), st.integers(0, 9))
def test_any_outline_comes_to_rest_where_it_was_given(first, then, gap):
    second = then if isinstance(then, tuple) else tuple((x * (1 - then), y) for x, y in first)
    crowd = Crowd()
    crowd.replace([Body(1, first)], 0)
    crowd.replace([Body(1, second)], gap)
    edges = crowd.edges(gap + 60)
    assert sorted(edges[:, 0].tolist()) == sorted([round(x * ONE), round(y * ONE), 0, 0] for x, y in second)
