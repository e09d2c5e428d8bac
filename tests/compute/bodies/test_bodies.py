"""The bodies' field, and each kernel that reads it, against the model."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy.ndimage import distance_transform_edt

from compute.beads.beads import Beads
from compute.beads.forces import Forces, Rain, Stirrer
from compute.beads.walls import pieces_of
from compute.bodies.field import CELL, BodyField
from compute.boids.flock import Flock, People
from compute.boids.rules import Rules
from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES
from compute.fix15 import ONE
from compute.pond.medium import open_water
from compute.pond.water import HIGHEST, UNIT, Water
from compute.readback import read_image
from tests.compute.bodies import model
from tests.compute.boids.model import model as flock_model

SIZE = (41, 27)
ARM = [(3.3, 12.1), (36.2, 8.4), (36.6, 11.2), (20, 14), (21, 30), (14.5, 30), (15, 15.5), (3, 15)]


def divisions(kernels):
    return dict.fromkeys([*SOFTWARE_CANDIDATES[kernels], *CARD_CANDIDATES[kernels]])


def edges_of(*outlines):
    """Each corner is x and y in cells, and perhaps their changes."""
    rings = [np.rint(np.array([(*each, 0, 0)[:4] for each in outline]) * CELL) for outline in outlines]
    return np.concatenate([np.stack([ring, np.roll(ring, -1, 0)], axis=1) for ring in rings]).astype(np.int64)


def scribbles(seed):
    """They cross themselves and each other, repeat corners, lie on nodes, reach off the grid and move too fast."""
    dice = np.random.default_rng(seed)
    outlines = [
        dice.uniform((-30, -20, -9, -9), (70, 50, 9, 9), (5, 4)),
        dice.integers(0, 5, (9, 4)) + 10 * np.eye(4)[0],
    ]
    return edges_of(*outlines, [(x + 8, y, 0.1 * y, -0.03 * x) for x, y in ARM])


def fields(gpu, edges):
    field = BodyField(gpu, SIZE)
    field.rasterise(scribbles(99))
    field.rasterise(edges)
    return field, model.Field(edges, SIZE)


def corners_in(field):
    return np.ascontiguousarray(read_image(field.image)[..., :1]).view(np.int8).transpose(2, 0, 1)


@pytest.mark.parametrize("most", [1 << 22, 1000])
@pytest.mark.parametrize("seed", range(4))
def test_the_field_equals_the_model(gpu, replan, seed, most):
    replan(most_bead_substeps=most)
    field, expected = fields(gpu, scribbles(seed))
    np.testing.assert_array_equal(corners_in(field), model.corners_of(expected.distances))
    np.testing.assert_array_equal(read_image(field.image)[..., 1], expected.velocities % 1024 @ (1024, 1))


def test_its_distances_are_those_in_a_fine_drawing_of_the_outline(gpu):
    drawing = Image.new("1", (32 * SIZE[0], 32 * 32))
    ImageDraw.Draw(drawing).polygon([(32 * x, 32 * y) for x, y in ARM], 1)
    inside = np.asarray(drawing)
    distances = (distance_transform_edt(~inside) - distance_transform_edt(inside)).clip(-127, 127)
    found = corners_in(fields(gpu, edges_of(ARM))[0])[0]
    np.testing.assert_allclose(found, distances[: 32 * SIZE[1] : 32, ::32], atol=2.5)


@pytest.fixture(scope="module")
def modelled_rain():
    """Long enough for the beads to be sorted on the way."""
    dice = np.random.default_rng(1)
    places = np.stack(np.divmod(dice.permutation(SIZE[0] * SIZE[1])[:500], SIZE[1]), axis=1) + 0.5
    states = [
        ((np.hstack([places, dice.uniform(-2, 2, places.shape)]) * ONE).astype(np.int32), np.zeros(500, np.int32))
    ]
    script = []
    for step in range(27):
        forces = Forces((30, 300), 100, 200, 64, key=int(dice.integers(2**32)), finger_radius=5 * ONE, finger_push=900)
        forces = replace(forces, fingers=(Stirrer(30 * ONE, 20 * ONE, ONE),) * (step % 2))
        edges = scribbles(step) if step % 9 == 8 else edges_of([(x, y + 3 - 0.3 * step, 0, -0.3) for x, y in ARM])
        script.append((forces, Rain(4, (step * 900 - ONE // 3, ONE // 4), 9000, (step * 2000, 300)), edges))
        states.append(model.rain_step(*states[-1], *script[-1][:2], model.Field(edges, SIZE)))
    return script, states


@pytest.mark.parametrize("division", divisions("beads"), ids=str)
def test_rain_equals_the_model(gpu, replan, modelled_rain, division):
    replan(beads=division)
    script, states = modelled_rain
    beads, field = Beads(gpu, 500, SIZE, pieces_of([])), BodyField(gpu, SIZE)
    beads.write(*states[0])
    for (forces, rain, edges), expected in zip(script, states[1:], strict=True):
        field.rasterise(edges)
        beads.rain(forces, rain, field)
        for found, wanted in zip(beads.read(), expected, strict=True):
            np.testing.assert_array_equal(found, wanted)


@pytest.mark.parametrize("division", divisions("boids"), ids=str)
def test_a_flock_among_people_equals_the_model(gpu, replan, division):
    replan(boids=division)
    field, modelled = fields(gpu, edges_of(ARM))
    flock = Flock(gpu, Rules(330, 230), 300)
    expected = flock.read()
    turned = partial(model.round_people, field=modelled, scale=ONE // 8, turn=ONE)
    for _ in range(10):
        flock.step(people=People(field, ONE // 8, ONE))
        expected = flock_model(expected, flock.rules, turned=turned)
        np.testing.assert_array_equal(flock.read(), expected)


@pytest.mark.parametrize("most", [1 << 26, 1])
def test_water_that_is_waded_in_and_held_equals_the_model(gpu, replan, most):
    replan(most_cell_updates=most)
    field, modelled = fields(gpu, scribbles(1))
    size = (4 * SIZE[0] - 2, 4 * SIZE[1] - 1)
    water = Water(gpu, size)
    water.pour(medium := open_water(size))
    expected = list(np.random.default_rng(1).integers(-HIGHEST, HIGHEST, (3, *medium.shape)) * (medium != 0))
    for image, heights in zip(water.images.values(), expected, strict=True):
        water.write(image, heights)
    for idle, stir in ((0.0149, 0.0149), (-0.0149, -0.0149), (0.001, 0.003)):
        water.wade(field, idle, stir)
        expected[0] = model.waded(
            expected[0], medium != 0, modelled, *(round(UNIT["stable"] * by) for by in (idle, stir))
        )
        np.testing.assert_array_equal(water.read(water.now), expected[0])
    water.hold(field)
    for image, heights in zip(water.images.values(), expected, strict=True):
        np.testing.assert_array_equal(water.read(image), model.held(heights, modelled))
