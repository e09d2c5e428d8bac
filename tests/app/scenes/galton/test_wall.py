"""The board on a wall."""

from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage

from app.drawing.text import TextStyle
from app.drawing.theme import THEMES
from app.drawing.view import Viewport, text_size
from app.scenes.galton.view.layout import lay_out
from compute.fix15 import ONE
from tests.rig.pictures import assert_picture, pixels

SHAPES = [(640, 360), (360, 640), (1280, 360)]


def viewport(size):
    return Viewport(size, size, text_size(size, THEMES["dark"]))


def drawn(session, size):
    return np.asarray(session.scene.view.draw(viewport(size)).read(), int)


def words(session, size=(640, 480)):
    drawn(session, size)
    return [label.text for label in session.scene.view.labels(viewport(size))]


def ball_cover(session, size, x, y):
    """How golden each pixel beneath the hopper is, with the only ball there."""
    session.scene.balls.banks.write(np.array([[x * ONE, y * ONE, 0, 0]], np.int32), np.zeros(1, np.int32))
    picture = drawn(session, size)
    picture[: round(lay_out(session.scene.params, viewport(size)).spout)] = 0
    return np.maximum(picture[..., 0] - picture[..., 2], 0)


@pytest.mark.parametrize(
    ("name", "preset", "size", "values"),
    [
        ("galton", "galton", None, {}),
        ("galton-ideal", "galton-ideal", (270, 480), {"p": 0.3, "clean": True}),
        ("galton-32-rows", "galton", (640, 180), {"rows": 32, "balls": 400}),
        ("galton-1-row", "galton", (400, 300), {"rows": 1}),
        ("galton-density", "galton-million", (480, 270), {"balls": 20_000}),
    ],
)
def test_pictures(play, name, preset, size, values):
    session = play(preset, **values)
    session.advance(1000, shown=True)
    assert_picture(session, name, slack=20, size=size)


@pytest.mark.parametrize("size", SHAPES)
def test_a_ball_is_round_and_moves_by_less_than_a_pixel(play, size):
    session = play("galton", balls=1, rows=4, trace=False)
    covers = [ball_cover(session, size, 320 + eighths / 8, 70) for eighths in range(4)]
    down, across = (np.ptp(places) for places in np.nonzero(covers[0]))
    assert down > 4
    assert abs(down - across) <= 1
    moves = np.diff([ndimage.center_of_mass(cover)[1] for cover in covers])
    assert ((moves > 0) & (moves < 0.5)).all()


@pytest.mark.parametrize("size", SHAPES)
def test_the_bell_curve_takes_a_third_of_the_height(play, size):
    session = play("galton-ideal", balls=5000, trace=False)
    session.advance(1000, shown=False)
    layout = lay_out(session.scene.params, viewport(size))
    white = drawn(session, size)[int(layout.bins_top) : int(layout.base)].min(axis=2) > 230
    assert np.ptp(np.nonzero(white)[0]) >= size[1] / 3


@pytest.mark.parametrize("size", [(320, 180), (360, 640), (1280, 720)])
@pytest.mark.parametrize("rows", [1, 16, 32])
def test_counts_never_touch(play, size, rows):
    session = play("galton", rows=rows, curves=False)
    session.scene.balls.landings = [0, *[888_000_000] * (rows + 1), 0]
    drawn(session, size)
    counts = [label for label in session.scene.view.labels(viewport(size)) if label.text.endswith("M")]
    lettering = TextStyle(round(viewport(size).text * counts[0].scale))
    assert len(counts) > 1
    assert all(right.at[0] - left.at[0] > lettering.width(left.text) for left, right in pairwise(counts))


def test_the_key_gives_way_to_a_note_when_theory_does_not_apply(play):
    calm = play("galton", balls=2000)
    wild = play("galton", balls=2000, bounciness=0.7)
    for session in (calm, wild):
        session.advance(700, shown=False)
    assert words(calm)[-1] == "Expected curve"
    assert "Expected curve" not in words(wild)
    assert "does not apply" in words(wild)[-1]


@pytest.mark.parametrize("values", [{}, {"balls": 30_000}, {"view": "density", "balls": 3000}], ids=str)
def test_a_still_and_the_state_are_the_same_however_the_steps_were_taken(play, values):
    whole = play("galton", **values)
    watched = play("galton", **values)
    whole.advance(120, shown=False)
    for size, steps in zip(SHAPES, (1, 50, 69), strict=True):
        drawn(watched, size)
        watched.advance(steps, shown=True)
    np.testing.assert_array_equal(pixels(watched), pixels(whole))
    for name, array in whole.scene.save().arrays.items():
        np.testing.assert_array_equal(watched.scene.save().arrays[name], array)


def test_the_afterglow_is_as_bright_as_a_still(play):
    session = play("galton-million", balls=30_000)
    session.advance(400, shown=False)
    still = drawn(session, (320, 240))
    session.advance(60, shown=True)
    glowing = drawn(session, (320, 240))
    assert (glowing != still).any()
    assert glowing[:140].mean() == pytest.approx(still[:140].mean(), rel=0.05)
