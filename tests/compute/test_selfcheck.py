"""The self-check's expected results come from the models. UPDATE_SELFCHECK=1 rewrites them after a change of case."""

import json
import os
from copy import deepcopy
from functools import singledispatch

import moderngl
import numpy as np
import pytest

from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES
from compute.galton.balls import Balls
from compute.galton.board import Board
from compute.glsl import LIBRARY
from compute.pond.medium import open_water
from compute.programs import Kernel, Pass
from compute.selfcheck import EXPECTED, digest, first_wrong
from compute.selfcheck.beads import BeadCase
from compute.selfcheck.bodies import EDGES, SIZE, RainCase, WadingCase
from compute.selfcheck.cases import CASES, SEED, BallCase, BoidCase, WaveCase
from tests.compute.beads import model as beads
from tests.compute.bodies import model as bodies
from tests.compute.boids import model as boids
from tests.compute.galton.model import Stream
from tests.compute.pond import model as waves

KERNELS = sorted(path.relative_to(LIBRARY).as_posix() for path in LIBRARY.glob("*/**/*.comp"))
FAMILIES = {"galton": "balls", "pond": "waves", "boids": "boids", "beads": "beads", "bodies": "beads"}


@singledispatch
def modelled(case):
    raise NotImplementedError(case)


@modelled.register
def _(case: BallCase):
    stream = Stream(case.board, case.count, SEED)
    unseen, first, second = case.stretches
    stream.advance(unseen, traced=True)
    stream.discount()
    stream.advance(first, traced=True)
    centres = stream.plotted(case.picture, case.zoom, blurred=False) > 0
    order = stream.rule.order = []
    stream.advance(second)
    density = stream.plotted(case.picture, case.zoom, blurred=True)
    ahead = deepcopy(stream)
    for _ in range(case.exposure):
        density += ahead.plotted(case.picture, case.zoom, blurred=True)
        ahead.advance(1)
    assert case.count == 1 or (centres.any() and sum(stream.rule.landings) > case.count / 4)
    return [
        *stream.read(),
        stream.rule.landings,
        stream.rule.struck,
        stream.path,
        centres,
        density,
        [len(order), *order],
    ]


@modelled.register
def _(case: WaveCase):
    wet = case.medium != 0
    highest = 2**25 if case.reversible else waves.HIGHEST
    heights = np.array([case.heights(2), case.heights(3)], np.int64) * wet
    for x, y, strength, radius, shape in case.strikes:
        if case.rule == "stable":
            heights += waves.dent(case.size, (x, y), (x, y), strength, radius, shape) * wet
        else:
            heights = np.array([waves.original_strike(grid, (x, y), strength) for grid in heights])
        heights = heights.clip(-highest, highest)
    now, before = heights
    if case.rule == "stable":
        now += waves.dent(case.size, (2, 3), (case.size[0] - 2, 3), 0.25, 4, "round") * wet
        now = now.clip(-highest, highest)
        now += waves.dent(case.size, (2, 5), (case.size[0] - 2, 5), 0.25, 4, "round", tapered=True) * wet
        now = now.clip(-highest, highest)
        now, before = waves.in_integers(now, before, case.medium, case.updates, case.slopes, case.reversible)
    else:
        now, before = waves.original(now, before, case.medium, case.updates)
    return [now, before, waves.first_average(now, before, case.updates_a_radian), [now[y, x] for x, y in case.probes]]


@modelled.register
def _(case: BoidCase):
    flock = boids.scattered(case.rules, case.count, SEED)
    for _ in range(case.steps):
        flock = boids.model(flock, case.rules, case.threats, case.rocks if case.rocky else None)
    return [flock]


@modelled.register
def _(case: BeadCase):
    model = beads.Model(case.motions, case.world, case.elastic)
    for forces in case.steps:
        model.step(np.concatenate([case.peg, case.walls]), forces, listening=True)
    counts = model.census(case.questions)
    return [model.motions, model.colours, counts]


@modelled.register
def _(case: RainCase):
    colours = np.zeros(len(case.motions), np.int64)
    return bodies.rain_step(case.motions, colours, case.forces, case.rain, bodies.Field(EDGES, SIZE))


@modelled.register
def _(case: WadingCase):
    field, wet = bodies.Field(EDGES, SIZE), open_water(case.size) != 0
    return [bodies.held(bodies.waded(np.zeros(wet.shape, np.int64), wet, field, *case.pushes), field)]


@pytest.mark.sweep
def test_the_expected_results_are_the_models():
    derived = {str(case): digest(modelled(case)) for cases in CASES.values() for case in cases}
    if os.environ.get("UPDATE_SELFCHECK"):
        EXPECTED.write_text(json.dumps(derived, indent=1) + "\n")
    assert json.loads(EXPECTED.read_text()) == derived
    assert len(set(derived.values())) == sum(map(len, CASES.values()))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("kernels", "division"),
    [
        (kernels, division)
        for candidates in (SOFTWARE_CANDIDATES, CARD_CANDIDATES)
        for kernels, divisions in candidates.items()
        for division in divisions
    ],
    ids=str,
)
def test_every_candidate_passes(gpu, replan, kernels, division):
    replan(**{kernels: division})
    assert first_wrong(gpu, kernels) is None


def test_a_driver_that_drops_the_drawn_update_is_caught(gpu, monkeypatch, replan):
    replan(waves=SOFTWARE_CANDIDATES["waves"][0])
    monkeypatch.setattr(Pass, "draw", lambda *_, **uniforms: None)
    assert first_wrong(gpu, "waves")


@pytest.mark.parametrize("name", KERNELS)
def test_a_driver_that_drops_any_one_kernel_is_caught(gpu, monkeypatch, replan, name):
    replan(waves=CARD_CANDIDATES["waves"][0])
    run = Kernel.run

    def dropping(kernel, *groups, **uniforms):
        if kernel.source.files[0] != LIBRARY / name:
            run(kernel, *groups, **uniforms)

    monkeypatch.setattr(Kernel, "run", dropping)
    assert first_wrong(gpu, FAMILIES[name.split("/")[0]])


def test_no_counter_that_a_kernel_adds_to_is_ever_mapped(gpu, monkeypatch):
    written, mapped = set(), set()
    bind, read = moderngl.Buffer.bind_to_storage_buffer, moderngl.Buffer.read
    monkeypatch.setattr(moderngl.Buffer, "bind_to_storage_buffer", lambda it, at: written.add(it.glo) or bind(it, at))
    monkeypatch.setattr(moderngl.Buffer, "read", lambda it: mapped.add(it.glo) or read(it))
    balls = Balls(gpu, Board("ideal", 2, 1, 0.3), 0, lag=2)
    balls.resize(100, 0)
    for step in range(90):
        balls.advance(step, 1)
    assert sum(balls.bins) > 0
    assert len(mapped) == 3
    assert written and written.isdisjoint(mapped)
