import numpy as np
import pytest

from app.scenes.common.mask import WET
from compute.fix15 import ONE
from tests.rig.pictures import pixels


def places(session):
    return session.scene.save().arrays["fish"][:, :2] / ONE * session.scene.params.fineness


@pytest.mark.parametrize("size", [(640, 312), (300, 200)])
def test_fish_keep_swimming_and_keep_off_dry_ground(play, size):
    session = play("pond-fish", fish=60, width=size[0], height=size[1], substeps=1)
    seen = []
    for _ in range(20):
        session.apply("flick", 4)
        session.advance(30, shown=False)
        seen.append(places(session))
    x, y = np.concatenate(seen).astype(int).T
    assert (session.scene.ground[y, x] >= WET).all()
    assert np.linalg.norm(np.ptp(seen, axis=0), axis=1).min() > 15


def test_fish_scatter_from_a_stone(play):
    calm, startled = play("pond-fish", fish=100), play("pond-fish", fish=100)
    startled.apply("flick", 2)
    last = startled.scene.state.hops[-1]
    for session in (calm, startled):
        session.advance(last.end + 50, shown=False)
    near = [(np.linalg.norm(places(session) - last.target, axis=1) < 60).sum() for session in (calm, startled)]
    assert near[0] >= 4
    assert near[1] == 0


def test_fish_are_seen_through_the_surface(play):
    def orange():
        red, _, blue = np.moveaxis(pixels(session)[:312].astype(int), 2, 0)
        return red > blue + 60

    session = play("pond-fish", shapes=[], rain=0)
    still, water = orange(), session.scene.water
    water.write(water.now, np.tile((np.arange(640) - 320) * 400_000, (312, 1)))
    tilted = orange()
    overlaps = [(np.roll(tilted, shift, axis=1) & still).sum() for shift in range(-6, 7)]
    assert still.sum() > 500
    assert np.argmax(overlaps) > 6


def test_changing_their_number_leaves_the_others_be(play):
    session = play("pond-fish")
    before = places(session)
    session.apply("set.fish", 40)
    np.testing.assert_array_equal(places(session)[:26], before)
    session.apply("set.fish", 0)
    assert "fish" not in session.scene.save().arrays
