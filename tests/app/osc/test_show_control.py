"""A real window and a real exhibit, driven by liblo's oscsend and by `pegpond send`."""

import json
import math
import os
import signal
import socket
import time

import psutil
import pytest

from app.osc.packets import OscMessage
from tests.rig.osc import ControlSystem, blob_frame, bundle, tuio_frame
from tests.rig.program import pegpond, refusal
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep

SHOW = """
languages = ["en", "es"]
presets = ["galton", "galton-ideal", "galton-rp2040"]
"""


@pytest.fixture
def room():
    with ControlSystem() as room:
        yield room


@pytest.fixture
def show(tmp_path):
    (tmp_path / "show.toml").write_text(SHOW)
    return tmp_path / "show.toml"


def listening(app):
    family = [psutil.Process(app.process.pid), *psutil.Process(app.process.pid).children(recursive=True)]
    return [tuple(each.laddr) for process in family for each in process.net_connections("inet")]


def tap(app, room, name):
    """With TUIO, on the target of that name."""
    status = app.until(lambda status: name in status["touch"]["targets"])
    left, top, width, height = status["touch"]["targets"][name]
    across, down = status["display"]
    room.send(tuio_frame(-1, {6: ((left + width / 2) / across, (top + height / 2) / down)}))
    room.send(tuio_frame(-1, {}))


def test_a_window_follows_osc_and_tuio_and_records_them(run, room, show, tmp_path):
    app = run("--show", show, "--osc", room.port, "--size", "640x480", "--record", tmp_path / "take.jsonl")
    assert listening(app) == [("127.0.0.1", room.port)]
    room.oscsend("/pegpond/preset", "s", "galton-ideal")
    room.oscsend("/pegpond/language", "s", "es")
    room.oscsend("/pegpond/param/rows", "f", 0)
    app.until(lambda status: (status["place"], status["language"], status["params"]["rows"]) == (1, "es", 1))
    room.send(tuio_frame(1, {4: (0.45, 0.3), 5: (0.55, 0.3)}))
    app.until(lambda status: status["touch"]["fingers"] == 2)
    room.send(tuio_frame(2, {}))
    app.until(lambda status: not status["touch"]["fingers"])
    tap(app, room, "next")
    app.until(lambda status: status["place"] == 2)

    for bad in (b"hello", b"/" * 9000):
        room.send(bad)
    room.oscsend("/pegpond/knob1", "f", "nan")
    room.oscsend("/pegpond/command", "s", "save")
    room.oscsend("/pegpond/preset", "s", show)
    room.oscsend("/pegpond/param/mask", "f", 1)
    app.until(lambda status: (status["osc"]["dropped"], status["osc"]["refused"]) == (4, 2))
    assert app.stderr.count("OSC:") == 1
    assert eventually(lambda: room.status()["osc"]["refused"] == 2) and room.status()["pid"] == app.process.pid
    assert app.stop() == 0
    recorded = {json.loads(line).get("control") for line in (tmp_path / "take.jsonl").read_text().splitlines()}
    assert recorded >= {"preset", "language", "param.rows", "pointer"}
    assert "command" not in recorded


def test_sleep_volume_and_language_outlast_a_restart(run, room, show, desktop):
    app = run("--exhibit", "--show", show, "--osc", room.port)
    room.oscsend("/pegpond/volume", "f", 0.25)
    room.oscsend("/pegpond/language", "s", "es")
    room.oscsend("/pegpond/language", "s", "fr")
    pegpond("send", "/pegpond/sleep")
    first = app.until(lambda status: status["state"] == "closed")
    eventually(lambda: desktop.grab().getbbox() is None, "a black screen")
    os.kill(first["pid"], signal.SIGKILL)
    eventually(lambda: room.status()["state"] == "restarting", "an answer while nothing draws")
    room.oscsend("/pegpond/preset", "s", "galton-rp2040")
    second = app.until(lambda status: status["pid"] != first["pid"])
    assert (second["state"], second["step"], second["osc"]["volume"]) == ("closed", 0, 0.25)
    room.oscsend("/pegpond/wake")
    awake = app.until(lambda status: status["step"] > 30 and status["preset"] == "galton-rp2040")
    assert (awake["state"], awake["language"], awake["visits"]) == ("attract", "es", {})
    assert desktop.grab().getbbox()

    assert "Allowed: galton, galton-ideal" in refusal("send", "preset", "pond")
    pegpond("send", "tilt", "-0.5", "--osc", room.port)
    assert json.loads(pegpond("send", "status").stdout)["state"] == "visitor"
    os.kill(second["pid"], signal.SIGSTOP)
    assert "may not have acted" in pegpond("send", "next", code=1).stderr
    assert app.stop() == 0
    assert "No Pegpond is known" in refusal("send", "next")


def test_a_port_in_use_stops_a_window_but_not_an_exhibit(run, room, show):
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", room.port))
        assert "already in use" in refusal("run", "galton", "--osc", room.port)
        assert "No status came back" in refusal("send", "next", "--osc", room.port)
        app = run("--exhibit", "--show", show, "--osc", room.port)
        assert "already in use" in app.status["problems"][0]
    app.until(lambda status: not status["problems"])
    assert room.status()["supervisor_pid"] == app.process.pid


def test_an_exhibit_obeys_a_scenes_buttons_and_counts_late_frames_under_the_picker(run, room, tmp_path):
    (tmp_path / "lab.toml").write_text('presets = ["galton-lab", "galton"]')
    app = run("--exhibit", "--show", tmp_path / "lab.toml", "--osc", room.port)
    app.until(lambda status: status["ready"])
    room.send(tuio_frame(-1, {1: (0.5, 0.99)}))
    room.send(tuio_frame(-1, {}))
    tap(app, room, "drop 10")
    assert "export" not in app.until(lambda status: status["readout"]["landed"] == 10)["touch"]["targets"]
    tap(app, room, "exhibits")
    opened = app.until(lambda status: "exhibit.0" in status["touch"]["targets"])

    def stall():
        os.kill(opened["pid"], signal.SIGSTOP)
        time.sleep(0.05)
        os.kill(opened["pid"], signal.SIGCONT)
        return app.status["late_frames"] > opened["late_frames"]

    eventually(stall, "a late frame")


def test_nothing_listens_unless_asked(run, show):
    app = run("--exhibit", "--show", show)
    assert listening(app) == []
    assert "osc" not in app.status


def test_what_follows_next_in_a_bundle_reaches_the_next_preset_and_a_refusal_is_no_problem(run, room, tmp_path):
    pond = '{ preset = "pond", params = { width = 96, height = 64 }, visitors = { gain = true, rain = true } }'
    (tmp_path / "two.toml").write_text(f'presets = ["galton", {pond}]')
    app = run("--exhibit", "--show", tmp_path / "two.toml", "--osc", room.port)
    app.until(lambda status: status["ready"])
    lines = [("next", []), ("param/rows", [0.5]), ("param/{gain,rain}", [1.0]), ("language", ["xx"])]
    room.send(bundle(*(OscMessage(f"/pegpond/{name}", values).packed() for name, values in lines)))
    status = app.until(lambda status: status["params"].get("gain") == 20 and status["osc"]["refused"] == 2)
    assert status["problems"] == []
    room.oscsend("/pegpond/preset", "f", 0)
    app.until(lambda status: status["preset"] == "galton")


def test_a_tuio_blob_is_a_body_unless_it_is_a_cursor_too(run, room, tmp_path):
    app = run("beads-rain", "--osc", room.port, "--size", "640x360", "--record", tmp_path / "take.jsonl")
    room.send(tuio_frame(1, {4: (0.1, 0.1)}))
    room.send(blob_frame(1, {4: (0.1, 0.1, 0, 0.01, 0.01), 5: (0.5, 0.5, math.pi / 2, 0.25, 0.1)}))
    app.until(lambda status: status["readout"]["people"] == 1)
    room.send(blob_frame(2, {6: (0.5, 0.5, 0, math.nan, 0.1)}))
    app.until(lambda status: (status["readout"]["people"], status["osc"]["dropped"]) == (0, 1))
    assert app.stop() == 0
    lines = map(json.loads, (tmp_path / "take.jsonl").read_text().splitlines())
    (body,), nobody = (line["value"] for line in lines if line.get("control") == "bodies")
    spans = [max(axis) - min(axis) for axis in zip(*body["outline"], strict=True)]
    assert (spans, nobody) == (pytest.approx([36 / 640, 160 / 360], abs=0.001), [])
