"""The drawn buttons, which way up it stands, and what outlasts a visit to the menu."""

import numpy as np
import pytest

from app.drawing.view import Viewport
from app.export.render import start
from app.scenes import GAMES, game_class
from app.scenes.arcade.colours import BLUE, RED, YELLOW, palette, shade
from app.scenes.arcade.layouts import HEIGHT
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from compute.fix15 import ONE
from hw_bridge.controls import CONTROLS
from tests.rig.visitor import point

COLOURS = {"action": RED, "menu": BLUE, "mode": YELLOW}
PANEL = Viewport((1, 1), (1, 1), controls=frozenset(CONTROLS))
FINGERS = Viewport((1, 1), (1, 1), by_touch=True)


def drawn_at(session, button):
    """The touch that lands on the glint of a button's top."""
    view = session.scene.view
    view.draw(PANEL)
    ink = np.asarray(view.screen.canvas.image)
    is_glint = (ink[1:] == shade(COLOURS[button], 2)) & (ink[:-1] == shade(COLOURS[button], 4))
    row, column = np.argwhere(is_glint)[-1]
    return view.touch_at(PANEL, column / ink.shape[1], row / ink.shape[0])


def whole_state(session):
    return {key: value for key, value in session.scene.save().state.items() if key != "finger"}


@pytest.mark.parametrize("layout", ["cabinet", "upright"])
@pytest.mark.parametrize("name", ["arcade", *GAMES])
def test_tapping_a_drawn_button_presses_it(play, name, layout):
    for button in COLOURS.keys() & play(name).scene.hints.keys():
        tapped, pressed, left = (play(name, layout=layout) for _ in range(3))
        for session in (tapped, pressed, left):
            session.advance(20, shown=False)
        tapped.apply("touch", drawn_at(tapped, button))
        pressed.apply(button, 1)
        assert whole_state(tapped) == whole_state(pressed) != whole_state(left)


@pytest.mark.parametrize(("layout", "touch"), [("cabinet", (0.8, 0.53)), ("upright", (0.25, 0.92))])
def test_a_recorded_touch_finds_its_button_where_it_always_has(play, layout, touch):
    session = play("snake", layout=layout)
    session.apply("touch", touch)
    assert session.scene.readout()["state"] == "menu"


@pytest.mark.parametrize(("layout", "room", "least"), [("cabinet", (1520, 980), 960), ("upright", (1080, 1300), 1130)])
def test_the_field_takes_most_of_the_height_and_is_touched_where_it_is_seen(play, layout, room, least):
    session = play("etch", layout=layout)
    view = session.scene.view
    width, height = view.natural_size
    assert HEIGHT * min(room[0] / width, room[1] / height) > least
    view.draw(FINGERS)
    point(session, 1, "down", view.touch_at(FINGERS, 200.5 / width, 100.5 / height))
    assert tuple(view.draw(FINGERS).read().getpixel((200, 100))) == tuple(palette()[shade(RED)])
    assert view.locate(FINGERS, "piece") == pytest.approx((200.5 / width, 100.5 / height))


@pytest.mark.parametrize("layout", ["cabinet", "upright"])
@pytest.mark.parametrize("name", GAMES)
def test_a_tap_on_a_games_picture_opens_it(play, layout, name):
    session = play("arcade", layout=layout)
    view = session.scene.view
    view.draw(FINGERS)
    ink = view.screen.canvas.image
    picture = np.asarray(game_class(name).picture()).repeat(2, 0).repeat(2, 1)
    assert len(np.unique(picture)) >= 4
    x, y = view.locate(FINGERS, name)
    left = round(x * ink.width) - 72
    tops = [
        top
        for top in range(ink.height)
        if np.array_equal(ink.crop((left + 4, top, left + 140, top + 78)), picture[2:, 4:140])
    ]
    assert len(tops) == 1
    assert tops[0] < y * ink.height < tops[0] + 78
    point(session, 1, "down", view.touch_at(FINGERS, x, y))
    assert session.scene.visit.name == name


@pytest.mark.parametrize("name", ["bricks", "pong"])
def test_a_paddle_stays_with_a_finger_that_strays_over_the_buttons(play, name):
    session = play(name, layout="upright")
    view = session.scene.view
    view.draw(FINGERS)
    point(session, 1, "down", view.touch_at(FINGERS, 0.4, 0.85))
    for x in (40, 200):
        point(session, 1, "move", view.touch_at(FINGERS, (x + 2) / 304, 0.95))
        session.advance(20, shown=False)
        state = session.scene.game.state
        assert (state if name == "bricks" else state.sides[0]).paddle.x / ONE == pytest.approx(x, abs=2)


def test_a_drag_over_a_button_does_not_press_it(play):
    session = play("bricks")
    x, y = drawn_at(session, "menu")
    for across in np.linspace(0.5, x + 0.1, 30):
        session.apply("touch", (across, y))
        session.advance(1, shown=False)
    assert session.scene.readout()["state"] == "ready"


def test_tapping_the_last_banner_plays_again(play):
    session = play("snake", pace=2)
    session.advance(200, shown=False)
    assert session.scene.readout()["state"] == "over"
    session.apply("touch", (0.5, 0.5))
    assert session.scene.readout()["state"] == "ready"


def use(session, *moves):
    for move in moves:
        session.apply(*move)
        session.advance(40, shown=False)


def sheet(session):
    return session.scene.save().arrays["sheet"]


@pytest.fixture(params=["etch", "arcade"])
def etched(play, request):
    session = play(request.param)
    use(session, ("action", 1), ("knob1", 0.7), ("knob2", 0.4))
    assert sheet(session).any()
    return session


def test_the_etching_outlasts_the_menu_another_game_and_a_snapshot(gpu, etched, tmp_path):
    drawing = sheet(etched)
    use(etched, ("menu", 1), ("knob1", 0.5), ("action", 1))
    assert etched.scene.readout()["game"] == "boids"
    save_snapshot(etched, tmp_path / "away.npz")
    resumed, _ = start(gpu, load_preset(etched.preset.name), {}, load=tmp_path / "away.npz")
    for session in (etched, resumed):
        use(session, ("menu", 1), ("knob1", 0.1), ("action", 1))
        use(session, ("knob1", 0.6))  # the knob has moved meanwhile, which must draw no line
        np.testing.assert_array_equal(sheet(session), drawing)
        use(session, ("action", 1), ("menu", 1), ("action", 1))
        assert not sheet(session).any()


def test_attract_mode_clears_an_etching_that_is_not_showing(etched):
    use(etched, ("menu", 1))
    etched.apply("attract", 1)
    use(etched, ("attract", 0), ("menu", 1), ("action", 1))
    assert not sheet(etched).any()


@pytest.mark.parametrize("name", ["arcade", *GAMES])
@pytest.mark.parametrize(
    ("display", "values", "size"),
    [
        ((1080, 1920), {}, (304, 360)),
        ((1920, 1080), {}, (500, 324)),
        ((1080, 1920), {"layout": "cabinet"}, (500, 324)),
        ((1920, 1080), {"layout": "upright"}, (304, 360)),
    ],
)
def test_it_turns_upright_by_itself_unless_the_layout_is_set(play, name, display, values, size):
    assert play(name, display=display, **values).scene.view.natural_size == size
