"""The page Room, with a simulated room whose camera films the exhibit."""

import pytest
from playwright.sync_api import expect

from tests.rig.camera import RoomStream
from tests.rig.console import DESK, Console
from tests.rig.desktop import Desktop
from tests.rig.program import Running
from tests.rig.room import Person, Room

pytestmark = pytest.mark.sweep


def test_room_calibrates_and_then_shows_the_outlines(open_page, tuned, tmp_path, monkeypatch):
    (show := tmp_path / "show.toml").write_text('presets = ["pond-fish"]')
    console = Console()
    with Desktop((640, 360)) as desktop, RoomStream(Room(11), desktop) as stream:
        monkeypatch.setenv("DISPLAY", desktop.display)
        with Running(tmp_path, "--exhibit", "--show", show, "--camera", stream.url, "--console", console.port) as app:
            assert app.status["camera"]["view"] == "mirror"
            console.wait()
            page = open_page(console, "room", DESK)
            page.get_by_role("button", name="Calibrate").click()
            page.get_by_role("button", name="Calibrate now").click()
            expect(page.locator("#people")).to_contain_text("Calibrating")
            outcome = app.until(lambda status: "calibration" in status, 300)["calibration"]
            assert outcome["succeeded"], outcome
            expect(page.locator("#calibration")).to_contain_text("of the picture's width")
            status = app.until(lambda status: status["camera"]["view"] == "floor" and status["camera"]["frames"] > 60)
            assert status["restarts"] == 0
            stream.people = lambda _: [Person(0.25, 0.3)]
            page.wait_for_function(
                """() => {
                    const { x, y, width, height } = document.getElementById("outlines").getBBox();
                    return Math.hypot(x + width / 2 - 0.25, y + height / 2 - 0.3) < 0.06;
                }"""
            )
            expect(page.locator("#people")).to_have_text("It sees one person.")
            page.screenshot(path=tmp_path / "room.png")
