"""Calibration and the views, frame by frame, in simulated rooms and on real footage."""

from functools import cache

import cv2
import numpy as np
import pytest

from app.camera.arrays import cell_centres, shrunk
from app.camera.correspondences import find_correspondences
from app.camera.views import PlainView, ProjectedView
from app.drawing.output import OutputTransform
from app.errors import UserError
from app.live.input.camera import anchors_of
from tests.rig.camera import FOOTAGE, calibrated, calibration_error, filmed
from tests.rig.room import Person, Room, crowd

SIZE = (320, 180)
PLACES = cell_centres(SIZE).astype(np.float32)
KINDS = ("floor", "infrared", "mirror")
each_kind = pytest.mark.parametrize("kind", KINDS)


def small_room(seed, kind="floor"):
    return Room(seed, kind, (400, 225))


@cache
def calibration_of(seed):
    return calibrated(small_room(seed), SIZE, anchors_of(OutputTransform(SIZE)))


def ripples(seconds):
    """A busy picture, in colour, that never stops."""
    rings = np.sin(70 * np.hypot(PLACES[..., 0] - 0.3, 0.56 * PLACES[..., 1] - 0.2) - np.float32(4 * seconds))
    return cv2.merge([150 + 90 * rings, 130 + 60 * rings, 200 * PLACES[..., 0]]).astype(np.uint8)


class Watch:
    """A view of a room, with a clock of its own."""

    def __init__(self, seed, kind):
        self.room, self.seconds, self.sent = small_room(seed, kind), 0, 0
        corners = self.room.corners.tolist() if kind == "infrared" else None
        self.view = ProjectedView(calibration_of(seed)) if kind == "floor" else PlainView(corners)
        self.turn = lambda picture: picture
        self.frames(8)

    def frames(self, count, people=lambda seconds: (), step=1 / 15, weather=None):
        """The outlines in each."""
        found = []
        for _ in range(count):
            self.seconds += step
            for shown in np.arange(max(self.sent, self.seconds - 0.25), self.seconds, 1 / 30):
                self.view.add_picture(shown, shrunk(ripples(shown), (160, 90)))
                self.sent = shown + 1 / 30
            if weather:
                weather(self.seconds)
            picture = self.turn(ripples(self.seconds - self.room.delay))
            outlines = self.view.find(self.seconds, filmed(self.room, picture, self.seconds, people(self.seconds)))
            found.append({id: abs([self.room.kind == "mirror", 0] - each) for id, each in outlines.items()})
        return found


@pytest.mark.parametrize("seed", [21, 22])
def test_calibration_is_within_three_thousandths_of_the_width(seed):
    assert calibration_error(small_room(seed), calibration_of(seed)) < 0.003


def test_correspondences_are_in_the_displays_own_pixels_whatever_its_shape():
    room = small_room(23)
    room.aim([[0.8, 0.1], [0.85, 0.9], [0.15, 0.85], [0.2, 0.15]])
    found = find_correspondences(lambda pattern: filmed(room, pattern, 0), (230, 410))
    truth = cv2.remap(room.places, found.camera[None].astype(np.float32) - 0.5, None, cv2.INTER_LINEAR)[0]
    assert found.share > 0.9
    assert np.percentile(np.abs(truth * (230, 410) - found.display), 95) < 1


@pytest.mark.parametrize(
    ("box", "advice"),
    [
        ((0.5, 0.2, 1.25, 0.9), "Turn it to its right, or move it back"),
        ((-0.2, -0.25, 0.6, 0.6), "Turn it to its left and up"),
        ((-0.2, -0.2, 1.2, 1.2), "Move it back"),
        ((0.33, 0.33, 0.7, 0.7), "Move it closer|nearly fills its view"),
        ((1.2, 0.2, 1.9, 0.8), "Point it at the middle"),
    ],
)
def test_a_badly_placed_camera_is_told_how_to_move(box, advice):
    room, (left, top, right, bottom) = small_room(24), box
    room.aim([[left, top], [right, top], [right, bottom], [left, bottom]])
    with pytest.raises(UserError, match=advice):
        calibrated(room, SIZE)


@pytest.mark.sweep
@each_kind
def test_clouds_a_light_switch_and_exposure_make_no_crowd(kind):
    watch = Watch(21, kind)

    def weather(seconds):
        watch.room.weather(seconds + 2)
        watch.room.is_lamp_on = seconds % 7 < 3.5

    assert not any(watch.frames(230, weather=weather))


@each_kind
def test_twenty_people_are_found_and_keep_their_ids(kind):
    watch = Watch(22, kind)

    def people(seconds):
        return [each for each in crowd(20, seconds) if kind == "floor" or each.clothes != "floor"]

    *_, before = watch.frames(5, people)
    found = []
    for _ in range(15):
        (outlines,) = watch.frames(1, people)
        found += watch.room.finds(people(watch.seconds), outlines.values())
    assert np.mean(found) >= 0.95
    assert len(before.keys() & outlines.keys()) >= 0.8 * len(before)


@pytest.mark.sweep
@each_kind
def test_what_is_still_stays_for_two_minutes_then_fades_and_leaves_no_ghost(kind):
    watch, still = Watch(21, kind), [Person(0.4, 0.5, height=0.2)]
    watch.frames(3, lambda _: still)
    assert all(watch.room.finds(still, each.values())[0] for each in watch.frames(250, lambda _: still, 0.5))
    assert not any(watch.frames(70, lambda _: still, 0.5)[-20:])
    assert not any(watch.frames(40)[20:])
    watch.frames(60, step=0.5)
    assert watch.frames(3, lambda _: still)[-1]


@each_kind
def test_whoever_is_there_stays_through_a_light_switch(kind):
    watch, people = Watch(22, kind), [Person(0.3, 0.4), Person(0.7, 0.6, "light")]
    watch.frames(5, lambda _: people)
    watch.room.is_lamp_on = False
    for outlines in watch.frames(25, lambda _: people):
        assert (len(outlines), watch.room.finds(people, outlines.values())) == (2, [True, True])


@pytest.mark.parametrize("knock", [(0.012, 0), (0.08, 0.1)])
def test_a_knocked_camera_sees_nobody_and_says_so(knock):
    watch = Watch(21, "floor")
    watch.room.knock(*knock)
    assert not any(watch.frames(35, lambda _: [Person(0.5, 0.5)]))
    assert "pegpond calibrate" in watch.view.problem


def test_bodies_follow_a_picture_that_is_turned_after_the_calibration():
    watch = Watch(22, "floor")
    watch.view = ProjectedView(calibration_of(22))
    watch.view.set_display(16 / 9, anchors_of(OutputTransform(SIZE, 180)))
    watch.turn = lambda picture: picture[::-1, ::-1].copy()
    assert not any(watch.frames(8))
    (outline,) = watch.frames(3, lambda _: [Person(0.2, 0.3)])[-1].values()
    assert outline.mean(axis=0) == pytest.approx((0.8, 0.7), abs=0.04)


def test_a_mirror_finds_the_people_in_real_footage_and_forgets_where_they_began():
    capture, view = cv2.VideoCapture(FOOTAGE), PlainView()
    view.set_display(4 / 3, None)
    for number in range(16):
        outlines = view.find(number / 10, capture.read()[1])
    middles = sorted(((each.min(axis=0) + each.max(axis=0)) / 2).tolist() for each in outlines.values())
    by_eye = [[0.04, 0.6], [0.33, 0.49], [0.4, 0.37], [0.535, 0.42]]
    assert np.array(middles) == pytest.approx(np.array(by_eye), abs=0.03)
