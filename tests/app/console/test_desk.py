"""The console of a performer's window."""

import json
import socket

import numpy as np
import psutil
import pytest

from app.staff.state import staff_folder
from tests.rig.console import DESK, Console
from tests.rig.program import refusal

pytestmark = pytest.mark.sweep
SHOW = """
[theme]
text = "#ff00ff"
[[presets]]
preset = "galton"
caption = "Words that the audience does not see."
instrument.bindings = [{ control = "fader1", turn = "gravity" }]
"""


def test_a_performer_plays_from_the_page_and_the_output_shows_only_the_scene(run, desktop, open_page, tmp_path):
    (tmp_path / "show.toml").write_text(SHOW)
    console, take = Console(), tmp_path / "take.jsonl"
    app = run("--show", tmp_path / "show.toml", "--clean", "--fullscreen", "--console", console.port, "--record", take)
    before = app.until(lambda status: status["layout"] == {"scene": [0, 0, *desktop.size], "panels": []})
    console.wait()
    page = open_page(console, "controls", DESK)
    page.locator("#fader1").press("End")
    app.until(lambda status: status["params"]["gravity"] > before["params"]["gravity"])
    page.wait_for_selector("#controls-picture[src]")
    console.post("volume", {"value": 0.25})
    desktop.keys("h", "p")
    frames = app.until(lambda status: status["paused"] and status["volume"] == 0.25)["frames"]
    app.until(lambda status: status["frames"] > frames)
    assert not (np.asarray(desktop.grab()) == (255, 0, 255)).all(axis=2).any()
    assert console.post("restart", {}).status == 400
    app.stop()
    events = [json.loads(line) for line in take.read_text().splitlines()]
    assert [each["value"] for each in events if each.get("control") == "fader1"] == [1]
    assert 0.25 in [each["value"]["volume"] for each in events if each.get("control") == "output"]
    assert not (staff_folder() / "staff.json").exists()


def test_nothing_listens_unasked_and_a_port_that_is_taken_is_refused(run):
    process = psutil.Process(run("snake").process.pid)
    assert [found for each in (process, *process.children(True)) for found in each.net_connections()] == []
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen there" in refusal("run", "snake", "--console", taken.getsockname()[1])
