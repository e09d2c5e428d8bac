"""The flash limiter, through the real pipeline, against a meter that shares nothing with it."""

from functools import cache, partial
from itertools import accumulate

import numpy as np
import pytest
from PIL import Image

from app import pipeline
from app.config.params import FullscreenParams
from app.config.scores import Scores
from app.drawing.gpu_image import GpuImage
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.overlay import Card
from app.drawing.palettes import vga16
from app.drawing.theme import packed
from app.drawing.view import PixelView, View
from app.pipeline import FramePipeline
from app.postfx.flash_limiter import FlashLimiter
from app.scenes.base import Scene, SceneContext
from app.shows.presets import Preset
from app.sound.mixer import Mixer
from app.ui.frame_options import FrameOptions
from tests.rig.flashes import MOST_AREA, FlashMeter

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
GREY, GREEN = (127, 127, 127), (0, 148, 0)
"""As luminous as RED."""
LANDSCAPE, PORTRAIT, WIDE = (160, 90), (90, 160), (320, 90)


# A film is a function of the time and of each pixel's place, in shares of the picture. It gives [y, x, channel] levels.


def mixed(share, dark=BLACK, light=WHITE):
    return np.add(dark, np.multiply.outer(share, np.subtract(light, dark)))


def strobe(hertz, dark=BLACK, light=WHITE, where=lambda x, y: True):
    return lambda time, x, y: mixed(where(x, y) * (int(2 * hertz * time + 1e-6) % 2), dark, light)


def corner(side):
    return lambda x, y: (x < side) & (y < side)


def waves(hertz, across=0, dark=BLACK, light=WHITE):
    return lambda time, x, y: mixed(0.5 + 0.5 * np.sin(2 * np.pi * (across * (x + y / 3) - hertz * time)), dark, light)


def reversing(hertz, across, down, dark=BLACK, light=WHITE):
    def film(time, x, y):
        return mixed((np.floor(x * across) + np.floor(y * down) + int(2 * hertz * time)) % 2, dark, light)

    return film


def irregular(seed):
    turns = np.cumsum(np.random.default_rng(seed).choice([0.02, 0.04, 0.05, 0.1, 0.1, 0.17, 0.3], 100))
    return lambda time, x, y: mixed(np.searchsorted(turns, time) % 2)


def noise(time, x, y):
    return np.random.default_rng(round(time * 1000)).integers(0, 256, (*x.shape, 3))


def snow(time, x, y):
    return mixed(noise(time, x, y)[..., 0] > 127)


def balls(time, x, y):
    places = np.random.default_rng(0).random((25, 4))
    inside = [np.hypot(x - (a + u * time) % 1, (y - (b + v * time) % 1) * 0.56) < 0.015 for a, b, u, v in places]
    return mixed(np.any(inside, axis=0))


def scrolling(time, x, y):
    ground = x + time / 2
    return mixed((ground * 4 % 1 < 0.3) & (abs(y - 0.5) > 0.15), (20, 60, 140), (240, 200, 60))


def three_quick_flashes(time, x, y):
    return strobe(15)(min(time % 1.5, 0.21), x, y)


def cut(time, x, y):
    return mixed(time > 0.5)


@cache
def places(size):
    return np.meshgrid((np.arange(size[0]) + 0.5) / size[0], (np.arange(size[1]) + 0.5) / size[1])


def frame_of(film, time, size):
    return np.broadcast_to(film(time, *places(size)), (size[1], size[0], 3)).astype(np.uint8)


class FilmView(View):
    natural_size = LANDSCAPE

    def __init__(self, scene):
        self._scene = scene
        self._picture = None

    def draw(self, viewport):
        size = viewport.pixels
        if not self._picture or self._picture.size != size:
            self._picture = GpuImage(self._scene.context.gpu.image(size, 1, "u4"), size, smooth=True)
        self._picture.image.write(packed(frame_of(self._scene.film, self._scene.time, size)))
        return self._picture


class Cinema(Scene):
    """Shows a film on the wall, or on a pixel screen where it has a `screen` size."""

    params_type = FullscreenParams

    def __init__(self, gpu, film, look="smooth", screen=None):
        super().__init__(SceneContext(gpu, 0, Mixer(), Scores(None)), FullscreenParams(look=look, clean=True))
        self.film = film
        self.time = 0.0
        self.view = self.view_of(screen)

    def view_of(self, screen):
        return PixelView(IndexedScreen(self.context.gpu, screen, vga16()), self._paint) if screen else FilmView(self)

    def _paint(self, viewport):
        screen = self.view.screen
        index = (frame_of(self.film, self.time, screen.size) > 127) @ np.array([8, 3, 4])
        screen.canvas.image.frombytes(index.astype(np.uint8).tobytes())
        screen.canvas.touched = True

    def advance(self, steps, shown):
        self.step += steps

    def readout(self):
        return {}

    def save(self):
        raise NotImplementedError

    def load(self, saved):
        raise NotImplementedError


def steady(seconds, rate=60):
    return [1 / rate] * round(seconds * rate)


def dropping(seconds):
    return list(np.random.default_rng(1).choice([1 / 60, 1 / 60, 1 / 60, 2 / 60, 5 / 60], round(seconds * 30)))


class Screening:
    """Every display that the pipeline gives, with and without its limiter. Each lasts for its entry in `gaps`."""

    def __init__(
        self, gpu, scene_at, gaps, display=LANDSCAPE, brightness=lambda time: 1, pipeline=None, cards=lambda time: ()
    ):
        self.gaps = gaps
        self.asked = []
        self.shown = []
        pipeline = pipeline or FramePipeline(gpu)
        for time, since in zip(accumulate(gaps, initial=0), [0, *gaps[:-1]], strict=False):
            scene = scene_at if isinstance(scene_at, Scene) else scene_at(time)
            scene.time = time
            frame_options = FrameOptions(Preset("film", "film", scene.params), display, brightness=brightness(time))
            self.shown.append(
                np.asarray(pipeline.draw(scene, frame_options, since, lambda _, at=time: cards(at)).read())
            )
            self.asked.append(np.asarray(pipeline.scale_again().read()))
            gpu.collect()

    def assert_made_safe(self):
        assert metered(self.asked, self.gaps, until=MOST_AREA).worst > MOST_AREA
        assert metered(self.shown, self.gaps).worst <= MOST_AREA


def metered(frames, gaps, until=1):
    meter = FlashMeter()
    for frame, seconds in zip(frames, gaps, strict=True):
        if meter.worst <= until:
            meter.add(frame, seconds)
    return meter


def worst_of(frames, rate=60):
    meter = FlashMeter()
    for frame in frames:
        meter.add(np.broadcast_to(np.asarray(frame, np.uint8)[..., None], (240, 320, 3)), 1 / rate)
    return meter.worst


def blinking(hertz, dark=0, light=255, where=True):
    return [np.where(where, light if int(2 * hertz * frame / 60) % 2 else dark, 0) for frame in range(75)]


@pytest.mark.sweep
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


@pytest.mark.parametrize(
    ("film", "broken"),
    [
        (strobe(5, BLACK, RED), {"general", "red amount", "red hue"}),
        (strobe(5, GREY, RED), {"red amount", "red hue"}),
        (strobe(5, GREEN, RED), {"red amount", "red hue"}),
        (reversing(5, 60, 60, GREY, RED), {"red amount", "red hue"}),
        (strobe(5, (220, 0, 0), RED), {"red amount"}),
        (strobe(5, (0, 0, 90), (60, 0, 0)), {"red hue"}),
        (strobe(5, (250, 0, 0), RED), set()),
        (strobe(5, GREY, (190, 90, 90)), set()),
        (strobe(5, BLACK, (0, 0, 255)), set()),
        (strobe(5, BLACK, (3, 0, 0)), set()),
        (strobe(3, GREY, RED), set()),
        (strobe(5, GREY, RED, corner(0.13)), set()),
    ],
)
def test_the_meter_follows_both_forms_of_the_red_rule(film, broken):
    meter = metered([frame_of(film, frame / 60, (60, 60)) for frame in range(75)], steady(1.25))
    assert {rule for rule, area in meter.areas.items() if area > MOST_AREA} == broken


UNSAFE = {
    **{f"{hertz} Hz": strobe(hertz) for hertz in (3.3, 4, 7, 15, 30)},
    "irregular": irregular(0),
    "faint": strobe(8, BLACK, (92, 92, 92)),
    "bright": strobe(8, (225, 225, 225), WHITE),
    "red and black": strobe(6, BLACK, RED),
    "red and grey": strobe(10, GREY, RED),
    "red and green": strobe(4, GREEN, RED),
    "two reds": strobe(10, (220, 0, 0), RED),
    "dark red and blue": strobe(10, (0, 0, 90), (60, 0, 0)),
    "a corner": strobe(10, where=corner(0.2)),
    "a bar": strobe(6, where=lambda x, y: abs(y - 0.41) < 0.05),
    "sinusoid": waves(5),
    "red sinusoid": waves(5, 0, GREEN, RED),
    "waves": waves(4, 5),
    "fast waves": waves(12, 9),
    "red waves": waves(6, 4, GREY, RED),
    "checkerboard": reversing(8, 160, 90),
    "red checkerboard": reversing(5, 80, 45, GREY, RED),
    "stripes": reversing(15, 80, 0),
    "noise": noise,
    "snow": snow,
}

SAFE = {
    "2 Hz": strobe(2),
    "3 Hz": strobe(3),
    "red at 3 Hz": strobe(3, BLACK, RED),
    "three quick flashes": three_quick_flashes,
    "a small area": strobe(15, where=corner(0.13)),
    "a small swing": strobe(15, BLACK, (85, 85, 85)),
    "slow waves": waves(2.8, 5),
    "balls": balls,
    "scrolling": scrolling,
    "a cut": cut,
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", UNSAFE)
def test_flashing_is_made_safe(gpu, name):
    Screening(gpu, Cinema(gpu, UNSAFE[name]), steady(2.5)).assert_made_safe()


@pytest.mark.parametrize("name", ["4 Hz", "15 Hz", "irregular", "red and grey", "waves", "noise"])
@pytest.mark.parametrize("gaps", [steady(3, 30), dropping(3)], ids=["30 a second", "dropped frames"])
def test_at_any_frame_rate(gpu, name, gaps):
    Screening(gpu, Cinema(gpu, UNSAFE[name]), gaps).assert_made_safe()


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["7 Hz", "red and black", "waves", "snow"])
@pytest.mark.parametrize(
    ("display", "how"),
    [(PORTRAIT, {}), (WIDE, {}), (LANDSCAPE, {"look": "vga4"}), (LANDSCAPE, {"screen": (120, 90)})],
    ids=["portrait", "wide", "vga4", "pixel scene"],
)
def test_on_any_display_and_in_any_look(gpu, name, display, how):
    Screening(gpu, Cinema(gpu, UNSAFE[name], **how), steady(2, 30), display).assert_made_safe()


@pytest.mark.sweep
@pytest.mark.card
@pytest.mark.parametrize("name", ["30 Hz", "fast waves", "snow"])
def test_a_card_s_late_alarm_is_in_time(card, name):
    Screening(card, Cinema(card, UNSAFE[name]), steady(1.5)).assert_made_safe()


@pytest.mark.sweep
@pytest.mark.parametrize("film", [three_quick_flashes, waves(3.2, 5), irregular(1)])
def test_only_keeping_pictures_until_one_offends_gives_what_blending_them_all_would(gpu, film, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "FlashLimiter", partial(FlashLimiter, blends_always=True))
        thorough = FramePipeline(gpu)
    first, second = (Screening(gpu, Cinema(gpu, film), steady(2), pipeline=each) for each in (None, thorough))
    assert np.array_equal(first.shown, second.shown)


@pytest.mark.sweep
@pytest.mark.parametrize("every", [0.05, 0.35])
def test_across_changes_of_size(gpu, every):
    scene = Cinema(gpu, strobe(10))
    views = [scene.view, scene.view_of((80, 45))]

    def scene_at(time):
        scene.view = views[int(time / every) % 2]
        return scene

    Screening(gpu, scene_at, steady(2)).assert_made_safe()


@pytest.mark.sweep
@pytest.mark.parametrize("film", [strobe(10), strobe(10, WHITE, BLACK), strobe(4, RED, GREY)])
def test_during_fades(gpu, film):
    def brightness(time):
        return np.interp(time % 1.2, [0.4, 0.6, 0.9], [1, 0, 1])

    Screening(gpu, Cinema(gpu, film), steady(2.5), brightness=brightness).assert_made_safe()


@pytest.mark.parametrize("hertz", [4, 10, 30])
def test_a_panel_that_comes_and_goes_is_limited_too(gpu, hertz):
    panel = Card(Image.new("RGBA", (50, 60), (*BLACK, 255)), (5, 5))
    scene = Cinema(gpu, lambda time, x, y: mixed(1))
    Screening(gpu, scene, steady(2), cards=lambda time: [panel] * (int(2 * hertz * time + 1e-6) % 2)).assert_made_safe()


@pytest.mark.parametrize("comes", [0.3, 0.5, 0.8])
def test_a_panel_adds_no_transition_to_three_flashes_beneath_it(gpu, comes):
    panel = Card(Image.new("RGBA", (50, 60), (*WHITE, 255)), (5, 5))
    scene = Cinema(gpu, three_quick_flashes)
    Screening(gpu, scene, steady(1.4), cards=lambda time: [panel] * (comes < time < comes + 0.1)).assert_made_safe()


def test_a_strobe_stays_held_while_the_window_is_resized(gpu):
    pipeline, scene = FramePipeline(gpu), Cinema(gpu, strobe(10))
    meter = FlashMeter()
    for frame in range(120):
        scene.time = frame / 60
        frame_options = FrameOptions(Preset("film", "film", scene.params), (160 + frame // 4 * 3, 120 - frame // 4))
        meter.add(np.asarray(pipeline.draw(scene, frame_options, 1 / 60).read().resize(LANDSCAPE)), 1 / 60)
    assert meter.worst <= MOST_AREA


@pytest.mark.sweep
@pytest.mark.parametrize("name", SAFE)
@pytest.mark.parametrize("look", ["smooth", "vga4"])
def test_a_safe_picture_is_untouched(gpu, name, look):
    screening = Screening(gpu, Cinema(gpu, SAFE[name], look), steady(2))
    if (name, look) == ("a small swing", "vga4"):  # the dither brightens it past the rule
        screening.assert_made_safe()
    else:
        assert np.array_equal(screening.shown, screening.asked)


def test_a_safe_fade_is_untouched_with_its_surround(gpu):
    """The flashes have the limiter watch it."""

    def film(time, x, y):
        return np.where((x < 0.5)[..., None], three_quick_flashes(time, x, y), WHITE)

    scene = Cinema(gpu, film, screen=(120, 90))
    screening = Screening(gpu, scene, steady(1), brightness=lambda time: min(1.3 - time, 1))
    assert np.array_equal(screening.shown, screening.asked)


@pytest.mark.sweep
def test_a_strobe_becomes_a_steady_grey_and_the_rest_goes_on(gpu):
    def film(time, x, y):
        return np.where((x < 0.3)[..., None], strobe(10)(time, x, y), waves(1, 3)(time, x, y))

    screening = Screening(gpu, Cinema(gpu, film), steady(3))
    shown, asked = np.array(screening.shown), np.array(screening.asked)
    assert shown[-30:, :, :48].min() > 105 and shown[-30:, :, :48].max() < 150
    assert np.array_equal(shown[:, :, 110:], asked[:, :, 110:])


@pytest.mark.sweep
def test_fast_waves_still_travel(gpu):
    shown = np.array(Screening(gpu, Cinema(gpu, waves(6, 5)), steady(3.5)).shown[-30:], float)
    assert np.ptp(shown, axis=0).min() >= 8
    assert np.abs(shown.mean(axis=0) - 127).max() < 8


@pytest.mark.sweep
def test_it_lets_go_smoothly(gpu):
    screening = Screening(gpu, Cinema(gpu, lambda time, x, y: strobe(10)(min(time, 1.56), x, y)), steady(4.5))
    levels = np.array([frame.mean() for frame in screening.shown[95:]])
    assert levels[0] < 180 and levels[-1] == 255
    assert 0 <= np.diff(levels).min() <= np.diff(levels).max() < 8


@pytest.mark.sweep
def test_pauses_and_long_waits_and_the_same_again(gpu):
    gaps = [*steady(0.5), *[0] * 10, *steady(0.5), 1e9, *steady(1)]
    first, again = (Screening(gpu, Cinema(gpu, strobe(10)), gaps) for _ in range(2))
    first.assert_made_safe()
    assert np.array_equal(first.shown, again.shown)


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(1, 1), (7680, 2160)])
def test_the_least_and_the_greatest_picture(gpu, size):
    limiter = FlashLimiter(gpu)
    black, white = (GpuImage(gpu.image(size, 1, "u4"), size) for _ in range(2))
    white.image.write(np.full(size, 0xFFFFFF, np.uint32))
    for picture in [black, white] * 4:
        shown = limiter.limit(picture, 1 / 60)
    assert shown.read().getextrema()[0][1] < 89  # a seventh transition, from black


def test_after_a_rehearsal_no_scale_and_no_flashing_compiles_a_shader(gpu, monkeypatch):
    monkeypatch.setattr(gpu, "programs", {})
    pipeline = FramePipeline(gpu)
    pipeline.precompile()
    scene = Cinema(gpu, strobe(30), screen=(80, 45))
    Screening(gpu, scene, steady(0.02), pipeline=pipeline)
    compiled = set(gpu.programs)
    for screen in ((30, 20), (100, 60), (150, 85), (300, 170)):
        scene.view = scene.view_of(screen)
        screening = Screening(gpu, scene, steady(0.2), pipeline=pipeline)
        assert not np.array_equal(screening.shown, screening.asked)
    assert set(gpu.programs) == compiled
