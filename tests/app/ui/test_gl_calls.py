"""Every scene's OpenGL calls, as a card gets them, under the checker. And the checker, against planted faults."""

import sys
import threading

import moderngl
import numpy as np
import pytest

from app.drawing.output import OutputTransform
from app.drawing.output_pass import OutputPass
from app.drawing.render_target import RenderTarget
from app.pipeline import FramePipeline
from app.postfx.flash_limiter import FlashLimiter
from app.session.session import Session
from app.ui.frame_options import FrameOptions
from app.ui.ui_state import UiState
from compute.boids.flock import Flock
from compute.boids.rules import Rules
from compute.counters import Counters
from compute.driver import GpuResetError
from compute.programs import Kernel
from compute.readback import read_image, request
from compute.reset import ResetDetector
from shaders import SHADERS
from tests.rig.gl_checker import GlChecker
from tests.rig.people import ten_people
from tests.rig.presets import MODELS, small

DISPLAY = OutputTransform((203, 362), 90)
CASES = {name: (name, {}, ()) for name in MODELS} | {
    "a swarm in rations": ("boids-swarm", {"boids": 40_000}, ()),
    "a batch": ("galton-lab", {}, ("drop 1000",)),
    "a crowd of balls": ("galton", {"balls": 30_000, "trace": True}, ()),
    "probes": ("ripple-lab", {"probes": [[0.5, 0.6]], "line": [[0.2, 0.2], [0.7, 0.8]]}, ("add lens 320 120",)),
    "the strength view": ("ripple-lens", {"view": "intensity"}, ()),
    "coarse water": ("ripple-double-slit", {}, (), "coarse"),
    "a coarse swarm": ("boids-swarm", {"boids": 2000}, (), "coarse"),
}
LEVELLING = ["stall: the frame waits for strike.comp"]
"""The one wait that docs/graphics.md admits: a shape that is dragged under running waves reads the water round it."""


def events_of(frame):
    """A visitor opens the guide, takes the challenge, drags from the middle, steps in, and changes the look."""
    finger = {"id": 1, "at": [0.5 + frame / 400, 0.45], "phase": {8: "down", 14: "up"}.get(frame, "move")}
    timed = {0: [("explain", 1), ("challenge", 1)], 18: [("look", 1)], 22: [("look", 1), ("look", 1)]}
    people = [("bodies", ten_people(frame / 30)[:2])] * (frame in (15, 17))
    return [*timed.get(frame, ()), *people, *[("pointer", finger)] * (8 <= frame <= 14)]


def checked_frames(card, case, junk):
    """It fades in from another scene. Some frames take two steps, as on a 50 Hz display."""
    name, values, commands, *flags = case
    with GlChecker(card, junk) as checker:
        preset = small(name).with_values(values, "test")
        session = Session(card, small("boids"), live=True)
        pipeline, output, window = FramePipeline(card), OutputPass(card), card.ctx.simple_framebuffer(DISPLAY.size)
        detector = ResetDetector(card)
        pipeline.draw(session.scene, FrameOptions(session.preset, DISPLAY.upright), 0)
        session.start(preset)
        for line in commands:
            session.apply("command", line)
        pictures, shapes = [], getattr(session.scene.params, "shapes", ())
        for frame in range(26):
            with checker.frame():
                for event in events_of(frame):
                    session.apply(*event)
                session.advance(1 + frame % 2, shown=True)
                how = {"guide_open": session.guide_open, "progress": session.progress, "crt": frame == 20}
                how |= dict.fromkeys(flags, True)
                frame_options = FrameOptions(
                    session.preset, DISPLAY.upright, staff=True, ui_state=UiState(touching=True), **how
                )
                output.to_window(pipeline.draw(session.scene, frame_options, 1 / 30), DISPLAY, window)
                detector.check()
            pictures.append(window.read())
        is_dragged = name == "ripple-mirror" and session.scene.params.shapes != shapes
        assert checker.faults == LEVELLING * bool(is_dragged)
    card.collect_scenes()
    return pictures


@pytest.mark.sweep
@pytest.mark.card
@pytest.mark.parametrize("name", CASES)
def test_a_scene_makes_no_fault_and_reads_no_junk(card, name):
    assert checked_frames(card, CASES[name], 0xA5) == checked_frames(card, CASES[name], 0x00)


def test_the_flash_limiter_makes_none_while_it_blends(card):
    with GlChecker(card) as checker:
        limiter, strobe = FlashLimiter(card), RenderTarget(card, (70, 50)).picture
        for frame in range(20):
            with checker.frame():
                strobe.image.write(np.full(strobe.size, 0xFFFFFF * (frame % 2), np.uint32))
                shown = limiter.limit(strobe, 1 / 60)
    assert shown is not strobe
    assert checker.faults == []


def test_a_dense_crowd_is_stepped_without_a_wait(card):
    with GlChecker(card) as checker, card.planned(most_neighbours=1):
        flock = Flock(card, Rules(127, 127, 127, 40), 5000)
        for _ in range(6):
            with checker.frame():
                flock.step()
    assert checker.faults == []


def zeroed(card):
    painting = RenderTarget(card, (70, 50))
    painting.paint(SHADERS / "zero.frag")
    return painting


def halve(card, image, groups=1):
    image.bind_to_image(0)
    card.kernel(SHADERS / "galton" / "halve.comp").run(groups, 1, phase=0)


def stores_after_a_draw(card, monkeypatch):
    monkeypatch.setattr(moderngl.Context, "memory_barrier", lambda _: None)
    halve(card, zeroed(card).picture.image)


def blits_under_a_scissor(card, _):
    source, target = zeroed(card), zeroed(card)
    card.driver.clear(card.ctx.simple_framebuffer((9, 9)), (0, 0, 1, 1))
    card.ctx.copy_framebuffer(target.target, source.target)


def reads_a_counter_at_once(card, _):
    tally = Counters(card, 1)
    zeroed(card)
    tally.end()


@pytest.mark.parametrize(
    ("kind", "plant"),
    [
        ("unordered", stores_after_a_draw),
        ("clipped", blits_under_a_scissor),
        ("unwritten", lambda card, _: zeroed(card).copy(RenderTarget(card, (70, 50)).picture)),
        ("unbound", lambda card, _: card.kernel(SHADERS / "galton" / "halve.comp").run(phase=0)),
        ("stall", lambda card, _: read_image(zeroed(card).picture.image)),
        ("stall", lambda card, _: zeroed(card).picture.image.read()),
        ("stall", lambda card, _: request(zeroed(card).picture.image)()),
        ("stall", reads_a_counter_at_once),
        ("limit", lambda card, _: halve(card, zeroed(card).picture.image, groups=65_536)),
    ],
)
def test_the_checker_catches_a_planted_fault(card, monkeypatch, kind, plant):
    with GlChecker(card) as checker, monkeypatch.context() as patch, checker.frame():
        plant(card, patch)
    card.ctx.clear_errors()
    assert [fault.partition(":")[0] for fault in checker.faults] == [kind]


def test_no_dispatch_has_more_groups_than_every_driver_allows(card):
    assert max(count for _, count in card.slices(1_000_000, 1, 1 << 40)) <= 65_535


@pytest.mark.parametrize("wait", [lambda card: card.finish(), lambda card: card.driver.wait(card.driver.fence())])
def test_other_threads_run_during_a_wait_for_the_gpu(card, wait):
    """As the sound's callback must. With so long a switch interval, only a wait that lets go of the lock lets it."""
    painting = RenderTarget(card, (4000, 4000))
    ran, go = [], threading.Event()
    thread = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    thread.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(20):
            painting.paint(SHADERS / "zero.frag")
        before = list(ran)
        wait(card)
        after = list(ran)
    finally:
        sys.setswitchinterval(interval)
        thread.join()
    assert (before, after) == ([], [True])


@pytest.mark.parametrize("loss", ["commands", "memory", "reported"])
def test_a_reset_is_noticed(card, monkeypatch, loss):
    images, make = [], card.image
    monkeypatch.setattr(card, "image", lambda *how: images.append(make(*how)) or images[-1])
    detector = ResetDetector(card)
    for _ in range(3):
        detector.check()
    if loss == "commands":
        monkeypatch.setattr(Kernel, "run", lambda *_, **__: None)
    elif loss == "memory":
        images[0].write(bytes(4))
    else:
        monkeypatch.setattr(card.driver, "reset_status", lambda: 0x8255)
    with pytest.raises(GpuResetError, match="GPU reset"):
        for _ in range(2):
            detector.check()
