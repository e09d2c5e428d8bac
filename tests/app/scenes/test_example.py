"""The scene in docs/architecture.md, taken from the page and run."""

import re
import sys
from textwrap import dedent
from types import ModuleType

import numpy as np
import pytest

from app.devices.knobs import target
from app.drawing.palettes import YELLOW, vga16
from app.scenes import SCENES
from app.session.session import Session
from app.shows.show import load_show
from tests.rig.pictures import pixels
from tests.rig.program import ROOT
from tests.rig.visitor import hints_in

PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Adding a scene")[2]
SOURCE = dedent(re.search(r"```python\n(.*?) *```", PAGE, re.DOTALL)[1])
DISPLAY = (1280, 480)


@pytest.fixture
def start(gpu, tmp_path, monkeypatch):
    """Follows the page's steps, and starts a show of the scene. `label` is written in place of the page's."""

    def begin(words="", label="Speed"):
        module = ModuleType("app.scenes.spot")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(SOURCE.replace('"Speed"', f'"{label}"'), vars(module))
        monkeypatch.setitem(SCENES, *re.search(r'`"(\w+)": "(.+?)"` to `SCENES`', PAGE).groups())
        (tmp_path / "spot.toml").write_text('scene = "spot"\ntitle = "Spot"\n')
        (tmp_path / "show.toml").write_text(f'presets = ["spot.toml"]\n[words]\n{words}\n')
        show = load_show(tmp_path / "show.toml")
        return Session(gpu, show.presets[0]), show

    return begin


def test_it_is_short_and_its_spot_moves(start):
    session, _ = start()
    session.advance(100, shown=True)
    yellow = (pixels(session) == vga16()[YELLOW]).all(axis=2)
    assert np.nonzero(yellow[120])[0].mean() == 200
    assert len(SOURCE.splitlines()) <= 30


def test_it_has_a_slider_that_follows_the_knob(start):
    session, _ = start()
    lengths = []
    for position in (0, 0.5, 1):
        session.apply("knob1", position)
        beside_the_screen = pixels(session, DISPLAY)[:, :300]
        lengths.append((beside_the_screen == session.preset.theme.accent).all(axis=2).sum())
    assert lengths[0] < lengths[1] < lengths[2]
    assert session.scene.params.speed == 9


def test_it_has_a_hint(start):
    session, show = start()
    assert hints_in(session, show) == (("Knob 1", "Speed"),)


def test_the_first_knob_of_a_midi_bank_turns_it(start):
    session, _ = start()
    session.apply(target(session.scene, "bank.0"), 1)
    session.advance(10, shown=False)
    assert session.scene.state.x == 90


def test_a_show_translates_its_slider_and_its_hint(start):
    translated, show = start('Speed = "Vitesse"')
    assert hints_in(translated, show) == (("Knob 1", "Vitesse"),)
    french, _ = start(label="Vitesse")
    english, _ = start()
    np.testing.assert_array_equal(pixels(translated, DISPLAY), pixels(french, DISPLAY))
    assert (pixels(translated, DISPLAY) != pixels(english, DISPLAY)).any()
