"""Cavities, guides and filters, against their closed forms. A wall that holds acts half a cell inside its face."""

import numpy as np
import pytest
from scipy.signal.windows import tukey
from scipy.special import jn_zeros

from tests.rig.tanks import arrival, lulls, near, period


def cut_off(wavelength, guided):
    return (wavelength**-2 - guided**-2) ** -0.5


@pytest.mark.parametrize(
    ("name", "driven", "mode"),
    [
        ("box-modes", 70, 2 * 141 / np.hypot(3, 3)),
        ("box-modes", 94, 2 * 141 / np.hypot(1, 3)),
        ("drum", 47.5, 2 * np.pi * 70.4 / jn_zeros(3, 2)[1]),
        ("drum", 73, 2 * np.pi * 70.4 / jn_zeros(3, 1)[0]),
    ],
)
def test_a_cavity_that_is_driven_off_its_note_rings_on_at_it(tank, name, driven, mode):
    cavity = tank(name, aspect=1, wavelength=driven, head_start=1000, tank=True, trace=5)
    cavity.session.apply("set.sources", [])
    assert cavity.run(5).probes("hertz") == near([cavity.speed / mode])
    assert 60 / period(cavity.traces()[0]) == near(cavity.speed / mode)


def test_coupled_cavities_trade_at_the_difference_of_their_two_notes(tank):
    rooms = tank("coupled-cavities").run(15)
    left, right = rooms.traces()
    together, opposed = (60 / period(trace) for trace in (left + right, left - right))
    assert opposed == near(rooms.speed / 2 * np.hypot(1 / 80, 1 / 81))
    assert 2 * abs(lulls(left)[0] - lulls(right)[0]) == near(1 / (opposed - together))


def test_source_and_probe_can_change_places(tank):
    one, other = tank("reciprocity", turn=64, head_start=700).run(1).traces()
    assert np.abs(one - other).max() < 0.03 * np.abs(one).max()


@pytest.mark.sweep
def test_a_guide_is_cut_off_at_twice_its_width(tank):
    guides = tank("waveguides", damping=0)
    found = [cut_off(36, period(guides.cut(guides.heights(), x, (-60, 64)))) for x in (-10, 90)]
    fading = np.polyfit(np.arange(16), np.log(guides.cut(guides.strengths(), -90, (-64, -48))), 1)[0] / 2
    found.append((36**-2 + (fading / 2 / np.pi) ** 2) ** -0.5)
    assert found == near([2 * 25, 2 * 41, 2 * 15])


def test_a_guides_second_mode_is_cut_off_at_its_width(tank):
    guide = tank("guide-modes")
    upper, lower = (guide.cut(guide.heights(), (-110, 110), y) for y in (-12, 11))
    assert [cut_off(32, period(row)) for row in (upper + lower, upper - lower)] == near([2 * 45, 45])


def test_a_packet_in_a_guide_goes_at_the_group_speed(tank):
    """A longer packet than the preset's has nearly one wavelength."""
    sources = [{"at": [0.289, y], "signal": "packet", "cycles": 8, "every": 0} for y in (0.41, 0.59)]
    probes = [[x, y] for y in (0.41, 0.59) for x in (0.375, 0.5625)]
    race = tank("dispersion", sources=sources, probes=probes, head_start=0, wavelength=26).run(8)
    seconds = np.array([arrival(trace) for trace in race.traces()])
    assert 120 / np.diff(seconds)[::2] == near([race.speed, race.speed * np.sqrt(1 - (26 / 42) ** 2)])


@pytest.mark.sweep
def test_a_horn_lets_waves_out_and_throws_them_forwards(tank):
    def echo_and_aim(flare):
        horn = tank("horn", stretch=flare, head_start=1000)
        strengths = horn.strengths()
        pipe = np.sqrt(horn.cut(strengths, 0, (-88, -66)))
        return np.ptp(pipe) / pipe.mean(), horn.cut(strengths, 0, 110) / horn.cut(strengths, 110, 30)

    bare, flared = echo_and_aim(0), echo_and_aim(80)
    assert flared[0] < bare[0] / 2
    assert flared[1] > 3 * bare[1]


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "passing"), [("low-pass", 0), ("high-pass", 0), ("band-stop", 1)])
def test_a_filter_passes_one_wave_and_stops_the_other(tank, name, passing):
    ducts = tank(name, trace=1.6).run(1.6)
    amplitudes = ducts.probes("amplitude")
    assert amplitudes[passing] > 0.06
    assert amplitudes[1 - passing] < amplitudes[passing] / 8
    if name == "high-pass":
        fading = np.polyfit(np.arange(20), np.log(ducts.cut(ducts.strengths(), (-20, 0), 40)), 1)[0] / 2
        assert (100**-2 + (fading / 2 / np.pi) ** 2) ** -0.5 == near(2 * 31)


@pytest.mark.sweep
def test_a_side_pipe_that_is_a_cell_longer_stops_a_wave_four_cells_longer(tank):
    """The difference leaves out the pipe's mouth, for which there is no closed form.

    Free walls keep one part in 8,192 of a hold, which lengthens the waves between two that are 6 cells apart.
    """

    def stopped(stretch):
        pulse = [{"at": [0.32, 0.346], "to": [0.32, 0.397], "signal": "pulse", "every": 0, "wavelength": 40}]
        duct = tank("band-stop", stretch=stretch, sources=pulse, head_start=200).run(7)
        rises = np.diff(duct.traces()[0])
        spectrum = np.abs(np.fft.rfft(rises * tukey(len(rises), 0.2), 2**15))
        lengths = duct.speed / 60 * 2**15 / np.arange(1, len(spectrum))
        within = (lengths > 70) & (lengths < 170)
        notch = 2 * np.pi / lengths[within][spectrum[1:][within].argmin()]
        return 2 * np.pi / np.sqrt(notch**2 - 2 / 8192 / 6)

    assert stopped(10) - stopped(0) == near(4 * 10)
