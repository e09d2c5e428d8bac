"""In an exhibit, visitors move only what the experiment is about, and what they move goes home."""

import random
import weakref

import pytest

from app.exhibit.homing import Homing
from app.scenes.pond.coordinates import touch_of
from app.session.session import Session
from app.shows.presets import load_preset
from app.shows.show import load_show
from tests.rig.visitor import point, stroke


@pytest.fixture
def shown(gpu):
    return lambda name, **values: Session(gpu, load_preset(name).with_values(values, "test").for_exhibit())


def place_of(session, words):
    return next(at for name, at in session.scene.draggables() if name == words)


def play_on(session, homing, seconds):
    for _ in range(10 * seconds):
        session.advance(session.scene.rate // 10, shown=False)
        for command in homing.commands(session.scene):
            session.apply(*command)


def test_five_fingers_cannot_take_the_double_slit_apart(shown):
    session, dice = shown("ripple-double-slit"), random.Random(1)
    before = session.scene.params
    wall, maker = (
        touch_of(before.layout.place(each[0].at), before.size)[1] for each in (before.shapes, before.sources)
    )
    for _ in range(8):
        for finger in range(5):
            start = dice.uniform(0.3, 0.7), dice.choice([wall, maker])
            stroke(session, start, (dice.random(), dice.random()), 2, finger, lift=False)
        for finger in range(5):
            point(session, finger, "up", (0.5, 0.5))
    after = session.scene.params
    assert (after.shapes, after.sources) == (before.shapes, before.sources)
    assert after.spacing != before.spacing
    assert after.spacing > after.gap


def test_homing_lets_a_scene_that_was_left_be_freed(shown):
    session, homing = shown("galton"), Homing()
    homing.commands(session.scene)
    left = weakref.ref(session.scene)
    session.start(session.preset)
    session.gpu.collect_scenes()
    assert left() is None


def test_a_lens_goes_home_while_someone_else_plays_but_not_while_it_is_held(shown):
    session, homing = shown("ripple-lens", substeps=1), Homing()
    home = session.scene.params.shapes
    x, y = place_of(session, "Lens")
    stroke(session, (x, y), (x + 0.2, y + 0.1), 3, lift=False)
    session.advance(6, shown=False)
    moved = session.scene.params.shapes
    play_on(session, homing, 9)
    assert session.scene.params.shapes == moved != home
    point(session, 1, "up", (x + 0.2, y + 0.1))
    point(session, 2, "down", (0.2, 0.9))
    play_on(session, homing, 7)
    assert session.scene.params.shapes == moved
    play_on(session, homing, 2)
    assert session.scene.params.shapes not in (moved, home)
    play_on(session, homing, 3)
    assert session.scene.params.shapes == home


def test_every_slider_of_the_default_show_has_named_ends():
    for preset in load_show().presets:
        limits = preset.for_exhibit().visitors
        for name, dial in preset.params.dials().items():
            if limits and name in limits and hasattr(dial, "end_names"):
                assert dial.end_names, (preset.name, name)


def test_the_koi_pond_has_no_line_and_no_graph(shown):
    scene = shown("pond-fish").scene
    assert (scene.bindings.first, scene.bindings.second) == ("fish", "rain")
    assert not scene.params.has_graph
    assert not scene.draggables()


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("ripple-double-slit", {"head_start": 900}, "bands of strong waves"),
        ("ripple-sonic-boom", {}, "pile up"),
        ("ripple-sonic-boom", {"mach": 0.5}, "run on ahead"),
        ("ripple-tsunami", {"head_start": 0}, "grow taller"),
        ("pond-fish", {"rain": 0}, "calm"),
    ],
)
def test_the_water_is_told_in_words(shown, name, values, words):
    session = shown(name, **values)
    session.advance(2, shown=False)
    assert words in session.scene.describe(session.preset.translator)
