"""Scenes call the controls what the show calls them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFont

from app.drawing import canvas
from app.drawing.pixel_fonts import SMALL
from app.drawing.text import words_mask
from app.drawing.translator import Translator
from app.drawing.view import Viewport
from app.pipeline import FramePipeline
from app.scenes import GAMES, game_class
from app.scenes.arcade.colours import GREEN, RED, palette, shade
from app.scenes.arcade.menu import Menu
from app.scenes.dive import hud
from app.ui.frame_options import FrameOptions
from tests.rig.pictures import PICTURES

FONT = Path(ImageFont.truetype("DejaVuSans.ttf").path)
NAMES = {"knob1": "Left wheel", "knob2": "Right wheel", "action": "Green button", "menu": "Home", "mode": "Lever"}


def shown(session, translator):
    pipeline = FramePipeline(session.gpu)
    size = session.scene.view.natural_size
    pipeline.draw(session.scene, FrameOptions(session.preset, size, translator))
    return np.asarray(pipeline.still().read())


@pytest.fixture
def said(monkeypatch):
    """Every line that is lettered with a show's words."""
    lines = []
    hud.lettered.cache_clear()
    for module in (canvas, hud):
        monkeypatch.setattr(module, "words_mask", lambda text, *rest: lines.append(text) or words_mask(text, *rest))
    return lines


@pytest.mark.parametrize("name", ["arcade", "etch", "snake", "bricks", "pong", "boids", "treasure-dive"])
def test_names_that_change_while_it_runs_are_drawn_and_change_no_state(play, said, name):
    named, plain = play(name), play(name)
    shown(named, Translator())
    said.clear()
    for _ in range(4):
        shown(named, Translator(names=NAMES))
        for session in (named, plain):
            session.apply("action", 1)
            session.advance(100, shown=False)
    assert named.scene.save().state == plain.scene.save().state
    prose = " ".join(f"{game.about} {game.tagline}" for game in (Menu, *map(game_class, GAMES)))
    words = " ".join(line for line in said if line not in prose).lower()
    assert "green button" in words
    assert not [usual for usual in ("action", "the button", "knob", "menu", "mode") if usual in words]


@pytest.mark.parametrize(("name", "colours"), [("Green button", {GREEN}), ("Bouton vert", set()), ("Red", {RED})])
def test_a_button_has_only_the_colour_that_it_is_called(play, name, colours):
    session = play("pong")
    shown(session, Translator(names={"action": name}))
    panel = np.asarray(session.scene.view.screen.canvas.image)[60:, 376:]
    assert {hue for hue in (RED, GREEN) if (panel == shade(hue, 2)).any()} == colours


@pytest.mark.parametrize("name", ["arcade", *GAMES, "treasure-dive"])
@pytest.mark.parametrize("connected", [(), ("knob1",), ("encoder", "action"), ("knob1", "knob2", "mode", "menu")])
def test_only_connected_controls_are_drawn_or_spoken_of(play, said, name, connected):
    names = {control: f"#{number}" for number, control in enumerate([*NAMES, "encoder", "flick", "tilt"])}
    viewport = Viewport(
        (1, 1), (1, 1), translator=Translator(names=names), by_touch=not connected, controls=frozenset(connected)
    )
    session = play(name)
    game = getattr(session.scene, "game", session.scene)
    for phase in game.phases:
        game.state.phase = phase
        session.scene.view.draw(viewport)
    words = " ".join(said).lower()
    spoken_of = {control for control, called in names.items() if called in words}
    assert {*connected[:1]} <= spoken_of <= {*connected}
    assert "axis" not in words
    assert "knob1" in connected or "knob" not in words


def test_pongs_players_differ_by_more_than_colour(play, said):
    session = play("pong")
    game = session.scene.game
    for phase in game.phases:
        game.state.phase = phase
        shown(session, Translator(names=NAMES | {"action": "Go"}))
    words = set(" ".join(said).lower().split())
    assert {"top", "bottom"} <= words
    assert not {"red", "green"} & words
    session.advance(1, shown=False)
    is_lit = shown(session, Translator()).max(axis=2) > 100
    assert [bool(is_lit[y, 232:268].all()) for y in (19, 305)] == [False, True]


def test_its_picture(play):
    session = play("pong", points=1)
    names = NAMES | {"action": "the big green button on the left"}
    hints = {"knob2": "the second player's paddle, which is at the top of the screen", "menu": ""}
    while "won" not in session.scene.readout()["state"]:
        session.advance(100, shown=False)
    expected = Image.open(PICTURES / "pong-named.png").convert("RGB")
    np.testing.assert_array_equal(shown(session, Translator(names=names, preset_hints=hints)), expected)


def test_the_cabinet_letters_a_shows_words_as_they_were_written(play, said):
    shown(play("snake"), Translator({"Other games": "Andere Spiele"}, NAMES))
    assert {"Andere Spiele", "Twist to turn"} <= set(said)


def test_a_script_that_the_pixel_font_lacks_is_drawn_in_the_shows_font():
    words = "الزر الأخضر"
    joined, apart = (words_mask(text, FONT, SMALL, 1, 200) for text in (words, "\u200c".join(words)))
    assert joined.getbbox()
    assert joined.width < apart.width
    assert joined != words_mask(words, None, SMALL, 1, 200)
    assert words_mask("Knopf", FONT, SMALL, 1, 200) == words_mask("Knopf", None, SMALL, 1, 200)


@pytest.mark.sweep
def test_a_window_draws_the_shows_names(run, desktop, tmp_path):
    (tmp_path / "show.toml").write_text('presets = ["pong"]\n[controls]\naction = "Green button"\n')
    running = run("--show", tmp_path / "show.toml", "--size", "500x324")
    running.until(lambda status: status["frames"] > 5 and not status["fading"])
    assert desktop.grab(desktop.box()).getpixel((391, 233))[:3] == tuple(palette()[shade(GREEN, 2)])
