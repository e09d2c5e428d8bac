"""Fades and the limit on switching, frame by frame, through the real presenter."""

from types import SimpleNamespace

import numpy as np
import pytest
from app.live.switcher import Switcher
from app.live.view import View

from app.config.settings import DisplaySettings
from app.display.view import Frame
from app.loop.session import Session
from app.shows.presets import load_preset
from app.shows.show import load_show
from tests.rig.flashes import MOST_AREA, FlashMeter, hammered

NAMES = ["galton", "galton-ideal", "galton-rp2040", "galton-rp2350"]


def switcher_on(gpu, presets, complaints=None):
    session = Session(gpu, presets[0], show=presets)
    return session, Switcher(session, complaints.append if complaints is not None else pytest.fail)


def worst_of(frames, rate=60):
    meter = FlashMeter()
    for frame in frames:
        meter.add(np.broadcast_to(np.asarray(frame, np.uint8)[..., None], (240, 320, 3)), 1 / rate)
    return meter.worst


def blinking(hertz, dark=0, light=255, where=True):
    return [np.where(where, light if int(2 * hertz * frame / 60) % 2 else dark, 0) for frame in range(150)]


def test_the_meter_follows_the_rule():
    y, x = np.mgrid[:240, :320]
    assert worst_of(blinking(2)) == 0
    assert worst_of(blinking(3)) == 0
    assert worst_of(blinking(4)) > 0.99
    assert worst_of(blinking(10, dark=235)) == 0
    assert worst_of(blinking(10, light=85)) == 0
    assert worst_of(blinking(10, where=(x < 40) & (y < 30))) < MOST_AREA
    assert worst_of(blinking(10, where=(x < 64) & (y < 48))) > MOST_AREA
    assert worst_of([255 * ((x // 4 + y // 4 + frame // 6) % 2) for frame in range(90)]) > MOST_AREA
    assert worst_of([127 + 127 * np.sin(x / 12 + 2 * np.pi * 4 * frame / 60) for frame in range(90)]) > MOST_AREA


@pytest.mark.parametrize("hertz", [2.5, 4, 10])
@pytest.mark.parametrize("white", [False, True])
def test_a_hammered_preset_button_does_not_flash(gpu, hertz, white):
    """White is the worst that a scene of someone's own could be."""
    session, switcher = switcher_on(gpu, load_show().presets)
    meter = FlashMeter()
    window = SimpleNamespace(gpu=gpu, direct=False, size=(320, 240))
    window.prepare = lambda drawn: meter.add(np.asarray(drawn.read()), 1 / 60)
    view = View(window, DisplaySettings())
    for frame in range(150):
        for control, value in hammered("next", hertz=hertz)(frame, 60):
            switcher.apply(control, value)
        switcher.elapse(1 / 60)
        session.advance(1, shown=True)
        if not switcher.leaving:
            view.take(session.scene, None, Frame())
            if white:
                session.scene.screen.picture.image.write(b"\xff" * 4 * np.prod(session.scene.screen.size))
        view.present((), switcher.brightness)
    assert 4 <= session.switches - 1 <= 6
    assert meter.worst <= MOST_AREA


def test_a_switch_starts_at_once_and_fades_through_black(gpu):
    session, switcher = switcher_on(gpu, [load_preset(name) for name in NAMES])
    switcher.apply("next", 1)
    assert session.preset.name == NAMES[1]
    old, new = [], []
    while not switcher.settled:
        switcher.elapse(1 / 60)
        (old if switcher.leaving else new).append(switcher.brightness)
    assert old == sorted(old, reverse=True) and len(old) > 8
    assert new == sorted(new) and (new[0], new[-1]) == (0, 1)


def test_presses_during_a_fade_add_up(gpu):
    session, switcher = switcher_on(gpu, [load_preset(name) for name in NAMES])
    for control in ("next", "next", "next", "previous"):
        switcher.apply(control, 1)
        switcher.apply(control, 0)
    for _ in range(100):
        switcher.elapse(1 / 60)
    assert (session.preset.name, session.switches) == (NAMES[2], 3)


def test_a_preset_that_cannot_start_is_passed_over(gpu):
    huge, complaints = load_preset("galton").with_values({"balls": 2_000_000_000}, "test"), []
    session, switcher = switcher_on(gpu, [load_preset(NAMES[0]), huge, load_preset(NAMES[1])], complaints)
    gpu.memory, memory = 1 << 28, gpu.memory
    try:
        switcher.apply("next", 1)
    finally:
        gpu.memory = memory
    assert (session.preset.name, session.place) == (NAMES[1], 2)
    assert "at most 13,421,772" in str(complaints[0])
