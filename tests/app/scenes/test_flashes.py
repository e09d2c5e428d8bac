"""A preset is safe to look at: left alone, with its knobs swept, and with its buttons hammered. Every
film of a scene for flashes is here."""

import numpy as np
import pytest

from app.export.render import start
from app.session.session import Session
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from tests.app.scenes.test_every_preset import assert_presentable, assert_same_state, play_until, visitor
from tests.rig.flashes import MOST_AREA, flashing_area, hammered, swept
from tests.rig.presets import FILMED, MODELS, small

pytestmark = pytest.mark.sweep


def dive_under_way(play, **values):
    session = play("treasure-dive", **values)
    for down in (1, 0, 1, 0):
        session.apply("action", down)
    assert session.scene.state.phase == "ready"
    return session


def knobs_swept(step, rate):
    """A hand turns a pot through its whole travel in an eighth of a second at best."""
    return swept("knob1", "knob2", "tilt", hertz=4)(step, rate)


def buttons_hammered(step, rate):
    return hammered("action", "mode")(step, rate)


def menu_hammered(step, rate):
    """In and out of whatever `action` starts."""
    return hammered("action", hertz=5)(step, rate) + hammered("menu", hertz=5)(step + rate // 10, rate)


@pytest.fixture(scope="module", params=MODELS)
def under_way(request, gpu, tmp_path_factory):
    """A preset, and a snapshot of it once it has played itself for a while."""
    session = Session(gpu, small(request.param), seed=1)
    session.apply("attract", 1)
    session.advance(3 * session.scene.rate, shown=False)
    snapshot = tmp_path_factory.mktemp("flashes") / "under-way.npz"
    save_snapshot(session, snapshot)
    return session.preset, snapshot


@pytest.mark.parametrize("script", [None, knobs_swept, buttons_hammered, menu_hammered])
def test_no_preset_flashes(gpu, under_way, script):
    preset, snapshot = under_way
    session, _ = start(gpu, preset, {}, load=snapshot)
    assert session.scene.attract
    if script is None:
        assert flashing_area(session, 2) <= MOST_AREA
    else:
        session.apply("attract", 0)
        assert flashing_area(session, 1.5, script) <= MOST_AREA


@pytest.mark.parametrize(
    "storm",
    [
        lambda step, rate: [("touch", (0.5 + 0.1 * np.sin(step / 5), 0.4))],
        lambda step, rate: [("flick", 6)] * (step % 6 == 0),
    ],
    ids=["finger", "stones"],
)
def test_a_storm_does_not_flash(play, storm):
    assert flashing_area(play("pond"), 3, storm) <= MOST_AREA


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("ripple-two-sources", {"wavelength": 10}),
        ("ripple-double-slit", {"wavelength": 16}),
        ("ripple-doppler", {"wavelength": 16, "mach": 0.5}),
        ("ripple-doppler", {"mach": 0.75}),
    ],
)
def test_fast_waves_do_not_flash(play, name, values):
    session = play(name, **values)
    session.advance(400, shown=False)
    assert flashing_area(session, 1.5) <= MOST_AREA


@pytest.mark.parametrize("preset", ["galton", "galton-ideal"])
@pytest.mark.parametrize("balls", [100, 399, 1500, 9000])
@pytest.mark.parametrize(("gravity", "bounciness"), [(0.59, 0.34), (2, 0.6), (1, 1)])
def test_no_resting_place_of_the_knobs_flashes(play, preset, balls, gravity, bounciness):
    session = play(preset, balls=balls, gravity=gravity, bounciness=bounciness)
    session.advance(400, shown=False)
    assert flashing_area(session, 1.1) <= MOST_AREA


@pytest.mark.parametrize(("name", "boids"), [("boids", 5000), ("boids-swarm", 12_000), ("boids-swarm", 30_000)])
def test_a_dense_flock_does_not_flash(play, name, boids):
    assert flashing_area(play(name, boids=boids), 1.5, hammered("action")) <= MOST_AREA


@pytest.mark.parametrize("event", [("flick", 100), ("tilt", 1)])
def test_shaking_or_leaning_a_full_hopper_does_not_flash(play, event):
    assert flashing_area(play("beads"), 1.2, lambda step, rate: [event], every_pixel=True) <= MOST_AREA


@pytest.mark.parametrize("level", [4, 5, 6])
def test_the_climb_does_not_flash(play, level):
    session = dive_under_way(play, first_level=level)
    session.scene.enter("climbing")
    assert flashing_area(session, 2.7, swept("tilt")) <= MOST_AREA


@pytest.mark.parametrize("hertz", [2, 3.5, 5])
def test_shaking_the_diver_does_not_flash(play, hertz):
    def shaken(step, rate):
        return [("tilt", 1.0 if int(2 * hertz * step / rate) % 2 else -1.0)]

    assert flashing_area(dive_under_way(play), 2, shaken) <= MOST_AREA


def test_every_button_at_once_does_not_strobe(play):
    assert flashing_area(play("treasure-dive"), 2.5, hammered("action", "mode", "menu")) <= MOST_AREA


@pytest.mark.parametrize("name", FILMED)
def test_a_variation_is_safe_to_look_at_and_resumes_undrawn_to_the_same_state(gpu, tmp_path, name):
    """It plays itself, and then has its knobs swept, its button hammered and a random visitor, all at once."""
    size = (320, 200)
    filmed = Session(gpu, small(name), seed=3)
    filmed.apply("attract", 1)
    filmed.advance(1 if filmed.scene.params.head_start else 100, shown=False)
    save_snapshot(filmed, tmp_path / "filled.npz")
    assert_presentable(filmed, size)

    rate = filmed.scene.rate
    part = round(1.1 * rate)
    script = visitor(1, filmed.scene, part)
    for step in range(part):
        hands = swept("knob1", "knob2", hertz=4)(step, rate) + hammered("action")(step, rate)
        script[step] = [("attract", 0)] * (step == 0) + hands + script.get(step, [])
    assert flashing_area(filmed, 2 * part / rate, lambda step, _: script.get(step - part, ()), size) <= MOST_AREA

    resumed, _ = start(gpu, load_preset(name), {}, load=tmp_path / "filled.npz")
    first = resumed.step + part
    play_until(resumed, {first + step: events for step, events in script.items()}, first + part)
    assert_same_state(filmed, resumed)
