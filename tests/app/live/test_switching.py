"""Fades and the limit on switching, frame by frame, through the real presenter."""

import numpy as np
import pytest

from app.display.surface import Surface
from app.live.fade import Fade
from app.loop.session import Session
from app.picture.compositor import Compositor
from app.picture.showing import Showing
from app.shows.presets import load_preset
from app.shows.show import load_show
from tests.rig.flashes import MOST_AREA, FlashMeter, hammered

NAMES = ["galton", "galton-ideal", "galton-rp2040", "galton-rp2350"]


def fading(gpu, presets):
    session = Session(gpu, presets[0], show=presets)
    return session, Fade(session)


@pytest.mark.parametrize("hertz", [2.5, 4, 10])
@pytest.mark.parametrize("white", [False, True])
def test_a_hammered_preset_button_does_not_flash(gpu, hertz, white):
    """White is the worst that a scene of someone's own could be."""
    session, fade = fading(gpu, load_show().presets)
    meter = FlashMeter()
    compositor, size = Compositor(gpu), (320, 240)
    for frame in range(150):
        for control, value in hammered("next", hertz=hertz)(frame, 60):
            session.apply(control, value)
        fade.elapse(1 / 60)
        session.advance(1, shown=True)
        if not fade.leaving:
            compositor.take(session.scene, Showing(session.preset, size))
            if white:
                compositor.picture.image.write(b"\xff" * 4 * np.prod(compositor.picture.size))
        meter.add(np.asarray(compositor.present(Surface(size), 1 / 60, (), fade.brightness).read()), 1 / 60)
    assert 4 <= session.switches - 1 <= 6
    assert meter.worst <= MOST_AREA


def test_a_switch_starts_at_once_and_fades_through_black(gpu):
    session, fade = fading(gpu, [load_preset(name) for name in NAMES])
    session.apply("next", 1)
    assert session.preset.name == NAMES[1]
    old, new = [], []
    while not fade.settled:
        fade.elapse(1 / 60)
        (old if fade.leaving else new).append(fade.brightness)
    assert old == sorted(old, reverse=True) and len(old) > 8
    assert new == sorted(new) and (new[0], new[-1]) == (0, 1)


def test_presses_during_a_fade_add_up(gpu):
    session, fade = fading(gpu, [load_preset(name) for name in NAMES])
    for control in ("next", "next", "next", "previous"):
        session.apply(control, 1)
        session.apply(control, 0)
    for _ in range(100):
        fade.elapse(1 / 60)
    assert (session.preset.name, session.switches) == (NAMES[2], 3)


def test_a_preset_that_cannot_start_is_passed_over(gpu):
    huge, complaints = load_preset("galton").with_values({"balls": 2_000_000_000}, "test"), []
    session, _ = fading(gpu, [load_preset(NAMES[0]), huge, load_preset(NAMES[1])])
    session.passing_over = complaints.append
    gpu.memory, memory = 1 << 28, gpu.memory
    try:
        session.apply("next", 1)
    finally:
        gpu.memory = memory
    assert (session.preset.name, session.place) == (NAMES[1], 2)
    assert "at most 13,421,772" in str(complaints[0])
