"""Real fingers, through XInput 2."""

import json
import os
import shutil
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from app.drawing.output import OutputTransform
from app.shows.show import load_show
from tests.rig.program import Running, render
from tests.rig.touchscreen import TouchDesktop
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep


class Kiosk:
    """An exhibit, touched at the places that it shows, however its display is turned."""

    def __init__(self, glass, app, rotation):
        self.glass = glass
        self.app = app
        self._back = OutputTransform(OutputTransform(glass.size, rotation).upright, -rotation % 360)

    def on_glass(self, x, y):
        return self._back.to_upright(x, y)

    def in_scene(self, across, down):
        left, top, width, height = self.app.status["layout"]["scene"]
        return self.on_glass(left + across * width, top + down * height)

    def tap_at(self, across, down):
        self.glass.tap(*self.in_scene(across, down))

    def wake(self):
        self.tap_at(0.9, 0.9)
        self.app.until(lambda status: "reset" in status["touch"]["targets"])

    def tap(self, name):
        status = self.app.until(lambda status: name in status["touch"]["targets"] and not status["fading"])
        left, top, width, height = status["touch"]["targets"][name]
        self.glass.tap(*self.on_glass(left + width / 2, top + height / 2))


@pytest.fixture
def kiosk(tmp_path, home, monkeypatch, tuned):
    with ExitStack() as stack:
        glass = stack.enter_context(TouchDesktop(home))
        monkeypatch.setenv("DISPLAY", glass.display)

        def start(show=None, *args, rotation=0, prepared=True):
            if show:
                (tmp_path / "show.toml").write_text(show)
                args = ("--show", tmp_path / "show.toml", *args)
            app = stack.enter_context(Running(tmp_path, "--exhibit", "--rotation", rotation, *args))
            upright = list(OutputTransform(glass.size, rotation).upright)
            app.until(lambda status: status.get("ready") or not prepared, 120)
            app.until(lambda status: status.get("display") == upright and not status["fading"])
            glass.window()
            return Kiosk(glass, app, rotation)

        yield start


def test_three_fingers_leave_three_wakes_and_replay(kiosk, tmp_path):
    still = '[[presets]]\npreset = "pond"\nparams = { rain = 0, shapes = [] }\n'
    exhibit = kiosk(still, "--record", tmp_path / "day.jsonl")
    touch = exhibit.app.status["touch"]
    assert (touch["screen"], touch["fingers"], list(touch["targets"])) == (True, 0, ["access"])
    exhibit.tap("access")
    exhibit.app.until(lambda status: "reset" in status["touch"]["targets"])
    shares = (0.3, 0.5, 0.8)
    exhibit.glass.drag(*((exhibit.in_scene(x, 0.25), exhibit.in_scene(x, 0.6)) for x in shares), lift=False)
    exhibit.app.until(lambda status: status["touch"]["fingers"] == 3)
    exhibit.app.stop()
    header, *lines = map(json.loads, (tmp_path / "day.jsonl").read_text().splitlines())
    pointers = [line for line in lines if line["control"] == "pointer"]
    assert sorted(line["value"]["id"] for line in pointers if line["value"]["phase"] == "down") == [1, 2, 3]
    assert "touch" not in {line["control"] for line in lines}, "the first finger must not be a mouse as well"
    # Replayed in still water, at the pace that they were made.
    first = pointers[0]["step"]
    alone = [header, *(line | {"step": line["step"] - first} for line in pointers)]
    (tmp_path / "alone.jsonl").write_text("\n".join(map(json.dumps, alone)))
    render("pond", "--steps", 12, "--input", tmp_path / "alone.jsonl", "--save", tmp_path / "end.npz")
    stirred = np.abs(np.load(tmp_path / "end.npz")["height"]).max(axis=0) > 20_000
    starts = np.flatnonzero(np.diff(stirred.astype(int)) == 1)
    ends = np.flatnonzero(np.diff(stirred.astype(int)) == -1)
    assert (starts + ends) / 2 / len(stirred) == pytest.approx(shares, abs=0.02)


def test_two_fingers_drag_two_things_at_once(kiosk):
    tank = """
    [[presets]]
    preset = "ripple-lens"
    params.sources = [{ at = [0.75, 0.5] }]
    params.shapes = [{ form = "lens", fill = "shallows", at = [0.4, 0.5], size = [0.2, 0.2] }]
    """
    exhibit = kiosk(tank)
    exhibit.wake()
    at = exhibit.in_scene
    exhibit.glass.drag((at(0.37, 0.425), at(0.37, 0.245)), (at(0.82, 0.425), at(0.745, 0.605)))
    params = exhibit.app.until(lambda status: status["params"]["sources"][0]["at"][1] > 0.62)["params"]
    assert params["shapes"][0]["at"] == pytest.approx([0.4, 0.33], abs=0.04)
    assert params["sources"][0]["at"] == pytest.approx([0.69, 0.67], abs=0.04)


@pytest.mark.software  # as a card, llvmpipe takes so long to fill a tank that the exhibit counts as hung
@pytest.mark.parametrize("rotation", [0, 90])
def test_every_exhibit_of_the_default_show_is_visited_and_a_game_finished_by_touch_alone(kiosk, rotation):
    exhibit = kiosk(rotation=rotation, prepared=False)
    app = exhibit.app
    exhibit.wake()
    names = [preset.name for preset in load_show().presets]
    for place, name in list(enumerate(names))[1:]:
        if rotation:
            exhibit.tap("exhibits")
        exhibit.tap(f"exhibit.{place}" if rotation else "next")
        app.until(lambda status, name=name: status["preset"] == name and not status["fading"])
    exhibit.tap("exhibits")
    exhibit.tap(f"exhibit.{names.index('arcade')}")
    app.until(lambda status: status["preset"] == "arcade" and not status["fading"])
    exhibit.tap_at(*((0.75, 0.25) if rotation else (0.5, 0.3)))
    app.until(lambda status: status["readout"]["game"] == "snake" and status["readout"]["state"] == "playing")
    exhibit.tap_at(0.15, 0.5)
    over = app.until(lambda status: status["readout"]["state"] == "over")
    assert over["readout"]["head"][0] == 0, "it was steered into the left wall"
    exhibit.tap("menu")
    app.until(lambda status: status["readout"]["state"] == "menu")
    exhibit.tap("language")
    exhibit.tap("language.de")
    assert app.until(lambda status: status["language"] == "de")["languages"] == {"de": {"arcade": 1}}
    assert (app.status["restarts"], app.status["problems"]) == (0, [])


def test_a_resting_palm_does_not_keep_attract_mode_away(kiosk, home):
    exhibit = kiosk('idle = 4\nlanguages = ["en", "es"]\npresets = ["galton"]')
    app, glass = exhibit.app, exhibit.glass
    glass.touch(1, "down", 700, 300)
    exhibit.tap("language")
    app.until(lambda status: status["language"] == "es")

    def trembling_until_attract():
        for shift in (12, 0):
            glass.touch(1, "move", 700 + shift, 300)
            time.sleep(0.05)
        return app.status["state"] == "attract"

    eventually(trembling_until_attract, "attract mode")
    assert all(trembling_until_attract() for _ in range(10))
    assert (app.status["language"], list(app.status["touch"]["targets"])) == ("en", ["access"])
    glass.touch(1, "move", 900, 300)
    app.until(lambda status: status["state"] == "visitor" and status["touch"]["fingers"] == 1)
    app.stop()
    (month,) = (home / ".local" / "state" / "pegpond" / "usage").glob("*.csv")
    heading, row = (line.split(",") for line in month.read_text().splitlines())
    assert dict(zip(heading, row, strict=True))["language_es"] == "1"


def test_the_pickers_pictures_are_drawn_meanwhile(kiosk):
    shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "pegpond", "thumbnails"), ignore_errors=True)
    exhibit = kiosk('presets = ["pong", "galton"]')
    exhibit.wake()
    exhibit.tap("exhibits")
    status = exhibit.app.until(lambda status: "exhibit.1" in status["touch"]["targets"])
    left, top, width, height = status["touch"]["targets"]["exhibit.1"]
    picture = (left + 20, top + 20, left + width - 20, top + height // 2)
    eventually(lambda: len(exhibit.glass.grab(picture).getcolors(10**6)) > 500, "the board's picture", 120)
