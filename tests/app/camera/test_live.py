"""The closed loop: a real window, a simulated room that films it, and a real stream back."""

import json
import signal
import time

import pytest

from app.camera.calibration import load_calibration
from app.camera.setup import calibration_path
from app.camera.source import CameraSource
from app.scenes.snapshot_data import as_json
from app.session.recording import read_recording
from app.session.snapshot import Snapshot
from tests.rig.camera import FOOTAGE, RoomStream, calibration_error, camera_processes
from tests.rig.desktop import Desktop
from tests.rig.program import Running, pegpond, refusal, render
from tests.rig.room import Person, Room
from tests.rig.waiting import eventually

pytestmark = pytest.mark.sweep


@pytest.fixture
def desktop(home, monkeypatch, tuned):
    with Desktop((640, 360)) as desktop:
        monkeypatch.setenv("DISPLAY", desktop.display)
        yield desktop


def is_at(status, *places):
    people = sorted(status["camera"]["people"])
    return len(people) == len(places) and all(
        a == pytest.approx(b, abs=0.05) for a, b in zip(people, places, strict=True)
    )


def test_a_calibrated_floor_sees_people_under_its_own_picture_until_it_is_knocked(desktop, tmp_path, home):
    (tmp_path / "show.toml").write_text('presets = ["pond-fish"]')
    room = Room(11)
    with RoomStream(room, desktop) as stream:
        assert "of the picture's width" in pegpond("calibrate", "--camera", stream.url).stdout
        calibration = load_calibration(calibration_path(CameraSource.parse(stream.url)))
        assert calibration_error(room, calibration) < 0.003
        assert calibration.delay > room.delay - 0.03
        with Running(tmp_path, "--exhibit", "--show", tmp_path / "show.toml", "--camera", stream.url) as app:
            status = app.until(lambda status: status.get("camera", {}).get("frames", 0) > 60)
            assert (status["camera"]["view"], status["state"], status["problems"]) == ("floor", "attract", [])
            stream.people = lambda _: [Person(0.25, 0.3), Person(0.7, 0.6, "light")]
            app.until(lambda status: is_at(status, [0.25, 0.3], [0.7, 0.6]) and status["state"] == "visitor")
            room.knock(0.03, 0.02)
            app.until(lambda status: is_at(status) and "pegpond calibrate" in "".join(status["problems"]))
            room.knock(-0.03, -0.02)
            app.until(lambda status: is_at(status, [0.25, 0.3], [0.7, 0.6]) and not status["problems"])


def test_a_camera_that_cannot_see_the_picture_is_not_calibrated(desktop, home):
    with RoomStream(Room(3, "mirror")) as stream:
        assert "Point it at the projection" in refusal("calibrate", "--camera", stream.url)
    assert not list(home.rglob("cameras/*"))


def test_a_mirror_recovers_from_an_unplug_a_hang_a_frozen_picture_and_a_stuck_process(run):
    with RoomStream(Room(4, "mirror"), rate=10) as stream:
        stream.state = "unplugged"
        app = run("galton", "--size", "480x270", "--camera", stream.url.replace("//", "//staff:secret@"))
        app.until(lambda status: "cannot be opened" in "".join(status["problems"]))
        stream.state = "live"
        app.until(lambda status: status["camera"]["frames"] > 5)
        stream.people = lambda _: [Person(0.3, 0.5, height=0.6, is_upright=True)]
        for fault in ("unplugged", "hung", "frozen"):
            app.until(lambda status: is_at(status, [0.7, 0.48]) and not status["problems"])
            stream.state = fault
            app.until(lambda status: is_at(status) and status["problems"] and not status["camera"]["connected"])
            stream.state = "live"
        app.until(lambda status: status["camera"]["connected"])
        (stuck,) = camera_processes(app)
        stuck.send_signal(signal.SIGSTOP)
        app.until(lambda status: not status["camera"]["connected"])
        status = app.until(lambda status: status["camera"]["connected"])
        assert not stuck.is_running()
        assert "secret" not in json.dumps(status) + app.stderr
        app.stop()
        eventually(lambda: not stream.viewers)


def test_the_camera_is_shut_outside_opening_hours(run, tmp_path):
    show = tmp_path / "show.toml"
    closed = 'presets = ["galton"]\n[hours]\n"mon-sun" = "{0:02}:00-{0:02}:30"'.format(
        (time.localtime().tm_hour + 5) % 24
    )
    show.write_text(closed)
    with RoomStream(Room(4, "mirror"), rate=5) as stream:
        app = run("--exhibit", "--show", show, "--camera", stream.url)
        app.until(lambda status: status.get("state") == "closed" and status["ready"])
        assert not (stream.openings or camera_processes(app))
        show.write_text('presets = ["galton"]')
        app.until(lambda status: status["camera"]["connected"])
        show.write_text(closed)
        app.until(lambda status: not (status["camera"]["connected"] or status["problems"] or stream.viewers))


def test_a_take_of_real_footage_replays_with_no_camera(run, tmp_path):
    take = tmp_path / "take.jsonl"
    app = run("galton", "--size", "480x270", "--camera", FOOTAGE, "--record", take)
    app.until(lambda status: status["camera"]["frames"] > 30 and len(status["camera"]["people"]) >= 2)
    app.stop()
    recorded = [event.value for event in read_recording(take).events if event.control == "bodies"]
    assert render("--input", take, "--save", tmp_path / "end.npz")["step"] == app.status["step"]
    assert len(recorded) > 3
    people = as_json(Snapshot(tmp_path / "end.npz", 2**30).resume.crowd)["people"]
    assert [person["body"] for person in people] == recorded[-1]


def test_doctor_says_where_in_its_frame_a_camera_sees_people():
    with RoomStream(Room(4, "mirror"), rate=10) as stream:
        stream.people = lambda _: [Person(0.3, 0.5, height=0.3)] * (len(stream.sent) % 30 > 15)
        said = pegpond("doctor", "--camera", stream.url, "--seconds", 6).stdout
        assert "sends pictures of 640x360" in said
        assert "camera: 1 in view, at [0.3" in said
    assert "Cameras: " in pegpond("doctor", "--camera", "No such camera", code=1).stdout
