"""No ball is lost, counted twice or stuck, however the work is divided."""

import itertools

import numpy as np
import pytest

from compute.dispatch_config import CARD_CANDIDATES, BallConfig
from compute.driver import GpuError
from compute.fix15 import ONE
from compute.galton.balls import Balls, Plot, Projection
from compute.galton.board import Board
from compute.galton.storage import BYTES_PER_BALL
from compute.readback import read_image

each_rule = pytest.mark.parametrize("rule", ["rp2040", "rp2350", "ideal"])


def released(gpu, board, count, step=0, **how):
    balls = Balls(gpu, board, seed=9, **how)
    balls.resize(count, step)
    return balls


def state(balls):
    balls.settle()
    return balls.landings, *(array.tolist() for array in balls.banks.read())


@each_rule
@pytest.mark.parametrize(("gravity", "bounciness", "rows"), [*itertools.product((0.05, 2), (0, 0.5, 1), (1, 16, 32))])
def test_each_fall_is_counted_once(gpu, rule, gravity, bounciness, rows):
    board = Board(rule, rows, gravity, bounciness)
    balls, batched = (released(gpu, board, 100) for _ in range(2))
    batched.advance(0, 1200)
    restarts, ages = 0, balls.banks.read()[1] >> 16
    for step in range(0, 1200, 4):
        balls.advance(step, 4)
        motions, notes = balls.banks.read()
        restarts += np.count_nonzero(notes >> 16 < ages)
        ages = notes >> 16
    counted_and_still_falling = np.count_nonzero(notes & 1 << 15)
    assert sum(balls.landings) == restarts + counted_and_still_falling
    assert sum(balls.landings) > 0 or gravity == 0.05
    assert np.abs(motions[:, :2]).max() < 20_000 * ONE
    assert state(balls) == state(batched)


@pytest.mark.parametrize(("rule", "height"), [("rp2040", 66), ("rp2350", 50)])
def test_a_ball_balanced_on_a_peg_is_recycled_uncounted(gpu, rule, height):
    balls = Balls(gpu, Board(rule, 16, 0.37, 0.3), seed=0)
    balls.banks.write(np.array([[320 * ONE, height * ONE, 0, 0]], np.int32), np.zeros(1, np.int32))
    balls.advance(0, 20_000)
    assert balls.banks.read()[0][0, 0] == 320 * ONE
    balls.advance(20_000, 2)
    assert sum(balls.bins) == 0
    balls.advance(20_002, 3000)
    assert sum(balls.bins) > 0


@each_rule
@pytest.mark.parametrize(
    ("plan", "how"),
    [
        ({"balls": CARD_CANDIDATES["balls"][0]}, {}),
        ({"balls": BallConfig(32, 2, 3, True), "most_ball_steps": 1}, {}),
        ({}, {"per_bank": 512}),
        ({}, {"lag": 2}),
    ],
    ids=str,
)
def test_the_division_of_work_changes_nothing(gpu, replan, rule, plan, how):
    results = []
    for changes, options in (({}, {}), (plan, how)):
        replan(**changes)
        balls = released(gpu, Board(rule, 8, 1.0, 0.3), 2333, **options)
        plot = Plot("density", gpu.image((640, 480), 1, "u4"), Projection((320, 0), (ONE, ONE), 480))
        balls.advance(0, 300, plot)
        results.append((state(balls), read_image(plot.image).tobytes()))
        assert 2100 < read_image(plot.image).sum() <= 2333
    assert results[0] == results[1]


@each_rule
@pytest.mark.parametrize(("kind", "dtype"), [("centres", "f1"), ("density", "u4")])
def test_drawing_over_the_banks_moves_counts_and_plots_as_a_cards_kernel_does(gpu, replan, rule, kind, dtype):
    results = []
    for division in (CARD_CANDIDATES["balls"][0], BallConfig(64, 1, 16, paired=True, drawn=True)):
        replan(balls=division)
        balls = released(gpu, Board(rule, 4, 1.0, 0.3), 1500, per_bank=768)
        plot = Plot(kind, gpu.image((640, 200), 1, dtype), Projection((320, 0), (ONE, ONE), 180))
        step = 0
        thunks = []
        for turn, steps in enumerate([0, 1, 2, 4, 5, 70, 1] * 2):
            if turn == 7:
                balls.resize(1001, step)  # which leaves falling balls in the last row's spare texels
            balls.advance(step, steps, plot if turn % 3 else None)
            thunks.append(balls.take_thunk())
            step += steps
        results.append((state(balls), thunks, plot.image.read()))
        assert sum(balls.bins) > 1000 and any(plot.image.read())
    assert results[0] == results[1]


@each_rule
def test_changing_the_count_disturbs_no_other_ball(gpu, rule):
    steady, changed = (released(gpu, Board(rule, 16, 0.5, 0.3), 700, per_bank=512) for _ in range(2))
    for step, count in zip(range(0, 500, 100), (701, 3000, 600, 513, 1000), strict=True):
        changed.resize(count, step)
        for balls in (steady, changed):
            balls.advance(step, 100)
    np.testing.assert_array_equal(changed.banks.read()[0][:513], steady.banks.read()[0][:513])


def test_totals_and_steps_pass_two_to_the_32(gpu):
    start = 2**32 - 100
    balls = released(gpu, Board("ideal", 2, 1.0, 0.3), 1000, start)
    balls.landings = [2**32 - 5] * 5
    balls.advance(start, 400)
    added = np.array(balls.bins) - (2**32 - 5)
    assert added / added.sum() == pytest.approx([0.25, 0.5, 0.25], abs=0.03)
    assert added.min() > 1000


def test_a_ball_takes_at_most_24_bytes(gpu):
    balls = released(gpu, Board("rp2350", 16, 0.37, 0.3), 100_000)
    stored = sum(len(bank.motions.read()) + len(bank.notes.read()) for bank in balls.banks)
    assert BYTES_PER_BALL <= stored / 100_000 < 24


def test_too_many_balls_are_refused_and_the_rest_go_on(gpu):
    balls = released(gpu, Board("rp2350", 16, 0.37, 0.3), 10)
    before = state(balls)
    with pytest.raises(GpuError, match="at most"):
        balls.resize(gpu.memory, 0)
    assert state(balls) == before
