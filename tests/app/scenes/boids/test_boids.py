import numpy as np
import pytest

from app.export.render import start
from app.scenes.boids.params import MOST_BOIDS
from app.shows.presets import load_preset
from tests.rig.flashes import MOST_AREA, flashing_area, hammered
from tests.rig.pictures import assert_picture


@pytest.mark.parametrize(("name", "boids"), [("boids", 400), ("boids-swarm", 3000)])
def test_it_looks_as_it_did(play, name, boids):
    session = play(name, boids=boids)
    session.apply("touch", (0.45, 0.7))
    session.advance(150, shown=True)
    assert_picture(session, name)


def test_boids_keep_clear_of_the_predator(play):
    def close_calls(**values):
        session, close = play("boids", **values), 0
        for _ in range(30):
            session.advance(10, shown=False)
            gaps = (session.scene.save().arrays["boids"][:, :2] >> 15) - session.scene.readout()["predator"]
            close += (np.hypot(*gaps.T) < 25).sum()
        return close

    assert close_calls() < close_calls(predator_turn=0) / 2


def test_more_boids_join_the_flock_and_action_replaces_it(play):
    session = play("boids")
    session.advance(20, shown=False)
    before = session.scene.save().arrays["boids"]
    session.apply("set.boids", 900)
    np.testing.assert_array_equal(session.scene.save().arrays["boids"][:400], before)
    session.apply("action", 1)
    after = session.scene.save().arrays["boids"]
    assert len(after) == 900
    assert not (after[:400] == before).all(axis=1).any()


@pytest.mark.parametrize("name", ["boids", "boids-swarm"])
def test_the_world_grows_with_the_flock(name):
    for boids in (20_000, 300_000, MOST_BOIDS):
        rules = load_preset(name).with_values({"boids": boids}, "test").params.rules()
        assert 10 < rules.width * rules.height / boids <= 150


def test_the_swarm_sizes_itself(gpu):
    session, _ = start(gpu, load_preset("boids-swarm"), {}, fit=True)
    assert session.self_sized
    places = []
    for boids in (20_000, 9000):
        session.apply("fit", boids)
        assert session.scene.readout()["boids"] == boids
        places.append(session.scene.save().arrays["boids"][:9000, :2] / 32768 * 4 / session.scene.params.zoom)
    np.testing.assert_allclose(*places, atol=0.1, err_msg="the boids that stay must not move on the screen")


@pytest.mark.parametrize(("name", "boids"), [("boids", 5000), ("boids-swarm", 12_000), ("boids-swarm", 30_000)])
def test_a_dense_flock_does_not_flash(play, name, boids):
    assert flashing_area(play(name, boids=boids), 1.5, hammered("action")) <= MOST_AREA


@pytest.mark.parametrize(("layout", "size"), [("upright", (540, 960)), ("cabinet", (960, 540))])
def test_the_swarm_stays_a_swarm_in_any_layout(play, layout, size):
    assert load_preset("boids-swarm").with_values({"layout": layout}, "test").params.boids is None
    session = play("boids-swarm", boids=3000)
    session.apply("set.layout", layout)
    session.apply("menu", 1)
    session.advance(10, shown=True)
    assert (session.scene.readout()["state"], session.scene.screen.size) == ("playing", size)
