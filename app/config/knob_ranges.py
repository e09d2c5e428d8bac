"""Between a knob's position, from 0 to 1, and a parameter's value."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@dataclass(frozen=True)
class NumericRange:
    """The range of a knob that sets a number.

    A pot and an encoder both span `sweep`. Only a typed value goes beyond, as far as `ends`.
    """

    label: str
    ends: tuple[float, float]
    sweep: tuple[float, float]
    step: float
    log: bool
    whole: bool
    figure: bool = True
    end_names: Sequence[str] = ()

    def limited(self, low: float, high: float) -> "NumericRange":
        if self.whole and math.ceil(low) <= high:
            low, high = math.ceil(low), math.floor(high)
        return replace(self, ends=(low, high), sweep=(low, high))

    def value_at(self, position: float) -> float:
        low, high = self.sweep
        if position in (0, 1):
            return self._tidy(high if position else low)
        if self._logarithmic:
            return self._tidy(float(f"{low * (high / low) ** position:.3g}"))
        grain = self.step / 5
        return self._tidy(clamp(round((low + (high - low) * position) / grain) * grain, low, high))

    def position_of(self, value: float) -> float:
        low, high = self.sweep
        if low == high:
            return 0.0
        value = clamp(value, low, high)
        return math.log(value / low, high / low) if self._logarithmic else (value - low) / (high - low)

    def clicked(self, value: float, clicks: int) -> float:
        """On a log scale the clicks shrink with the value: 1, 2 ... 10, 20 ... 100, 200.

        A value that was typed beyond the sweep comes back a click at a time, and goes no further out.
        """
        low, high = min(self.sweep[0], value), max(self.sweep[1], value)
        direction = 1 if clicks > 0 else -1
        while clicks and self._logarithmic and self.whole:
            below = value - 1 if clicks < 0 else value
            if not 1 <= below < self.step:
                break
            value += direction * 10 ** int(math.log10(below))
            clicks -= direction
        return self._tidy(clamp(value + clicks * self.step, low, high))

    @property
    def decimals(self) -> int:
        """For showing it: as many as a turn of a knob changes."""
        return 0 if self.whole or self.step >= 1 else -math.floor(math.log10(self.step / 5))

    @property
    def _logarithmic(self) -> bool:
        return self.log and self.sweep[0] > 0

    def _tidy(self, value: float) -> float:
        value = clamp(value, *self.ends)
        return round(value) if self.whole else round(float(value), 9)


@dataclass(frozen=True)
class ChoiceRange:
    """The range of a knob that picks one of a few words, or on and off."""

    label: str
    choices: tuple[Any, ...]
    names: Mapping[str, str] = field(default_factory=dict)

    def value_at(self, position: float) -> Any:
        return self.choices[min(int(position * len(self.choices)), len(self.choices) - 1)]

    def position_of(self, value: Any) -> float:
        return (self.choices.index(value) + 0.5) / len(self.choices)

    def clicked(self, value: Any, clicks: int) -> Any:
        return self.choices[(self.choices.index(value) + clicks) % len(self.choices)]


KnobRange = NumericRange | ChoiceRange
