"""Reflection and refraction, against their closed forms."""

import numpy as np
import pytest
from scipy.linalg import eigvalsh_tridiagonal

from tests.rig.tanks import arrival, envelope, highest, near, peaks

pytestmark = pytest.mark.sweep


def snell(degrees, ratio):
    return np.degrees(np.arcsin(np.sin(np.radians(degrees)) * ratio))


def test_a_beam_leaves_a_mirror_as_it_came(tank):
    mirror = tank("reflection")
    coming, going = mirror.wave(-70, -5, 36)[1], mirror.wave(85, -20, 50)[1]
    assert [coming, -going, mirror.reading("protractor_degrees") / 2] == near([40] * 3)


@pytest.mark.parametrize(("wall", "face", "first"), [("hold", 100.5, 20), ("free", 100, 10)])
def test_nodes_stand_half_a_wave_apart(tank, wall, face, first):
    waves = tank("standing-waves", walls=wall)
    nodes = face - peaks(-waves.cut(waves.strengths(), (-40, 40), (-30, 96)).mean(axis=1), -29.5)[::-1]
    assert nodes[:6] == near(first + 20 * np.arange(6))
    assert waves.reading("ruler_cm") == near((nodes[5] - nodes[0]) / 10)


def test_each_kind_of_wall_returns_a_crest_in_its_own_way(tank):
    traces = tank("walls", head_start=200, damping=0).run(5).traces()
    sent = traces[:, :130].max(axis=1)
    fixed, free, absorbing = traces[:, 150:] / sent[:, None]
    assert [fixed.min(), free.max()] == near([-1, 1])
    assert np.abs(absorbing).max() < 0.06


def test_an_ellipses_echo_has_come_the_length_of_its_long_axis(tank):
    room = tank("ellipse", head_start=600).run(2)
    seconds = 600 / 120 + (envelope(room.traces()[0]).argmax() + 1) / 60
    assert seconds * room.speed - 22 == near(320)  # the packet's middle leaves a wave after its start


def test_the_far_dish_gathers_the_waves_at_its_focus(tank):
    dishes = tank("dishes", head_start=800).run(2.6)
    trace = dishes.traces()[0]
    assert (800 / 120 + arrival(trace)) * dishes.speed - 2.5 * 20 == near(45 + 310 + 45)
    assert np.abs(trace).max() > 0.1


def test_a_round_mirrors_cusp_is_just_inside_half_its_radius(tank):
    """Its outer rays cross nearer to the wall, which stands at 105."""
    cup = tank("round-mirror")
    assert 0.4 < (105 - highest(cup.cut(cup.strengths(), 0, (-30, 100)), -29.5)) / 135 < 0.5


def test_a_whisper_is_loud_at_the_wall_and_faint_in_the_middle(tank):
    wall, middle = tank("whispering-gallery", aspect=1, head_start=1300).run(0.5).probes("amplitude")
    assert wall > 10 * middle


def test_snells_law(tank):
    beam = tank("refraction")
    length, angle = beam.wave(32, 62, 55)
    assert [angle, beam.reading("protractor_degrees")] == near([snell(45, 1 / 1.5)] * 2)
    assert length == near(21 / 1.5)


def test_past_the_critical_angle_the_beam_is_reflected(tank):
    below, past = (tank("total-reflection", turn=turn) for turn in (22, 54))
    assert below.wave(25, 88, 34)[1] == near(snell(22, 1.6))
    assert -past.wave(62, 5, 30)[1] == near(54)
    escaped = [each.cut(each.strengths(), (-150, 150), 85).sum() for each in (below, past)]
    assert escaped[1] < escaped[0] / 20


def test_tunnelling_fades_as_the_closed_form_says(tank):
    """The beam holds many angles, so this takes the part of it that slants at 50 degrees."""
    along = 2 * np.pi / 22 * 1.6 * np.sin(np.radians(50))
    down = along / np.tan(np.radians(50))
    fading = np.sqrt(along**2 - (2 * np.pi / 22) ** 2)

    def through(gap):
        block = tank("tunnelling", stretch=gap, head_start=900, damping=0)
        row = block.cut(block.heights(), (-90, 90), 12)
        return abs(row @ np.exp(1j * along * np.arange(180)))

    def theory(gap):
        return (1 + ((down**2 + fading**2) / (2 * down * fading) * np.sinh(fading * gap)) ** 2) ** -0.5

    assert through(8) / through(4) == near(theory(8) / theory(4))


def test_a_prism_bends_a_beam_by_snells_law_twice(tank):
    prism = tank("prism")
    bent = snell(40 - snell(20, 1 / 1.5), 1.5) - 20
    assert [90 - prism.wave(105, 18, 60)[1], prism.reading("protractor_degrees")] == near([bent] * 2)


def test_a_periscope_turns_a_right_angle(tank):
    assert 90 - tank("periscope").wave(25, 78, 44)[1] == near(90)


def test_a_hollow_lens_spreads_a_beam(tank):
    lenses = [tank("diverging-lens", index=index, head_start=800) for index in (1, 1.6)]
    rows = [lens.cut(lens.strengths(), (-170, 170), 100) for lens in lenses]
    straight, spread = ((row > row.max() / 2).sum() for row in rows)
    assert spread > 2 * straight


def test_a_mirage_turns_a_beam_back_before_the_ground(tank):
    road = tank("mirage")
    assert -road.wave(130, -15, 36)[1] == near(50)
    strengths = road.cut(road.strengths(), (-100, 150), (20, 98)).sum(axis=1)
    assert strengths[-1] < strengths.max() / 50


def test_a_beam_snakes_along_a_graded_fibre(tank):
    """The modes are the eigenvectors of div(c^2 grad h) across the ridge."""
    fibre = tank("fibre", distance=8, head_start=1500)
    strengths = fibre.cut(fibre.strengths(), (-140, 140), (-38, 38))
    middles = np.arange(-37.5, 38) @ strengths / strengths.sum(axis=0)
    down, up = np.flatnonzero(np.diff(middles > 0))[[0, -1]]
    slowing = 1 + 0.6 * (1 - (np.arange(-69.5, 70) / 38) ** 2).clip(0)
    coupling = 2 / (slowing[:-1] ** 2 + slowing[1:] ** 2)
    own = (2 * np.pi / 20) ** 2 - np.pad(coupling, (0, 1)) - np.pad(coupling, (1, 0))
    modes = eigvalsh_tridiagonal(own * slowing**2, coupling * slowing[:-1] * slowing[1:])
    second, first = 2 * np.arcsin(np.sqrt(modes[-2:]) / 2)
    assert 2 * (up - down) == near(2 * np.pi / (first - second))


def test_a_tsunami_slows_with_the_sea_bed(tank):
    sea = tank("tsunami")
    crests = peaks(sea.cut(sea.heights(), 60, (-100, 100)), -99.5)

    def delay(y):
        """In cells of deep water."""
        return y + 1.5 * 1.3 * np.clip(y + 90, 0, None) ** 2 / 400

    assert np.diff(delay(crests)) == near([2 * sea.speed] * (len(crests) - 1))
    assert len(crests) > 2


def test_a_harbour_is_calmer_than_the_sea(tank):
    sea, berth = tank("harbour", head_start=900).run(1).probes("amplitude")
    assert 0.02 * sea < berth < 0.25 * sea
