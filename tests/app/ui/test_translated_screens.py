"""In each language and at each shape of display, no words are cut or are left in English."""

import re
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from PIL import ImageFont

from app.checks.files import check_file
from app.drawing import canvas
from app.drawing import text as lettering
from app.drawing.canvas import Canvas
from app.drawing.text import TextStyle
from app.drawing.translator import PLACEHOLDER
from app.languages.extract import phrases
from app.scenes import scene_class
from app.scenes.dive import hud
from app.session.session import Session
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from app.ui.placement import overlap
from tests.rig.caches import clear_caches
from tests.rig.visitor import Screen

pytestmark = pytest.mark.sweep

DISPLAYS = [(1920, 1080), (1080, 1920), (3840, 1080)]
SHOW = load_show()
GAMES = ["etch", "snake", "boids", "bricks", "pong", "arcade", "treasure-dive", "pond-rp2040", "galton-rp2350"]
_NAMES = {"ECE4760", "RP2040", "RP2350", "Halcyon", "English", "Español", "Français", "Deutsch"}


def forget():
    clear_caches("app.ui", "app.scenes.dive.hud", "app.drawing.text")


def words_in(texts):
    return {word for text in texts for word in re.findall(r"[^\W\d]\w{2,}", PLACEHOLDER.sub("", text).lower())}


def assert_translated(said, language):
    known = words_in([*language.catalogue.values(), *_NAMES] if language.catalogue else [*phrases(), *_NAMES])
    assert words_in(said) - known == set(), language.code


@pytest.fixture
def said(monkeypatch):
    """Every line that is lettered in the interface's font."""
    lines = []
    piece = TextStyle.piece
    monkeypatch.setattr(TextStyle, "piece", lambda self, text, colour: lines.append(text) or piece(self, text, colour))
    return lines


def small(preset):
    sizing = scene_class(preset.scene).sizing
    values = {sizing.name: sizing.least} if sizing and getattr(preset.params, sizing.name) is None else {}
    return preset.with_values(values | ({"head_start": 0} if preset.scene == "pond" else {}), "test")


@pytest.mark.parametrize("place", range(len(SHOW.presets)), ids=[preset.name for preset in SHOW.presets])
def test_the_default_show(gpu, said, place):
    for display in DISPLAYS:
        preset = small(SHOW.presets[place])
        session = Session(
            gpu, preset, aspect_of=lambda each, size=display: FrameOptions(each, size, invitation="").aspect
        )
        screen = Screen(session, SHOW, display, most_pixels=20_000, place=place)
        session.apply("challenge", 1)
        session.advance(20, shown=False)
        for language in SHOW.languages:
            session.apply("language", language.code)
            forget()
            said.clear()
            for touching in (False, True):
                session.apply("explain", 1)
                screen.draw(touching=touching, visiting=True, hinting=True, shown_gestures=True)
            translator = SHOW.translator(place).in_language(language)
            whole = " ".join(said)
            for _, text in [
                ("", preset.title),
                ("", preset.caption),
                ("", preset.guide and preset.guide.text),
                ("", preset.challenge and preset.challenge.text),
            ]:
                assert translator.tr(text or "") in whole, "it is broken only at spaces, and none of it is left out"
            if not place:
                screen.draw(picker="exhibits")
            assert_translated(said, language)


@pytest.fixture
def lettered(monkeypatch):
    """Each line on a pixel screen: its words, and on what and where it stands."""
    lines = []
    texts = {}
    one_bit, text_mask, letter, say = lettering.one_bit_mask, canvas.text_mask, Canvas.stamp_text, hud.Hud.say

    def noting(make):
        def made(text, *rest):
            mask = make(text, *rest).copy()
            texts[id(mask)] = text, mask
            return mask

        return made

    def note_letter(self, x, y, mask, colour, align):
        left = x - {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
        ink = mask.getbbox() or (0, 0, 0, 0)
        lines.append((texts[id(mask)][0], self.size, (left + ink[0], y + ink[1], ink[2] - ink[0], ink[3] - ink[1])))
        letter(self, x, y, mask, colour, align)

    def note_say(self, x, y, text, ramp=0, scale=1, align="centre", room=760):
        mask = lettering.words_mask(text, None, (10, 20), scale, room)
        left = x - {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
        rect = (left, y - mask.height // 3, mask.width * bool(text), mask.height * 2 // 3)
        lines.append((texts[id(mask)][0], (800, 600), rect))
        say(self, x, y, text, ramp, scale, align, room)

    monkeypatch.setattr(lettering, "one_bit_mask", noting(one_bit))
    monkeypatch.setattr(canvas, "text_mask", noting(text_mask))
    monkeypatch.setattr(Canvas, "stamp_text", note_letter)
    monkeypatch.setattr(hud.Hud, "say", note_say)
    yield lines
    forget()


@pytest.mark.parametrize("name", GAMES)
def test_the_pixel_scenes_in_every_phase(gpu, lettered, name):
    preset = SHOW.apply_style(load_preset(name))
    layouts = [{"layout": "cabinet"}, {"layout": "upright"}] if "layout" in preset.params.values() else [{}]
    for language, by_touch in product(SHOW.languages, (False, True)):
        for values in layouts:
            for phase in getattr(
                getattr(Session(gpu, preset).scene, "game", scene_class(preset.scene)), "phases", [None]
            ):
                session = Session(gpu, preset.with_values(values, "test"))
                if phase:
                    game = getattr(session.scene, "game", session.scene)
                    game.state.phase = phase
                    game.award(1234)
                forget()
                lettered.clear()
                options = FrameOptions(preset, (640, 480), replace(preset.translator, code=language.code))
                viewport, _ = options.viewport(session.scene, (0, 0, 640, 480))
                session.scene.view.draw(
                    replace(viewport, by_touch=by_touch, controls=frozenset(() if by_touch else SHOW.controls))
                )
                where = (language.code, values, phase)
                assert lettered
                assert [text for text, _, _ in lettered if "\u2026" in text] == [], where
                assert [
                    text for text, size, rect in lettered if overlap(rect, (0, 0, *size)) < rect[2] * rect[3]
                ] == [], where
                pairs = [
                    (one, other)
                    for one, other in combinations(lettered, 2)
                    if one[1] == other[1] and one[0] != other[0]
                ]
                assert [(one[0], other[0]) for one, other in pairs if overlap(one[2], other[2])] == [], where
                assert_translated([text for text, _, _ in lettered], language)


@pytest.mark.parametrize("display", DISPLAYS)
@pytest.mark.parametrize(("code", "letters"), [("ar", "موجات الماء"), ("zh", "水波的干涉")])
def test_right_to_left_and_chinese_with_a_named_font(gpu, said, tmp_path, display, code, letters):
    """Each phrase is filled with those letters, to about the width that a translation would have."""
    catalogue = Catalog()
    for english in phrases():
        length = max(len(english) // (2 if code == "zh" else 1), 2)
        catalogue.add(english, (f"{letters}{' ' * (code == 'ar')}" * 60)[:length].strip())
    with (tmp_path / f"{code}.po").open("wb") as file:
        write_po(file, catalogue)
    font = ImageFont.truetype("wqy-microhei.ttc" if code == "zh" else "DejaVuSans.ttf").path
    keys = f'languages = ["{code}"]\nfont = "{font}"\npresets = ["ripple-lens", "pong"]'
    (tmp_path / "show.toml").write_text(keys)
    assert check_file(tmp_path / "show.toml")
    show = load_show(tmp_path / "show.toml")
    screen = Screen(Session(gpu, show.presets[0]), show, display, most_pixels=20_000)
    screen.session.apply("explain", 1)
    forget()
    left, top, width, height = screen.draw(connected=[])["param.index"]
    assert len(said) > 10
    assert [line for line in said if re.search("[A-Za-z]", line)] == []
    label = np.asarray(screen.picture(connected=[]))[top : top + height // 3, left : left + width]
    inked = np.nonzero((label == show.theme.text).all(axis=2))[1]
    assert (np.median(inked) > width / 2) == (code == "ar")
