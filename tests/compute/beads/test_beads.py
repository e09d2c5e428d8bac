"""The beads' kernels against the model, and the physics that they promise."""

import random
from dataclasses import astuple, replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from compute.beads.beads import Beads
from compute.beads.forces import FASTEST, Forces, Shaker, Stirrer
from compute.beads.stats import StatsCounter, StatsQuery
from compute.beads.walls import outline, pieces_of
from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES
from compute.driver import GpuError
from compute.fix15 import ONE
from compute.programs import Kernel
from tests.compute.beads.model import Model, contacts

DIVISIONS = list(dict.fromkeys([*SOFTWARE_CANDIDATES["beads"], *CARD_CANDIDATES["beads"]]))
WORLD = (70, 26)
# A partition of no thickness, a sharp wedge on each side of it, and a long wall that is cut into pieces.
LINES = [
    ((35, 0), (35, 26), 0),
    ((0, 20), (35, 26), 0),
    ((35, 26), (70, 19), 0.3),
    *outline([(0, 0), (70, 0), (70, 26), (0, 26)]),
]
WALLS = pieces_of(LINES)
each_kind = pytest.mark.parametrize("elastic", [False, True], ids=["grains", "gas"])


def box(width, height):
    return pieces_of(outline([(0, 0), (width, 0), (width, height), (0, height)]))


def crowd(seed, rows=17, spacing=1.0):
    places = np.array(
        [(x, y) for y in np.arange(1, rows + 1, spacing) for x in np.arange(1, 69, spacing) if abs(x - 35) > 0.9]
    )
    velocities = np.random.default_rng(seed).uniform(-2, 2, places.shape)
    return (np.hstack([places, velocities]) * ONE).astype(np.int32)


def abuse(dice, step):
    """Far harder than any visitor: gravity in any direction, ten fingers, the shaker, and a peg that is dragged."""

    def spot():
        return dice.randrange(WORLD[0] * ONE), dice.randrange(WORLD[1] * ONE)

    fingers = tuple(
        Stirrer(*spot(), dice.randint(-FASTEST, FASTEST), dice.randint(-FASTEST, FASTEST)) for _ in range(10)
    )
    peg = (26 + 0.8 * step % 18, 18.5)
    forces = Forces(
        gravity=(dice.randint(-1500, 1500), dice.randint(-1500, 1500)),
        weight=110,
        bounciness=dice.choice([0, 128, 230]),
        friction=dice.choice([5, 64]),
        shaker=Shaker(*spot(), 6 * ONE, dice.choice([0, 4500])),
        key=dice.getrandbits(32),
        fingers=fingers[: dice.choice([0, 3, 10])],
        finger_radius=5 * ONE,
        finger_push=1500,
        piston=(66 * ONE - step * ONE // 8, -ONE // 8),
    )
    return pieces_of([(peg, peg, 1.2)]), forces


@pytest.fixture(scope="module", params=[False, True], ids=["grains", "gas"])
def modelled(request):
    """Long enough for the beads to be sorted on the way."""
    model = Model(crowd(1), WORLD, request.param)
    dice = random.Random(2)
    script = [abuse(dice, step) for step in range(27)]
    for step, (peg, forces) in enumerate(script):
        model.step(np.concatenate([peg, WALLS]), forces, listening=step % 2)
    questions = StatsQuery(9 * ONE, 12 * ONE, ONE // 7 if request.param else 5 * ONE, 14, request.param, 15 * ONE)
    return model, script, questions, model.census(questions)


@pytest.mark.sweep
@pytest.mark.parametrize(("division", "most"), [*((each, 1 << 22) for each in DIVISIONS), (DIVISIONS[0], 1)], ids=str)
def test_every_division_of_work_equals_the_model_whatever_the_beads_order(gpu, replan, modelled, division, most):
    model, script, questions, counts = modelled
    replan(beads=division, most_bead_substeps=most)
    order = np.random.default_rng(division.group).permutation(len(model.places))
    beads = Beads(gpu, len(order), WORLD, WALLS, model.elastic)
    beads.write(crowd(1)[order])
    for step, (peg, forces) in enumerate(script):
        beads.walls.move(peg)
        beads.step(forces, listening=step % 2)
    census = StatsCounter(gpu)
    census.ask(beads, questions)
    *sums, bars = astuple(census.answer())
    motions, colours = beads.read()
    np.testing.assert_array_equal(motions, model.motions[order])
    np.testing.assert_array_equal(colours, model.colours[order])
    assert [*sums, *bars] == counts
    assert min(sums if model.elastic else sums[:-1]) > 0


@each_kind
def test_beads_that_lie_on_each_other_part_as_in_the_model(gpu, elastic):
    start = np.array([(10, 25.5, 0, 0)] * 2 + [(20, 10, 0, 0)] * 5 + [(50, 10, 0.25, 0)] * 3) * ONE
    start[-1, 0] += 3
    start = start.astype(np.int32)
    beads, model = Beads(gpu, len(start), WORLD, box(*WORLD), elastic), Model(start, WORLD, elastic)
    beads.write(start)
    for step in range(60):
        forces = Forces((0, 110 * (not elastic)), 110, friction=64, key=step)
        beads.step(forces)
        model.step(box(*WORLD), forces)
    np.testing.assert_array_equal(beads.read()[0], model.motions)
    assert pdist(model.places / ONE).min() > (0.3 if elastic else 0.9)


def clearances(places, lines):
    """From each bead's middle to the face of the nearest wall."""
    found = []
    for start, end, radius in lines:
        span = np.subtract(end, start)
        part = ((places - start) @ span / (span @ span)).clip(0, 1)
        found.append(np.hypot(*(places - start - part[:, None] * span).T) - radius)
    return np.min(found, axis=0)


@pytest.mark.sweep
@each_kind
def test_no_bead_passes_through_a_wall_in_any_substep(gpu, elastic):
    start = crowd(3, rows=12)
    beads = Beads(gpu, len(start), WORLD, WALLS, elastic)
    beads.write(start)
    dice = random.Random(4)
    for step in range(40):
        peg, forces = abuse(dice, step)
        beads.walls.move(peg)
        for _ in range(20):
            beads.step(forces, 1)
            motions = beads.read()[0] / ONE
            assert clearances(motions[:, :2], LINES).min() > 0.45
            assert np.hypot(*motions[:, 2:].T).max() < FASTEST / ONE + 0.002
    np.testing.assert_array_equal(motions[:, 0] < 35, start[:, 0] < 35 * ONE)


def kinetic(motions):
    return ((motions[:, 2:] / ONE) ** 2).sum(axis=1) / 2


@pytest.mark.parametrize(("bounciness", "least", "most"), [(0, 0.45, 0.7), (128, 0.55, 0.8), (230, 0.84, 1)])
def test_two_beads_keep_their_momentum_and_never_gain_energy(gpu, bounciness, least, most):
    dice = np.random.default_rng(5)
    middles = np.array([(x, y) for x in range(20, 800, 40) for y in range(20, 800, 40)], float)
    speeds = dice.uniform(0.1, 1.5, len(middles))
    offsets = np.stack(
        [0.5 + speeds * dice.uniform(0, 0.25, len(middles)), dice.uniform(0, 0.45, len(middles))], axis=1
    )
    offsets[:200, 1] = 0
    velocities = np.stack([speeds, 0 * speeds], axis=1)
    before = np.rint(np.block([[middles - offsets, velocities], [middles + offsets, -velocities]]) * ONE).astype(
        np.int32
    )
    beads = Beads(gpu, len(before), (800, 800), box(800, 800))
    beads.write(before)
    beads.step(Forces(bounciness=bounciness), 48)
    after, _ = beads.read()
    kept = np.sqrt(kinetic(after) / kinetic(before))[:400]
    assert kept.max() <= 1
    assert least < kept[:200].min() < kept[:200].max() < most
    assert np.abs(after[:400, 2:] + after[400:, 2:]).max() <= 8


@pytest.mark.parametrize("bounciness", [0, 100, 230])
def test_a_peg_returns_its_share_of_the_speed_and_a_wall_half_of_that(gpu, bounciness):
    beads = Beads(gpu, 2, (20, 40), np.concatenate([pieces_of([((5, 30), (5, 30), 1)]), box(20, 40)]))
    beads.write(np.array([[5, 26, 0, 1], [15, 37, 0, 1]], np.int32) * ONE)
    beads.step(Forces(bounciness=bounciness), 40)
    assert beads.read()[0][:, 3] / ONE == pytest.approx([-bounciness / 256, -bounciness / 512], abs=0.001)


def energy(motions, weight):
    """Kinetic, of height, and of the springs. A velocity belongs half a substep before its place."""
    places = motions[:, :2].astype(np.int64)
    overlaps = 1 - np.hypot(*contacts(places)[2].T) / ONE
    heights = WORLD[1] - (places[:, 1] - motions[:, 3] / 16) / ONE
    return kinetic(motions).sum() + 8 * weight / ONE * heights.sum() + 64 * 0.25 * (overlaps**2).sum() / 4


@pytest.mark.sweep
@pytest.mark.parametrize("bounciness", [0, 230])
def test_left_alone_a_crowd_only_loses_energy_and_comes_to_a_dead_stop(gpu, bounciness):
    start = crowd(6, rows=9)
    beads = Beads(gpu, len(start), WORLD, WALLS)
    beads.write(start)
    energies = []
    for _ in range(70):
        beads.step(Forces((0, 110), 110, bounciness, 15), 80)
        energies.append(energy(beads.read()[0], 110))
    assert np.diff(energies).max() <= 1e-6 * energies[0]
    rest, _ = beads.read()
    beads.step(Forces((0, 110), 110, bounciness, 15), 400)
    np.testing.assert_array_equal(beads.read()[0][:, :2], rest[:, :2])


def test_a_gas_under_gravity_keeps_its_energy(gpu):
    start = crowd(7, spacing=3) >> np.array([0, 0, 2, 2], np.int32)
    beads = Beads(gpu, len(start), WORLD, WALLS, elastic=True)
    beads.write(start)
    beads.step(Forces((0, 20)), 4000)

    def total(motions):
        return kinetic(motions).sum() + 8 * 20 / ONE * (WORLD[1] - motions[:, 1] / ONE).sum()

    assert total(beads.read()[0]) == pytest.approx(total(start), rel=0.01)


def test_no_dispatch_moves_more_than_its_share(gpu, replan, monkeypatch):
    replan(most_bead_substeps=2048)
    beads = Beads(gpu, 9000, (100, 100), box(100, 100))
    beads.write(np.array([(1 + n % 98, 1 + n // 98, 0, 0) for n in range(9000)], np.int32) * ONE)
    work = []
    monkeypatch.setattr(Kernel, "run", lambda _, across, down, **__: work.append(across * down * gpu.plan.beads.group))
    beads.step(replace(Forces(), gravity=(0, 1)), 1)
    assert max(work) <= 2048 and sum(work) >= 9000


def test_more_beads_than_the_memory_holds_are_refused(gpu, monkeypatch):
    monkeypatch.setattr(gpu, "memory", 1 << 20)
    with pytest.raises(GpuError, match="50,000 beads needs"):
        Beads(gpu, 50_000, (500, 500), box(500, 500))
