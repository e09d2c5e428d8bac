"""The on-screen controls, touched where they are drawn."""

import numpy as np
import pytest

from app.export.thumbnail_worker import draw
from app.live.touch.contacts import Contact
from app.session.session import Session
from app.shows.show import load_show
from app.ui.icons import WHITE
from app.ui.ui_state import Exhibit
from tests.rig.visitor import Screen

DISPLAYS = [(1920, 1080), (1080, 1920), (3840, 1080)]


@pytest.fixture
def screen(gpu, tmp_path):
    def start(text, display=(1280, 720)):
        (tmp_path / "show.toml").write_text(text)
        show = load_show(tmp_path / "show.toml")
        return Screen(Session(gpu, show.presets[0]), show, display)

    return start


def test_nothing_takes_a_touch_until_the_controls_show(screen):
    assert screen('presets = ["galton", "pond"]').draw(touching=False) == {}
    assert screen('presets = [{ preset = "galton", params.clean = true }, "pond"]').draw() == {}


def test_a_finger_stays_put_when_the_panels_move_the_scene_under_it(screen):
    shown = screen('presets = ["pond"]')
    shown.draw(touching=False)
    shown.contact(1, "down", 600, 300)
    (finger,) = shown.session.scene.fingers.values()
    shown.draw()
    shown.contact(1, "move", 602, 301)
    assert finger.at == finger.origin != shown.pipeline.touch_at(600, 300)
    shown.contact(1, "move", 640, 300)
    shown.contact(1, "up", 641, 300)
    assert finger.at == shown.pipeline.touch_at(641, 300)


def test_sliders_come_from_declarations_and_obey_visitors(screen):
    assert {"param.balls", "param.bounciness", "param.gravity", "action"} <= screen(
        'presets = ["galton"]'
    ).draw().keys()
    limited = screen('presets = [{ preset = "galton", visitors = { gravity = [0.3, 0.5], trace = true } }]')
    assert [name for name in limited.draw() if name.startswith("param.")] == ["param.gravity", "param.trace"]
    limited.tap("param.gravity", 0.99)
    limited.tap("param.trace")
    assert (limited.session.scene.params.gravity, limited.session.scene.params.trace) == (0.5, False)
    limited.tap("reset")
    assert limited.session.scene.params == limited.session.scene.preset_params


@pytest.mark.parametrize("ends", [[0.1, 1.5], [1.5, 0.1]])
def test_a_bound_sliders_end_is_named_for_the_value_there(screen, ends):
    binding = f'{{ control = "knob1", turn = "gravity", range = {ends} }}'
    shown = screen(f'presets = [{{ preset = "galton", instrument.bindings = [{binding}] }}]')
    shown.session.apply("knob1", ends.index(1.5))
    shown.draw()
    assert next(each.words for each in shown.pipeline.targets if each.name == "knob1").endswith("More")


def test_a_slider_moves_when_its_knob_does(screen):
    shown = screen('presets = ["galton"]')
    left, top, width, height = shown.draw()["param.gravity"]
    for position in (0.1, 0.9):
        shown.session.apply("knob2", position)
        row = np.asarray(shown.picture(connected=[]))[top : top + height, left : left + width]
        thumb = np.argmax((row == shown.show.theme.second).all(axis=2).sum(axis=0))
        assert thumb / width == pytest.approx(position, abs=0.1)


def test_the_picker_pages_through_a_long_show(screen):
    shown = screen(f"presets = {['galton'] * 59 + ['pong']}")
    shown.tap("exhibits")
    for _ in range(10):
        if "exhibit.59" not in shown.draw():
            shown.tap("page.next")
    shown.tap("exhibit.59")
    assert (shown.session.preset.name, shown.router.picker) == ("pong", "")


@pytest.mark.parametrize("display", DISPLAYS)
def test_a_long_shows_picker_has_a_tab_for_each_topic_and_opens_at_the_present_one(screen, display):
    names = ["galton"] * 9 + ["pong"] * 9 + ["pond", "ripple-lens"] * 4
    shown = screen(f"presets = {names}", display)

    def offered():
        return [int(name.split(".")[1]) for name in shown.draw() if name.startswith("exhibit.")]

    shown.tap("exhibits")
    tabs = {name: rect for name, rect in shown.draw().items() if name.startswith("topic.")}
    assert (len(tabs), offered()) == (4, list(range(9)))
    assert all(min(rect[2:]) >= min(display) / 15 for rect in tabs.values())
    shown.tap("topic.3")
    assert offered() == [19, 21, 23, 25]
    assert tabs.items() <= shown.draw().items()
    shown.tap("exhibit.21")
    assert shown.session.preset.name == "ripple-lens"
    shown.tap("exhibits")
    assert offered() == [19, 21, 23, 25]
    shown.tap("topic.1")
    assert offered() == list(range(9, 18))


def test_a_short_shows_picker_has_no_tabs(screen):
    shown = screen('presets = ["galton", "pond", "pong"]')
    assert {"exhibit.0", "exhibit.2", "topic.0"} - shown.draw(picker="exhibits").keys() == {"topic.0"}


def test_a_touch_beside_the_picker_closes_it_and_reaches_no_scene(screen):
    shown = screen('presets = ["pond", "galton"]')
    shown.tap("exhibits")
    shown.draw()
    shown.contact(1, "down", 1000, 30)
    assert (shown.router.picker, shown.session.scene.fingers) == ("", {})


def test_the_picker_shows_each_exhibits_picture(screen, gpu, tmp_path):
    shown = screen('presets = ["pong", "galton"]')
    draw(gpu, shown.show.presets[1], tmp_path / "galton.png")
    shown.tap("exhibits")
    left, top, width, height = shown.draw()["exhibit.1"]
    exhibits = (Exhibit("Pong"), Exhibit("Galton", tmp_path / "galton.png"))
    plain, pictured = (
        shown.picture(**more).crop((left, top, left + width, top + height)) for more in ({}, {"exhibits": exhibits})
    )
    assert len(pictured.getcolors(10**6)) > 5 * len(plain.getcolors(10**6))


@pytest.mark.parametrize("display", DISPLAYS)
@pytest.mark.parametrize("reach", [1, 0.5])
def test_targets_are_large_and_within_reach(screen, display, reach):
    shown = screen(f'reach = {reach}\nlanguages = ["de", "en", "fr"]\npresets = ["galton-ideal", "pond"]', display)
    shown.session.apply("challenge", 1)
    shown.session.apply("explain", 1)
    for picker, last in (("", "action"), ("exhibits", "exhibit.1"), ("languages", "language.fr")):
        targets = shown.draw(picker=picker)
        assert {"exhibits", "challenge", last} <= targets.keys()
        for name, (left, top, width, height) in targets.items():
            if name != "beside":
                assert min(width, height) >= min(display) / 15, name
                assert (1 - reach) * display[1] <= top <= display[1] - height, name
                assert 0 <= left <= display[0] - width, name


def test_the_hand_moves_beside_what_it_drags_and_the_title_stays(screen):
    shown = screen('presets = [{ preset = "ripple-lens", params = { gain = 0.05, head_start = 0 } }]')
    plain = np.asarray(shown.picture())
    places = []
    for steps in (30, 60):
        shown.session.advance(steps, shown=False)
        hinted = np.asarray(shown.picture(shown_gestures=True, hinting=True))
        left, _, width, height = shown.pipeline.layout.scene
        places.append(np.argwhere((hinted[:height, left:] == WHITE).all(axis=2)).mean(axis=0) / (height, width))
        np.testing.assert_array_equal(hinted[height:], plain[height:])
    assert places[1][1] - places[0][1] > 0.04
    assert places[0] == pytest.approx((0.28, 0.52), abs=0.06)


def test_a_knob_is_pictured_only_while_one_is_connected(screen):
    shown = screen('presets = ["galton"]')
    left, top, width, height = shown.draw()["param.gravity"]
    box = (left, top, left + width, top + height)
    rows = [shown.picture(connected=connected).crop(box) for connected in ([], ["action"], ["knob2"])]
    assert rows[0] == rows[1] != rows[2]


def test_menu_opens_the_guide_on_a_panel_and_attract_mode_closes_it(screen):
    shown = screen('presets = ["galton"]')
    session = shown.session
    shown.draw(touching=False)
    assert not shown.pipeline.layout.story
    session.apply("menu", 1)
    shown.draw(touching=False)
    assert shown.pipeline.layout.story
    assert len(shown.pipeline.interface.annotations.pin_labels) == len(session.preset.guide.labels)
    session.apply("attract", 1)
    assert not session.guide_open


def test_a_hurried_frame_puts_off_moves_but_loses_none(screen):
    shown = screen('presets = ["pond"]')
    shown.draw()

    def phases(*contacts):
        return [
            value["phase"] for _, value in shown.router.route([Contact(1, *each) for each in contacts], hurried=True)
        ]

    assert phases(("down", 600, 300), ("move", 610, 300)) == ["down"]
    assert [phases(("move", x, 300)) for x in (620, 630, 640, 650)] == [[], [], ["move"], []]
    assert phases(("up", 650, 300)) == ["move", "up"]


def test_a_game_is_left_by_the_house(screen):
    shown = screen('presets = ["snake"]')
    shown.tap("menu")
    assert shown.session.scene.visit.name == "menu"
    assert "menu" not in shown.draw()


def test_what_can_be_tilted_and_shaken_can_be_so_by_touch(screen):
    assert not {"tilt", "flick"} & (
        screen('presets = ["pond"]').draw().keys() | screen('presets = ["treasure-dive"]').draw().keys()
    )
    shown = screen('presets = ["beads"]')
    shown.tap("tilt", 0.01)
    shown.tap("flick")
    handling = shown.session.scene.simulation.state.handling
    assert (handling.tilt, shown.session.scene.position("tilt")) == (-1, 0)
    assert handling.shaken
