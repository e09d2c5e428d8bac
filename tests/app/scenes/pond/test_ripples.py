"""Each ripple tank shows what its caption says."""

from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.signal import find_peaks

from app.scenes.pond.water.oscillators import AMPLITUDE
from app.shows.presets import built_in_names, load_preset
from app.shows.show import load_show

MIDDLE = 319.5
TANKS = [name for name in built_in_names() if name.startswith("ripple-")]


def steady(session, steps=560):
    """The slice's intensity, as `--csv` gives it, by the grid's column."""
    session.advance(steps, shown=False)
    header, *rows = session.scene.table()
    return np.pad(np.array(rows)[:, header.index("intensity")], rows[0][0], "edge")


def extremes(intensity):
    """From the middle outward to the right."""
    peaks = find_peaks(intensity, prominence=np.ptp(intensity) / 50)[0]
    return peaks[peaks > MIDDLE + 5] - MIDDLE


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "row", "spacing", "wavelength"),
    [("ripple-double-slit", 71, 72, 18), ("ripple-double-slit", 71, 130, 24), ("ripple-two-sources", 93, 90, 18)],
)
def test_dark_fringes_lie_where_the_paths_differ_by_half_a_wave(play, name, row, spacing, wavelength):
    session = play(name, spacing=spacing, wavelength=wavelength)
    dark, distance = extremes(-steady(session))[:2], session.scene.params.row - row

    def difference(x, waves):
        return np.hypot(x + spacing / 2, distance) - np.hypot(x - spacing / 2, distance) - waves * wavelength

    first, second = (brentq(difference, 0, 320, (waves,)) for waves in (0.5, 1.5))
    assert dark[1] + dark[0] == pytest.approx(second + first, rel=0.03)
    assert dark[1] - dark[0] == pytest.approx(second - first, rel=0.03)


@pytest.mark.sweep
def test_a_line_source_has_the_wavelength_and_intensity_that_it_should(play):
    session = play("ripple-lens", shapes=[], damping=0, wavelength=24, sources=[{"at": [0, 0.1], "to": [1, 0.1]}])
    assert steady(session)[200:440].mean() == pytest.approx(AMPLITUDE**2 / 2, rel=0.15)
    crests = find_peaks(session.scene.save().arrays["height"][50:280, 320], distance=12)[0]
    assert np.diff(crests).mean() == pytest.approx(24, rel=0.02)


@pytest.mark.sweep
def test_a_narrower_gap_spreads_wider(play):
    beams = [steady(play("ripple-single-slit", gap=gap)) for gap in (24, 60)]
    narrow, wide = ((beam > beam.max() / 2).sum() for beam in beams)
    assert narrow > 1.8 * wide


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["ripple-lens", "ripple-mirror"])
def test_the_slice_passes_through_a_focus(play, name):
    session = play(name)
    intensity = steady(session, 760)
    incident = (session.scene.params.sources[0].strength * AMPLITUDE) ** 2 / 2
    assert intensity.argmax() == pytest.approx(MIDDLE, abs=1)
    assert intensity.max() > 4 * incident


def test_a_moving_source_crowds_its_waves_ahead(play):
    session = play("ripple-doppler", mach=0.4, wavelength=30)
    session.advance(420, shown=False)
    crests = find_peaks(session.scene.save().arrays["height"][156], distance=10, prominence=1e6)[0]
    source = 160 + 0.4 * 0.35356 * 840
    behind, ahead = crests[(crests > 40) & (crests < source - 10)], crests[crests > source + 10][:6]
    assert (np.diff(behind).mean(), np.diff(ahead).mean()) == pytest.approx((42, 18), rel=0.03)


@pytest.mark.sweep
@pytest.mark.parametrize("phase", [-40, 70])
def test_the_phase_steers_the_beam(play, phase):
    session = play("ripple-phased-array", phase=phase)
    across, down = steady(session).argmax() - MIDDLE, session.scene.params.row - 37
    assert across / np.hypot(across, down) == pytest.approx(phase / 360 * 20 / 9, abs=0.035)


@pytest.mark.parametrize("name", [name for name in TANKS if name != "ripple-rewind"])
def test_each_has_a_caption_a_topic_knobs_that_act_and_both_views(play, name):
    """Pulses are made steady, and the empty lab is given a source."""
    params = load_preset(name).params
    sources = [source.model_dump() | {"signal": "steady"} for source in params.sources] or [{"at": [0.5, 0.5]}]
    turned, left = (play(name, head_start=0, aspect=1.4, sources=sources) for _ in range(2))
    turned.apply("knob1", 0.9 if left.scene.position("knob1") < 0.7 else 0.1)
    turned.apply("action", 1)
    for session in (turned, left):
        session.advance(6, shown=False)
    one, other = turned.scene, left.scene
    heights = [scene.save().arrays["height"] for scene in (one, other)]
    slowed = one.params.index != other.params.index and (one.ground[one.ground > 32] < 255).any()
    assert slowed or (one.ground != other.ground).any() or (heights[0] != heights[1]).any()
    assert {one.params.view, other.params.view} == {"intensity", "waves"}
    assert params.second_knob in other.bindings.dials
    is_for_children = turned.preset.name in ("ripple-double-slit", "ripple-sonic-boom", "ripple-tsunami")
    assert turned.preset.caption.count(".") == 1 + is_for_children
    assert turned.preset.topic


def test_each_knob_starts_within_its_range():
    for preset in map(load_preset, TANKS):
        for name, span in (preset.visitors or {}).items():
            assert span is True or span[0] <= getattr(preset.params, name) <= span[1], (preset.name, name)


def test_the_ripples_show_has_every_tank_with_each_topic_in_one_run():
    presets = load_show(Path("ripples")).presets
    assert sorted(preset.name for preset in presets) == TANKS
    assert len(list(groupby(preset.topic for preset in presets))) == len({preset.topic for preset in presets})
