import numpy as np
import pytest
from scipy.spatial import cKDTree

from app.export.render import start
from app.scenes.boids.params import MOST_BOIDS
from app.shows.presets import load_preset
from app.ui.frame_options import FrameOptions
from tests.rig.pictures import assert_picture


def test_the_cabinet_looks_as_it_did(play):
    session = play("boids")
    session.apply("touch", (0.45, 0.7))
    session.advance(150, shown=True)
    assert_picture(session, "boids")


def test_the_swarms_picture(play):
    session = play("boids-swarm", display=(320, 180), boids=3000, tuned_for=3000)
    session.apply("touch", (0.45, 0.7))
    session.advance(150, shown=True)
    assert_picture(session, "boids-swarm", slack=6, size=(320, 180))


def test_neighbours_come_to_fly_one_way_and_the_bird_to_follow_never_jumps(play):
    session = play("boids-swarm", boids=2000, tuned_for=2000)
    orders, followed = [], []
    for steps in (0, 100, 1):
        session.advance(steps, shown=False)
        birds = session.scene.save().arrays["boids"].astype(float)
        ways = birds[:, 2:] / np.hypot(*birds[:, 2:].T)[:, None]
        orders.append(np.hypot(*ways[cKDTree(birds[:, :2]).query(birds[:, :2], 8)[1]].mean(axis=1).T).mean())
        followed.append(session.scene.birds(1)())
    assert orders[0] < 0.4 < 0.7 < orders[1]
    assert 0 < np.abs(followed[2] - followed[1]).max() < 0.02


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


@pytest.mark.parametrize(("layout", "world"), [("upright", (540, 908)), ("cabinet", (960, 514))])
def test_the_swarm_stays_a_swarm_in_any_layout(play, layout, world):
    assert load_preset("boids-swarm").with_values({"layout": layout}, "test").params.boids is None
    session = play("boids-swarm", boids=3000)
    session.apply("set.layout", layout)
    session.apply("menu", 1)
    session.advance(10, shown=True)
    rules = session.scene.params.rules()
    assert (session.scene.readout()["state"], rules.width, rules.height) == ("playing", *world)
    assert session.scene.view.fills


@pytest.mark.parametrize(("display", "aspect"), [((1080, 1920), 0.56), ((3840, 1080), 3.56), ((7680, 480), 6)])
def test_the_swarms_world_takes_the_displays_shape_and_keeps_its_area(play, display, aspect):
    params = play("boids-swarm", display=display, boids=1000).scene.params
    rules = params.rules()
    assert params.aspect == aspect == pytest.approx(rules.width / rules.height, rel=0.01)
    assert rules.width * rules.height == pytest.approx(960 * 514, rel=0.01)
    assert play("boids-swarm", display=display, boids=1000, aspect=1).scene.params.aspect == 1


@pytest.mark.parametrize("display", [None, (1080, 1920)])
def test_the_predator_flies_to_where_the_wall_is_touched(play, display):
    session = play("boids-swarm", display=display, boids=1000)
    scene = session.scene
    size = display or (960, 514)
    viewport, _ = FrameOptions(session.preset, size).viewport(scene, (0, 0, *size))
    session.apply("touch", scene.view.touch_at(viewport, 0.9, 0.97))
    assert scene.game.state.goal
    while scene.game.state.goal:
        session.advance(1, shown=False)
    assert scene.view_state().hawks[0].at == pytest.approx((0.9, 0.97), abs=0.025)


def test_only_the_swarm_has_a_look(play):
    swarm, cabinet = play("boids-swarm", boids=1000), play("boids")
    for session in (swarm, cabinet):
        session.apply("look", 1)
    assert (swarm.scene.params.look, swarm.scene.params.unused()) == ("vga8", {})
    assert (cabinet.scene.params.look, cabinet.scene.params.unused().keys()) == ("smooth", {"look", "clean", "aspect"})
