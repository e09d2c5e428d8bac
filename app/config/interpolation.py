"""Values part of the way between two others, and the curves that a knob can follow."""

from collections.abc import Callable
from typing import Any, Literal

from app.config.knob_ranges import clamp

Curve = Literal["linear", "ease-in", "ease-out", "smooth"]
# Only products, so that every machine gets the same bits.
CURVES: dict[Curve, Callable[[float], float]] = {
    "linear": lambda x: x,
    "ease-in": lambda x: x * x,
    "ease-out": lambda x: x * (2 - x),
    "smooth": lambda x: x * x * (3 - 2 * x),
}
_HALVINGS = 20


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 2**63


def blend(start: Any, end: Any, share: float) -> Any:
    """Numbers glide, and so do those inside lists and tables of one form. Anything else changes halfway."""
    if share in (0, 1) or start == end:
        return end if share else start
    if is_number(start) and is_number(end):
        between = clamp(start + (end - start) * share, min(start, end), max(start, end))
        return round(between) if isinstance(start, int) and isinstance(end, int) else between
    if isinstance(start, list) and isinstance(end, list) and len(start) == len(end):
        return [blend(one, other, share) for one, other in zip(start, end, strict=True)]
    if isinstance(start, dict) and isinstance(end, dict) and _is_one_form(start, end):
        return {key: blend(start[key], end[key], share) for key in start}
    return start if share < 0.5 else end


def _is_one_form(start: dict[str, Any], end: dict[str, Any]) -> bool:
    """A lens that is becoming a polygon must not be given half of each one's keys."""
    return start.keys() == end.keys() and all(end[key] == word for key, word in start.items() if isinstance(word, str))


def position_on(curve: Curve, share: float) -> float:
    """Where a knob stands when its curve gives this share."""
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if CURVES[curve](middle) < share else (low, middle)
    return round(low, 4)
