"""Round figures for a linear axis."""

import math

from app.drawing.graph import Span


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value * (1 - 1e-9))


def round_down(value: float) -> float:
    """Likewise."""
    power = 10.0 ** math.floor(math.log10(value) + 1e-9)
    return next(step * power for step in (5, 2, 1) if step * power <= value * (1 + 1e-6))


def ticks(span: Span, most: int) -> tuple[list[float], int]:
    """Two or more evenly spaced values within the span, and the decimals that tell them apart."""
    low, high = span
    step = round_up((high - low) / max(most, 1))
    while math.floor(high / step + 1e-9) - math.ceil(low / step - 1e-9) < 1:
        step = round_down(0.9 * step)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [number * step for number in range(first, last + 1)], max(-math.floor(math.log10(step) + 1e-9), 0)
