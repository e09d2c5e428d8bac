"""Sources, interference and diffraction, against their closed forms."""

import numpy as np
import pytest
from scipy.ndimage import map_coordinates
from scipy.optimize import brentq
from scipy.special import hankel1

from tests.rig.tanks import envelope, highest, lulls, near, peaks, period


def round_a_circle(cells, radius):
    """A sample for each degree, from the right and clockwise."""
    angles = np.radians(np.arange(360))
    rows, columns = (np.array(cells.shape) - 1) / 2
    return map_coordinates(cells, [rows + radius * np.sin(angles), columns + radius * np.cos(angles)], order=1)


@pytest.mark.sweep
def test_rings_fall_as_the_root_of_the_distance(tank):
    rings = tank("point", head_start=800, damping=0, trace=1).run(1)
    close, far = rings.probes("amplitude")
    assert close / far == near(np.sqrt(160 / 40))
    assert rings.probes("hertz") == near([rings.speed / 24] * 2)
    crests = peaks(rings.cut(rings.heights(), (30, 160), 0))
    assert rings.reading("ruler_cm") == near(5 * np.diff(crests).mean() / 10)


@pytest.mark.parametrize("phase", [180, 130])
def test_a_dipole_is_calm_where_the_path_makes_up_the_delay(tank, phase):
    strengths = round_a_circle(tank("dipole", phase=phase, head_start=700).strengths(), 110)
    assert strengths[:180].argmin() == near(np.degrees(np.arccos(-(180 - phase) / 360 * 32 / 10)))


@pytest.mark.parametrize(("name", "beams"), [("quadrupole", 4), ("octupole", 8)])
def test_a_multipole_has_evenly_spread_calm_lines(tank, name, beams):
    strengths = np.roll(round_a_circle(tank(name, head_start=600).strengths(), 100), 20)
    assert np.diff(peaks(-strengths)) == near([360 / beams] * (beams - 1))


@pytest.mark.sweep
def test_a_spiral_has_two_arms_of_even_strength(tank):
    spiral = tank("spiral", head_start=800)
    assert period(np.tile(round_a_circle(spiral.heights(), 80), 4)) == near(180)
    strengths = round_a_circle(spiral.strengths(), 80)
    assert strengths.min() > 0.8 * strengths.max()


@pytest.mark.sweep
def test_packets_add_up_and_pass(tank):
    both = tank("packets", head_start=500)
    alone = [tank("packets", head_start=500, sources=[source]).heights() for source in both.params.sources]
    assert np.abs(alone[0] * alone[1]).max() > 0.001
    np.testing.assert_allclose(both.heights(), sum(alone), atol=1e-4)


@pytest.mark.sweep
def test_probes_read_a_sirens_doppler_shifts(tank):
    siren = tank("siren", aspect=None).run(3)
    own = siren.speed / 36
    assert siren.probes("hertz") == near([own / (1 + 0.4), own / (1 - 0.4)])
    assert 60 / period(siren.traces()[1][-120:]) == near(own / (1 - 0.4))


def test_a_sonic_boom_has_the_mach_angle(tank):
    protractor = [[0.4264, 0.1995], [0.6094, 0.5], [0.375, 0.5]]
    boom = tank("sonic-boom", aspect=None, head_start=800, protractor=protractor)
    reached = np.abs(boom.cut(boom.heights(), (-200, 250), (0, 120))) > 0.0002
    fronts = [np.flatnonzero(row)[-1] for row in reached[20:]]
    angle = np.degrees(np.arctan(-1 / np.polyfit(np.arange(len(fronts)), fronts, 1)[0]))
    assert [angle, boom.reading("protractor_degrees")] == near([np.degrees(np.arcsin(1 / 1.6))] * 2)


def test_crossing_waves_have_lanes_half_a_wave_over_the_sine_apart(tank):
    sea = tank("crossing-waves", head_start=600)
    calm = peaks(-sea.cut(sea.strengths(), (-45, 45), 30))
    assert np.diff(calm).mean() == near(18 / 2 / np.sin(np.radians(25)))


def test_beats_come_at_the_difference_of_the_frequencies(tank):
    beats = tank("beats", detune=25, head_start=500).run(6)
    assert 1 / np.diff(lulls(beats.traces()[0])).mean() == near(0.25 * beats.speed / 22)


@pytest.mark.sweep
def test_three_slits_have_a_faint_beam_between_strong_ones(tank):
    slits = tank("triple-slit", aspect=None, head_start=900)
    across = np.arange(200) + 0.5
    openings = np.add.outer([-30, 0, 30], np.arange(-4.5, 5)).ravel()
    paths = np.hypot(np.subtract.outer(across, openings), 156 + 112.5 - 71)
    waves = (hankel1(1, 2 * np.pi / 16 * paths) / paths).sum(axis=1)
    heights = np.sqrt(slits.cut(slits.strengths(), (0, 200), 112))
    assert peaks(-heights, 0.5)[:2] == near(peaks(-np.abs(waves), 0.5)[:2])
    assert heights[round(peaks(heights)[0])] < heights[0] / 2


def test_a_gratings_first_beam(tank):
    grating = tank("grating", head_start=900)
    angles = [grating.wave(110, 50, 60)[1], grating.reading("protractor_degrees")]
    assert angles == near([np.degrees(np.arcsin(16 / 26))] * 2)


def test_lloyds_mirror_is_calm_at_whole_waves_of_path_from_the_twin(tank):
    mirror = tank("lloyds-mirror")
    wall = 100.5
    calm = wall - peaks(-mirror.cut(mirror.strengths(), 100, (-110, 95)), -109.5)[::-1]
    source = wall - 66

    def difference(up, waves):
        return np.hypot(230.5, up + source) - np.hypot(230.5, up - source) - waves * 18

    assert calm[:2] == near([brentq(difference, 0, 300, (waves,)) for waves in (1, 2)])


def test_a_quarter_wave_coating_cancels_the_echo(tank):
    lanes = tank("coating", damping=0)
    heights = [np.sqrt(lanes.cut(lanes.strengths(), (x - 40, x + 40), (-40, 25)).mean(axis=1)) for x in (-50, 50)]
    bare, coated = (np.ptp(lane) / (lane.max() + lane.min()) for lane in heights)
    assert bare == near((2.25 - 1) / (2.25 + 1))
    assert coated < bare / 8


def test_a_loudspeaker_spreads_long_waves_wider(tank):
    speakers = [tank("loudspeaker", wavelength=wavelength) for wavelength in (24, 48)]
    rows = [speaker.cut(speaker.strengths(), (-170, 170), 60) for speaker in speakers]
    short, long = ((row > row.max() / 2).sum() for row in rows)
    assert long > 1.7 * short


def test_the_middle_of_a_shadow_is_bright(tank):
    shadow = tank("obstacle", stretch=90, head_start=800)
    strengths = shadow.cut(shadow.strengths(), (-20, 20), 60)
    assert peaks(strengths, -19.5) == pytest.approx([0], abs=0.5)
    assert strengths[20] > 4 * strengths.min()


def test_fringes_beside_an_edge_follow_fresnel(tank):
    edge = tank("half-plane", aspect=None, head_start=800)
    bright = peaks(edge.cut(edge.strengths(), (0, 120), 40), 0.5)[:2]
    paths = (np.array([0, 1]) + 3 / 8) * 20
    assert bright == near(np.sqrt((110.5 + paths) ** 2 - 110.5**2))


def test_a_zone_plate_focuses_where_its_zones_say(tank):
    plate = tank("zone-plate", head_start=1000)
    assert highest(plate.cut(plate.strengths(), 0, (-10, 110)), -9.5) + 70 == near(120)


def test_a_post_sends_out_a_ring_when_the_wave_reaches_it(tank):
    post = tank("scattering", head_start=560)
    aside = envelope(post.cut(post.heights(), (20, 170), -20)).argmax() + 20.5
    ahead = envelope(post.cut(post.heights(), 150, (-20, 120))).argmax() + 0.5
    assert aside == near(ahead + 5 * np.sqrt(2))  # a ray that glances off a post of radius 5 cuts the corner
