"""A camera aligns several projectors, in simulated rooms."""

import numpy as np
import pytest

from app.camera.projector_alignment import align, check_seen
from app.config.projector_settings import WHOLE
from app.config.settings import Settings, load_settings
from app.config.settings_writer import save_corners
from app.errors import UserError
from tests.rig.camera import RoomStream
from tests.rig.desktop import Projectors
from tests.rig.program import Running, pegpond, refusal
from tests.rig.projectors import LitFloor
from tests.rig.room import Person, Room

pytestmark = pytest.mark.sweep
TWO = '# The east wall\n[[projectors]]\nmonitor = "DUMMY0"  # by the door\n\n[[projectors]]\nmonitor = "DUMMY1"\n'


@pytest.mark.parametrize(("across", "down"), [(3, 1), (1, 2), (2, 2)])
def test_projectors_are_aligned_and_the_picture_is_upright_and_large(across, down):
    floor, room = LitFloor(1, across, down), Room(1)
    room.aim(np.roll(room.corners, 2, axis=0))  # the camera hangs upside down
    aligned = align(floor.views(room), Settings())
    assert floor.misalignment(aligned.projectors) < 0.003
    top_left, top_right, _, bottom_left = floor.corners(aligned.projectors)
    width, height = (top_right - top_left)[0], (bottom_left - top_left)[1]
    assert (np.array([width, height]) > 0.8 * np.ptp(np.concatenate(floor.outlines), axis=0) * [1, 9 / 16]).all()
    assert aligned.display.aspect == pytest.approx(width / height, rel=0.08)


def test_rear_projection_stays_mirrored_and_a_measured_aspect_is_kept():
    floor = LitFloor(2)
    squared = Settings.parse({"display": {"corners": [[0.1, 0], *WHOLE[1:]], "aspect": 2}}, "test")
    aligned = align(floor.views(Room(2), corners=[[1, 0], [0, 0], [0, 1], [1, 1]]), squared)
    assert floor.misalignment(aligned.projectors) < 0.003
    top_left, top_right, _, bottom_left = floor.corners(aligned.projectors)
    assert top_left[0] > top_right[0]
    assert top_left[1] < bottom_left[1]
    assert aligned.display == squared.display


def test_projectors_that_do_not_meet_or_are_out_of_sight_are_refused():
    floor, room = LitFloor(3, overlap=-0.15), Room(3)
    with pytest.raises(UserError, match="do not cover a rectangle"):
        align(floor.views(room), Settings())
    room.knock(0.45, 0)
    with pytest.raises(UserError, match="of projector 2"):
        check_seen(floor.views(room)[1])


def test_calibrate_aligns_two_projectors_and_bodies_then_follow_the_corners(home, monkeypatch, tmp_path, tuned):
    settings, show = tmp_path / "wall.toml", tmp_path / "show.toml"
    settings.write_text(TWO)
    show.write_text('presets = ["pond-fish"]')
    with Projectors(tmp_path) as desktop:
        monkeypatch.setenv("DISPLAY", desktop.display)
        floor = LitFloor(5, desktop=desktop)
        with RoomStream(Room(5), floor, rate=10) as stream:
            options = "--camera", stream.url, "--settings", settings
            desktop.unplug()
            assert "DUMMY1 is not connected" in refusal("calibrate", *options)
            assert settings.read_text() == TWO
            desktop.replug()

            assert "Aligned 2 projectors" in pegpond("calibrate", *options).stdout
            projectors = load_settings(settings).projectors
            assert floor.misalignment(projectors) < 0.003
            assert "# by the door" in settings.read_text()

            def sees_only(x, y):
                return lambda status: status["camera"]["people"] == [pytest.approx([x, y], abs=0.06)]

            with Running(tmp_path, "--exhibit", "--show", show, *options) as app:
                status = app.until(lambda status: status.get("camera", {}).get("frames", 0) > 40)
                assert (status["camera"]["people"], status["problems"]) == ([], [])
                x, y = floor.landing(projectors, [[0.25, 0.4]])[0, 0] * [1, 16 / 9]
                stream.people = lambda _: [Person(x, y, height=0.1)]
                app.until(sees_only(0.25, 0.4))
                save_corners(settings, [[1, 0], [0, 0], [0, 1], [1, 1]])
                app.until(sees_only(0.75, 0.4))
