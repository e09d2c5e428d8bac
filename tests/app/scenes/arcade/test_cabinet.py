"""The drawn buttons, which way up it stands, and what outlasts a visit to the menu."""

import numpy as np
import pytest

from app.export.render import start
from app.scenes import GAMES
from app.scenes.arcade.colours import BLUE, RED, YELLOW, shade
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from tests.rig.pictures import pixels

COLOURS = {"action": RED, "menu": BLUE, "mode": YELLOW}


def drawn_at(session, button):
    """Where the button's top is seen, outside the field and below the stripes."""
    scene = session.scene
    pixels(session)
    cabinet = scene.params.places
    ink = np.asarray(scene.view.screen.canvas.image) == shade(COLOURS[button], 2)
    ink[:90] = False
    ink[: cabinet.corner[1] + cabinet.field[1] + 5, : cabinet.corner[0] + cabinet.field[0] + 5] = False
    rows, columns = np.nonzero(ink)
    return columns.mean() / cabinet.size[0], rows.mean() / cabinet.size[1]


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
        ((1080, 1920), {}, (270, 480)),
        ((1920, 1080), {}, (640, 360)),
        ((1080, 1920), {"layout": "cabinet"}, (640, 360)),
        ((1920, 1080), {"layout": "upright"}, (270, 480)),
    ],
)
def test_it_turns_upright_by_itself_unless_the_layout_is_set(play, name, display, values, size):
    assert play(name, display=display, **values).scene.view.natural_size == size
