"""The kernel against a model that looks at every pair, in 64-bit integers."""

from dataclasses import replace

import numpy as np
import pytest

from compute.boids.flock import MOST_BOIDS, Flock
from compute.boids.rules import Obstacles, Rules, Threat
from compute.fix15 import ONE
from compute.gpu import GpuError

COMPASS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)])


def inside(gap, pixels):
    return ((np.abs(gap) >> 8) ** 2).sum(axis=-1) < (pixels * 128) ** 2


def ratio(a, b):
    return np.sign(a) * ((np.abs(a) << 15) // np.maximum(b, 1)[:, None])


def model(boids, rules, threats=(), rocks=None, scale=ONE, chosen=slice(None)):
    def blocked(place):
        x, y = (((place >> 7) * scale) >> 23).T
        return rocks[y.clip(0, rocks.shape[0] - 1), x.clip(0, rocks.shape[1] - 1)] != 0

    everyone = boids.astype(np.int64)
    place, v = everyone[chosen, :2].copy(), everyone[chosen, 2:].copy()
    gaps = everyone[None] - everyone[chosen, None]
    close = inside(gaps[..., :2], rules.protected_range)
    seen = inside(gaps[..., :2], rules.visual_range) & ~close
    pull = (gaps * seen[..., None]).sum(axis=1) // np.maximum(seen.sum(axis=1), 1)[:, None]
    crowding = (-gaps[..., :2] * close[..., None]).sum(axis=1).clip(-(2**28), 2**28)
    v += (pull[:, :2] * rules.centring >> 15) + (pull[:, 2:] * rules.matching >> 15)
    v += crowding * rules.avoidance >> 15
    world = np.array([rules.width, rules.height]) * ONE
    v += rules.turn * ((place < rules.margin * ONE).astype(int) - (place > world - rules.margin * ONE))
    for threat in threats:
        gap = place - threat[:2]
        v += (ratio(gap, np.abs(gap).max(axis=1)) * threat.turn >> 15) * inside(gap, threat.range)[:, None]
    if rocks is not None:
        start, trapped = place.copy(), blocked(place)
        for probe in range(96):
            spot = (start + COMPASS[probe % 8] * (2 * ONE << probe // 8)).clip(0, world - 1)
            out = trapped & ~blocked(spot)
            place[out], trapped = spot[out], trapped & ~out
        v -= np.sign(sum(way * blocked(place + way * 8 * ONE)[:, None] for way in COMPASS)) * Obstacles.turn
    v = v.clip(-127 * ONE, 127 * ONE)
    speed = np.sqrt((v * v >> 15).sum(axis=1) << 15).astype(np.int64)
    wanted = speed.clip(rules.slowest, rules.fastest)
    heading = np.where((speed == 0)[:, None], [ONE, 0], ratio(v, speed))
    v = np.where((speed == wanted)[:, None], v, heading * wanted[:, None] >> 15)
    after = (place + v).clip(0, world - 1)
    v = np.where(after != place + v, -v, v)
    if rocks is not None:
        stopped = (blocked(after) & ~blocked(place))[:, None]
        after, v = np.where(stopped, place, after), np.where(stopped, -v, v)
    return np.hstack([after, v])


@pytest.mark.parametrize("ration", [0, 1])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(640, 480, 40, 8, slowest=3 * ONE, fastest=6 * ONE),
        Rules(301, 203, 3, 1, slowest=0, margin=0),
        Rules(90, 70, 127, 60, ONE, ONE, ONE, 0, 32 * ONE),
    ],
)
def test_it_equals_the_model(gpu, rules, ration):
    flock = Flock(gpu, rules, 500, 1, ration)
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


def test_sums_past_32_bits_are_exact_in_any_order(gpu):
    rules = Rules(127, 127, 127, 40, centring=ONE // 64, avoidance=3, fastest=32 * ONE)
    flock = Flock(gpu, rules, 6000)
    before = flock.read()
    flock.step()
    after = flock.read()
    np.testing.assert_array_equal(after[:200], model(before, rules, chosen=slice(200)))
    flock.write(before[::-1])
    flock.step()
    np.testing.assert_array_equal(flock.read()[::-1], after)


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
