"""A sine from the four basic operations, whose last bit is the same on every machine. libm's is not."""

import math


def sine(turns: float) -> float:
    angle = (abs((turns - 0.25) % 1 - 0.5) - 0.25) * math.tau
    series = 1.0
    for power in (12, 10, 8, 6, 4, 2):
        series = 1 - series * angle * angle / (power * (power + 1))
    return angle * series


def cosine(turns: float) -> float:
    return sine(turns + 0.25)


def turned(point: tuple[float, float], about: tuple[float, float], degrees: float) -> tuple[float, float]:
    """Clockwise in the picture."""
    if not degrees:
        return point
    cos, sin = cosine(degrees / 360), sine(degrees / 360)
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos - y * sin, about[1] + x * sin + y * cos
