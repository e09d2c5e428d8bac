"""Contacts that are nobody's doing, Windows's messages, the mouse, and the choice of Xwayland."""

import pytest

from app.glfw_platform import glfw_variant
from app.live.touch.contacts import Contact, StuckContactFilter
from app.live.touch.windows import PointerMessages


def sifter():
    resting = StuckContactFilter()
    return lambda now, *contacts: [each[:2] for each in resting.sift([Contact(*c) for c in contacts], now, 1000, 10)]


def test_a_finger_counts_for_as_long_as_it_travels():
    at = sifter()
    assert at(0, (1, "down", 0, 0), (1, "move", 2, 2)) == [(1, "down")]
    assert [at(second, (1, "move", 9 * second, 0)) for second in range(1, 60)] == [[(1, "move")]] * 59


def test_a_contact_that_flickers_in_one_place_stops_counting_and_others_do_not():
    at = sifter()
    heard = [at(n / 2, (n, "down", 500 + n % 5, 500), (n, "up", 500, 500)) for n in range(60)]
    assert all(heard[:20]) and not any(heard[22:])
    assert at(30, (99, "down", 100, 100)) == [(99, "down")]
    assert at(32, (100, "down", 500, 500)) == [(100, "down")]


def test_windows_messages_become_contacts_in_the_window():
    messages = PointerMessages(lambda: (-1920, 100))

    def send(message, number, x=0, y=0):
        return messages.take(message, 0x2016_0000 | number, (y & 0xFFFF) << 16 | x & 0xFFFF)

    assert not send(0x245, 3), "a pen that hovers"
    assert not send(0x200, 0), "the mouse"
    assert all([send(0x246, 3, -1900, 150), send(0x246, 4, -20, 400), send(0x245, 3, -1800, 160)])
    assert all([send(0x247, 4, -20, 400), send(0x24C, 3)])
    assert messages.poll() == [
        (3, "down", 20, 50),
        (4, "down", 1900, 300),
        (3, "move", 120, 60),
        (4, "up", 1900, 300),
        (3, "up", 120, 60),
    ]
    assert not send(0x245, 3)


def test_a_touch_screen_on_a_wayland_desktop_chooses_xwayland(tmp_path):
    both = {"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}
    for number, properties in enumerate(["0", "5", "2"]):  # a keyboard, a touchpad, a touch screen
        assert glfw_variant(both, tmp_path) is None
        (tmp_path / f"input{number}").mkdir()
        (tmp_path / f"input{number}" / "properties").write_text(f"{properties}\n")
    assert glfw_variant(both, tmp_path) == "x11"
    assert glfw_variant({"WAYLAND_DISPLAY": "wayland-0"}, tmp_path) == "wayland"


@pytest.mark.sweep
def test_the_mouse_brings_the_controls_and_drags_a_slider(run, desktop):
    app = run("galton", "--size", "800x600")
    left, top, _, _ = desktop.box()
    assert app.until(lambda status: status["frames"] > 20)["touch"] == {"screen": False, "fingers": 0, "targets": {}}
    for x in (400, 420):
        desktop.xdotool("mousemove", left + x, top + 300)
    x, y, width, height = app.until(lambda status: status["touch"]["targets"])["touch"]["targets"]["param.gravity"]
    desktop.xdotool("mousemove", left + x + width // 2, top + y + height // 2, "mousedown", 1)
    app.until(lambda status: 0.9 < status["params"]["gravity"] < 1.15)
    desktop.xdotool("mousemove", left + 700, top + 150)
    assert app.until(lambda status: status["params"]["gravity"] == 2)["touch"]["fingers"] == 0
    desktop.xdotool("mouseup", 1, "mousedown", 1)
    app.until(lambda status: status["touch"]["fingers"] == 1)
