"""A preset that sizes itself looks and plays alike on a slow machine and on a fast one."""

from unittest.mock import patch

import numpy as np
import pytest

from app.quality.autosize import AutoSize, FrameCost
from app.scenes.beads.histogram import total_variation
from app.scenes.beads.params import BeadParams
from app.scenes.pond.interactive import InteractiveWater
from app.shows.presets import StoredPreset, load_preset
from compute.fix15 import ONE
from tests.rig.visitor import point


def at_size(name, **size):
    return load_preset(name).with_values(size, "test").params


@pytest.mark.parametrize("boids", [1000, 200_000, 1_000_000, 4_000_000])
def test_a_swarm_has_the_same_speed_reach_and_fear_on_the_screen(boids):
    def on_screen(params):
        rules = params.rules()
        return np.array([rules.slowest, rules.fastest, rules.margin, rules.turn, *params.fear]) / rules.width

    usual, other = (on_screen(at_size("boids-swarm", boids=count)) for count in (30_000, boids))
    np.testing.assert_allclose(other, usual, rtol=0.02)


@pytest.mark.sweep
def test_a_finger_clears_the_ring_in_a_large_swarm(play):
    session = play("boids-swarm", display=(1920, 1080), boids=200_000)
    session.apply("challenge", 1)
    session.advance(12, shown=False)
    point(session, 1, "down", session.progress.at)
    session.advance(90, shown=False)
    assert session.progress.met == 1


@pytest.mark.parametrize("beads", [20_000, 100_000, 500_000])
def test_a_larger_bean_machine_takes_more_substeps_and_no_longer(beads):
    """A run's length follows the time of a fall. The usual machine's takes 45.5 s, in 8 substeps a step."""
    usual, large = (at_size("beads-wall", beads=count).built() for count in (3000, beads))
    falls = [np.sqrt(each.world[1] / each.weight) / each.substeps(90) for each in (usual, large)]
    assert usual.substeps(90) == 8
    assert 75 < 45.5 * falls[1] / falls[0] < 90


@pytest.mark.sweep
def test_a_stream_as_wide_as_that_of_100_000_beads_spreads_into_a_bell(play):
    """Only its first beads, in the machine for them all. With thin pegs a quarter of them fall in the middle bin."""
    whole = at_size("beads-wall", beads=100_000).built()
    with patch.object(BeadParams, "built", lambda _: whole):
        session = play("beads-wall", beads=7000)
    session.advance(14 * 60, shown=False)
    readout = session.scene.readout()
    assert readout["landed"] > 4000
    assert max(readout["piles"]) < 0.16 * readout["landed"]
    assert total_variation(readout["piles"], readout["expected"]) < 0.08


@pytest.mark.sweep
def test_a_hurried_machine_ends_its_run_in_time(play):
    session = play("beads-wall", beads=3000, longest_run=12)
    session.advance(12 * 60, shown=False)
    assert session.scene.readout()["phase"] == "showing"
    session.apply("set.turns", False)
    session.advance(60, shown=False)  # the result is shown while the last few still bounce
    assert session.scene.readout()["landed"] == 3000
    places = session.scene.simulation.beads.read()[0][:, :2] // (ONE // 2)
    assert len(np.unique(places, axis=0)) == 3000


def test_a_finer_pond_is_as_many_centimetres_wide_and_its_waves_are_as_fast():
    fit = AutoSize(InteractiveWater.sizing, FrameCost(60, 0, 1, InteractiveWater.sizing.most))
    ponds = [at_size("pond-wall", width=fit.scaled(640, factor)) for factor in (1, 2.6, 4, 9, 30, 100, 1000)]
    assert len({pond.width for pond in ponds}) > 5
    assert [pond.width * pond.cell_cm for pond in ponds] == pytest.approx([64] * len(ponds), rel=0.01)
    assert {pond.width / pond.updates for pond in ponds} == {320}


@pytest.mark.parametrize(("name", "added"), [("beads-wall", "longest_run"), ("boids-swarm", "tuned_for")])
def test_what_was_stored_before_sizes_were_scaled_plays_unscaled(name, added):
    stored = load_preset(name).stored().model_dump(mode="json")
    assert getattr(StoredPreset.parse(stored, "test").resolve("test").params, added)
    del stored["params"][added]
    assert getattr(StoredPreset.parse(stored, "test").resolve("test").params, added) is None
