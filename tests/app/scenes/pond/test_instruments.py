"""The ruler, the protractor, the stopwatch, probes and slices."""

import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import UserError
from app.scenes.pond.instruments.probes import Trace
from compute.pond.probe_buffer import KEPT_SAMPLES
from compute.pond.water import UNIT
from tests.app.scenes.pond.test_editor import drag, typed
from tests.rig.program import pegpond
from tests.rig.tanks import period

TANK = {"width": 200, "height": 120, "spacing": 30}


@pytest.mark.parametrize("display", [None, (1080, 1920)])
def test_the_ruler_and_the_protractor_read_what_their_ends_are_dragged_to(play, display):
    session = play("ripple-two-sources", display=display, head_start=0, scale=0.5)
    typed(session, "show ruler")
    scene = session.scene
    for name, cells in (("ruler", [(100, 100), (130, 140)]), ("protractor", [(250, 70), (250, 170), (350, 270)])):
        if name == "protractor":
            assert scene.readout()["ruler_cm"] == pytest.approx(25, abs=0.02)
            typed(session, "show ruler", "show protractor")
        for number in sorted(range(len(cells)), key=lambda number: number != 1):
            drag(session, scene.params.layout.place(getattr(scene.params, name)[number]), cells[number])
    assert scene.readout()["protractor_degrees"] == 135


def test_the_stopwatch_counts_steps(play):
    session = play("ripple-two-sources", **TANK)
    for steps, seconds in ((90, 1.5), (30, 1.5), (15, 0.25)):
        typed(session, "stopwatch")
        session.advance(steps, shown=False)
        assert session.scene.readout()["stopwatch"] == seconds


@given(st.floats(0.4, 12), st.floats(0, 7), st.floats(0.005, 1), st.floats(-0.1, 0.1))
def test_a_sine_is_read_exactly_whatever_its_phase_and_level(hertz, phase, amplitude, level):
    trace = Trace(level + amplitude * np.sin(2 * np.pi * hertz * np.arange(240) / 60 + phase))
    assert trace.hertz == pytest.approx(hertz, abs=0.001)
    assert trace.amplitude == pytest.approx(amplitude, rel=0.1)


def test_still_water_and_a_lone_pulse_have_no_frequency():
    assert Trace(np.exp(-(np.linspace(-6, 6, 240) ** 2))).hertz is None
    assert Trace(np.zeros(240)).hertz is None
    assert Trace(np.zeros(0)).amplitude is None


def test_a_probe_gives_the_height_under_it_at_every_step_of_a_long_run(play):
    followed, stepped = (
        play("ripple-two-sources", width=99, height=60, spacing=20, probes=[[0.5, 0.6], [1, 1]]) for _ in range(2)
    )
    rows = []
    followed.scene.follow("probes", rows.extend)
    followed.advance(KEPT_SAMPLES + 50, shown=False)
    assert rows[0] == ("step", "seconds", "probe1", "probe2")
    assert [row[0] for row in rows[1:]] == [*range(1, KEPT_SAMPLES + 51)]
    for step in (1, 120, KEPT_SAMPLES, KEPT_SAMPLES + 50):
        stepped.advance(step - stepped.step, shown=False)
        height = stepped.scene.save().arrays["height"][36, 49] / UNIT["stable"]
        assert rows[step] == (step, pytest.approx(step / 60, abs=1e-6), height, 0)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "values",
    [
        {"substeps": 32},
        {"substeps": 50, "speed": 0.48},  # a whole wave in each step
        {"substeps": 23, "speed": 0.5, "trace": 30},
        {"substeps": 8, "wavelength": 8, "speed": 0.5},
    ],
)
def test_a_probe_reads_waves_that_are_faster_than_the_steps(play, values):
    tank = {"width": 120, "height": 110, "probes": [[0.6, 0.55]], "ruler": None, "keep": None, "head_start": 600}
    fast, slow = (play("ripple-point", **tank | values | more) for more in ({}, {"substeps": 1, "trace": 4}))
    rows = []
    fast.scene.follow("probes", rows.extend)
    for session in (fast, slow):
        session.advance(100, shown=False)
    readout = fast.scene.readout()
    assert readout["hertz"] >= 28
    assert readout["probes"][0]["hertz"] == pytest.approx(readout["hertz"], rel=0.002)
    assert readout["probes"][0]["amplitude"] == pytest.approx(slow.scene.readout()["probes"][0]["amplitude"], rel=0.08)
    steps, seconds, heights = np.array(rows[1:]).T
    assert (steps[0], steps[-1], seconds[-1]) == (1, 100, pytest.approx(100 / 60))
    assert 1 / period(heights) / np.diff(seconds).mean() == pytest.approx(readout["hertz"], rel=0.002)
    assert fast.scene.tables()["probes"][-50:] == rows[-50:]


def test_sampling_within_a_step_changes_no_wave_and_outlasts_a_snapshot(play):
    probed, resumed, bare = (
        play("ripple-two-sources", **TANK, substeps=12, probes=probes) for probes in ([[0.5, 0.6]], [[0.5, 0.6]], [])
    )
    for session in (probed, bare):
        session.advance(40, shown=False)
    saved = probed.scene.save()
    np.testing.assert_array_equal(saved.arrays["height"], bare.scene.save().arrays["height"])
    resumed.scene.step = 40
    resumed.scene.load(saved)
    assert resumed.scene.tables()["probes"] == probed.scene.tables()["probes"]
    typed(probed, "substeps = 2")
    probed.advance(120, shown=False)
    assert probed.scene.readout()["probes"][0]["hertz"] == pytest.approx(probed.scene.readout()["hertz"], rel=0.01)


def test_a_rows_slice_has_the_graphs_centimetres_and_no_hidden_beach(play):
    header, *rows = play("ripple-two-sources", **TANK).scene.table()
    assert header == ("x", "y", "height", "intensity", "cm")
    assert [(row[0], row[-1]) for row in (rows[0], rows[-1])] == [(25, 0.05), (174, 14.95)]


@pytest.mark.sweep
def test_the_export_key_and_render_give_the_same(play, tmp_path):
    probes = [[0.5, 0.7], [0.6, 0.5]]
    sets = [word for name, value in (TANK | {"probes": probes}).items() for word in ("--set", f"{name}={value}")]
    pegpond(
        "render",
        "ripple-two-sources",
        "--steps",
        300,
        *sets,
        "--probes",
        tmp_path / "probes.csv",
        "--csv",
        tmp_path / "slice.csv",
    )
    session = play("ripple-two-sources", **TANK, probes=probes)
    session.advance(300, shown=False)
    tables = session.scene.tables()
    for name, length in (("probes", 240), ("slice", 150)):
        header, *rows = csv.reader((tmp_path / f"{name}.csv").read_text().splitlines())
        assert [header, *rows[-length:]] == [[*map(str, row)] for row in tables[name]]
    assert dict(tables["readings"])["probe2_hertz"] == session.scene.readout()["probes"][1]["hertz"]


def test_asking_for_probes_that_are_not_there_says_how_to_add_them(play):
    with pytest.raises(UserError, match=r"has none.*probes="):
        play("ripple-two-sources", **TANK).scene.follow("probes", print)


def test_a_slice_along_a_slanting_line_has_the_heights_there(play):
    scene = play("ripple-two-sources", **TANK, line=[[0.2, 0.75], [0.5, 0.25]], scale=0.2).scene
    y, x = np.indices((120, 200))
    scene.water.write(scene.water.now, 1000 * x - 300 * y)
    header, *rows = scene.table()
    x, y, cm, height, _ = np.array(rows).T
    assert header == ("x", "y", "cm", "height", "intensity")
    assert (x[0], y[0], cm[-1]) == (39.5, 89.5, pytest.approx(0.2 * 84))
    assert height * UNIT["stable"] == pytest.approx(1000 * x - 300 * y, abs=1)
