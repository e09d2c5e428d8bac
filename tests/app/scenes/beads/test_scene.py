"""The bean machines at work. `benchmarks/beads.py` holds the curve to 30,000 landings, which take minutes."""

import math
import random
from itertools import product
from typing import get_args

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.spatial import cKDTree

from app.errors import UserError
from app.export.render import start
from app.scenes.beads.gas import expected_compressibility
from app.scenes.beads.geometry import Kind
from app.scenes.beads.histogram import LandingHistogram, total_variation
from app.scenes.beads.metrics import landmark
from app.scenes.beads.view.labels import remark
from app.session.session import Session
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from app.sound.mixer import RATE
from compute.beads.forces import Shaker
from compute.fix15 import ONE
from tests.app.scenes.test_every_preset import assert_same_state
from tests.compute.beads.model import walls_met
from tests.rig.visitor import stroke


def motions(session):
    return session.scene.save().arrays["beads"]


def until(session, met, most=5000):
    while not met(session.scene.readout()):
        assert most > 0, session.scene.readout()
        session.advance(10, shown=False)
        most -= 10
    return session.scene.readout()


def phase(name):
    return lambda figures: figures["phase"] == name


def point(session, phase, at, finger=0):
    session.apply("pointer", {"id": finger, "phase": phase, "at": list(at)})


def said(session):
    return remark(session.scene.simulation, session.scene.params)


@pytest.fixture(scope="module")
def finished(gpu):
    """The default machine, once its beads have all landed and come to rest."""
    session = Session(gpu, load_preset("beads").with_values({"turns": False}, "test"))
    until(session, lambda figures: not figures["waiting"] and not figures["moving"])
    return session


@pytest.mark.sweep
def test_the_heaps_match_the_curve_that_is_drawn(finished):
    figures = finished.scene.readout()
    assert figures["landed"] == sum(figures["bins"]) >= 2995
    assert abs(figures["mean"] - 8) < 3 * figures["sd"] / math.sqrt(3000)
    assert total_variation(figures["bins"], figures["expected"]) < 0.05
    machine = finished.scene.simulation.machine
    x, y = motions(finished)[:, :2].T / ONE
    assert np.histogram(x[y > machine.bins_y], 17, (0, machine.width))[0].tolist() == figures["bins"]


@pytest.mark.sweep
def test_the_challenge_is_not_met_by_waiting(finished):
    challenge = finished.preset.challenge
    assert all(finished.scene.gauge(challenge.gauge, at)() < 0.75 * challenge.above for at in challenge.at)


@pytest.mark.sweep
def test_the_challenge_is_met_by_leaning(play):
    session = play("beads", gate=1)
    session.apply("challenge", 1)
    session.apply("tilt", 1)
    while not session.progress.met and session.step < 1500:
        session.advance(60, shown=False)
    assert session.progress.met


def test_a_settled_heap_is_still_and_barely_squeezed(finished):
    finished.advance(60, shown=False)
    before = motions(finished)[:, :2]
    finished.advance(60, shown=False)
    np.testing.assert_array_equal(motions(finished)[:, :2], before)
    overlaps = 1 - cKDTree(before).query(before, 2)[0][:, 1] / ONE
    assert np.quantile(overlaps, 0.99) < 0.1


@pytest.mark.sweep
def test_it_turns_over_runs_again_and_mixes_the_colours_and_resumes_from_any_phase(play, gpu, tmp_path):
    session = play("beads", beads=400, gate=0.8)
    first = until(session, phase("showing"))
    for name in ("turning", "pouring", "closing", "righting", "running"):
        until(session, phase(name))
        session.advance(3, shown=False)
        save_snapshot(session, tmp_path / "now.npz")
        resumed, _ = start(gpu, load_preset("beads"), {}, load=tmp_path / "now.npz")
        for each in (session, resumed):
            each.advance(21, shown=False)
        assert_same_state(session, resumed)
    second = until(session, phase("showing"))
    arrays = session.scene.save().arrays
    assert np.abs(np.bincount(arrays["colours"], minlength=18)[1:] - first["piles"]).sum() <= 12
    assert (second["turns"], second["landed"]) == (1, pytest.approx(800, abs=12))
    assert abs(np.corrcoef(arrays["colours"], arrays["beads"][:, 0])[0, 1]) < 0.2
    assert "no memory" in said(session)


@pytest.mark.parametrize("name", ["beads", "beads-hourglass", "beads-gas"])
def test_no_bead_is_lost_or_in_a_wall_whatever_visitors_do(play, name):
    session = play(name, beads=500)
    machine = session.scene.simulation.machine
    dice = random.Random(1)
    for turn in range(70):
        session.apply("tilt", dice.choice([-1, 1]))
        session.apply(*dice.choice([("flick", 100), ("action", 1), ("knob1", dice.random()), ("knob2", dice.random())]))
        for finger in range(10):
            point(session, "move" if turn % 7 else "down", (dice.random(), dice.random()), finger)
        session.advance(10, shown=False)
        places = motions(session)[:, :2].astype(np.int64)
        x, y = (places / ONE / machine.cell).astype(int).T
        assert len(places) == 500 and machine.blueprint.hollow[y, x].all()
        assert all(room.min() > -0.05 * ONE for _, _, room, _ in walls_met(machine.fixed_walls, places))
        if name == "beads-gas":
            assert places[:, 0].max() < session.scene.simulation.state.opening * ONE


def test_the_gate_runs_from_single_beads_to_a_flood(play):
    rates = []
    for position, seconds in ((0, 6), (0.5, 2), (1, 1)):
        session = play("beads", beads=800)
        session.apply("knob1", position)
        session.advance(40, shown=False)
        before = session.scene.readout()["waiting"]
        session.advance(60 * seconds, shown=False)
        rates.append((before - session.scene.readout()["waiting"]) / seconds)
    assert 2 < rates[0] < 10 < rates[1] < rates[2] / 3


def test_a_jam_clears_by_itself(play, monkeypatch):
    session = play("beads-hourglass", beads=300, gate=0.2, friction=0.25, turns=False)
    with monkeypatch.context() as patch:
        patch.setattr("app.scenes.beads.simulation.shaker", lambda *_: Shaker())
        jammed = until(session, lambda figures: not figures["moving"])["waiting"]
    assert jammed > 250
    until(session, lambda figures: figures["waiting"] < jammed - 20, 600)


@pytest.mark.sweep
def test_an_hourglass_keeps_its_pace_and_runs_upside_down(play):
    session = play("beads-hourglass", beads=600, gate=0.7)
    steps = []
    for left in (550, 400, 250):
        until(session, lambda figures, left=left: figures["waiting"] <= left)
        steps.append(session.step)
    assert steps[2] - steps[1] == pytest.approx(steps[1] - steps[0], rel=0.2)
    until(session, lambda figures: figures["turns"] == 1 and figures["phase"] == "running")
    until(session, lambda figures: figures["waiting"] < 300)
    assert session.scene.simulation.angle == 0.5


@pytest.mark.parametrize("tilt", [-1, 1])
def test_leaning_moves_the_heap_and_not_the_curve(play, tilt):
    session = play("beads", beads=300, gate=0.8)
    curve = session.scene.readout()["expected"]
    session.apply("tilt", tilt)
    figures = until(session, lambda figures: figures["landed"] > 150)
    assert tilt * (figures["mean"] - 8) > 1
    assert figures["expected"] == curve
    assert "Leaning" in said(session)
    assert session.scene.position("tilt") == (tilt > 0)


def test_a_flood_is_owned_up_to(play):
    session = play("beads", beads=300)
    session.advance(2, shown=False)
    assert "not independent" in said(session)
    session.apply("knob1", 1)
    session.advance(2, shown=False)
    assert "flood" in said(session)
    ledger = LandingHistogram.empty(17)
    ledger.note([0] * 4 + [500] + [0] * 7 + [500] + [0] * 4)
    assert ledger.misfits()


@pytest.mark.parametrize(
    "event", [("flick", 2.5), ("touch", (0.5, 0.99)), ("pointer", {"id": 0, "phase": "down", "at": [0.5, 0.99]})]
)
def test_a_flick_or_a_finger_stirs_a_heap_at_rest(play, event):
    session = play("beads", beads=60, gate=1, turns=False)
    until(session, lambda figures: not figures["waiting"] and not figures["moving"])
    session.apply(*event)
    session.advance(12, shown=False)
    assert session.scene.readout()["moving"] > 3


@pytest.mark.parametrize("loose", [True, False])
def test_two_fingers_drag_two_pegs_and_reset_sends_them_home(play, loose):
    session = play("beads", beads=100, loose_pegs=loose)
    simulation = session.scene.simulation
    home = simulation.pegs.places.copy()
    shift = np.array([0.09, -0.01])
    for phase, offset in (("down", 0), ("move", shift), ("up", shift)):
        for finger, peg in enumerate((60, 90)):
            point(session, phase, home[peg] / ONE / simulation.machine.size + offset, finger)
    session.advance(20, shown=False)
    expected = home / ONE
    expected[[60, 90]] += shift * simulation.machine.size * loose
    np.testing.assert_allclose(simulation.beads.walls.pieces[: len(home), :2] / ONE, expected, atol=0.01)
    session.apply("reset", 1)
    session.advance(20, shown=False)
    np.testing.assert_array_equal(session.scene.simulation.pegs.places, home)


def test_the_rattle_follows_the_collisions(play):
    def loudness(session, steps):
        sound = []
        for _ in range(steps):
            session.advance(1, shown=False)
            sound.append(session.mixer.pull(RATE // 60))
        return np.concatenate(sound).astype(float).std()

    few, many = (play("beads", beads=count, gate=1, turns=False) for count in (3, 300))
    assert loudness(many, 100) > 3 * loudness(few, 100) > 0
    until(few, lambda figures: not figures["moving"])
    few.mixer.drop_effects()
    assert loudness(few, 20) == 0


@pytest.mark.sweep
def test_a_gas_goes_from_one_speed_to_maxwells_and_keeps_its_energy_for_a_minute(play):
    session = play("beads-gas", beads=400)

    def speeds():
        return np.hypot(*motions(session)[:, 2:].T / ONE)

    first = speeds()
    assert np.ptp(first) < 0.001
    maxwell = stats.rayleigh(scale=first[0] / math.sqrt(2))
    assert stats.kstest(first, maxwell.cdf).pvalue < 1e-9
    session.advance(360, shown=False)
    samples = []
    for _ in range(20):
        session.advance(180, shown=False)
        samples.append(speeds())
    assert (samples[-1] ** 2).sum() == pytest.approx((first**2).sum(), rel=0.01)
    assert stats.kstest(np.concatenate(samples), maxwell.cdf).pvalue > 0.01
    figures = session.scene.readout()
    assert total_variation(figures["bins"], figures["expected"]) < 0.12
    session.apply("action", 1)
    assert np.ptp(speeds()) < 0.001


def test_the_piston_heats_the_gas_and_drawing_it_back_cools_it(play):
    session = play("beads-gas", beads=400)
    session.apply("challenge", 1)
    session.advance(360, shown=False)
    assert not session.challenges_met.total()
    temperatures = []
    for position in (1, 0):
        session.apply("knob1", position)
        session.advance(300, shown=False)
        temperatures.append(session.scene.readout()["temperature"])
    assert temperatures[0] > 0.95 / 0.4  # what an ideal flat gas reaches, however slowly it is pushed
    assert 1 < temperatures[1] < temperatures[0] / 1.5
    assert session.challenges_met.total() == 1


@pytest.mark.sweep
@pytest.mark.parametrize(("notches", "apart"), [(127, 14), (20, 90)], ids=["a MIDI knob", "an encoder"])
def test_a_slow_piston_is_reversible_and_its_work_is_the_pressure_times_the_volume(play, notches, apart):
    session = play("beads-gas", beads=400)
    session.advance(400, shown=False)
    seen = [session.scene.readout()]
    for way in (range(notches + 1), range(notches, -1, -1)):
        for notch in [*way, *[way[-1]] * (200 // apart)]:
            session.apply("knob1", notch / notches)
            session.advance(apart, shown=False)
            seen.append(session.scene.readout())
    pressure, volume, temperature = (np.array([each[name] for each in seen]) for name in session.scene.readouts)
    deepest = volume.argmin()
    assert (volume[deepest], temperature[deepest]) == pytest.approx((0.42, 3.3), rel=0.05)
    for end in (0, -1):
        assert (pressure[end], volume[end], temperature[end]) == pytest.approx((1, 1, 1), rel=0.07)
    simulation = session.scene.simulation
    at_first = expected_compressibility(400, simulation.machine.gas_area(simulation.state.opening))
    work = -at_first * integrate.trapezoid(pressure[:deepest], volume[:deepest])
    assert work == pytest.approx(temperature[deepest] - 1, rel=0.08)


@pytest.mark.parametrize("curve", [True, False])
def test_a_table_has_the_screens_figures_and_no_more(play, curve):
    gas, board = (play(name, beads=100, curve=curve) for name in ("beads-gas", "beads"))
    gas.apply("knob1", 1)
    gas.advance(200, shown=False)
    figures = until(board, lambda figures: figures["landed"] > 5)
    speeds, bins = ({name: cells for name, *cells in zip(*each.scene.table(), strict=True)} for each in (gas, board))
    assert list(gas.scene.readouts) == ["pressure", "volume", "temperature"]
    assert all(speeds[name][0] == gas.scene.readout()[name] != 1 for name in gas.scene.readouts)
    assert bins["this_run"] == figures["piles"]
    assert ("expected" in speeds) == ("expected" in bins) == curve


@pytest.mark.sweep
def test_beads_that_fingers_press_together_part_afterwards(play):
    session = play("beads", turns=False)
    for step in range(400):
        for finger in range(4):
            turn = step / 9 + finger * math.tau / 4
            at = (0.5 + 0.11 * math.sin(turn * (1 + finger / 7)), 0.17 + 0.05 * math.cos(turn))
            point(session, "up" if step == 399 else "move" if step else "down", at, finger)
        session.advance(1, shown=False)
    session.advance(100, shown=False)
    assert not cKDTree(motions(session)[:, :2]).query_pairs(0.6 * ONE)


@pytest.mark.parametrize(("name", "machine"), [*product(["beads", "beads-hourglass", "beads-gas"], get_args(Kind))])
def test_any_machine_can_be_typed_in_any_other(play, name, machine):
    session = play(name, beads=100)
    session.apply("challenge", 1)
    session.apply("command", f"machine={machine}")
    session.advance(24, shown=False)
    assert session.scene.params.values() == play(name, beads=100, machine=machine).scene.params.values()
    assert session.scene.simulation.kind == machine
    assert bool(session.progress) == (machine == load_preset(name).params.machine != "hourglass")


def test_a_typed_count_builds_the_board_that_a_preset_would(play):
    session = play("beads")
    session.apply("command", "beads=9000")
    assert session.scene.simulation.machine == load_preset("beads").with_values({"beads": 9000}, "test").params.built()


@pytest.mark.sweep
def test_the_label_for_few_beads_keeps_off_a_leaning_heap(play):
    session = play("beads", beads=300, gate=0.8)
    session.apply("tilt", 1)
    piles = until(session, lambda figures: figures["landed"] > 200)["piles"]
    assert piles[int(17 * landmark(session.scene.simulation, "tail")[0])] < max(piles) / 10


@pytest.mark.sweep
def test_the_hourglass_keeps_the_pace_and_the_slope_that_its_guide_says(play):
    session = play("beads-hourglass", turns=False)
    waiting = [2400]
    while waiting[-1]:
        session.advance(240, shown=False)
        waiting.append(session.scene.readout()["waiting"])
    flows = -np.diff([count for count in waiting if count > 240])
    assert flows.min() > 0.75 * flows.max()  # water's would fall to a third
    until(session, lambda figures: not figures["moving"])
    x, y = motions(session)[:, :2].T / ONE
    width = session.scene.simulation.machine.width
    left, middle, right = (y[np.abs(x - share * width) < 1].min() for share in (0.25, 0.5, 0.75))
    assert min(left, right) - middle > 0.3 * width / 4


@pytest.mark.parametrize(
    ("beads", "message"),
    [
        ([[38.5, 4, 0, 0], [36, 4, 0.5, 0]], None),
        ([[38.5, 4, 0, 0], [3, 18, 0, 0]], r"beads\[1\] is in a wall or outside"),
        ([[-1, 4, 0, 0]], r"beads\[0\] is in a wall or outside"),
        ([[38.5, 4, 3, 3]], "past the limit of 3 diameters a step"),
        ([[38.5, 4, 0, 0]] * 20, "on top of 19 others"),
    ],
)
def test_a_file_of_beads_alone_is_checked_and_run(gpu, tmp_path, beads, message):
    array = (np.array(beads) * ONE).astype(np.int32)
    np.savez(tmp_path / "mine.npz", beads=array)
    if message:
        with pytest.raises(UserError, match=message):
            start(gpu, load_preset("beads"), {}, load=tmp_path / "mine.npz")
        return
    session, _ = start(gpu, load_preset("beads"), {}, load=tmp_path / "mine.npz")
    np.testing.assert_array_equal(motions(session), array)
    assert until(session, lambda figures: figures["landed"] == 2)["beads"] == 2


def test_at_three_times_the_speed_it_takes_a_third_of_the_steps(play):
    fast, usual = (play("beads", beads=100, speed=speed) for speed in (3, 1))
    fast.advance(31, shown=False)
    usual.advance(93, shown=False)
    np.testing.assert_array_equal(motions(fast), motions(usual))


def test_a_window_and_a_render_reach_the_same_state(gpu):
    preset = load_preset("beads").with_values({"beads": 100, "gate": 1}, "test")
    live, rendered = (Session(gpu, preset, live=live) for live in (True, False))
    for session in (live, rendered):
        session.advance(301, shown=False)
    assert live.scene.save().state == rendered.scene.save().state
    np.testing.assert_array_equal(motions(live), motions(rendered))


def test_a_finger_behind_the_piston_pushes_it(play):
    session = play("beads-gas", beads=300)
    stroke(session, (0.5, 0.5), (0.45, 0.5), 2)
    assert session.scene.params.piston == 0
    stroke(session, (0.98, 0.5), (0.675, 0.5), 3)
    assert session.scene.params.piston == pytest.approx(0.5, abs=0.02)
