"""`--camera`, its settings and its calibration's file."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.camera.calibration import load_calibration
from app.camera.setup import CameraSetup, calibration_path
from app.camera.source import CameraSource
from app.config.settings import CameraSettings, load_settings
from app.errors import UserError
from app.session.snapshot import Snapshot
from tests.rig.camera import FOOTAGE
from tests.rig.commands import command, share_gpu
from tests.rig.program import ROOT

STORED = ROOT / "tests" / "stored" / "0.3.0" / "calibration.json"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("0", "device"),
        ("USB 2.0 Camera", "device"),
        ("/dev/video2", "device"),
        ("RTSP://127.0.0.1/a", "stream"),
        (FOOTAGE, "file"),
    ],
)
def test_the_kinds_of_source(text, kind):
    assert CameraSource.parse(text).kind == kind


@given(st.text() | st.from_regex(r"[a-z]{0,5}://.*", fullmatch=True))
def test_any_text_is_a_source_or_a_mistake(text):
    with suppress(UserError):
        assert CameraSource.parse(text).address.isprintable()


def test_a_streams_password_is_never_shown():
    source = CameraSource.parse("http://me:a@b@127.0.0.1/video?user=me&pwd=hush&size=2")
    assert str(source) == "http://127.0.0.1/video?user=me&pwd=...&size=2"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run --camera gone.mp4", "no such video file"),
        ("run --camera ftp://127.0.0.1/a", "http:// or rtsp://"),
        ("run --camera-view floor", "name the camera too"),
        ("run --camera 0 --camera-view floor", "pegpond calibrate"),
        ("autostart --camera gone.mp4", "no such video file"),
        ("calibrate --camera 0", "needs the display"),
        ("calibrate --camera 0 --camera-view mirror", "needs no calibration"),
        ("render galton --steps 1 --camera 0", "render takes a video file"),
        (f"render galton --steps 1 --camera {ROOT / 'pyproject.toml'}", "not a video"),
        ("render galton --steps 1 --camera own.gif --video own.gif", "own.gif"),
    ],
)
def test_mistakes(line, message, gpu, monkeypatch, tmp_path):
    share_gpu(gpu, monkeypatch)
    monkeypatch.chdir(tmp_path)
    command("render galton --steps 2 --video own.gif") if "own.gif" in line else None
    with pytest.raises(UserError, match=message):
        command(line)


def test_the_view_is_floor_once_that_camera_is_calibrated_or_has_corners():
    one, other, plain = CameraSource.parse("0"), CameraSource.parse("1"), CameraSettings()
    calibration_path(one).parent.mkdir(parents=True)
    calibration_path(one).write_bytes(STORED.read_bytes())
    infrared = CameraSettings(corners=[[0, 0], [1, 0], [1, 1], [0, 1]])
    setups = [CameraSetup.choose(*each) for each in ((one, None, plain), (other, None, plain), (other, None, infrared))]
    assert [(each.view, each.sees_the_picture) for each in setups] == [
        ("floor", True),
        ("mirror", False),
        ("floor", False),
    ]


def test_corners_that_cross_are_refused(tmp_path):
    (tmp_path / "settings.toml").write_text("[camera]\ncorners = [[0, 0], [1, 1], [1, 0], [0, 1]]")
    with pytest.raises(UserError, match=r"camera\.corners"):
        load_settings(tmp_path / "settings.toml")


def test_a_stored_calibration_opens():
    calibration = load_calibration(STORED)
    assert calibration.unpacked(calibration.reflectance).shape == (16, 28, 3)


@pytest.mark.parametrize("damage", [{"ambient": "AAAA"}, {"ambient": "?"}, {"grid": [0, 0]}, {"version": 9}, None])
def test_a_damaged_calibration_says_to_calibrate_again(damage, tmp_path):
    path = tmp_path / "camera.json"
    path.write_text(json.dumps(json.loads(STORED.read_text()) | damage) if damage else STORED.read_text()[:99])
    with pytest.raises(UserError, match="pegpond calibrate again"):
        load_calibration(path)


@pytest.mark.sweep
def test_render_sees_the_same_people_in_a_file_when_it_is_resumed(gpu, monkeypatch, tmp_path):
    share_gpu(gpu, monkeypatch)
    monkeypatch.chdir(tmp_path)
    command(f"render galton --steps 120 --camera {FOOTAGE} --save whole.npz")
    command(f"render galton --steps 60 --camera {FOOTAGE} --save half.npz")
    command(f"render --load half.npz --steps 60 --camera {FOOTAGE} --save resumed.npz")
    whole, resumed = (Snapshot(tmp_path / name, gpu.memory).resume.crowd for name in ("whole.npz", "resumed.npz"))
    assert len(whole.bodies) >= 3
    assert whole == resumed
