"""Corners, the test grid and several projectors, on real X servers."""

import json
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import Image

from app.config.settings import load_settings
from app.config.settings_writer import save_corners
from tests.rig.desktop import Projectors
from tests.rig.osc import free_port
from tests.rig.program import Running, pegpond
from tests.rig.touchscreen import TouchDesktop
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep
LEFT_HALF = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]
TWO = """# The east wall
[[projectors]]
monitor = {}
part = [0, 0, 0.625, 1]

[[projectors]]
monitor = {}
part = [0.375, 0, 0.625, 1]
"""


def is_lit(image):
    return np.asarray(image).any(axis=2).mean() > 0.5


def has_grid(status):
    return status["projection"]["grid"]


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "wall.toml").write_text("# The east wall\n")
    return tmp_path / "wall.toml"


@pytest.fixture
def wall(home, monkeypatch, tmp_path, tuned, settings):
    """Starts an X server with several monitors, and the program on it with these settings."""
    with ExitStack() as stack:

        def start(text, *args, count=2, off=()):
            desktop = stack.enter_context(Projectors(tmp_path, count))
            monkeypatch.setenv("DISPLAY", desktop.display)
            for place in off:
                desktop.unplug(place)
            settings.write_text(text)
            return desktop, stack.enter_context(Running(tmp_path, "pond-fish", "--settings", settings, *args))

        yield start


@pytest.mark.parametrize("kind", ["card", pytest.param("software", marks=pytest.mark.software)])
def test_an_exhibit_follows_edits_to_its_corners_and_mask(wall, settings, kind):
    desktop, app = wall("", "--exhibit", count=1)
    left, right = (0, 0, 318, 360), (322, 0, 640, 360)
    eventually(lambda: is_lit(desktop.grab(right)), "the picture")
    save_corners(settings, LEFT_HALF)
    eventually(lambda: not desktop.grab(right).getbbox() and is_lit(desktop.grab(left)), "the left half")

    settings.write_text("[display]\ncorners = 5")
    assert app.until(lambda status: "four pairs" in "".join(status["problems"]))["projection"]["corners"] == LEFT_HALF
    settings.write_text('[display]\nmask = "floor.png"')
    for hidden, shown, greys in [(left, right, b"\0\xff"), (right, left, b"\xff\0")]:
        Image.frombytes("L", (2, 1), greys).resize((640, 1), Image.NEAREST).save(settings.with_name("floor.png"))
        eventually(lambda: not desktop.grab(hidden).getbbox() and is_lit(desktop.grab(shown)), "the mask")  # noqa: B023
    assert app.until(lambda status: not status["problems"])["restarts"] == 0


def test_touches_follow_the_corners(home, monkeypatch, tmp_path, tuned, settings):
    take = tmp_path / "take.jsonl"

    def landings():
        events = [json.loads(line) for line in take.read_text().split("\n")[1:-1]]
        values = [event["value"] for event in events if event.get("control") == "pointer"]
        return [value["at"] for value in values if value["phase"] == "down"]

    with TouchDesktop(tmp_path, (640, 480)) as desktop:
        monkeypatch.setenv("DISPLAY", desktop.display)
        with Running(tmp_path, "pond-fish", "--exhibit", "--settings", settings, "--record", take) as app:
            desktop.window()
            desktop.tap(600, 10)
            app.until(lambda status: status["state"] == "visitor" and status["touch"]["targets"])
            before = len(landings())
            desktop.tap(200, 160)
            eventually(lambda: len(landings()) > before, "a touch")
            save_corners(settings, [[0.5, 0.5], [0, 0.5], [0, 0], [0.5, 0]])
            app.until(lambda status: status["projection"]["corners"][0] == [0.5, 0.5])
            desktop.tap(500, 160)
            desktop.tap(320 - 100, 240 - 80)
            eventually(lambda: len(landings()) > before + 1, "another")
    plain, warped = landings()[before:]
    assert warped == pytest.approx(plain, abs=0.005)


def test_staff_move_corners_by_mouse_and_keys(wall, settings):
    desktop, app = wall(TWO.format(1, 2), "--exhibit")

    def saved(projector, corner, x, y):
        def pixels():
            table = (
                load_settings(settings).display if projector is None else load_settings(settings).projectors[projector]
            )
            return tuple(np.multiply(table.corners[corner], (1024 if projector is None else 640, 360)))

        eventually(lambda: pixels() == pytest.approx((x, y), abs=0.02), pixels)

    desktop.window()
    desktop.xdotool("keydown", "ctrl+alt+shift+g")
    step = app.until(has_grid)["step"]
    desktop.xdotool("keyup", "ctrl+alt+shift+g")
    desktop.keys(*["shift+Tab"] * 4, "shift+Right")
    saved(None, 0, 10, 0)
    desktop.keys(*["Tab"] * 5, "Left", "Left", "shift+Down", "ctrl+Down")
    saved(0, 1, 638, 10.25)
    desktop.xdotool("mousemove", 660, 330, "mousedown", 1, "mousemove", 680, 320, "mousemove", 700, 300, "mouseup", 1)
    saved(1, 3, 40, 330)
    desktop.keys("r")
    saved(1, 3, 0, 360)
    desktop.keys("ctrl+z")
    saved(1, 3, 40, 330)
    assert app.status["step"] == step
    desktop.keys("Escape")
    app.until(lambda status: not has_grid(status) and status["step"] > step)
    assert settings.read_text().startswith("# The east wall")


def test_corners_that_cannot_be_saved_hold_and_are_reported(run, desktop, settings):
    settings.chmod(0o444)
    app = run("galton-rp2040", "--size", "400x300", "--settings", settings)
    desktop.keys("F3")
    app.until(has_grid)
    desktop.keys("shift+Right", "F3")
    status = app.until(lambda status: "read-only" in "".join(status["problems"]) and not has_grid(status))
    assert status["projection"]["corners"][0] == [0.025, 0]


def test_the_grid_is_shown_by_osc_while_asleep_and_visitors_cannot_move_it(wall, settings):
    desktop, app = wall(TWO.format(1, 2), "--exhibit", "--osc", free_port())
    pegpond("send", "sleep")
    eventually(lambda: not desktop.grab().getbbox(), "the dark")
    pegpond("send", "grid", 1)
    eventually(lambda: is_lit(desktop.shown_by(0)) and is_lit(desktop.shown_by(1)), "the grid")
    (red, _, blue), (other_red, _, other_blue) = (np.mean(desktop.shown_by(place), axis=(0, 1)) for place in (0, 1))
    assert red > 2 * blue
    assert other_blue > 2 * other_red
    desktop.keys("F3", "shift+Right")
    desktop.xdotool("mousemove", 20, 20, "mousedown", 1, "mousemove", 80, 80, "mouseup", 1)
    pegpond("send", "grid", 0)
    app.until(lambda status: not has_grid(status))
    assert settings.read_text() == TWO.format(1, 2)


def paused(desktop, app):
    """What each monitor shows of a picture that stands still."""
    app.type("pause")
    app.until(lambda status: status["paused"])
    seen = []

    def is_still():
        frames = app.status["frames"]
        app.until(lambda status: status["frames"] > frames + 5)
        seen.append([np.asarray(desktop.shown_by(place)).astype(int) for place in range(len(desktop.places))])
        return len(seen) > 1 and np.array_equal(*seen[-2:])

    eventually(is_still, "a still picture")
    return seen[-1]


@pytest.mark.parametrize("kind", ["card", pytest.param("software", marks=pytest.mark.software)])
def test_four_projectors_show_one_blended_picture(wall, kind):
    parts = [[x, y, 0.625, 0.625] for y in (0, 0.375) for x in (0, 0.375)]
    text = "".join(f'[[projectors]]\nmonitor = "DUMMY{place}"\npart = {part}\n' for place, part in enumerate(parts))
    desktop, app = wall(text, count=4)
    desktop.keys("F11")
    app.until(lambda status: status["display"] == [1024, 576] and not status["problems"])
    eventually(lambda: desktop.box() == (0, 0, 1280, 720), desktop.box)
    shown = paused(desktop, app)
    light = np.zeros((576, 1024, 3))
    for image, (x, y, _, _) in zip(shown, parts, strict=True):
        light[round(576 * y) :, round(1024 * x) :][:360, :640] += (image / 255) ** 2.2
    desktop.keys("F12")
    whole = np.asarray(Image.open(eventually(lambda: next(app.folder.glob("[!.]*.png"), None), "the screenshot")))
    assert np.percentile(np.abs(255 * light ** (1 / 2.2) - whole), 90) < 2


@pytest.mark.parametrize("monitors", [('"DUMMY0"', '"dummy1"'), (1, 2)], ids=["names", "numbers"])
def test_a_projector_that_is_switched_off_comes_back_in_its_place(wall, monitors):
    desktop, app = wall(TWO.format(*monitors), "--exhibit", "--osc", free_port())
    eventually(lambda: desktop.box() == (0, 0, 1280, 360), desktop.box)
    pegpond("send", "grid", 1)
    frames = app.until(has_grid)["frames"]
    app.until(lambda status: status["frames"] > frames + 2)
    before = [np.asarray(desktop.shown_by(place)).astype(int) for place in (0, 1)]

    def is_as_before(place):
        return (np.abs(desktop.shown_by(place) - before[place]).max(axis=2) > 2).mean() < 0.01

    desktop.unplug(0)
    status = app.until(lambda status: "is not connected" in "".join(status["problems"]))
    assert [each["on"] for each in status["projection"]["projectors"]] == [False, True]
    eventually(lambda: desktop.box() == (0, 0, 640, 360) and is_as_before(1), desktop.box)
    desktop.replug(0, at=(640, 0))  # so the two have changed places on the desktop
    eventually(lambda: is_as_before(0) and is_as_before(1), "both")
    after = app.until(lambda status: not status["problems"])
    assert (after["display"], after["switches"]) == ([1024, 360], status["switches"])


def test_a_projector_that_is_off_at_the_start_joins_in(wall):
    desktop, app = wall(TWO.format('"DUMMY0"', '"DUMMY1"'), "--exhibit", off=[1])
    assert app.until(lambda status: "DUMMY1 is not connected" in "".join(status["problems"]))["display"] == [1024, 360]
    desktop.replug(1, at=(0, 0))
    app.until(lambda status: "mirrors another" in "".join(status["problems"]))
    desktop.replug(1, at=(640, 0))
    eventually(lambda: desktop.box() == (0, 0, 1280, 360) and is_lit(desktop.shown_by(1)), desktop.box)
    assert app.until(lambda status: not status["problems"])["restarts"] == 0
