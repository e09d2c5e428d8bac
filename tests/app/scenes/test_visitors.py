"""No control changes a parameter that `visitors` locks, or takes one out of its range."""

from dataclasses import replace

import pytest

from app.scenes import scene_class
from app.session.session import Session
from app.shows.presets import built_in_names, load_preset

ONE_OF_EACH = [*{load_preset(name).scene: name for name in built_in_names()}.values(), "pond-fish", "pond-rp2040"]
MOVES = [
    *(("encoder", clicks) for clicks in (10**6, -(10**6))),
    *((knob, position) for knob in ("knob1", "knob2") for position in (0, 1)),
    *(("tilt", 1), ("flick", 3), ("touch", (0.5, 0.5)), ("action", 1), ("mode", 1), ("menu", 1)),
    *(
        ("pointer", {"id": 1, "phase": phase, "at": [0.5, y]})
        for phase, y in (("down", 0.26), ("move", 0.5), ("up", 0.6))
    ),
]


def start(gpu, name, visitors):
    preset = load_preset(name)
    sizing = scene_class(preset.scene).sizing
    if sizing and getattr(preset.params, sizing.name) is None:
        preset = preset.with_values({sizing.name: sizing.least}, "test")
    return Session(gpu, replace(preset, visitors=visitors))


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_nothing_changes_where_all_is_locked(gpu, name):
    session = start(gpu, name, {})
    before = session.scene.params
    for move in [*MOVES, ("reset", 1), *((f"param.{dial}", 0.9) for dial in before.dials())] * 2:
        session.apply(*move)
        assert session.scene.params == before, move
        session.advance(1, shown=False)


def test_locked_buttons_have_no_hints(gpu):
    assert start(gpu, "ripple-lens", {}).scene.hints.keys() == {"flick", "touch"}
    assert {"action", "mode"} <= start(gpu, "ripple-lens", {"view": True, "cursor": True}).scene.hints.keys()


@pytest.mark.parametrize("name", ["pond", "pond-rp2040"])
def test_the_cursor_goes_round_within_its_range(gpu, name):
    session, rows = start(gpu, name, {"cursor": (9.5, 14.5)}), set()
    for move in [("mode", 1)] * 5 + MOVES:
        session.apply(*move)
        rows.add(session.scene.params.row)
    assert rows == set(range(10, 15))


def test_a_visitors_reset_leaves_what_staff_have_set_and_locked(gpu):
    session = start(gpu, "galton", {"balls": True})
    session.apply("command", "gravity 1")
    for move in [("mode", 1), ("encoder", 1), ("mode", 1)]:
        session.apply(*move)
    assert (session.scene.params.balls, session.scene.params.gravity) == (session.scene.preset_params.balls, 1)
    session.apply("attract", 1)
    assert session.scene.params == session.scene.preset_params
