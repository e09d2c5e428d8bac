"""What every scene promises, checked on every built-in preset."""

import json
import random

import numpy as np
import pytest

from app.export.offscreen import OffscreenRenderer
from app.export.render import start
from app.live.input.keyboard import CONTROL_KEYS
from app.session.session import Session
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from tests.rig.people import ten_people
from tests.rig.pictures import pixels
from tests.rig.presets import MODELS, VARIATIONS, small

each_model = pytest.mark.parametrize("name", MODELS)


def visitor(seed, scene, steps):
    """Random use of every control, as `{step: [(control, value)]}`."""
    dice = random.Random(seed)
    moves = [
        lambda: [("knob1", dice.random())],
        lambda: [("knob2", dice.random())],
        lambda: [("encoder", dice.choice([-3, -1, 1, 2]))],
        lambda: [("tilt", dice.uniform(-1, 1))],
        lambda: [("flick", dice.uniform(1.9, 5))],
        lambda: [("touch", (dice.random(), dice.random()))],
        lambda: [
            ("pointer", {"id": dice.randrange(3), "phase": phase, "at": [dice.random(), dice.random()]})
            for phase in dice.choices(["down", "move", "up"], [2, 3, 1], k=2)
        ],
        lambda: [(dice.choice(["challenge", "challenge", "explain", "reset"]), 1)],
        lambda: [("action", 1), ("action", 0)],
        lambda: [("bodies", ten_people(dice.random())[: dice.randrange(4)])],
        lambda: [("mode", 1), ("mode", 0)],
        lambda: [
            (f"param.{name}", dice.random())
            for name in dice.sample(list(scene.bindings.dials), min(len(scene.bindings.dials), 1))
        ],
    ]
    return {step: dice.choice(moves)() for step in dice.sample(range(steps), steps // 4)}


def play_until(session, script, end, drawn=False):
    camera = OffscreenRenderer(session) if drawn else None
    while session.step < end:
        for control, value in script.get(session.step, ()):
            session.apply(control, value)
        stop = session.step + 1 if drawn else min([end, *(step for step in script if step > session.step)])
        session.advance(stop - session.step, shown=drawn)
        if drawn:
            camera.to_image()


def assert_same_state(one, other):
    assert json.dumps(one.report()) == json.dumps(other.report())
    first, second = one.scene.save(), other.scene.save()
    assert first.state == second.state
    assert first.arrays.keys() == second.arrays.keys()
    for key, array in first.arrays.items():
        np.testing.assert_array_equal(array, second.arrays[key], key)


@pytest.mark.sweep
@each_model
def test_neither_drawing_nor_batching_changes_the_state(gpu, name):
    drawn, batched = (Session(gpu, small(name), seed=3) for _ in range(2))
    script = visitor(1, drawn.scene, 80)
    play_until(drawn, script, 80, drawn=True)
    play_until(batched, script, 80)
    assert_same_state(drawn, batched)


@pytest.mark.sweep
@each_model
@pytest.mark.parametrize("attract", [False, True])
def test_saving_loading_and_going_on_equals_not_stopping(gpu, tmp_path, name, attract):
    unbroken = Session(gpu, small(name), seed=5)
    script = {0: [("attract", 1)]} if attract else visitor(2, unbroken.scene, 160)
    play_until(unbroken, script, 77)
    save_snapshot(unbroken, tmp_path / "half.npz")
    resumed, _ = start(gpu, load_preset(name), {}, load=tmp_path / "half.npz")
    assert_same_state(unbroken, resumed)
    for session in (unbroken, resumed):
        play_until(session, script, 160)
    assert_same_state(unbroken, resumed)


def assert_presentable(session, size=None):
    assert session.preset.title
    assert session.scene.hints
    assert session.scene.hints.keys() <= CONTROL_KEYS.keys()
    assert pixels(session, size).std() > 5
    assert len(session.scene.table()) > 1


@each_model
def test_it_has_a_title_hints_and_a_picture(gpu, name):
    session = Session(gpu, small(name))
    session.apply("attract", 1)
    session.advance(60, shown=True)
    assert_presentable(session)


@pytest.mark.parametrize("name", VARIATIONS)
def test_a_variation_is_presentable_and_resumes_undrawn_to_the_same_state(gpu, tmp_path, name):
    drawn = Session(gpu, small(name).with_values({"head_start": 0}, "test"), seed=3)
    script = visitor(1, drawn.scene, 16)
    play_until(drawn, script, 8)
    save_snapshot(drawn, tmp_path / "half.npz")
    for step in range(9, 17):
        play_until(drawn, script, step)
        if step % 4 == 0:
            assert_presentable(drawn, (240, 160))
    resumed, _ = start(gpu, load_preset(name), {}, load=tmp_path / "half.npz")
    play_until(resumed, script, 16)
    assert_same_state(drawn, resumed)
