"""People who walk, wave and stamp, as a camera would give them."""

import random
from dataclasses import asdict

from app.scenes.common.figures import Pose, figure, scooping, walking
from app.scenes.common.trig import sine

WIDE = 16 / 9


def box(number, left, top, right, bottom):
    return {"id": number, "outline": [[left, top], [right, top], [right, bottom], [left, bottom]]}


def person(number, feet, height, pose=Pose(), aspect=WIDE):  # noqa: B008
    return asdict(figure(number, feet, height, aspect, pose))


def waving(turns):
    return Pose(((20, 10), (115, 150 + 30 * sine(turns))))


def stamping(turns):
    """A foot rises slowly and comes down at once."""
    lift = min(turns % 1 / 0.7, (1 - turns % 1) / 0.08, 1)
    return Pose(legs=((5, 2), (5 + 50 * lift, 2)))


def trembling(bodies, key, by=0.002):
    dice = random.Random(key)
    return [
        body | {"outline": [[x + dice.uniform(-by, by), y + dice.uniform(-by, by)] for x, y in body["outline"]]}
        for body in bodies
    ]


def ten_people(seconds):
    """Six walk to and fro, two wave, one scoops and one stamps."""
    walkers = [
        person(
            number, (0.5 + 0.44 * sine(seconds / (14 + number) + number / 6), 1), 0.42 + 0.04 * number, walking(seconds)
        )
        for number in range(6)
    ]
    return [
        *walkers,
        person(6, (0.1, 1), 0.6, waving(seconds)),
        person(7, (0.88, 1), 0.5, waving(seconds + 0.3)),
        person(8, (0.5, 1), 0.7, scooping(seconds / 12)),
        person(9, (0.3, 1), 0.45, stamping(seconds / 1.5)),
    ]


def visit(session, people, seconds, each_frame=lambda: None):
    """`people` gives the bodies at a time since the visit began, and is asked thirty times a second."""
    for frame in range(round(30 * seconds)):
        session.apply("bodies", people(frame / 30))
        session.advance(session.scene.rate // 30, shown=True)
        each_frame()
