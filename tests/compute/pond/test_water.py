from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES
from compute.driver import GpuError
from compute.pond.medium import BEACH, FASTEST, MOST_DAMPING, medium, open_water, slopes
from compute.pond.water import HIGHEST, UNIT, Shape, Water
from tests.compute.pond import model

ONE = UNIT["stable"]
CARD = CARD_CANDIDATES["waves"][0]


def pool(gpu, size, heights=None, **how):
    water = Water(gpu, size)
    if heights is not None:
        for image in (water.now, water.before):
            water.write(image, np.broadcast_to(np.rint(heights * ONE), size[::-1]))
    water.set_medium(open_water(size, **how))
    return water


@pytest.mark.sweep
@pytest.mark.parametrize(
    "division",
    [*SOFTWARE_CANDIDATES["waves"], CARD, replace(CARD, depth=8, span=2, group=8, rows=9)],
    ids=["drawn", "software", "card", "odd"],
)
@pytest.mark.parametrize("size", [(1043, 150), (53, 61)])
@pytest.mark.parametrize("rule", ["plain", "shoaling", "shoaling and reversible"])
def test_every_division_equals_the_model_with_walls_shallows_beaches_strikes_and_sources(
    gpu, replan, division, size, rule
):
    replan(waves=division)
    dice = np.random.default_rng(1)
    ground = dice.integers(0, 4, (size[1] // 5 + 1, size[0] // 5 + 1), np.uint8).repeat(5, 0).repeat(5, 1)
    ground, speeds = ground[: size[1], : size[0]], np.array([0, 0.19, 0.5, 0.7])
    words = medium(ground, speeds, 0.003, beaches=True)
    sloping = slopes(ground, speeds, beaches=False) if "shoaling" in rule else None
    water = Water(gpu, size, reversible="reversible" in rule)
    water.set_slopes(sloping)
    for image in (water.now, water.before):
        water.write(image, dice.integers(-HIGHEST, HIGHEST, size[::-1]) >> dice.integers(0, 27, size[::-1]))
    water.set_medium(words)
    for updates, shape in zip((1, 8, 15, 22), get_args(Shape), strict=True):
        water.strike(*dice.uniform(0, size), 0.9, 12, shape)
        water.push(dice.uniform(0, size), dice.uniform(0, size), -0.1, 4)
        expected = model.in_integers(
            water.read(water.now), water.read(water.before), words, updates, sloping, water.reversible
        )
        water.update(updates)
        np.testing.assert_array_equal([water.read(water.now), water.read(water.before)], expected)
        assert not expected[0][words == 0].any()


@given(st.integers(-HIGHEST, HIGHEST), st.integers(-HIGHEST, HIGHEST), st.floats(0.01, 0.707), st.floats(0, 0.999))
def test_the_roughest_water_is_exact_and_mirrors_in_sign(gpu, height, earlier, speed, damping):
    words, chequers = open_water((6, 6), speed, damping), np.indices((6, 6)).sum(axis=0) % 2 * 2 - 1
    results = []
    for pattern in (chequers * (words > 0), -chequers * (words > 0)):
        water = Water(gpu, (6, 6))
        water.set_medium(words)
        water.write(water.now, pattern * height)
        water.write(water.before, pattern * earlier)
        water.update(4)
        results.append(water.read(water.now))
    np.testing.assert_array_equal(results[1], model.in_integers(pattern * height, pattern * earlier, words, 4)[0])
    np.testing.assert_array_equal(results[0], -results[1])


@pytest.mark.parametrize("shape", get_args(Shape))
def test_it_is_within_one_percent_of_float64_after_1000_updates(gpu, shape):
    water = pool(gpu, (200, 160))
    water.strike(70, 90, 0.3, 5, shape)
    expected = model.in_floats(water.read(water.now), 1 / 8, 2**-9, 1000)
    water.update(1000)
    assert np.abs(water.read(water.now) - expected).max() < 0.01 * np.abs(expected).max()


def test_shoaling_water_is_within_one_percent_of_the_rule_in_float64(gpu):
    ground = np.random.default_rng(3).integers(0, 3, (8, 10), np.uint8).repeat(10, 0).repeat(10, 1)
    speeds, water = np.array([0.3, 0.45, 0.6]), Water(gpu, (100, 80))
    water.set_medium(medium(ground, speeds, 0, beaches=False, rim="free"))
    water.set_slopes(slopes(ground, speeds, beaches=False))
    water.strike(40, 45, 0.3, 14, "round")
    expected = model.shoaling_in_floats(water.read(water.now)[1:-1, 1:-1], speeds[ground[1:-1, 1:-1]] ** 2, 200)
    water.update(200)
    assert np.abs(water.read(water.now)[1:-1, 1:-1] - expected).max() < 0.01 * np.abs(expected).max()


@pytest.mark.parametrize("bed", ["ragged", "a shallow rim", "a shoal across a beach"])
def test_shoaling_water_settles_whatever_lies_in_its_beaches(gpu, bed):
    ground = np.random.default_rng(4).integers(0, 3, (20, 20), np.uint8).repeat(6, 0).repeat(6, 1)
    if bed != "ragged":
        ground[:] = 0 if bed == "a shallow rim" else 2
        ground[np.s_[8:-8, 8:-8] if bed == "a shallow rim" else np.s_[20:60, 20:100]] ^= 2
    speeds, water = np.array([0.19, 0.45, 0.7]), Water(gpu, (120, 120))
    water.set_medium(medium(ground, speeds, 0.0002, beaches=True))
    water.set_slopes(slopes(ground, speeds, beaches=True))
    water.strike(50, 45, 1, 9, "crater")
    heights = []
    for _ in range(3):
        water.update(2000)
        heights.append(water.read(water.now).std())
    assert heights == sorted(heights, reverse=True)
    assert heights[-1] < ONE / 50


@pytest.mark.sweep
@pytest.mark.parametrize("beaches", [False, True])
def test_left_alone_it_settles_and_stays_settled(gpu, beaches):
    water = pool(gpu, (320, 320), beaches=beaches)
    water.strike(130, 170, 0.3)
    for updates in (6000, 2000):
        water.update(updates)
        assert np.abs(water.read(water.now)).max() < 0.3 * ONE / 1000


@pytest.mark.parametrize("speed", [0.2, FASTEST])
@pytest.mark.parametrize("beaches", [False, True])
def test_a_storm_at_the_limits_neither_overflows_nor_lingers(gpu, speed, beaches):
    water, dice = pool(gpu, (64, 64), speed=speed, beaches=beaches, damping=0), np.random.default_rng(2)
    for _ in range(300):
        water.strike(*dice.uniform(0, 64, 2), dice.choice([-9, 9]), dice.uniform(1, 40), dice.choice(get_args(Shape)))
        water.update(1)
    assert np.abs(water.read(water.now)).max() <= HIGHEST
    water.set_medium(open_water((64, 64), speed, MOST_DAMPING, beaches))
    water.update(3000)
    assert np.ptp(water.read(water.now) - water.read(water.before)) < ONE / 500


@pytest.mark.parametrize("speed", [0.2, 0.35356, 0.7])
def test_a_ring_spreads_at_the_speed_that_was_set(gpu, speed):
    water = pool(gpu, (500, 500), speed=speed)
    water.strike(250, 250, 1, 14, "round")
    crests = []
    for _ in range(2):
        water.update(round(110 / speed))
        heights = water.read(water.now)
        crests.append([heights[250, 250:].argmax(), heights.diagonal()[250:].argmax() * 2**0.5])
    assert np.subtract(crests[1], crests[0]) / round(110 / speed) == pytest.approx([speed] * 2, rel=0.02)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("speed", "wavelength", "spread"), [(0.7, 8, 16), (0.35356, 16, 20), (0.5, 48, 30), (0.35356, np.inf, 4)]
)
def test_a_beach_returns_under_two_percent_of_a_head_on_wave(gpu, speed, wavelength, spread):
    """Half of a ridge runs at the left edge. The same ridge, far from any edge, shows what is not an echo."""
    seen = []
    for start in (130, 430):
        x = np.arange(start + 330) - start
        ridge = np.cos(2 * np.pi * x / wavelength) * np.exp(-((x / spread) ** 2) / 2)
        water = pool(gpu, (len(x), 640), ridge, speed=speed, damping=0, beaches=True)
        water.update(round(290 / speed))
        seen.append(water.read(water.now)[320, start - 130 + BEACH + 1 : start + 170] / ONE)
    assert np.abs(seen[0] - seen[1]).max() < 0.02 * 0.5


def test_each_shape_of_strike(gpu):
    slices, volumes = {}, {}
    for shape in get_args(Shape):
        water = pool(gpu, (41, 41))
        water.strike(20, 20, 1, 10, shape)
        heights = water.read(water.now) / ONE
        np.testing.assert_array_equal(heights, heights.T)
        slices[shape], volumes[shape] = heights[20, 20:31], heights.sum()
    r = np.linspace(0, 1, 11)
    assert slices["pyramid"] == pytest.approx(1 - r, abs=1e-3)
    assert slices["round"] == pytest.approx((1 - r**2) ** 3, abs=1e-3)
    assert slices["ring"] == pytest.approx((4 * r**2 * (1 - r**2)) ** 2, abs=1e-3)
    assert abs(volumes["crater"]) < volumes["round"] / 100


@pytest.mark.parametrize(("size", "cause"), [((100_000, 8), "a side"), ((16_384, 16_384), "MiB")])
def test_a_grid_past_the_limit_is_refused(gpu, monkeypatch, size, cause):
    monkeypatch.setattr(gpu, "memory", 1 << 30)
    with pytest.raises(GpuError, match=f"width x height.*{cause}"):
        Water(gpu, size)
