"""Lines as a sketch prints them for Arduino's Serial Plotter: `512`, `512,300,0` or `knob1:512,knob2:300`."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field

from hw_bridge.boards.filters import POT_TOP, EncoderFilter, NoiseEstimate, PotFilter
from hw_bridge.controls import BUTTONS, controls_of
from hw_bridge.readings import ButtonStates, Reading

_TEN_BITS = 1023
_SIGHTINGS = 3
"""A banner, half a line or a glitch comes once. This many make a habit."""
_MOST_NAMES = 32
_PAUSE_SECONDS = 2.0
_LONGEST_TURN_SECONDS = 300.0

_NUMBER = r"-?\d+(?:\.\d+)?"
_NAMED = rf"([a-z_][\w. ]*?) ?: ?({_NUMBER})"
_BARE_LINE = re.compile(rf"(?:{_NUMBER}(?:[,; ]+|$))+")
_NAMED_LINE = re.compile(rf"(?:{_NAMED}(?:[,; ]+|$))+")
_CONTROL = re.compile("|".join((*controls_of("knob", "tilt", "encoder", "button"), r"param\.\w+")))


@dataclass
class _Knob:
    pot: PotFilter = field(default_factory=PotFilter)
    noise: NoiseEstimate = field(default_factory=NoiseEstimate)
    over_ten_bits: int = 0
    """Samples in a row."""
    last: float | None = None
    began: float = -math.inf
    moved_at: float = -math.inf

    def feed(self, value: float, top: float, now: float) -> float | None:
        self.last = value
        raw = round(value * POT_TOP / top)
        position = self.pot.feed(raw, now, self.noise.feed(raw))
        if position is None:
            return None
        if now - self.moved_at > _PAUSE_SECONDS:
            self.began = now
        self.moved_at = now
        # A pin with nothing on it follows the mains' hum, as smoothly as a hand, but it never pauses.
        return position if now - self.began < _LONGEST_TURN_SECONDS else None

    def rescaled(self, now: float) -> "_Knob":
        """For 12 bits, resting where this one was."""
        knob = _Knob()
        if self.last is not None:
            knob.feed(self.last, POT_TOP, now)
        return knob


class PlotterFormat:
    """The protocol of plain values. With no `top`, a board has 10 bits until it shows that it has 12."""

    def __init__(self, buttons: ButtonStates, top: float | None) -> None:
        self.top = top or _TEN_BITS
        self.controls: dict[str, str] = {}
        """For each value's name or place."""
        self.undecided = False
        """Whether the last line may yet turn out to be of this kind."""
        self._given_top = top
        self._buttons = buttons
        self._sightings: Counter[str] = Counter()
        self._width = 0
        self._lines_of_this_width = 0
        self.forget()

    def forget(self) -> None:
        self._knobs: dict[str, _Knob] = {}
        self._count = EncoderFilter()
        self._buttons_seen_up: set[str] = set()

    def read(self, line: bytes, now: float) -> list[Reading] | None:
        """None if it holds nothing of use."""
        self.undecided = False
        values = self._parse(line)
        readings = []
        understood = False
        for name, value in sorted(values.items(), key=lambda item: not _CONTROL.fullmatch(item[0])):
            if self._fits(name, value):
                control = self._control(name)
                understood |= bool(control)
                readings += self._act(control, value, now, alone=len(values) == 1) if control else []
        return readings if understood else None

    def _parse(self, line: bytes) -> dict[str, float]:
        if not line.isascii():  # at a wrong baud rate, some of the noise spells numbers
            self._sightings.clear()
            self._lines_of_this_width = 0
            return {}
        text = " ".join(line.decode().lower().split())
        if _NAMED_LINE.fullmatch(text):
            return {name: float(value) for name, value in re.findall(_NAMED, text)}
        if not _BARE_LINE.fullmatch(text):
            return {}
        numbers = re.findall(_NUMBER, text)
        self._lines_of_this_width = self._lines_of_this_width + 1 if len(numbers) == self._width else 1
        self._width = len(numbers)
        values = {str(place): float(number) for place, number in enumerate(numbers)}
        if self._lines_of_this_width < _SIGHTINGS:  # a value that is missing would shift the others
            self.undecided = any(self._fits(*each) for each in values.items())
            return {}
        return values

    def _fits(self, name: str, value: float) -> bool:
        if name in BUTTONS:
            return value in (0, 1)
        if name == "encoder":
            return value.is_integer()
        if self._given_top:
            return 0 <= value <= self._given_top
        return 0 <= value <= POT_TOP and value.is_integer()

    def _control(self, name: str) -> str | None:
        if name in self.controls or len(self.controls) >= _MOST_NAMES:
            return self.controls.get(name)
        if _CONTROL.fullmatch(name):
            self.controls[name] = name
            return name
        if len(self._sightings) >= _MOST_NAMES:
            self._sightings.clear()
        self._sightings[name] += 1
        if self._sightings[name] < _SIGHTINGS and not name.isdigit():
            self.undecided = True
            return None
        knobs = (*controls_of("knob"), *(f"bank.{place}" for place in range(_MOST_NAMES)))
        self.controls[name] = next(knob for knob in knobs if knob not in self.controls.values())
        return self.controls[name]

    def _act(self, control: str, value: float, now: float, alone: bool) -> list[Reading]:
        if control in BUTTONS:
            if alone or not value:
                self._buttons_seen_up.add(control)
            return self._buttons.set(control, bool(value)) if control in self._buttons_seen_up else []
        if control == "encoder":
            clicks = self._count.feed(int(value))
            return [Reading(control, clicks)] if clicks else []
        position = self._position(control, value, now)
        if position is None:
            return []
        return [Reading(control, round(2 * position - 1, 4) if control == "tilt" else position)]

    def _position(self, control: str, value: float, now: float) -> float | None:
        if control not in self._knobs:
            self._knobs[control] = _Knob()
        knob = self._knobs[control]
        knob.over_ten_bits = knob.over_ten_bits + 1 if value > self.top else 0
        if knob.over_ten_bits == _SIGHTINGS:
            self.top = POT_TOP
            self._knobs = {name: each.rescaled(now) for name, each in self._knobs.items()}
        return self._knobs[control].feed(value, self.top, now) if value <= self.top else None
