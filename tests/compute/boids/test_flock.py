"""The kernel against a model that looks at every pair, in 64-bit integers."""

from dataclasses import replace

import numpy as np
import pytest

from compute.boids.flock import MOST_BOIDS, Flock
from compute.boids.rules import MOST_SPEED, Obstacles, Rules, Threat
from compute.driver import GpuError
from compute.fix15 import ONE
from tests.compute.boids.model import model


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(640, 480, 40, 8, slowest=3 * ONE, fastest=6 * ONE),
        Rules(301, 203, 3, 1, slowest=0, margin=0),
        Rules(90, 70, 127, 60, ONE, ONE, ONE, 0, 32 * ONE),
    ],
)
def test_it_equals_the_model(gpu, rules):
    flock = Flock(gpu, rules, 500, 1)
    expected = flock.read()
    for step in range(20):
        threats = [Threat(step * 5 * ONE, 60 * ONE), Threat(*map(int, expected[0, :2]), 255, ONE)][: step % 3]
        flock.step(threats)
        expected = model(expected, rules, threats)
        np.testing.assert_array_equal(flock.read(), expected)


@pytest.mark.parametrize("dtype", ["u1", "i4", "f4"])
def test_boids_leave_obstacles_and_stay_out(gpu, dtype):
    y, x = np.mgrid[:160, :120]
    rocks = ((x - 60) ** 2 + (y - 70) ** 2 < 900) | (x < 9)
    image = gpu.image((120, 160), 1, dtype)
    image.write(rocks.astype(dtype))
    flock = Flock(gpu, Rules(), 300)
    expected = flock.read()
    for _ in range(30):
        flock.step(obstacles=Obstacles(image, ONE // 2))
        expected = model(expected, flock.rules, rocks=rocks, scale=ONE // 2)
        np.testing.assert_array_equal(flock.read(), expected)
        assert not rocks[expected[:, 1] >> 16, expected[:, 0] >> 16].any()


@pytest.mark.sweep
def test_the_greatest_speed_and_a_threat_of_any_range(gpu):
    rules = Rules(3000, 2000, 127, 30, slowest=60 * ONE, fastest=MOST_SPEED)
    threats = [Threat(900 * ONE, 800 * ONE, reach, 4 * ONE) for reach in (255, 256, 700, 2500)]
    flock = Flock(gpu, rules, 1500)
    expected = flock.read()
    for _ in range(5):
        flock.step(threats)
        expected = model(expected, rules, threats)
        np.testing.assert_array_equal(flock.read(), expected)


@pytest.mark.parametrize("most_neighbours", [1 << 30, 1])
def test_sums_past_32_bits_are_exact_in_any_order(gpu, replan, most_neighbours):
    replan(most_neighbours=most_neighbours)
    rules = Rules(127, 127, 127, 40, centring=ONE // 64, avoidance=3, fastest=32 * ONE)
    flock = Flock(gpu, rules, 6000)
    before = flock.read()
    flock.step()
    after = flock.read()
    np.testing.assert_array_equal(after[:200], model(before, rules, chosen=slice(200)))
    flock.write(before[::-1])
    flock.step()
    np.testing.assert_array_equal(flock.read()[::-1], after)


@pytest.mark.sweep
def test_a_crowd_past_the_software_loop_limit_is_exact(gpu):
    """Every boid has 70,000 others in the cells around it."""
    rules = Rules(200, 200, centring=ONE // 8, margin=0)
    boids = np.random.default_rng(0).integers(0, ONE, (70_001, 4), np.int32)
    boids[:, :2] += 90 * ONE
    boids[1::2, 0] -= 12 * ONE
    boids[2::2, 0] += 12 * ONE
    flock = Flock(gpu, rules, 0)
    flock.write(boids)
    flock.step()
    np.testing.assert_array_equal(flock.read()[:20], model(boids, rules, chosen=slice(20)))


def test_a_wide_world_takes_every_level_of_the_scan(gpu):
    flock = Flock(gpu, Rules.roomy(1000), 60_000)
    flock.rules = replace(flock.rules, width=6000, height=5000)
    flock.resize(60_000, 2, keep=False)
    before = flock.read()
    flock.step()
    np.testing.assert_array_equal(flock.read()[:50], model(before, flock.rules, chosen=slice(50)))


def test_resizing_keeps_the_other_boids(gpu):
    flock = Flock(gpu, Rules(), 1500)
    flock.step()
    before = flock.read()
    for count in (4000, 1100):
        flock.resize(count, 7)
        np.testing.assert_array_equal(flock.read()[:1100], before[:1100])
        assert len(np.unique(flock.read(), axis=0)) == count
    with pytest.raises(GpuError, match="at most"):
        flock.resize(MOST_BOIDS + 1, 0)
    assert flock.count == 1100
    flock.resize(0, 0)
    flock.step()
    assert flock.read().shape == (0, 4)
