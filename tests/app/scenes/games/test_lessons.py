"""The games' challenges, guides and spoken descriptions."""

import pytest

from app.drawing.translator import Translator
from app.drawing.view import Viewport
from app.languages.language import load_language
from app.scenes import GAMES
from app.scenes.dive.state import COURT
from compute.fix15 import ONE
from presets import PRESETS
from tests.rig.visitor import point, stroke


def met(session):
    return session.challenges_met.total()


@pytest.mark.parametrize("by_touch", [True, False])
def test_zero_is_found_in_the_top_left_corner_alone(play, by_touch):
    session = play("arcade")
    session.apply("challenge", 1)
    session.advance(300, shown=False)
    session.apply("action", 1)
    session.advance(300, shown=False)
    place = session.scene.params.places.place
    for x, y in ((220, 300), (20, 300), (220, 20), (20, 20)):
        assert not met(session)
        if by_touch:
            stroke(session, place(120, 160), place(x, y), 10)
        else:
            for knob, position in (("knob1", 0.5), ("knob2", 0.5), ("knob1", x / 240), ("knob2", y / 320)):
                session.apply(knob, position)
                session.advance(15, shown=False)
        session.advance(90, shown=False)
    assert met(session) == 1
    session.advance(900, shown=False)
    assert met(session) == 1


def dive(session, swipe, steps):
    """A finger waits where the pearl will land, and at the last moment moves this far against it."""
    session.apply("challenge", 1)
    point(session, 1, "down", (0.5, 0.9))
    for _ in range(steps):
        state = session.scene.state
        if state.phase == "ready":
            session.apply("action", 1)
        x, left = COURT.arrival(state.ball, turn=100)
        against = (-swipe if state.ball.vx > 0 else swipe) if left < 2 else 0
        point(session, 1, "move", (min(max((x / ONE + against) / 800, 0), 1), 0.9))
        session.advance(1, shown=False)
        if met(session):
            return


@pytest.mark.parametrize("seed", range(3))
def test_the_pearl_is_sent_back_by_swimming_against_it(play, seed):
    session = play("treasure-dive", seed)
    dive(session, 60, 1500)
    assert met(session) == 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("tilt", [-1.0, 0.0, 1.0])
def test_a_still_paddle_never_sends_the_pearl_back(play, seed, tilt):
    session = play("treasure-dive", seed, lives=9)
    session.apply("challenge", 1)
    session.apply("tilt", tilt)
    for _ in range(60):
        session.advance(60, shown=False)
        assert session.scene.state.sent_back == 0
        session.apply("action", 1)
    assert not met(session)


@pytest.mark.parametrize("name", ["arcade", "treasure-dive"])
def test_each_label_of_the_guide_is_found_on_the_screen(play, name):
    session = play(name)
    viewport = Viewport((1, 1), (1, 1))
    view = session.scene.view
    found = {}
    for _ in range(3):
        view.draw(viewport)
        found |= {pin.at: at for pin in session.preset.guide.labels if (at := view.locate(viewport, pin.at))}
        session.apply("action", 1)
    assert len(set(found.values())) == len(session.preset.guide.labels)
    assert all(0 < share < 1 for at in found.values() for share in at)


def test_what_is_read_aloud_follows_the_game(play):
    english = Translator()
    snake = play("snake", pace=2)
    snake.scene.game.award(4)
    assert snake.scene.describe(english) == "Snake. Your score is 4."
    snake.advance(200, shown=False)
    assert snake.scene.describe(english) == "Snake: game over. Your score is 4."
    snake.apply("menu", 1)
    assert snake.scene.describe(english) == "Arcade. Choose a game: Snake is marked."
    diver = play("treasure-dive")
    diver.apply("touch", (0.5, 0.5))
    assert diver.scene.describe(english) == "Level 1, lives left: 3. Your score is 0."


@pytest.mark.parametrize("name", ["arcade", *GAMES, "treasure-dive"])
def test_every_phase_is_described_in_each_language(play, name):
    scene = play(name).scene
    game = getattr(scene, "game", scene)
    translators = [Translator(languages=(load_language(code, PRESETS, "test"),)) for code in ("en", "es", "fr", "de")]
    for phase in game.phases:
        game.state.phase = phase
        said = {scene.describe(translator) for translator in translators}
        assert len(said) == 4
        assert all(words.endswith(".") and "{" not in words for words in said)
