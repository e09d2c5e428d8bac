"""The murmuration's view, on a flock of its own."""

import numpy as np
import pytest
from scipy import ndimage

from app.drawing.theme import THEMES
from app.drawing.view import Viewport
from app.scenes.boids.swarm_view import Hawk, SwarmView, SwarmViewState
from compute.boids.flock import Flock
from compute.boids.rules import Rules
from compute.fix15 import ONE, fix

RULES = Rules(800, 400, 40, 8, fix(0.0005), fix(0.05), fix(0.05), fix(3), fix(6), 100, fix(0.2))


def view_of(gpu, flock, predator=(0.0, 0.0), clean=True):
    return SwarmView(gpu, lambda: SwarmViewState(flock, [Hawk(predator, (1, 0))], 0, clean), (640, 320))


def drawn(view, size, theme="dark"):
    return np.asarray(view.draw(Viewport(size, size, theme=THEMES[theme])).read(), int)


def one_bird(gpu, x, y, vx, vy):
    flock = Flock(gpu, RULES, 1)
    flock.write(np.array([[x, y, vx, vy]], np.int32) * ONE)
    return flock


def change(picture, other):
    return np.abs(picture - other).sum(axis=2)


@pytest.mark.parametrize("size", [(640, 320), (640, 280), (500, 400)])
def test_a_touch_on_a_bird_or_the_hawk_gives_its_place_in_the_world(gpu, size):
    flock = one_bird(gpu, 300, 120, 3, 0)
    empty = Flock(gpu, RULES, 0)
    sky = drawn(view_of(gpu, empty, predator=(-1, -1)), size)
    for view in (view_of(gpu, flock, predator=(-1, -1)), view_of(gpu, empty, predator=(300 / 800, 120 / 400))):
        y, x = ndimage.center_of_mass(change(drawn(view, size), sky) > 150)
        touched = view.touch_at(Viewport(size, size), (x + 0.5) / size[0], (y + 0.5) / size[1])
        assert touched == pytest.approx((300 / 800, 120 / 400), abs=0.008)


def test_a_streak_lies_along_its_heading_and_is_coloured_by_it(gpu):
    size = (760, 400)
    sky = drawn(view_of(gpu, Flock(gpu, RULES, 0)), size)
    extents = []
    warmths = []
    for velocity in ((3, 0), (0, -3)):
        picture = drawn(view_of(gpu, one_bird(gpu, 400, 100, *velocity)), size)
        streak = change(picture, sky) > 100
        extents.append([np.ptp(places) for places in np.nonzero(streak)])
        warmths.append((picture[streak] @ (1, 0, -1)).mean())
    assert extents[0] == extents[1][::-1]
    assert extents[0][1] > 3 * extents[0][0]
    assert warmths[0] > 0 > warmths[1]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("count", [1000, 30_000, 1_000_000])
def test_a_flock_of_any_size_shows_without_hiding_the_hawk_and_is_left_as_it_was(gpu, theme, count):
    size = (320, 160)
    flock = Flock(gpu, RULES, count)
    before = flock.read()
    sky = drawn(view_of(gpu, Flock(gpu, RULES, 0), predator=(-1, -1)), size, theme)
    view = view_of(gpu, flock, predator=(0.5, 0.5))
    picture = drawn(view, size, theme)
    assert 20 < change(picture, sky).mean() < 300
    assert np.abs(picture[80, 160] - THEMES[theme].text).max() < 20
    np.testing.assert_array_equal(drawn(view, size, theme), picture)
    np.testing.assert_array_equal(flock.read(), before)


def test_clean_takes_away_only_the_ring_round_the_hawk(gpu):
    flock = Flock(gpu, RULES, 500)
    clean, ringed = (drawn(view_of(gpu, flock, (0.5, 0.5), clean), (640, 320)) for clean in (True, False))
    y, x = np.nonzero(change(clean, ringed))
    radii = np.hypot(x - 319.5, y - 159.5)
    assert len(radii) > 100
    assert np.ptp(radii) < 3
