"""Every preset on displays of every shape, and what a look, `clean` and a theme do to it."""

import json
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
from PIL import Image

from app.drawing.palettes import vga16, vga256
from app.drawing.theme import THEMES, packed
from app.drawing.translator import Translator
from app.pipeline import FramePipeline
from app.scenes import scene_class
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from tests.rig.pictures import pixels
from tests.rig.presets import FILMED, MODELS
from tests.rig.program import pegpond, render

PIXEL_SCENES = {name for name in MODELS if not getattr(load_preset(name).params, "is_fullscreen", False)}
ONE_OF_EACH = ["galton", "galton-million", "pond-fish", "ripple-lens", "boids-swarm"]
SHAPES = [(640, 360), (360, 640), (1280, 360)]
WALLS = [(name, display) for name in MODELS if name not in PIXEL_SCENES for display in SHAPES]
WALLS += zip(FILMED, cycle(SHAPES))


@pytest.fixture
def wall(play):
    """A preset that has played for a moment on a display of this size."""

    def start(name, display, **values):
        preset = load_preset(name)
        sizing = scene_class(preset.scene).sizing
        if sizing and sizing.name != "width" and getattr(preset.params, sizing.name) is None:
            values[sizing.name] = sizing.least
        if preset.scene == "pond":
            values.setdefault("head_start", 300 if preset.params.keep else 120)
        session = play(name, display=display, **values)
        if preset.scene == "pond" and preset.params.is_tank and not preset.params.sources:
            session.apply("touch", (0.5, 0.5))  # or it would be empty
        session.advance(20, shown=True)
        return session

    return start


def composed(session, size, **how):
    pipeline = FramePipeline(session.gpu)
    pipeline.draw(session.scene, FrameOptions(session.preset, size, **how))
    return pipeline, np.asarray(pipeline.still().read())


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "display"), WALLS, ids=str)
def test_a_wall_scene_fills_the_display_in_true_colour(wall, name, display):
    pipeline, picture = composed(wall(name, display, clean=True), display)
    assert pipeline.placed.picture.size == pipeline.placed.area[2:] == display
    lit = picture.max(axis=2) > 12
    assert lit.any(axis=0).all() and lit.any(axis=1).all()
    assert len(np.unique(packed(picture))) > 256


@pytest.mark.parametrize("display", SHAPES, ids=str)
@pytest.mark.parametrize("name", sorted(PIXEL_SCENES))
def test_a_pixel_scene_is_as_large_as_fits_on_the_themes_surround(play, name, display):
    session = play(name, display=display)
    session.preset = replace(session.preset, theme=THEMES["light"], caption="")
    pipeline, picture = composed(session, display)
    left, top, width, height = pipeline.placed.area
    assert width == display[0] or height == display[1]
    surround = np.ones(picture.shape[:2], bool)
    surround[top : top + height, left : left + width] = False
    assert (picture[surround] == THEMES["light"].background).all()


def test_the_arcade_turns_upright_unless_it_is_told_how_to_stand(play):
    assert [play("arcade", display=size).scene.params.layout for size in SHAPES] == ["cabinet", "upright", "cabinet"]
    assert play("arcade", display=SHAPES[1], layout="cabinet").scene.params.layout == "cabinet"


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_sketch_has_fewer_pixels_under_the_same_words(wall, name):
    session = wall(name, (960, 540))
    session.preset = replace(session.preset, caption="The words stay sharp.")
    (_, fine), (pipeline, coarse) = (composed(session, (960, 540), most_pixels=most) for most in (10**6, 70_000))
    assert np.prod(pipeline.placed.picture.size) == pytest.approx(70_000, rel=0.01)
    band = pipeline.placed.area[3]
    np.testing.assert_array_equal(fine[band:], coarse[band:])
    assert 0 < np.abs(fine[:band].astype(int) - coarse[:band]).mean() < 12


@pytest.mark.parametrize(("look", "palette"), [("vga4", vga16()), ("vga8", vga256())])
@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_a_look_uses_only_its_palette_and_follows_the_true_colours(wall, name, look, palette):
    session = wall(name, (1000, 560))
    smooth = pixels(session, (1000, 560))
    session.apply("set.look", look)
    dithered = pixels(session, (1000, 560))
    assert set(np.unique(packed(dithered))) <= set(packed(palette))
    patches = [np.asarray(Image.fromarray(picture).convert("L").reduce(20)).ravel() for picture in (smooth, dithered)]
    assert np.corrcoef(patches)[0, 1] > 0.8


def test_a_button_walks_the_looks_unless_visitors_may_not(play):
    session, looks = play("galton"), []
    for _ in range(3):
        session.apply("look", 1)
        session.apply("look", 0)
        looks.append(session.scene.params.look)
    assert looks == ["vga8", "vga4", "smooth"]
    assert list(session.scene.bindings.dials)[-1] == "look"
    original = play("galton-rp2040")
    original.apply("look", 1)
    assert original.scene.params.look == "smooth"
    assert any(getattr(preset.params, "screen", "") == "original" for preset in load_show().presets)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_clean_leaves_no_words_and_only_staff_see_their_figures(wall, name):
    session = wall(name, (640, 360), clean=True)
    session.preset = replace(session.preset, caption="Not shown.")
    pipeline, picture = composed(session, (640, 360), staff=True)
    np.testing.assert_array_equal(picture, pipeline.placed.picture.read())
    session.apply("set.clean", False)
    visitors, staff = (composed(session, (640, 360), staff=staff)[1] for staff in (False, True))
    assert (visitors[:60, -60:] != staff[:60, -60:]).any()
    np.testing.assert_array_equal(visitors[:, :400], staff[:, :400])


def test_visitors_see_the_value_that_they_are_changing_in_the_shows_words(wall):
    session = wall("galton", (1280, 720))
    pipeline = FramePipeline(session.gpu)

    def strip(**words):
        pipeline.draw(session.scene, FrameOptions(session.preset, (1280, 720), Translator(words)))
        _, top, _, height = pipeline.layout.figures
        return np.asarray(pipeline.still().read())[top : top + height]

    np.testing.assert_array_equal(strip(Rows="Rangées"), strip())
    session.apply("param.rows", 0.3)
    assert (strip(Rows="Rangées") != strip()).any()


@pytest.mark.sweep
def test_a_shows_theme_reaches_the_picture_the_band_and_the_logo(tmp_path):
    Image.new("RGBA", (300, 100), (0, 200, 0)).save(tmp_path / "logo.png")
    (tmp_path / "show.toml").write_text(
        'presets = [{ preset = "galton", caption = "Words." }]\n'
        '[theme]\nbase = "light"\npanel = "FFE0E0"\nlogo = "logo.png"\ntext_size = 1.5\n'
    )
    pegpond("render", "galton", "--steps=1", "--show=show.toml", "--size=800x600", "--png=a.png", cwd=tmp_path)
    picture = np.asarray(Image.open(tmp_path / "a.png"))
    assert tuple(picture[-1, 0]) == (255, 224, 224)
    assert np.median(picture[:400]) > 180
    rows, columns = np.nonzero((picture == (0, 200, 0)).all(axis=2))
    assert (np.ptp(columns) + 1) / (np.ptp(rows) + 1) == pytest.approx(3, rel=0.05)


def test_a_guide_shows_the_museums_photograph_and_a_theme_its_name(tmp_path):
    Image.new("RGB", (300, 200), (0, 200, 0)).save(tmp_path / "ours.png")
    (tmp_path / "open.jsonl").write_text('{"step": 0, "control": "explain", "value": 1}')

    def shown(theme):
        entry = '{ preset = "galton", guide = { text = "Ours is of oak.", photo = "ours.png" } }'
        (tmp_path / "show.toml").write_text(f"presets = [{entry}]\n[theme]\n{theme}")
        options = "--steps=1", "--controls", "--show=show.toml", "--input=open.jsonl", "--size=1280x720", "--png=a.png"
        pegpond("render", "galton", *options, cwd=tmp_path)
        return np.asarray(Image.open(tmp_path / "a.png"))

    plain, named = shown(""), shown('name = "The Science Shed"')
    rows, columns = np.nonzero((plain == (0, 200, 0)).all(axis=2))
    assert (np.ptp(columns) + 1) / (np.ptp(rows) + 1) == pytest.approx(1.5, rel=0.05)
    assert np.flatnonzero((plain != named).any(axis=(1, 2))).min() > 640


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["pond-fish", "boids-swarm", "snake"])
def test_a_recording_made_on_one_display_replays_to_the_same_state_on_another(run, desktop, tmp_path, name):
    app = run(name, "--size", "300x500", "--record", tmp_path / "r.jsonl")
    tall = app.status["params"]
    desktop.xdotool("windowsize", "--sync", desktop.window(), 700, 300)
    app.until(lambda status: status["switches"] and not status["fading"])
    desktop.xdotool("mousemove", "--window", desktop.window(), 400, 120, "click", 1)
    touched = app.until(lambda status: '"up"' in (tmp_path / "r.jsonl").read_text())
    app.until(lambda status: status["step"] > touched["step"] + 20)
    assert app.stop() == 0
    assert {key for key in ("aspect", "layout") if tall.get(key) != app.status["params"].get(key)}
    states = []
    for size in ([], ["--size=200x600"], ["--size=900x250"]):
        files = ["--input", tmp_path / "r.jsonl", "--save", tmp_path / "s.npz", "--png", tmp_path / "p.png"]
        report = render(name, "--steps", app.status["step"], *files, *size)
        assert report["readout"] == app.status["readout"]
        states.append(json.dumps({key: array.tobytes().hex() for key, array in np.load(tmp_path / "s.npz").items()}))
    assert states[0] == states[1] == states[2]
