"""The pixels of a real window equal those that `render` draws, as a card and as software."""

from functools import partial

import pytest

from tests.rig.lockstep import Lockstep
from tests.rig.presets import MODELS
from tests.rig.wayland import Weston

pytestmark = pytest.mark.sweep

NEXT = ("next", 1), ("next", 0)
SOFTWARE = pytest.mark.software


@pytest.fixture(params=["card", pytest.param("software", marks=SOFTWARE)])
def lockstep(gpu, desktop, tmp_path, monkeypatch):
    return partial(Lockstep, gpu, desktop, tmp_path, monkeypatch)


def assert_same_through_a_fade(window):
    window.play(19)
    window.assert_shows()
    for frames, events in ((2, NEXT), (18, ())):
        window.play(frames, *events)
        window.assert_shows()


@pytest.mark.parametrize("names", [MODELS[0::2], MODELS[1::2]], ids=["even", "odd"])
def test_every_model_preset_after_two_hundred_steps(lockstep, names):
    with lockstep(names, prepares=False) as window:
        for place, name in enumerate(names):
            window.play(20, *NEXT if place else ())
            assert window.twin.preset.name == name
            window.assert_shows()


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_turned_and_in_a_cross_fade(lockstep, rotation):
    with lockstep(["beads", "pond-fish"], rotation, prepares=not rotation) as window:
        assert_same_through_a_fade(window)


def test_on_wayland(lockstep, desktop, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    monkeypatch.setenv("WAYLAND_DISPLAY", Weston.socket)
    with Weston(desktop), lockstep(["beads", "pond-fish"], 90, prepares=False) as window:
        assert_same_through_a_fade(window)


def test_the_command_itself_gives_the_window_s_picture(lockstep):
    with lockstep(["beads"], clean=True, prepares=False) as window:
        window.play(29)
        window.assert_shows(window.rendered())
