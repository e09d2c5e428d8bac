"""Each page's job, in Chromium, against one real exhibit on a touch screen."""

import csv
import io
import os
import signal
import tomllib
import zipfile
from collections import Counter
from contextlib import ExitStack
from datetime import date, datetime, timedelta

import numpy as np
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from app.config.settings import load_settings
from app.exhibit.usage_file import BY_HOUR, add_to_file
from app.staff.passwords import hash_path, store_hash
from app.staff.state import StaffStore, staff_folder
from tests.conftest import CACHE
from tests.rig.console import DESK, Console, serving_a_blank_page
from tests.rig.program import CARD, Running
from tests.rig.touchscreen import TouchDesktop
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep
SHOW = """# Gallery 2
dwell = 9999
idle = 9999
languages = ["en", "es"]

# The favourite
[[presets]]
preset = "galton"
title = "Sixty balls"

[[presets]]
preset = "snake"

[[presets]]
preset = "pong"
"""
ALWAYS_CLOSED = SHOW + '[hours]\ndaily = "closed"\n'
MARKUP = '<img src=x onerror="throw 1"> & "more"'


class Exhibit:
    def __init__(self, folder, glass):
        self.folder, self.glass, self.console = folder, glass, Console()
        self.show = folder / "show.toml"
        self.show.write_text(SHOW)
        self.settings = folder / "settings.toml"
        self.settings.write_text("")
        self.running = ExitStack()

    def start(self):
        options = ["--show", self.show, "--settings", self.settings, "--console", self.console.port]
        self.app = self.running.enter_context(Running(self.folder, "--exhibit", *options))
        self.console.wait()
        return self.until(lambda status: status.get("ready"))

    def until(self, check):
        return self.app.until(check, 180)

    def playing(self):
        return [each["name"] for each in self.console.get("/api/now").json["exhibits"] if each["place"] is not None]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exhibit")
    with pytest.MonkeyPatch.context() as patch, TouchDesktop(folder, (640, 480)) as glass:
        for name in [name for name in os.environ if name.startswith(("XDG_", "PULSE_", "DBUS_", "WAYLAND_"))]:
            patch.delenv(name)
        own = {"HOME": folder, "XDG_RUNTIME_DIR": folder, "XDG_CACHE_HOME": CACHE, "DISPLAY": glass.display}
        for name, value in (own | {"force_gl_renderer": CARD, "JACK_NO_START_SERVER": 1}).items():
            patch.setenv(name, str(value))
        exhibit = Exhibit(folder, glass)
        with exhibit.running:
            exhibit.start()
            yield exhibit


@pytest.fixture
def exhibit(shared, home, monkeypatch):
    """As it was at the start, with its user's folders as the test's own."""
    for name, value in {
        "HOME": shared.folder,
        "XDG_RUNTIME_DIR": shared.folder,
        "DISPLAY": shared.glass.display,
    }.items():
        monkeypatch.setenv(name, str(value))
    for kind in ("password", "pin"):
        hash_path(kind).unlink(missing_ok=True)
    shared.show.write_text(SHOW)
    post = shared.console.post
    for name, body in {"sleep": {"value": False}, "stay-open": {"until": None}, "volume": {"value": 1}}.items():
        post(name, body)
    for name in StaffStore(is_kept=True).state.off:
        post("switch", {"name": name, "on": True})
    eventually(lambda: shared.playing() == ["galton", "snake", "pong"])
    if shared.app.status["preset"] != "galton":
        post("choose", {"place": 0})
    shared.until(lambda status: status["preset"] == "galton" and not (status["fading"] or status["problems"]))
    return shared


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def picture_of(console):
    return Image.open(io.BytesIO(console.get("/picture.jpg").data))


def test_the_picture_is_the_display(exhibit):
    served, grabbed = (
        np.asarray(each.reduce(16), float) for each in (picture_of(exhibit.console), exhibit.glass.grab())
    )
    assert np.abs(served - grabbed).mean() < 0.25 * np.abs(served[::-1] - grabbed).mean()
    assert np.abs(served - grabbed).mean() < 5


def test_now_turns_the_sound_down_and_chooses_skips_and_switches_off(exhibit, open_page):
    page = open_page(exhibit.console, "now")
    expect(page.locator("#showing")).to_have_text("Sixty balls")
    page.wait_for_selector("#now-picture[src]")
    page.get_by_label("Volume").press("ArrowLeft")
    exhibit.until(lambda status: status["volume"] == 0.95)
    button(page, "Skip to the next").press("Enter")
    exhibit.until(lambda status: status["preset"] == "snake")
    button(page, "Show Sixty balls now").tap()
    exhibit.until(lambda status: status["preset"] == "galton")
    for place, left in enumerate([["snake", "pong"], ["pong"]]):
        page.get_by_role("switch").nth(place).tap()
        eventually(lambda left=left: exhibit.playing() == left)
        expect(page.locator("#exhibits .off")).to_have_count(place + 1)
    exhibit.until(lambda status: status["preset"] == "pong")
    page.get_by_role("switch").last.tap()
    expect(page.locator("#toast")).to_contain_text("One exhibit must stay on")
    expect(page.get_by_role("switch").last).to_be_checked()
    assert exhibit.show.read_text() == SHOW


def test_now_sleeps_and_stays_open_whatever_the_hours(exhibit, open_page):
    page = open_page(exhibit.console, "now", DESK)
    button(page, "Sleep").click()
    expect(page.locator("#headline")).to_have_text("Asleep")
    eventually(lambda: not exhibit.glass.grab().getbbox() and not picture_of(exhibit.console).getbbox())
    exhibit.show.write_text(ALWAYS_CLOSED)
    button(page, "Wake up").click()
    expect(page.locator("#headline")).to_have_text("Closed")
    until = datetime.now() - timedelta(minutes=1)
    page.get_by_label("Stay open until").fill(f"{until:%H:%M}")
    button(page, "Stay open").click()
    status = exhibit.until(lambda status: status["state"] == "attract")
    assert status["staff"]["open_until"] == f"{until + timedelta(1):%Y-%m-%dT%H:%M}"
    button(page, "Back to usual hours").click()
    exhibit.until(lambda status: status["state"] == "closed")


def test_now_explains_a_fault_and_works_while_the_picture_does_not(exhibit, open_page):
    page = open_page(exhibit.console, "now")
    exhibit.show.write_text(f"volumme = 1\n{SHOW}")
    expect(page.locator("#problems")).to_contain_text("A file has a mistake in it")
    before = exhibit.app.status
    os.kill(before["pid"], signal.SIGSTOP)
    expect(page.locator("#headline")).to_have_text("The picture has frozen")
    page.get_by_label("Volume").fill("30")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download fault report").tap()
    report = zipfile.ZipFile(download.value.path())
    assert b"volumme" in report.read("exhibit.log") and b"volumme" in report.read("show/1-show.toml")
    frozen = before["pid"]
    status = exhibit.until(lambda status: status["pid"] != frozen and status["state"] == "attract")
    assert status["volume"] == 0.3
    expect(page.locator("#problems")).to_contain_text("It had to restart")
    button(page, "Restart").tap()
    button(page, "Restart now").tap()
    after = exhibit.until(lambda later: later["pid"] != status["pid"] and later["ready"])
    assert after["restarts"] == status["restarts"]


def test_what_staff_set_outlasts_the_server_and_the_exhibit(exhibit):
    post = exhibit.console.post
    post("volume", {"value": 0.3})
    post("switch", {"name": "galton", "on": False})
    post("sleep", {"value": True})
    eventually(lambda: StaffStore(is_kept=True).state.asleep_since)
    children = psutil.Process(exhibit.app.process.pid).children()
    (server,) = [child for child in children if "app.console.server" in child.cmdline()]
    server.kill()
    eventually(lambda: not server.is_running())
    exhibit.console.wait()
    eventually(lambda: exhibit.playing() == ["snake", "pong"])
    exhibit.running.close()
    status = exhibit.start()
    assert (status["volume"], status["preset"], status["state"]) == (0.3, "snake", "closed")


def test_controls_move_the_scene_and_follow_what_else_moves_it(exhibit, open_page):
    page = open_page(exhibit.console, "controls")
    usual = exhibit.app.status["params"]["gravity"]
    slider = page.get_by_role("slider", name="Gravity")
    slider.press("End")
    exhibit.until(lambda status: status["params"]["gravity"] > usual)
    exhibit.console.post("control", {"id": "tool.gravity=0.123"})
    exhibit.console.post("control", {"id": "command"})
    button(page, "Put the settings back").tap()
    exhibit.until(lambda status: status["params"]["gravity"] == usual)
    expect(slider).not_to_have_value("200")
    left, top, width, height = exhibit.app.status["layout"]["scene"]
    exhibit.glass.tap(left + width / 2, top + height / 2)
    targets = exhibit.until(lambda status: "param.gravity" in status["touch"]["targets"])["touch"]["targets"]
    left, top, width, height = targets["param.gravity"]
    exhibit.glass.tap(left + width - 2, top + height / 2)
    expect(slider).to_have_value("200")
    page.get_by_role("combobox", name="Exhibit").select_option("1")
    exhibit.until(lambda status: status["preset"] == "snake")
    expect(slider).to_have_count(0)


def test_show_edits_previews_publishes_and_undoes(exhibit, open_page, tmp_path):
    page = open_page(exhibit.console, "show", DESK)
    first = page.wait_for_selector("#preview[src]").get_attribute("src")
    button(page, "Move Sixty balls later").click()
    page.locator(".entry").last.click()
    button(page, "Remove from the show").click()
    button(page, "Add an exhibit").click()
    page.locator("#library button:has(img[src$='/bricks.webp'])").click()
    spanish = page.get_by_label("Title (Español)").input_value()
    page.get_by_label("Title (English)").fill(MARKUP)
    page.get_by_label("Caption (Español)").fill("Ladrillos")
    expect(page.locator("#preview")).not_to_have_attribute("src", first)
    page.locator("#hours summary").click()
    button(page, "Add a special day").click()
    page.get_by_label("Special day", exact=True).fill("feb-30")
    expect(page.locator("#messages")).to_contain_text("there is no date feb-30")
    expect(button(page, "Publish")).to_be_disabled()
    page.get_by_label("Special day", exact=True).fill("2001-02-03")
    page.locator("#words summary").click()
    page.get_by_role("checkbox", name="Deutsch").check()
    page.locator("#looks summary").click()
    page.get_by_label("Small words").fill("#222222")
    Image.new("RGB", (90, 40), "orange").save(tmp_path / "our logo.png")
    page.get_by_label("Logo").set_input_files(tmp_path / "our logo.png")
    expect(button(page, "Remove the logo")).to_be_visible()
    expect(page.locator("#messages")).to_contain_text("“Small words” on “Behind words” has a contrast")
    assert exhibit.show.read_text() == SHOW
    button(page, "Publish").click()
    eventually(lambda: exhibit.playing() == ["snake", "galton", "bricks"])
    text = exhibit.show.read_text()
    written = tomllib.loads(text)
    assert text.startswith("# Gallery 2\n") and '# The favourite\n[[presets]]\npreset = "galton"' in text
    assert written["presets"][2]["title"] == {"en": MARKUP, "es": spanish}
    assert written["presets"][2]["caption"]["es"] == "Ladrillos"
    assert (written["languages"], written["hours"]) == (["en", "es", "de"], {"2001-02-03": "closed"})
    assert Image.open(exhibit.folder / written["theme"]["logo"]).size == (90, 40)
    page.get_by_role("link", name="Now").click()
    expect(page.locator("#exhibits strong").last).to_have_text(MARKUP)
    page.get_by_role("link", name="Show").click()
    button(page, "Undo last publish").click()
    button(page, "Undo it").click()
    eventually(lambda: exhibit.show.read_text() == SHOW)


def test_show_sets_hours_on_a_phone_and_never_overwrites_another_edit(exhibit, open_page):
    page = open_page(exhibit.console, "show")

    def close_on_mondays():
        page.get_by_label("Open day and night").uncheck()
        page.get_by_role("checkbox", name="Monday").uncheck()
        page.get_by_label("Sunday closes").fill("16:30")

    page.locator("#hours summary").tap()
    with page.expect_response(lambda response: "16:30" in (response.request.post_data or "")):
        close_on_mondays()
    exhibit.show.write_text(theirs := f"# Theirs\n{SHOW}")
    button(page, "Publish").tap()
    expect(page.locator("#draft-state")).to_contain_text("Someone else has changed the show")
    assert exhibit.show.read_text() == theirs
    button(page, "Discard").tap()
    button(page, "Discard them").tap()
    expect(page.get_by_label("Open day and night")).to_be_checked()
    close_on_mondays()
    button(page, "Publish").tap()
    text = eventually(lambda: (text := exhibit.show.read_text()) != theirs and text)
    assert text.startswith(theirs)
    assert tomllib.loads(text)["hours"] == {"mon": "closed", "tue-sat": "10:00-17:00", "sun": "10:00-16:30"}


def test_visitors_charts_the_counts_and_gives_them_as_a_table(exhibit, open_page):
    for ago, hour, plays in ((2, "10", 4), (3, "15", 2), (20, "15", 100)):
        day = str(date.today() - timedelta(ago))
        figures = Counter(plays=plays, play_seconds=plays * 75_000, challenges=1, language_es=3)
        add_to_file(
            staff_folder() / "usage" / "hourly" / f"{day[:7]}.csv", BY_HOUR, {(day, hour, "=tank"): figures}, ","
        )
    page = open_page(exhibit.console, "visitors")
    page.get_by_label("Which").select_option("=tank")
    expect(page.locator("#totals dd")).to_have_text(["0", "6", "1 min 15 s", "2"])
    for chart, row in {"Plays, by exhibit": "=tank 6", "Plays, by hour": "15:00 2", "Languages": "Spanish 6"}.items():
        expect(page.get_by_role("table", name=chart).get_by_role("row", name=row)).to_be_visible()
    page.get_by_label("When").select_option("30")
    expect(page.get_by_role("table", name="by day").get_by_role("row")).to_have_count(30)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").tap()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert sorted((row["preset"], int(row["plays"])) for row in rows) == [("'=tank", plays) for plays in (2, 4, 100)]


def test_a_password_is_asked_for_and_another_site_gets_nothing(exhibit, open_page):
    store_hash("password", "ripples and pegs")
    page = open_page(exhibit.console, "visitors")
    page.get_by_label("Password").fill("not that one")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the password.")
    page.get_by_label("Password").fill("ripples and pegs")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Visitors")).to_be_visible()

    other = page.context.new_page()
    with serving_a_blank_page() as elsewhere:
        other.goto(elsewhere)
    tries = """async (url) => [
        await fetch(`${url}/api/status`, { credentials: "include" }).then(() => "read", () => "refused"),
        await Object.assign(new Image(), { src: `${url}/picture.jpg` }).decode().then(() => "read", () => "refused"),
        await fetch(`${url}/api/volume`, { method: "POST", mode: "no-cors", credentials: "include",
            body: '{"value": 0}' })
            .catch(() => null).then(() => "sent"),
    ]"""
    assert other.evaluate(tries, exhibit.console.url) == ["refused", "refused", "sent"]
    assert exhibit.console.get("/api/status", password="ripples and pegs").json["volume"] == 1
    other.close()
    button(page, "Sign out").tap()
    expect(page.get_by_label("Password")).to_be_visible()


def test_a_long_press_and_the_pin_give_volume_skip_and_stay_open(exhibit, tmp_path):
    glass = exhibit.glass

    def press(*names):
        for name in names:
            panel = exhibit.until(lambda status, name=name: name in (status["glass_panel"] or {}).get("targets", ()))
            left, top, width, height = panel["glass_panel"]["targets"][name]
            glass.tap(left + width / 2, top + height / 2)

    exhibit.show.write_text(ALWAYS_CLOSED)
    frames = exhibit.until(lambda status: status["state"] == "closed" and status["fps"] > 0)["frames"]
    glass.touch(1, "down", 630, 10)
    status = exhibit.until(lambda status: status["frames"] > frames + 40)  # in the dark, four a second
    glass.touch(1, "up", 630, 10)
    assert status["glass_panel"] is None and status["state"] == "closed"

    store_hash("pin", "2468")
    glass.touch(1, "down", 10, 10)
    exhibit.until(lambda status: status["glass_panel"])
    glass.touch(1, "up", 10, 10)
    glass.grab().save(tmp_path / "pin.png")
    press(*"2467", "enter")
    eventually(lambda: "A wrong PIN" in exhibit.app.stderr)
    assert (exhibit.app.status["glass_panel"]["page"], exhibit.app.status["state"]) == ("pin", "closed")
    assert glass.grab().getbbox() and not glass.grab().crop((0, 0, 100, 360)).getbbox()
    press(*"2468", "enter", "quieter", "quieter", "louder", "skip", "stay open")
    exhibit.until(lambda status: status["staff"]["open_until"] and status["preset"] == "snake" and not status["fading"])
    glass.grab().save(tmp_path / "menu.png")
    press("close")
    assert exhibit.until(lambda status: not status["glass_panel"])["state"] != "closed"
    assert exhibit.console.get("/api/status").json["volume"] == 0.9


def test_room_drags_and_nudges_a_corner_over_the_test_grid(exhibit, open_page):
    exhibit.settings.write_text("# Hall 2\n")
    page = open_page(exhibit.console, "room")
    expect(page.locator("#people")).to_have_text("This exhibit has no camera.")
    assert exhibit.console.post("calibrate", {}).status == 400
    assert "cross" in exhibit.console.post("corners", {"corners": [[0, 0], [1, 1], [1, 0], [0, 1]]}).json["error"]
    exhibit.console.post("corners", {"projector": 3, "corners": [[0, 0], [1, 0], [1, 1], [0, 0.5]]})
    button(page, "Show the test grid").tap()
    exhibit.until(lambda status: status["projection"]["grid"])
    pad = page.locator("#pad").bounding_box()
    page.mouse.move(pad["x"], pad["y"])
    page.mouse.down()
    page.mouse.move(pad["x"] + pad["width"] / 4, pad["y"] + pad["height"] / 5, steps=4)
    page.mouse.up()
    page.get_by_label("Size of a step").select_option("10")
    button(page, "Bottom right corner").press("ArrowLeft")
    button(page, "Move it up").tap()
    button(page, "Undo").tap()
    expected = [[0.25, 0.2], [1, 0], [1 - 10 / 640, 1], [0, 1]]
    eventually(lambda: np.allclose(load_settings(exhibit.settings).display.corners, expected, atol=0.005))
    assert exhibit.settings.read_text().startswith("# Hall 2\n")
    eventually(lambda: not exhibit.glass.grab((0, 0, 100, 60)).getbbox() and exhibit.glass.grab().getbbox())
    button(page, "Reset the corners").tap()
    button(page, "Hide the test grid").tap()
    exhibit.until(lambda status: not status["projection"]["grid"] and status["projection"]["corners"][0] == [0, 0])
