"""MIDI messages, as readings. Nothing here does any I/O."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hw_bridge.controls import BUTTONS
from hw_bridge.midi.profile import PADS, TOP_OF_14_BITS, Binding, Profile
from hw_bridge.readings import Reading

CLICKS: dict[str, Callable[[int], int]] = {
    "twos-complement": lambda byte: byte - 128 if byte >= 64 else byte,
    "offset": lambda byte: byte - 64,
    "sign-bit": lambda byte: 64 - byte if byte >= 64 else byte,
}
_SOFTEST_FLICK_G = 2.0
_HARDEST_FLICK_G = 4.0
_REPEAT_SECONDS = 0.5


class Message(NamedTuple):
    """A MIDI message."""

    kind: str
    """cc, note, bend, program, a clock's or other; or, put together from several, nrpn, rpn, or a step of 1 or -1."""
    channel: int
    number: int
    value: int

    @property
    def source(self) -> tuple[str, int, int]:
        """The knob or button that sent it."""
        return "nrpn" if self.kind == "step" else self.kind, self.channel, self.number

    def __str__(self) -> str:
        number = "" if self.kind in ("bend", "program") else f" {self.number}"
        return f"{self.kind}{number} = {self.value} on channel {self.channel}"


@dataclass
class Halves:
    """A 14-bit value that comes as two messages. Some devices leave the fine half out."""

    coarse: int | None = None
    paired: bool = False

    def take(self, half: int, is_coarse: bool) -> int | None:
        """The whole, once it is known. Reading a new coarse half with the old fine one would jump."""
        if not is_coarse:
            self.paired = True
            return None if self.coarse is None else self.coarse << 7 | half
        waits = self.paired or (self.coarse is None and half < 127)  # a button's first press must not be lost
        self.coarse = half
        self.paired = False
        return None if waits else half * 129


@dataclass
class Element:
    """One knob or button, and what it last sent."""

    binding: Binding
    place: int
    """Among its binding's numbers."""
    slot: int
    """Among the bank's knobs, or the buttons that choose presets."""
    value: int | None = None
    direction: int = 0
    halves: Halves = field(default_factory=Halves)
    heard_at: float = 0.0

    @property
    def control(self) -> str:
        control = self.binding.control
        if control.startswith("fader"):
            return f"bank.{int(control.removeprefix('fader')) - 1}"
        return f"bank.{self.slot}" if control == "bank" else control

    def read(self, message: Message, now: float) -> list[Reading]:
        binding = self.binding
        if message.kind == "step":
            return [] if binding.control in PADS else self._click(message.value)
        if binding.control in PADS:
            return self._press(min(message.value, 127), now)
        if binding.encoding in CLICKS:
            return self._click(CLICKS[binding.encoding](message.value))
        if binding.encoding != "14-bit":
            return self._move(message.value, binding.top or (127 if binding.cc else TOP_OF_14_BITS))
        value = self.halves.take(message.value, message.number < 32)
        return [] if value is None else self._move(value, binding.top or TOP_OF_14_BITS)

    def _press(self, value: int, now: float) -> list[Reading]:
        down = bool(value) != self.binding.invert
        held = bool(self.value)
        again = down and held and now - self.heard_at > _REPEAT_SECONDS  # some pads never send a release
        self.value = int(down)
        self.heard_at = now
        if down == held and not again:
            return []
        if self.control in BUTTONS:
            change = Reading(self.control, int(down))
            return [Reading(self.control, 0), change] if again else [change]
        if not down:
            return []
        force = _SOFTEST_FLICK_G + (_HARDEST_FLICK_G - _SOFTEST_FLICK_G) * value / 127
        return [Reading(self.control, round(force, 2) if self.control == "flick" else self.slot)]

    def _click(self, clicks: int) -> list[Reading]:
        if not clicks:
            return []
        clicks = -clicks if self.binding.invert else clicks
        return [Reading(self.control, clicks, "plain" if self.control == "encoder" else "clicks")]

    def _move(self, value: int, top: int) -> list[Reading]:
        value = min(value, top)
        before = self.value
        if before is not None:
            # A worn knob at rest flickers between two neighbours, so the smallest step back is not yet a movement.
            flicker = max(top // 127, 1) if top > 1 else 0  # a switch has only the one step
            if value == before or 0 < (before - value) * self.direction <= flicker:
                return []
            self.direction = 1 if value > before else -1
        self.value = value
        if self.control == "encoder":
            return [] if before is None else self._click(value * 127 // top - before * 127 // top)
        position = round(1 - value / top if self.binding.invert else value / top, 5)
        if self.control == "tilt":
            return [Reading("tilt", round(2 * position - 1, 3))]
        return [Reading(self.control, position, "position")]


class ControlMap:
    """One controller's knobs and buttons, under a profile."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.elements: list[Element] = []
        self._by_message: dict[tuple[str, int | None, int], Element] = {}
        self._slots: Counter[str] = Counter()
        for binding in profile.bindings:
            self.add(binding)

    def add(self, binding: Binding) -> None:
        channels = self.profile.channels_of(binding) or (None,)
        for place, number in enumerate(binding.numbers):
            element = Element(binding, place, self._slots[binding.control])
            self._slots[binding.control] += 1
            self.elements.append(element)
            for each in (number, number + 32) if binding.encoding == "14-bit" else (number,):
                self._by_message |= {(binding.kind, channel, each): element for channel in channels}

    def find(self, message: Message) -> Element | None:
        kind, channel, number = message.source
        return self._by_message.get((kind, channel, number)) or self._by_message.get((kind, None, number))

    def release(self) -> list[Reading]:
        held = [element for element in self.elements if element.control in BUTTONS and element.value]
        for element in held:
            element.value = 0
        return [Reading(element.control, 0) for element in held]
