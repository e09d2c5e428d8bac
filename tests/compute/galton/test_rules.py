"""Each rule against its own judge: the firmware's states, a model, or the binomial."""

from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from app.scenes.galton.statistics import mean_and_sd
from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES
from compute.fix15 import ONE
from compute.galton.balls import Balls
from compute.galton.board import Board
from tests.compute.galton.model import Ball, Rp2350

GOLDEN = Path(__file__).parents[2] / "golden"


@pytest.fixture(params=[CARD_CANDIDATES, SOFTWARE_CANDIDATES], ids=["card", "software"])
def both_divisions(request, replan):
    replan(balls=request.param["balls"][0])


def placed(gpu, board, motions):
    balls = Balls(gpu, board, seed=0)
    balls.banks.write(motions, np.zeros(len(motions), np.int32))
    return balls


def drop(balls, most):
    """Each ball's first state past the floor, and the steps that took, as the golden files hold them."""
    ends = balls.banks.read()[0]
    taken = np.zeros(len(ends), int)
    for step in range(most):
        falling = ends[:, 1] <= 400 * ONE
        if not falling.any():
            break
        balls.advance(step, 1)
        ends[falling] = balls.banks.read()[0][falling]
        taken += falling
    return ends, taken


def test_rp2040_equals_the_firmware(gpu, both_divisions):
    golden, board = np.load(GOLDEN / "galton-rp2040.npz"), Board("rp2040", 16, 0.75, 0.5)
    balls = placed(gpu, board, golden["start"])
    balls.advance(0, 25)
    np.testing.assert_array_equal(balls.banks.read()[0], golden["after_25"])

    lands = golden["steps"] < 20_000
    ends, taken = drop(placed(gpu, board, golden["start"]), golden["steps"][lands].max() + 1)
    np.testing.assert_array_equal(ends[lands], golden["landed"][lands])
    np.testing.assert_array_equal(taken[lands], golden["steps"][lands])
    assert (taken[~lands] > golden["steps"][lands].max()).all()


@pytest.mark.parametrize("case", range(4))
def test_rp2040_equals_the_firmware_at_extreme_settings(gpu, both_divisions, case):
    golden = np.load(GOLDEN / "galton-rp2040-extremes.npz")
    bounciness, gravity = golden["bounciness_gravity"][case]
    ends, taken = drop(placed(gpu, Board("rp2040", 16, gravity, bounciness), golden["start"]), 60)
    np.testing.assert_array_equal(ends, golden["end"][case])
    np.testing.assert_array_equal(taken, golden["steps"][case])


@pytest.mark.parametrize(("rows", "gravity", "bounciness"), [(16, 0.37, 0.3), (32, 2, 1), (3, 0.05, 0), (16, 1, 0.7)])
def test_rp2350_equals_its_model(gpu, both_divisions, rows, gravity, bounciness):
    scatter = np.random.default_rng(rows).uniform((220, 40, -9, -9), (420, 140, 9, 9), (300, 4))
    start = (scatter * ONE).astype(np.int32)
    steps = 25 if rows == 3 else 40
    board = Board("rp2350", rows, gravity, bounciness)
    balls = placed(gpu, board, start)
    balls.advance(0, steps)
    rule, models = Rp2350(board), [Ball(*motion) for motion in start.tolist()]
    expected = [None if any(rule.move(ball, 0) for _ in range(steps)) else ball.motion for ball in models]
    pairs = [(got, want) for got, want in zip(balls.banks.read()[0].tolist(), expected, strict=True) if want]
    assert len(pairs) > 100
    assert all(got == want for got, want in pairs)


def landings(gpu, board, count, steps):
    balls = Balls(gpu, board, seed=1)
    balls.resize(count, 0)
    balls.advance(0, steps)
    return balls.bins


@pytest.mark.sweep
def test_rp2350_has_the_reported_mean_and_sd(gpu):
    bins = landings(gpu, Board("rp2350", 16, 0.37, 0.3), 50_000, 6200)
    assert sum(bins) > 1_000_000
    assert mean_and_sd(bins) == pytest.approx((8.00, 2.05), abs=0.02)


@pytest.mark.parametrize(("rows", "p"), [(16, 0.5), (16, 0.3), (1, 0.5), (7, 0.85), (32, 0.6)])
def test_ideal_is_binomial(gpu, rows, p):
    bins = np.array(landings(gpu, Board("ideal", rows, 1.0, 0.3, p), 20_000, 3000))
    expected = bins.sum() * stats.binom.pmf(range(rows + 1), rows, p)
    common = expected > 10
    assert bins.sum() > 100_000
    assert bins[~common].sum() <= 3 * expected[~common].sum() + 3
    assert stats.chisquare(bins[common], expected[common] * bins[common].sum() / expected[common].sum()).pvalue > 0.001


@pytest.mark.parametrize(("p", "bin_"), [(0, 0), (1, 5)])
def test_a_certain_coin_fills_one_bin(gpu, p, bin_):
    bins = landings(gpu, Board("ideal", 5, 1.0, 0.3, p), 500, 300)
    assert bins[bin_] == sum(bins) > 0
