"""NRPNs and RPNs: two CCs choose a parameter by its number, and others then carry its value."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from hw_bridge.midi.decoding import Halves, Message

_SELECTORS = {99: ("nrpn", 0), 98: ("nrpn", 1), 101: ("rpn", 0), 100: ("rpn", 1)}
_COARSE = 6
_FINE = 38
_STEPS = {96: 1, 97: -1}
_NO_PARAMETER = [127, 127]
_RPN_SECONDS = 1.0
"""A keyboard sets its bend range once and may leave that chosen. Later, CC 6 is an ordinary knob again."""


@dataclass
class _Choice:
    kind: str = ""
    halves: list[int | None] = field(default_factory=lambda: [None, None])
    used_at: float = -math.inf


def is_selector(message: Message) -> bool:
    return message.kind == "cc" and message.number in _SELECTORS


class NrpnDecoder:
    """A decoder of one port's NRPNs and RPNs. Those of one port."""

    def __init__(self) -> None:
        self._choices: dict[int, _Choice] = {}
        self._values = lru_cache(256)(lambda kind, channel, number: Halves())

    def assemble(self, message: Message, now: float) -> Message | None:
        """The message itself, unless it carries a parameter's value. None while half of that is still to come."""
        if is_selector(message):
            self._choose(message, now)
            return message
        choice = self._choices.get(message.channel)
        if not choice or message.kind != "cc" or message.number not in (_COARSE, _FINE, *_STEPS):
            return message
        high, low = choice.halves
        lapsed = choice.kind == "rpn" and now - choice.used_at > _RPN_SECONDS
        if high is None or low is None or choice.halves == _NO_PARAMETER or lapsed:
            return message
        choice.used_at = now
        number = high << 7 | low
        if message.number in _STEPS:
            return Message("step", message.channel, number, _STEPS[message.number]) if choice.kind == "nrpn" else None
        value = self._values(choice.kind, message.channel, number).take(message.value, message.number == _COARSE)
        return None if value is None else Message(choice.kind, message.channel, number, value)

    def _choose(self, message: Message, now: float) -> None:
        kind, half = _SELECTORS[message.number]
        choice = self._choices.get(message.channel)
        if not choice or choice.kind != kind:
            choice = _Choice(kind)
            self._choices[message.channel] = choice
        choice.halves[half] = message.value
        choice.used_at = now
