"""Sources with their own wavelength, phase and signal."""

import logging

import numpy as np
import pytest

from app.errors import UserError
from app.scenes.pond.water.oscillators import AMPLITUDE
from tests.app.scenes.pond.test_level import level
from tests.app.scenes.pond.test_walls import traced

TANK = {"width": 200, "height": 160, "shapes": [], "damping": 0, "probes": [[0.5, 0.6]]}
BAR = {"at": [0, 0.3], "to": [1, 0.3]}


def tank(play, *sources, **values):
    return play("ripple-lens", **TANK | {"sources": sources} | values)


@pytest.mark.parametrize(("keys", "wavelength"), [({"wavelength": 31}, 31), ({"detunes": True}, 18 / 1.2)])
def test_a_source_has_its_own_frequency(play, keys, wavelength):
    session = tank(play, BAR | keys, detune=20)
    session.advance(420, shown=False)
    readout = session.scene.readout()
    assert readout["probes"][0]["hertz"] == pytest.approx(120 * 0.35356 / wavelength, rel=0.005)
    assert readout["hertz"] == pytest.approx(readout["probes"][0]["hertz"], rel=0.005)
    assert readout["probes"][0]["amplitude"] == pytest.approx(AMPLITUDE, rel=0.12)


def test_a_phase_is_a_lag_and_half_a_turn_cancels(play):
    first, late = (traced(tank(play, BAR | {"phase": phase, "wavelength": 33.94}), 400) for phase in (0, 90))
    assert late[300:] == pytest.approx(first[288:-12], abs=0.003)
    assert np.abs(traced(tank(play, BAR, BAR | {"phase": 180}), 200)).max() < 1e-4


@pytest.mark.sweep
@pytest.mark.parametrize(("signal", "cycles"), [("pulse", 1), ("packet", 3)])
def test_pulses_and_packets_have_their_shapes_and_come_every_so_often(play, signal, cycles):
    trace = traced(tank(play, BAR | {"signal": signal, "cycles": 3, "every": 4, "wavelength": 30}, width=600), 480)
    turns = np.arange(0, cycles, 2 * 0.35356 / 30)
    shape = np.sin(np.pi * turns / cycles) ** 2 * (np.sin(2 * np.pi * turns) if signal == "packet" else 1)
    for stretch in trace.reshape(2, -1):
        assert np.correlate(stretch, shape).max() > 0.95 * np.linalg.norm(stretch) * np.linalg.norm(shape)
    assert trace[240:].argmax() == pytest.approx(trace[:240].argmax(), abs=1)


def test_a_pulse_that_comes_once_comes_again_when_fired(play):
    session = tank(play, BAR | {"signal": "pulse", "every": 0, "wavelength": 30})
    first = traced(session, 300)
    assert np.abs(traced(session, 100)).max() < 0.1 * first.max()
    session.apply("command", "fire")
    assert traced(session, 300).argmax() == pytest.approx(first.argmax(), abs=2)


def test_a_beam_goes_one_way_and_turns_with_its_knob(play):
    beam = {"at": [0.25, 0.5], "to": [0.75, 0.5], "beam": True, "turns": 1}
    session = tank(play, beam, turn=90, probes=[[0.25, 0.5], [0.75, 0.5], [0.5, 0.18]])
    session.advance(400, shown=False)
    ahead, behind, beside = (probe["amplitude"] for probe in session.scene.readout()["probes"])
    assert max(behind, beside) < ahead / 10
    assert ahead > 0.8 * AMPLITUDE


@pytest.mark.parametrize("keys", [{"wavelength": 30, "phase": 70}, {"detunes": True}, {"signal": "packet", "every": 2}])
@pytest.mark.parametrize("line", ["detune = 20", "distance = 25", "fire", "sources = []"])
def test_no_change_to_them_leaves_a_dome(play, keys, line):
    session = tank(play, BAR | keys | {"moves": [0, 1]}, height=120, damping=0.0005, probes=[])
    session.advance(157, shown=False)
    session.apply("command", line)
    session.advance(100, shown=False)
    session.apply("command", "sources = [{at = [0.5, 0.5], strength = 0}]")
    session.advance(260, shown=False)
    assert abs(level(session)) < 0.002


@pytest.mark.parametrize("moment", [150, 157])
def test_reversing_among_sources_only_exchanges_the_heights_and_keeps_the_level(play, moment):
    """What was in the beaches then cannot come back, and may leave a little behind."""
    session = tank(play, BAR, height=120, damping=0.0005, probes=[])
    session.advance(moment, shown=False)
    before = session.scene.save().arrays
    session.apply("command", "reverse")
    after = session.scene.save().arrays
    np.testing.assert_array_equal([after["height"], after["before"]], [before["before"], before["height"]])
    session.advance(300, shown=False)
    assert abs(level(session)) < AMPLITUDE / 10


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"wavelength": 3}, "wavelength: the grid cannot carry a wave of 3 cells"),
        ({"sources": [BAR | {"wavelength": 2.5}]}, r"sources\[1\].wavelength: the grid cannot carry a wave of 2.5"),
        ({"sources": [{"at": [0.5, 0.5], "beam": True}]}, "a beam is a line"),
        ({"probes": [[0.5, 0.5], [1.2, 0.5]]}, r"probes\[2\]: \[1.2, 0.5\] is off the grid"),
        ({"probes": [[0.5, 0.5]] * 17}, "limit of 16"),
        ({"shapes": [{"form": "box", "fill": "water", "wall": "free"}]}, "only rock and land take wall"),
        ({"shapes": [{"form": "box", "grade": "dome"}]}, "only shallows take"),
        ({"rewind": True}, "rewind needs damping = 0"),
    ],
)
def test_a_mistake_names_its_cause(play, values, cause):
    with pytest.raises(UserError, match=cause):
        play("ripple-lens", **values)


def test_waves_that_the_shallows_make_too_short_are_pointed_out_once(play, caplog):
    session = play("ripple-lens", wavelength=8, width=200, height=120)
    with caplog.at_level(logging.WARNING):
        for index in (2.2, 2.4):
            session.apply("set.index", index)
    (message,) = caplog.messages
    assert "in the shallows these waves are under 4 cells long" in message
