"""What captions, guides and challenges say happens when a knob is turned, and their claims with no closed form."""

import numpy as np
import pytest

from app.shows.presets import built_in_names, load_preset
from compute.pond.water import UNIT
from tests.rig.tanks import highest, lulls, near, peaks, period

pytestmark = pytest.mark.sweep


def width_at_half(row):
    """Of the beam in the middle."""
    low = np.flatnonzero(row < row[len(row) // 2] / 2) - len(row) // 2
    return low[low > 0].min() - low[low < 0].max()


def test_every_tank_has_a_guide_of_its_own_in_two_sentences():
    guides = [load_preset(name).guide.text for name in built_in_names() if name.startswith("ripple-")]
    assert len(set(guides)) == len(guides)
    assert {text.count(".") for text in guides} == {2}


@pytest.mark.parametrize(
    ("name", "solutions"),
    [
        ("lens", [2, 1.4]),
        ("mirror", [165, 70]),
        ("double-slit", [28, 56, 56, 56]),
        ("two-sources", [28, 56, 51, 44]),
        ("phased-array", [-36, 105, 0]),
        ("single-slit", [10]),
    ],
)
def test_each_of_a_challenges_places_can_be_met(play, name, solutions):
    challenge = load_preset(f"ripple-{name}").challenge
    for at, value in zip(challenge.at, solutions, strict=True):
        figure = play(f"ripple-{name}", head_start=1400, **{challenge.by: value}).scene.gauge(challenge.gauge, at)()
        assert figure > challenge.above if challenge.above else figure < challenge.below


@pytest.mark.parametrize(("mach", "met"), [(0.9, False), (1.1, True)])
def test_only_a_source_that_outruns_its_waves_makes_a_boom(play, mach, met):
    session = play("ripple-doppler", mach=mach, head_start=500)
    session.apply("challenge", 1)
    session.advance(900, shown=False)
    assert bool(session.challenges_met.total()) == met


def test_a_splash_pushes_the_water_down(play):
    session = play("pond", rain=0, shapes=[], width=200, height=120)
    session.apply("touch", (0.5, 0.4))
    session.advance(1, shown=False)
    heights = session.scene.save().arrays["height"] / UNIT["stable"]
    assert -heights.min() > 3 * heights.max() > 0


def test_a_crest_keeps_its_shape_and_leaves_the_water_where_it_was(tank):
    first, second = tank("pulse", head_start=0).run(5.5).traces()
    delay = second.argmax() - first.argmax()
    assert np.abs(second[delay:] - first[:-delay]).max() < 0.06 * first.max()
    assert abs(first[-60]) < 0.02 * first.max()


def test_a_flatter_mirror_has_its_focus_further_off(tank):
    for focus in (80, 140):
        mirror = tank("mirror", aspect=None, focus=focus, head_start=1300)
        assert 0.88 * 156 * 2 - 156 - highest(mirror.cut(mirror.strengths(), 0, (-90, 100)), -89.5) == pytest.approx(
            focus, abs=9
        )


def test_slower_waves_bring_a_lenses_focus_nearer(tank):
    lenses = (tank("lens", aspect=None, index=index, head_start=1000) for index in (1.45, 1.6, 2))
    assert (np.diff([lens.cut(lens.strengths(), 0, (-20, 130)).argmax() for lens in lenses]) < -20).all()


def test_a_hollow_lens_bends_crests_into_rings(tank):
    lens = tank("diverging-lens", head_start=800)
    left, middle, right = (lens.wave(x, 60, 30)[1] for x in (-60, 0, 60))
    assert (left < -10, abs(middle) < 2, right > 10) == (True, True, True)


def test_a_dish_straightens_rings(tank):
    dishes = tank("dishes", head_start=560)
    assert [abs(dishes.wave(20, y, 24)[1]) for y in (-50, 50)] == near([90, 90])


def test_a_prism_that_slows_less_bends_less(tank):
    bent = [90 - tank("prism", index=index).wave(105, 5, 60)[1] for index in (1.2, 1.5)]
    assert 5 < bent[0] < bent[1] / 2


def test_a_periscope_that_is_not_slow_enough_lets_the_beam_through(tank):
    prisms = [tank("periscope", index=index, head_start=1600) for index in (1.15, 1.8)]
    quick, slow = (prism.cut(prism.strengths(), (-30, 80), 80).sum() for prism in prisms)
    assert quick < slow / 10


def test_sources_further_apart_have_more_calm_lines(tank):
    tanks = [tank("two-sources", aspect=None, spacing=spacing, head_start=800) for spacing in (40, 100)]
    close, far = (len(peaks(-each.cut(each.strengths(), (-150, 150), 60))) for each in tanks)
    assert far >= 2 * close > 0


def test_lanes_crowd_as_the_angle_grows(tank):
    sea = tank("crossing-waves", turn=40, head_start=600)
    assert np.diff(peaks(-sea.cut(sea.strengths(), (-45, 45), 30))).mean() == near(9 / np.sin(np.radians(40)))


def test_a_third_slit_narrows_the_beams(tank):
    (slits,) = load_preset("ripple-triple-slit").params.shapes
    tanks = [tank("triple-slit", aspect=None, head_start=800, shapes=[dict(slits, count=n)]) for n in (2, 3)]
    two, three = (width_at_half(each.cut(each.strengths(), (-150, 150), 100)) for each in tanks)
    assert three < 0.75 * two


def test_a_grating_with_slits_further_apart_fans_out_less(tank):
    assert tank("grating", spacing=34, head_start=900).wave(105, 70, 45)[1] == near(np.degrees(np.arcsin(16 / 34)))


def test_the_coatings_slice_crosses_stripes_and_then_none(tank):
    header, *rows = tank("coating").scene.table()
    strengths = np.array(rows)[:, header.index("intensity")]
    bare, coated = strengths[10 : len(rows) // 2 - 6], strengths[len(rows) // 2 + 6 :]
    assert len(peaks(bare)) + len(peaks(-bare)) >= 2
    assert np.ptp(coated) < np.ptp(bare) / 4


def test_long_waves_curl_furthest_round_a_corner(tank):
    edges = [tank("half-plane", wavelength=wavelength, head_start=900) for wavelength in (16, 60)]
    short, long = (edge.cut(edge.strengths(), (-90, -60), (0, 40)).mean() for edge in edges)
    assert long > 2 * short


def test_one_probes_frequency_falls_as_the_siren_goes_by(tank):
    siren = tank("siren", aspect=None, probes=[[0.62, 0.5]]).run(2)
    (coming,) = siren.probes("hertz")
    (going,) = siren.run(5).probes("hertz")
    assert coming / going == near((1 + 0.4) / (1 - 0.4))


def test_a_faster_source_has_a_sharper_wedge(tank):
    boom = tank("sonic-boom", aspect=None, mach=2, head_start=700)
    reached = np.abs(boom.cut(boom.heights(), (-200, 280), (20, 120))) > 0.0002
    slope = np.polyfit(np.arange(100), [np.flatnonzero(row)[-1] for row in reached], 1)[0]
    assert np.degrees(np.arctan(-1 / slope)) == near(30)


@pytest.mark.parametrize(("name", "misfit"), [("box-modes", 75), ("drum", 52)])
def test_only_waves_that_fit_build_up(tank, name, misfit):
    fitting, other = (tank(name, aspect=1, **values).strengths().mean() for values in ({}, {"wavelength": misfit}))
    assert fitting > 5 * other


def test_a_wider_door_passes_the_swing_on_sooner(tank):
    narrow, wide = (lulls(tank("coupled-cavities", gap=gap).run(15).traces()[0])[0] for gap in (36, 46))
    assert wide < 0.8 * narrow


def test_waves_from_the_middle_of_a_channel_do_not_zigzag(tank):
    guides = [tank("guide-modes", distance=distance) for distance in (0, 11)]
    rows = [guide.cut(guide.strengths(), (-100, 100), (-22, 22)) for guide in guides]
    straight, zigzag = (np.ptp(np.arange(44) @ each / each.sum(axis=0)) for each in rows)
    assert straight < 0.5 and zigzag > 10


def test_between_fixed_walls_a_burst_spreads_and_its_crests_run_faster(tank):
    race = tank("dispersion")
    lengths = [period(race.cut(race.heights(), (-120, 140), y)) for y in (-28, 28)]
    traces = race.run(6).traces()
    free, fixed = (np.cov(np.arange(len(trace)), aweights=trace**2) ** 0.5 for trace in traces)
    assert fixed > 1.3 * free
    speeds = [length * 60 / period(trace) for length, trace in zip(lengths, traces, strict=True)]
    assert speeds[1] > 1.2 * speeds[0]


def test_the_swell_reaches_every_berth(tank):
    berths = [[x, 0.78] for x in (0.335, 0.414, 0.531, 0.648, 0.72)]
    sea, *inside = tank("harbour", probes=[[0.3594, 0.2436], *berths]).run(4).probes("amplitude")
    assert 0.03 * sea < min(inside) <= max(inside) < 0.6 * sea


def test_a_tsunami_wraps_round_the_headland(tank):
    """On both its sides, crests turn towards it."""
    sea = tank("tsunami", sources=[{"at": [0, 0.1218], "to": [1, 0.1218]}], wavelength=50)
    west, east = (sea.wave(x, 55, 18)[1] for x in (-135, -55))
    assert west > 5 and east < -5
