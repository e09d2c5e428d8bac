"""From what a knob or button sent, what it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from hw_bridge.midi.decoding import Message
from hw_bridge.midi.profile import TOP_OF_14_BITS

_LEAST_POSITIONS = 6
_LEAST_REPEATS = 3
_FASTEST_CLICK = 16
_NRPN_TOPS = (127, 255, 1023, 4095)
_NRPN_PRESSES = (1, 127, 127 << 7, TOP_OF_14_BITS)


def pressed(messages: Sequence[Message]) -> dict[str, Any] | None:
    """A binding's keys for the first button that went down."""
    for kind, channel, number, value in messages:
        is_press = {"note": value > 0, "cc": value == 127 and number < 120, "nrpn": value in _NRPN_PRESSES}
        if is_press.get(kind):
            return {kind: number, "channel": channel}
    return None


def turned(messages: Sequence[Message]) -> dict[str, Any] | None:
    """A binding's keys for a knob that was turned up and then down. None until there is enough to go on."""
    sources = Counter(message.source for message in messages if message.source[0] in ("cc", "bend", "nrpn"))
    if not sources:
        return None
    (kind, channel, number), _ = sources.most_common(1)[0]
    if kind == "cc" and 32 <= number < 64 and sources["cc", channel, number - 32] >= _LEAST_POSITIONS:
        number -= 32
    values = [message.value for message in messages if message.source == (kind, channel, number)]
    if kind == "nrpn":
        return _parameter(values, {"nrpn": number, "channel": channel})
    if kind == "bend":
        return {"bend": True, "channel": channel} if len(set(values)) >= _LEAST_POSITIONS else None
    repeats = sum(before == after for before, after in pairwise(values))
    if repeats >= _LEAST_REPEATS and not has_fine_half(messages, channel, number):
        encoding = _encoding(values)
        return None if encoding is None else {"cc": number, "channel": channel} | encoding
    return {"cc": number, "channel": channel} if len(set(values)) >= _LEAST_POSITIONS else None


def has_fine_half(messages: Sequence[Message], channel: int, number: int) -> bool:
    """Whether this could be the first of a 14-bit pair. Only its owner can say that it is."""
    return number < 32 and any(message[:3] == ("cc", channel, number + 32) for message in messages)


def _parameter(values: Sequence[int], keys: dict[str, Any]) -> dict[str, Any] | None:
    """Many NRPNs use only the low end of their range."""
    if -1 in values:  # it sends steps
        return keys if 1 in values else None
    if len(set(values)) < _LEAST_POSITIONS:
        return None
    return keys | next(({"top": top} for top in _NRPN_TOPS if max(values) <= top), {})


def _encoding(values: Sequence[int]) -> dict[str, Any] | None:
    """Each encoding has its own two runs of bytes, one for up and one for down."""
    low, under, over, high = (range(start, start + _FASTEST_CLICK) for start in (1, 48, 65, 112))
    for encoding, up, down in (("twos-complement", low, high), ("offset", over, under), ("sign-bit", low, over)):
        ups = [value in up for value in values if value not in (0, 64)]
        if all(value in up or value in down or value in (0, 64) for value in values) and len(set(ups)) == 2:
            return {"encoding": encoding} | ({} if ups[0] else {"invert": True})
    return {} if len(set(values)) > 2 * _FASTEST_CLICK else None
