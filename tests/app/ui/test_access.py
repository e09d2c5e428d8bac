"""The options of access, and WCAG 2.2 AA's contrast as it is drawn."""

import numpy as np
import pytest

from app.drawing.theme import contrast
from app.session.session import Session
from app.shows.show import load_show
from app.ui.layout import inside
from tests.rig.visitor import Screen

DISPLAY = (1280, 720)


@pytest.fixture
def screen(gpu, tmp_path):
    def start(keys=""):
        (tmp_path / "show.toml").write_text(f'presets = ["galton-ideal", "pong"]\n{keys}')
        show = load_show(tmp_path / "show.toml")
        return Screen(Session(gpu, show.presets[0]), show, DISPLAY, most_pixels=10_000)

    return start


def commonest(part):
    colours, counts = np.unique(part.reshape(-1, 3), axis=0, return_counts=True)
    return [tuple(colour) for colour in colours[np.argsort(-counts)]]


def strongest_contrast(part):
    """Against its commonest colour."""
    back, *others = commonest(part)
    return max((contrast(back, other) for other in others[:60]), default=np.inf)


@pytest.mark.parametrize(("base", "options"), [("dark", ()), ("light", ()), ("light", ("contrast",))])
@pytest.mark.parametrize("picker", ["", "exhibits", "access"])
def test_words_and_controls_stand_out(screen, base, options, picker):
    shown = screen(f'[theme]\nbase = "{base}"')
    shown.session.apply("challenge", 1)
    how = {"picker": picker, "access": frozenset(options)}
    picture = np.asarray(shown.picture(**how))
    layout = shown.pipeline.layout
    panel = tuple(picture[-1, 0])
    for target in (target for target in shown.pipeline.targets if target.words):
        left, top, width, height = target.rect
        part = picture[top : top + height, left : left + width]
        if target.track:
            edge = part[2 * layout.size : 5 * layout.size // 2, width - 6]
        else:
            edge = part[height // 2, :8]
            part = part[height // 5 : -4, 6:-6]
        assert max(contrast(panel, tuple(colour)) for colour in edge) >= 3, target.name
        assert strongest_contrast(part) >= 4.5, target.name
    if layout.story:
        left, top, width, height = inside(layout.story, layout.size)
        lines = shown.pipeline.interface.cards(shown.pipeline.viewport, layout.scene)
        lines = [card.image for card in lines if card.at[0] == left and top <= card.at[1] < top + height]
        assert len(lines) > 5
        for line in (np.asarray(line.convert("RGB"))[:, 6:] for line in lines):
            is_meter = len(line) == round(1.7 * layout.size)
            assert strongest_contrast(line) >= (3 if is_meter else 4.5)


def test_each_option_does_what_it_says(screen):
    shown = screen()
    shown.draw()
    usual = shown.pipeline.layout.size
    shown.tap("access")
    for option in ("text", "contrast", "lower"):
        shown.tap(f"access.{option}")
    shown.tap("access")
    targets = shown.draw()
    assert shown.pipeline.layout.size >= 1.5 * usual
    assert min(top for _, top, _, _ in targets.values()) >= 0.6 * DISPLAY[1]
    assert shown.picture().getpixel((0, DISPLAY[1] - 1)) == (0, 0, 0)
    assert "param.balls" in targets
    assert shown.session.switches == 1


def test_a_stray_tap_does_not_take_the_exhibit_from_whoever_is_playing(screen):
    shown = screen()
    shown.draw()
    left, top, width, height = shown.pipeline.layout.scene
    shown.contact(1, "down", left + width / 2, top + height / 2)
    shown.tap("next")
    shown.draw()
    assert shown.session.preset.name == "galton-ideal"
    assert shown.pipeline.interface.story.task[0].text == "Someone is still playing"
    shown.contact(1, "up", left + width / 2, top + height / 2)
    shown.tap("next")
    assert shown.session.preset.name == "pong"


def test_with_lowered_controls_the_arcade_is_played_from_them(gpu, tmp_path):
    (tmp_path / "show.toml").write_text('presets = ["arcade"]\nreach = 0.4')
    show = load_show(tmp_path / "show.toml")
    shown = Screen(Session(gpu, show.presets[0]), show, (720, 1280))
    shown.tap("knob1", 0.05)
    shown.tap("action")
    shown.session.advance(2, False)
    assert shown.session.scene.readout()["game"] == "etch"
    assert {"knob1", "knob2", "menu"} <= shown.draw().keys()
    assert min(top for _, top, _, _ in shown.draw().values()) >= 0.6 * 1280


def test_choosing_a_thing_in_a_tank_moves_no_tool(gpu, tmp_path):
    (tmp_path / "lab.toml").write_text('presets = ["ripple-lab"]')
    show = load_show(tmp_path / "lab.toml")
    shown = Screen(Session(gpu, show.presets[0]), show, DISPLAY, most_pixels=10_000)
    before = shown.draw()
    for thing in ("bar", "slits", "lens"):
        shown.session.apply("command", f"add {thing}")
        assert before.items() <= shown.draw().items()
