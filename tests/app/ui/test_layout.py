"""Whatever the display and the show ask for, nothing overlaps, is clipped or is out of reach."""

import math
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from PIL import Image

from app.drawing.text import TextStyle
from app.languages.language import Language
from app.session.session import Session
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from app.ui.interface import Interface
from app.ui.layout import flow, inside
from app.ui.panel_rows import RowStyle
from app.ui.placement import overlap, rect_of
from app.ui.story import pages_of
from tests.rig.presets import MODELS, small
from tests.rig.program import pegpond
from tests.rig.visitor import visitor_of

SHOW = load_show()
LEAST_TARGET = 24
"""Pixels, for WCAG 2.2 AA."""
QUICK = ("beads", "ripple-lab", "snake")


@cache
def hebrew():
    """Each phrase is as long as in German, in a script that runs from the right."""
    german = SHOW.languages[-1].catalogue
    return Language(
        "he",
        {
            key: "".join("ש" if letter.isalpha() else letter for letter in words)
            for key, words in german.items()
            if "{" not in key
        },
    )


@st.composite
def displays(draw):
    shorter = draw(st.integers(500, 2160))
    aspect = draw(st.sampled_from([9 / 16, 3 / 4, 1, 5 / 4, 4 / 3, 1.6, 16 / 9, 21 / 9, 32 / 9]))
    longer = max(round(shorter * max(aspect, 1 / aspect)), 800)
    return (longer, shorter) if aspect >= 1 else (shorter, longer)


screens = st.fixed_dictionaries(
    {
        "display": displays(),
        "reach": st.sampled_from([0.4, 0.5, 0.7, 1]),
        "text_size": st.sampled_from([1, 1.3, 1.8, 2.4, 3]),
        "language": st.integers(0, len(SHOW.languages)),
        "bilingual": st.booleans(),
        "guide": st.booleans(),
        "exhibit": st.booleans(),
        "touching": st.sampled_from([True, True, False]),
        "picker": st.sampled_from(["", "", "", "exhibits", "languages", "access"]),
    }
)
WORST = {"reach": 0.4, "text_size": 3, "language": 3, "bilingual": True, "guide": True, "exhibit": True}
WORST |= {"touching": True, "picker": ""}


def options_for(session, screen):
    languages = (*SHOW.languages, hebrew())
    theme = replace(SHOW.theme, text_size=screen["text_size"])
    preset = replace(session.preset, theme=theme, languages=languages, bilingual=screen["bilingual"])
    touching = screen["touching"]
    state = visitor_of(SHOW, touching=touching, visiting=screen["exhibit"], picker=screen["picker"] * touching)
    return FrameOptions(
        preset,
        screen["display"],
        replace(SHOW.translator(0), languages=languages, code=languages[screen["language"]].code),
        invitation="" if screen["exhibit"] else None,
        most_pixels=4000,
        ui_state=replace(state, reach=screen["reach"], paused=None if screen["exhibit"] else False),
        guide_open=screen["guide"],
        progress=session.progress,
    )


def is_within(rect, outer):
    return overlap(rect, outer) == rect[2] * rect[3]


def overlapping(rects):
    return [pair for pair in combinations(rects, 2) if overlap(*pair)]


def check(session, options):
    interface = Interface(session.scene)
    viewport, area = interface.arrange(options)
    session.scene.view.draw(viewport)
    layout, display = interface.layout, (0, 0, *options.display)
    assert overlapping(layout.rects.values()) == []
    assert all(is_within(rect, display) for rect in layout.rects.values())
    assert math.prod(layout.scene[2:]) >= 0.4 * math.prod(options.display)
    assert is_within(area, layout.scene)
    assert bool(layout.toolbar) == options.ui_state.touching

    offered = set()
    heights = tuple(item.row.height for item in interface.items)
    pages = layout.controls and flow(heights, inside(layout.controls, layout.size), layout.size, layout.has_pager)
    for page in range(len(pages) if pages else 1):
        interface.arrange(replace(options, ui_state=replace(options.ui_state, pages={"controls": page})))
        cards = interface.cards(viewport, area)
        assert interface.layout == layout
        in_panels = [rect_of(card) for card in cards[len(interface.annotations.cards) :]]
        assert [rect for rect in in_panels if not any(is_within(rect, panel) for panel in layout.panels)] == []
        assert overlapping(rect for rect in in_panels if rect not in layout.panels) == []
        targets = [target for target in interface.targets if target.words]
        assert overlapping(target.rect for target in targets) == []
        for target in targets:
            assert min(target.rect[2:]) >= LEAST_TARGET, target
            assert target.rect[1] >= (1 - options.reach) * options.display[1], target
            assert any(is_within(target.rect, panel) for panel in layout.panels), target
        offered |= {target.name for target in targets}
    if not layout.picker:
        assert {target.name for item in interface.items for target in item.targets} <= offered

    space, pins = interface.annotations.space, interface.annotations.pin_labels
    assert [pair for pair in overlapping([*space.taken, *space.kept_clear]) if set(pair) & set(pins)] == []
    assert [rect for rect in pins if not is_within(rect, layout.scene)] == []
    if layout.story:
        check_story(interface, offered)


def check_story(interface, offered):
    options, layout = interface.options, interface.layout
    _, _, width, height = inside(layout.story, layout.size)
    style = RowStyle(layout.size, width, options.theme, options.translator.language.from_right)
    pages = pages_of(interface.story.shown, style, height)
    assert all(sum(line.height for line in page) <= height for page in pages)
    assert len(pages) == 1 or "more.story" in offered or not layout.toolbar

    def letters(paragraphs):
        return [letter for paragraph in paragraphs for letter in paragraph.text if letter.isalnum()]

    assert letters(line.part for page in pages for line in page if line.part) == letters(interface.story.shown)


@pytest.fixture
def fits(monkeypatch):
    """Words that are fitted to a box do fit it."""
    fitted = TextStyle.fitted

    def checked(self, text, width, height):
        lettering, lines = fitted(self, text, width, height)
        assert max(map(lettering.width, lines), default=0) <= width and len(lines) * lettering.height <= height, text
        return lettering, lines

    monkeypatch.setattr(TextStyle, "fitted", checked)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name in QUICK else pytest.mark.sweep) for name in MODELS]
)
def test_every_screen_holds_together(gpu, fits, name):
    preset = small(name)
    values = {"head_start": 0} if preset.scene == "pond" else {}
    values |= {"clean": False} if getattr(preset.params, "clean", False) else {}
    session = Session(gpu, preset.with_values(values, "test"))
    session.apply("challenge", 1)
    session.advance(2, shown=True)

    @settings(max_examples=10, suppress_health_check=list(HealthCheck))
    @given(screens)
    @example(WORST | {"display": (800, 500)})
    @example(WORST | {"display": (1080, 1920), "language": 4})
    @example(WORST | {"display": (1920, 1080), "exhibit": False, "picker": "exhibits"})
    def each(screen):
        check(session, options_for(session, screen))
        gpu.collect()

    each()


def test_panels_that_come_and_go_leave_the_world_as_it_was(play):
    session = play("pond-fish", display=(1920, 1080))
    usual = options_for(session, WORST | {"display": (1920, 1080), "text_size": 1, "reach": 1})
    larger = replace(usual, ui_state=replace(usual.ui_state, access=frozenset({"text", "lower"})))
    scenes = []
    for options in (usual, larger):
        interface = Interface(session.scene)
        interface.arrange(options)
        scenes.append(interface.layout.scene)
    assert scenes[0] != scenes[1]
    assert usual.aspect == larger.aspect


@pytest.mark.sweep
def test_render_previews_the_controls(tmp_path):
    feet = []
    for more in ([], ["--controls"]):
        pegpond("render", "galton", "--steps", "1", "--size", "640x360", "--png", tmp_path / "a.png", *more)
        colours = Image.open(tmp_path / "a.png").convert("RGB").crop((590, 320, 640, 360)).getcolors(10**5)
        feet.append(SHOW.theme.second in {colour for _, colour in colours})
    assert feet == [False, True]
