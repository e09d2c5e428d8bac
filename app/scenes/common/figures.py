"""Outlines of people, from the front, who show visitors what to do while nobody is there."""

from dataclasses import dataclass

from app.events import Body, Place
from app.scenes.common.trig import cosine, sine

STEPS_A_POSE = 2
Limb = tuple[float, float]
"""The angles of its upper and its lower part, in degrees outwards from hanging down."""


@dataclass(frozen=True)
class Pose:
    """A person's arms and legs: those on the picture's left, and those on its right."""

    arms: tuple[Limb, Limb] = ((14, 8), (14, 8))
    legs: tuple[Limb, Limb] = ((5, 2), (5, 2))
    lean: float = 0
    """How far the head is to the right of the feet, as a share of the height."""


def _towards(point: Place, degrees: float, length: float) -> Place:
    return point[0] + length * sine(degrees / 360), point[1] + length * cosine(degrees / 360)


def _limb(root: Place, limb: Limb, length: float, widths: tuple[float, float, float, float]) -> list[Place]:
    """Out along its outer side, round its end, and back along its inner side."""
    upper, lower = limb
    joint = _towards(root, upper, length)
    wrist, end = _towards(joint, lower, 0.8 * length), _towards(joint, lower, 1.08 * length)
    spine = [(_towards(root, upper, 0.25 * length), upper), (joint, (upper + lower) / 2), (wrist, lower), (end, lower)]
    outer, inner = (
        [_towards(point, angle + side, width) for (point, angle), width in zip(spine, widths, strict=True)]
        for side in (90, -90)
    )
    return [*outer, *(_towards(end, lower + turn, 1.3 * widths[-1]) for turn in (28, -28)), *inner[::-1]]


def _right_half(arm: Limb, leg: Limb) -> list[Place]:
    head = [(0.054 * sine(turn / 360), -0.932 - 0.068 * cosine(turn / 360)) for turn in (16, 48, 82, 118)]
    return [
        *head,
        (0.028, -0.862),
        (0.04, -0.834),
        (0.098, -0.822),
        *_limb((0.098, -0.782), arm, 0.175, (0.036, 0.027, 0.018, 0.023)),
        (0.086, -0.72),
        (0.074, -0.62),
        *_limb((0.046, -0.53), leg, 0.24, (0.046, 0.034, 0.022, 0.026)),
    ]


def figure(number: int, feet: Place, height: float, aspect: float, pose: Pose) -> Body:
    """`height` is a share of the world's, and `aspect` is the world's width over its height."""
    left, right = (_right_half(arm, leg) for arm, leg in zip(pose.arms, pose.legs, strict=True))
    corners = [*right, *((-x, y) for x, y in reversed(left))]
    return Body(
        number,
        tuple(
            (round(feet[0] + (x + pose.lean * y * y) * height / aspect, 4), round(feet[1] + y * height, 4))
            for x, y in corners
        ),
    )


def walking(turns: float) -> Pose:
    """A turn is two strides."""
    swing = sine(turns)
    return Pose(
        ((16 + 10 * swing, 12 + 16 * swing), (16 - 10 * swing, 12 - 16 * swing)),
        ((8 - 7 * swing, 3 - 9 * swing), (8 + 7 * swing, 3 + 9 * swing)),
    )


def scooping(turns: float) -> Pose:
    """In a turn, it holds its arms out like a bowl, tips them to each side, and throws."""
    turns %= 1
    tip = 30 * sine((turns - 0.4) / 0.4) if 0.4 < turns < 0.8 else 0
    throw = 48 * (1 - cosine((turns - 0.86) / 0.07)) / 2 if 0.86 < turns < 0.93 else 0
    left, right = ((86 + side * tip + throw, 116 + side * tip + throw) for side in (1, -1))
    return Pose((left, right), ((8, 4), (8, 4)), tip / 500)
