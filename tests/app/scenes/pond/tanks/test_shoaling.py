"""Waves grow in the shallows, as water's do."""

import numpy as np
import pytest

from app.session.session import Session
from app.shows.presets import built_in_names, load_preset
from compute.pond.water import UNIT


@pytest.mark.parametrize("index", [1.3, 1.6, 2.2])
@pytest.mark.parametrize("shoaling", [True, False])
def test_a_step_passes_a_crest_as_the_closed_form_says(tank, index, shoaling):
    pulse = [{"at": [0, 0.1314], "to": [1, 0.1314], "signal": "pulse", "every": 0}]
    step = tank("shallows", index=index, shoaling=shoaling, sources=pulse, wavelength=48, head_start=150).run(5)
    deep, shallow = step.traces().max(axis=1)
    assert shallow / deep == pytest.approx(2 * (index if shoaling else 1) / (index + 1), rel=0.05)


def test_a_tsunami_grows_by_greens_law(tank):
    """The height goes as the depth to the power of -1/4, and so as the root of the slowing."""
    rows = np.array([-80, -30, 20, 70])
    probes = [[0.5 + 60 / 640, 0.5 + row / 312] for row in rows]
    pulse = [{"at": [0, 0.1218], "to": [1, 0.1218], "signal": "pulse", "every": 0}]
    crests = tank("tsunami", probes=probes, sources=pulse, head_start=0).run(7.5).traces().max(axis=1)
    slowing = 1 + 1.5 * 1.3 * (rows + 90) / 200
    assert crests / crests[0] == pytest.approx(np.sqrt(slowing / slowing[0]), rel=0.1)


def test_every_built_in_tank_with_shallows_shoals():
    tanks = [load_preset(name).params for name in built_in_names() if name.startswith("ripple-")]
    assert {params.shoals for params in tanks if params.has_shallows} == {True}


def test_shallows_that_are_drawn_in_any_tank_shoal_except_in_an_older_recording(gpu):
    preset = load_preset("ripple-point").with_values({"tools": True, "width": 120, "height": 110}, "test")
    stored = preset.stored()
    del stored.params["shoaling"]
    sessions = [Session(gpu, each) for each in (preset, stored.resolve("test"))]
    for session in sessions:
        assert not session.scene.params.shoals
        session.apply("command", "add lens")
    assert [session.scene.params.shoals for session in sessions] == [True, False]


def test_a_rewinding_tank_shoals_and_still_comes_back(play):
    shoal = [{"form": "prism", "fill": "shallows", "grade": "slope", "size": [0.6, 0.6]}]
    session = play("ripple-rewind", width=160, height=100, shapes=shoal, shoaling=True)
    first = session.scene.save().arrays["height"]
    for position in (0.3, 0):
        session.apply("knob1", position)
        session.advance(200, shown=False)
        heights = session.scene.save().arrays["height"]
        assert np.abs(heights).max() < UNIT["stable"]
        assert np.array_equal(heights, first) == (position == 0)
