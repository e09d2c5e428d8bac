"""Fades and the limit on switching, frame by frame, through the real pipeline."""

from unittest.mock import patch

import numpy as np
import pytest

from app.errors import UserError
from app.live.transition import Transition
from app.pipeline import FramePipeline
from app.session.playlist import Playlist
from app.session.session import Session
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from tests.rig.flashes import MOST_AREA, FlashMeter, hammered

NAMES = ["galton", "galton-ideal", "galton-rp2040", "galton-rp2350"]


class Screen:
    """The parts that a window's frame goes through."""

    def __init__(self, gpu, presets, size=(320, 240), live=False):
        self.size = size
        self.session = Session(gpu, presets[0], live=live)
        self.playlist = Playlist(self.session, presets)
        self.pipeline = FramePipeline(gpu)
        self.fade = Transition(self.session, self.pipeline.crossfade)

    def apply(self, control, value):
        self.playlist.apply(control, value)
        return [] if self.fade.is_crossing else self.playlist.switch_if_wanted()

    def frame(self, level=None):
        """A `level` gives the grey that each place's scene is painted over with."""
        session = self.session
        self.apply("next", 0)
        self.fade.elapse(1 / 60)
        session.advance(1, shown=True)
        draw = session.scene.view.draw

        def painted_over(viewport):
            picture = draw(viewport)
            picture.image.write(bytes([level(self.playlist.place)]) * 4 * np.prod(picture.size))
            return picture

        frame_options = FrameOptions(session.preset, self.size, brightness=self.fade.brightness)
        with patch.object(session.scene.view, "draw", painted_over if level else draw):
            return np.asarray(self.pipeline.draw(session.scene, frame_options, 1 / 60).read())


@pytest.mark.sweep
@pytest.mark.parametrize("hertz", [2.5, 4, 10])
@pytest.mark.parametrize("level", [None, lambda place: 255 * (place % 2)], ids=["own", "stark"])
def test_a_hammered_preset_button_does_not_flash(gpu, hertz, level):
    """Black and white by turns is the worst that scenes of someone's own could be."""
    screen = Screen(gpu, load_show().presets)
    meter = FlashMeter()
    for frame in range(150):
        for control, value in hammered("next", hertz=hertz)(frame, 60):
            screen.apply(control, value)
        meter.add(screen.frame(level), 1 / 60)
    assert 4 <= screen.session.switches - 1 <= 6
    assert meter.worst <= MOST_AREA


@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
def test_a_fade_between_strobes_that_stand_in_different_places_does_not_flash(gpu, size):
    wall = load_preset("galton-ideal")
    screen = Screen(gpu, [wall, load_preset("galton-rp2040")], size)
    meter = FlashMeter()
    for frame in range(110):
        screen.apply("next", int(frame % 45 == 5))
        meter.add(screen.frame(lambda place, frame=frame: 255 * (frame // 3 % 2)), 1 / 60)
    assert meter.worst <= MOST_AREA


def test_a_switch_shows_at_once_and_cross_fades_in_half_a_second(gpu):
    screen = Screen(gpu, [load_preset(name) for name in NAMES[1:3]])
    levels = [80, 200].__getitem__
    screen.frame(levels)
    screen.apply("next", 1)
    seen = []
    while not screen.fade.settled:
        seen.append(int(screen.frame(levels)[100, 160, 0]))
    assert len(seen) in (30, 31)
    assert np.abs(seen[:30] - np.linspace(84, 200, 30)).max() <= 1


def test_presses_during_a_fade_add_up(gpu):
    screen = Screen(gpu, [load_preset(name) for name in NAMES])
    for control in ("next", "next", "next", "previous"):
        screen.apply(control, 1)
        screen.apply(control, 0)
    for _ in range(70):
        screen.frame()
    assert (screen.session.preset.name, screen.session.switches) == (NAMES[2], 3)


def test_a_preset_that_cannot_start_is_passed_over(gpu):
    huge = load_preset("galton").with_values({"balls": 2_000_000_000}, "test")
    screen = Screen(gpu, [load_preset(NAMES[0]), huge, load_preset(NAMES[1])])
    gpu.memory, memory = 1 << 28, gpu.memory
    try:
        complaints = screen.apply("next", 1)
    finally:
        gpu.memory = memory
    assert (screen.session.preset.name, screen.playlist.place) == (NAMES[1], 2)
    assert "at most 13,421,772" in str(complaints[0])


def test_cards_wait_for_a_scenes_second_frame(gpu):
    screen = Screen(gpu, [load_preset(name) for name in NAMES[:2]], live=True)
    bands = [screen.frame()[-20:]]
    screen.apply("next", 1)
    bands += [screen.frame()[-20:], screen.frame()[-20:]]
    assert (bands[0] == bands[1]).all()
    assert (bands[1] != bands[2]).any()


def test_a_preset_is_at_fault_only_until_it_starts(gpu):
    def refuse_the_second(preset):
        if preset.name == NAMES[1]:
            raise UserError("Its mask has gone.")

    presets = [load_preset(name) for name in NAMES[:2]]
    playlist = Playlist(Session(gpu, presets[0]), presets)
    playlist.apply("next", 1)
    playlist.switch_if_wanted(refuse_the_second)
    assert playlist.faults == {NAMES[1]: "Its mask has gone."}
    playlist.apply("next", 1)
    playlist.switch_if_wanted()
    assert (playlist.place, playlist.faults) == (1, {})
