"""Ball, paddle and brick logic, against plain geometry in exact fractions."""

import copy
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.scenes.games.ball_game import FLATTEST, SOLID, STEEPEST, Ball, BrickGrid, Court, Paddle, Rail
from app.scenes.games.ball_physics import fly
from compute.fix15 import ONE

RADIUS = 3
BARE = Court(0, 0, 240, 320, RADIUS, (Rail(300, 40, 6),))
GRID = BrickGrid(0, 40, 24, 10)
WALLED = replace(BARE, grid=GRID)
WIDE = replace(WALLED, rails=(Rail(300, 240, 6),))
PONG = replace(BARE, rails=(Rail(300, 240, 6), Rail(20, 240, 6, facing=1)), open_top=True)


def fix(low, high):
    return st.integers(round(low * ONE), round(high * ONE)) | st.integers(int(low) + 1, int(high)).map(ONE.__mul__)


velocities = fix(-8, 8) | fix(-400, 400)
walls = st.lists(st.lists(st.sampled_from([0, 0, 0, 1, 2, SOLID]), min_size=10, max_size=10), min_size=8, max_size=8)


def covered(ball, cells):
    return [
        (row, column)
        for row, line in enumerate(cells)
        for column, hits in enumerate(line)
        if hits
        and abs(ball.x - (column * 24 + 12) * ONE) < (12 + RADIUS) * ONE
        and abs(ball.y - (row * 10 + 45) * ONE) < (5 + RADIUS) * ONE
    ]


@given(fix(3, 237), velocities, velocities, walls)
def test_the_ball_never_passes_a_wall_a_brick_or_a_paddle(x, vx, vy, cells):
    cells[0] = [SOLID] * 10
    ball, paddle = Ball(x, 200 * ONE, vx, vy), WIDE.paddle()
    speed = max(ball.speed, ONE)
    for _ in range(120):
        before = copy.deepcopy(cells)
        hits = fly(WIDE, ball, [paddle], speed, cells)
        assert RADIUS * ONE <= ball.x <= (240 - RADIUS) * ONE
        assert (50 + RADIUS) * ONE <= ball.y <= (300 - RADIUS) * ONE
        assert not covered(ball, cells)
        assert sum(map(sum, before)) - sum(map(sum, cells)) == sum(hit.what in ("dent", "break") for hit in hits)


@settings(max_examples=400)
@given(fix(80, 160), fix(-20, 20), fix(1, 200), st.integers(0, 999), fix(20, 220), fix(20, 220))
def test_a_moving_paddle_is_tested_where_it_was_when_the_ball_crossed(x, vx, vy, moment, was, now):
    gap = vy * moment // 1000
    ball = Ball(x, BARE.contact() - gap, vx, vy)
    time = Fraction(gap, vy)
    clearance = abs(x + vx * time - (was + (now - was) * time)) - (20 + RADIUS) * ONE
    assume(abs(clearance) > 2)
    hits = fly(BARE, ball, [Paddle(now, was)], 5 * ONE)
    assert ("paddle" in [hit.what for hit in hits]) == (clearance < 0) == (ball.vy < 0)


@settings(max_examples=400)
@given(fix(0.1, 9), fix(0.1, 9), st.integers(0, 900), st.integers(0, 900), *[st.sampled_from([-1, 1])] * 2)
def test_a_diagonal_entry_bounces_off_the_face_that_it_crosses(across, down, early_x, early_y, way_x, way_y):
    """The ball starts off a lone brick's corner. It enters the brick on crossing the later of the two lines."""
    cells = [[int((row, column) == (4, 4)) for column in range(10)] for row in range(8)]
    gap_x, gap_y = across * early_x // 1000, down * early_y // 1000
    lead = Fraction(gap_x, across) - Fraction(gap_y, down)
    x, y = 108 * ONE - way_x * ((12 + RADIUS) * ONE + gap_x), 85 * ONE - way_y * ((5 + RADIUS) * ONE + gap_y)
    ball = Ball(x, y, way_x * across, way_y * down)
    assert [(hit.what, hit.cell) for hit in fly(WALLED, ball, [WALLED.paddle()], ONE, cells)] == [("break", (4, 4))]
    turned = (ball.vx * way_x < 0, ball.vy * way_y < 0)
    assert turned == (lead > 0, lead < 0) if abs(lead) > 0.001 else sum(turned) == 1


@pytest.mark.parametrize(("gap_x", "gap_y", "order"), [(1, 2, [(5, 4), (4, 3)]), (2, 1, [(4, 3), (5, 4)])])
def test_in_a_corner_the_face_crossed_first_is_hit_first(gap_x, gap_y, order):
    cells = [[int((row, column) in [(4, 3), (4, 4), (5, 4)]) for column in range(10)] for row in range(8)]
    ball = Ball((96 - RADIUS - gap_x) * ONE, (90 + RADIUS + gap_y) * ONE, 3 * ONE, -3 * ONE)
    assert [hit.cell for hit in fly(WALLED, ball, [WALLED.paddle()], ONE, cells)] == order
    assert (ball.vx, ball.vy, cells[4][4]) == (-3 * ONE, 3 * ONE, 1)


@settings(max_examples=200)
@given(fix(3, 237), fix(-9, 9), fix(0.5, 9), st.lists(fix(20, 220), min_size=30, max_size=30))
def test_a_paddle_that_comes_too_late_never_overlaps_the_ball(x, vx, vy, sweep):
    ball, paddle = Ball(x, 292 * ONE, vx, vy), BARE.paddle()
    for target in sweep:
        paddle.move(target, 60 * ONE)
        fly(BARE, ball, [paddle], 5 * ONE)
        assert abs(ball.x - paddle.x) >= 23 * ONE or abs(ball.y - 303 * ONE) >= 6 * ONE
        assert RADIUS * ONE <= ball.x <= (240 - RADIUS) * ONE


def test_the_paddles_speed_is_added_and_the_ball_brought_back_to_its_speed():
    ball = Ball(120 * ONE, BARE.contact() - ONE, ONE, 4 * ONE)
    fly(BARE, ball, [Paddle(122 * ONE, 120 * ONE)], 5 * ONE)
    assert (ball.vx, ball.vy) == (3 * ONE, -4 * ONE)


@given(velocities, fix(0.01, 400), fix(-200, 200), fix(1, 60), st.integers(0, ONE))
def test_no_stroke_leaves_the_ball_flat_or_vertical(vx, vy, swipe, speed, curve):
    court = replace(PONG, rails=tuple(replace(rail, width=2000, curve=curve) for rail in PONG.rails))
    ball, paddles = Ball(120 * ONE, court.contact(), vx, vy), [Paddle(120 * ONE + swipe, 120 * ONE), court.paddle()]
    strokes = []
    for _ in range(2 + 280 * ONE // (speed * FLATTEST // ONE)):
        strokes += [hit.rail for hit in fly(court, ball, paddles, speed) if hit.what == "paddle"]
        assert abs(ball.speed - speed) <= 2
        assert abs(ball.vx) >= speed * STEEPEST // ONE
        assert abs(ball.vy) >= speed * FLATTEST // ONE
    assert strokes[:2] == [0, 1]


def test_a_ball_on_a_closed_path_among_solid_bricks_gets_out():
    cells = [[SOLID] * 10, [SOLID, 0, *[SOLID] * 8], [SOLID, 0, *[SOLID] * 8]]
    cells += [[SOLID, 0, 0, 0, *[SOLID] * 6], [SOLID, SOLID, SOLID, 0, *[SOLID] * 6]]
    ball = Ball(36 * ONE, 60 * ONE, 0, 4 * ONE)
    assert any(fly(WIDE, ball, [WIDE.paddle()], 4 * ONE, cells) and ball.y > 100 * ONE for _ in range(20_000))


@pytest.mark.parametrize(("vy", "end"), [(7, "bottom"), (-7, "top")])
def test_the_ball_leaves_by_an_open_end(vy, end):
    court, ball = replace(BARE, open_top=True), Ball(10 * ONE, 160 * ONE, 0, vy * ONE)
    assert [hit.what for _ in range(24) for hit in fly(court, ball, [court.paddle()], ONE)] == [end]


@given(fix(3, 237), fix(-9, 9), fix(2, 9), st.sampled_from([-1, 1]))
def test_the_arrival_is_foreseen(x, vx, vy, way):
    court, ball = replace(WIDE, grid=None), Ball(x, 150 * ONE, vx, vy * way)
    place, steps = court.arrival(ball)
    hits = [fly(court, ball, [court.paddle()], 5 * ONE) for _ in range(steps + 1)]
    assert [abs(hit.x - place // ONE) <= 1 for hit in hits[-1] if hit.what == "paddle"] == [True]
