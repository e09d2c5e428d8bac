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
_MIXED_SIGHTINGS = 8
"""Lines in a row, where some values are words. A boot loader prints a few such."""

_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?")
_NOT_A_NUMBER = re.compile(r"-?(?:nan|inf)|ovf")
"""As Arduino prints a failed reading."""
_SEPARATORS = ",; "
_NAMED = re.compile(r"([^\W\d][\w. ]*?) ?: ?([^,; ]*)[,; ]*")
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


def _is_value(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word) or _NOT_A_NUMBER.fullmatch(word))


def _fields(text: str) -> dict[str, str]:
    """Each value's text, by its name or else its place. Prose has none."""
    text = text.strip(_SEPARATORS)
    named = {}
    at = 0
    while found := _NAMED.match(text, at):
        named[found[1]] = found[2]
        at = found.end()
    if named:
        return named if at == len(text) else {name: word for name, word in named.items() if _CONTROL.fullmatch(name)}
    words = re.split(f"[{_SEPARATORS}]+", text)
    if not all(map(_is_value, words)):
        words = re.split(" ?[,;] ?", text)
    return {str(place): word for place, word in enumerate(words)}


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
        self._shape: tuple[str, ...] = ()
        """The last line's names or places."""
        self._lines_of_this_shape = 0
        self._trusted_shape: tuple[str, ...] = ()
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
        """A value that is no number loses only itself."""
        fields = _fields(" ".join(line.decode(errors="replace").lower().split()))
        values = {name: float(word) for name, word in fields.items() if _NUMBER.fullmatch(word)}
        is_named = "0" not in fields
        if not line.isascii() and not (is_named and values):  # at a wrong baud rate, some of the noise spells numbers
            self._sightings.clear()
            self._lines_of_this_shape = 0
            return {}
        if not values:
            return {}
        shape = tuple(fields) if is_named or _is_value(fields["0"]) else ("prose", *fields)
        self._lines_of_this_shape = self._lines_of_this_shape + 1 if shape == self._shape else 1
        self._shape = shape
        is_mixed = not all(map(_is_value, fields.values()))
        if self._lines_of_this_shape >= (_MIXED_SIGHTINGS if is_mixed else _SIGHTINGS):
            self._trusted_shape = shape
        if shape == self._trusted_shape or (is_named and not is_mixed and line.isascii()):
            return values
        self.undecided = any(self._fits(*each) for each in values.items())
        # Without names, a value that is missing would shift the others.
        known = {name: value for name, value in values.items() if name in self.controls or _CONTROL.fullmatch(name)}
        return known if is_named else {}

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
        free = [knob for knob in knobs[int(name) if name.isdecimal() else 0 :] if knob not in self.controls.values()]
        if not free:
            return None
        self.controls[name] = free[0]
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
