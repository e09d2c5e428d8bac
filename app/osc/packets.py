"""Datagrams to messages, and back.

python-osc reads each value. Its own walk of a packet is not used: that pads what is cut short, logs what it does not
know, and never ends on a bundle whose element has a negative size.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pythonosc.osc_message_builder import OscMessageBuilder
from pythonosc.parsing import osc_types

from app.errors import UserError

MOST_BYTES = 8192
_MOST_DEPTH = 8
_BUNDLE = b"#bundle\0"
_TIME_TAG_BYTES = 8
_FLOAT_DIGITS = 6
_READERS: dict[str, Callable[[bytes, int], tuple[Any, int]]] = {
    "i": osc_types.get_int,
    "h": osc_types.get_int64,
    "f": osc_types.get_float,
    "d": osc_types.get_double,
    "s": osc_types.get_string,
    "S": osc_types.get_string,
}
_CONSTANTS = {"T": [1], "F": [0], "I": [], "N": []}

Value = int | float | str


class OscMessage(NamedTuple):
    """An OSC message."""

    address: str
    values: Sequence[Value] = ()

    def packed(self) -> bytes:
        builder = OscMessageBuilder(self.address)
        for value in self.values:
            builder.add_arg(value)
        return builder.build().dgram


def unpack(datagram: bytes, most_bytes: int = MOST_BYTES) -> list[OscMessage]:
    """All of its messages, or else an error. A bundle's time is not waited for."""
    if len(datagram) > most_bytes:
        raise UserError(f"a packet is past the limit of {most_bytes:,} bytes")
    try:
        return _element(datagram, 0)
    except (osc_types.ParseError, ValueError):
        raise UserError("a packet is not OSC, or is cut short") from None


def _element(data: bytes, depth: int) -> list[OscMessage]:
    if not data.startswith(_BUNDLE):
        return [_message(data)]
    messages = []
    at = len(_BUNDLE) + _TIME_TAG_BYTES
    while at != len(data):
        size, at = osc_types.get_int(data, at)
        if not 0 < size <= len(data) - at or depth == _MOST_DEPTH:
            raise osc_types.ParseError
        messages += _element(data[at : at + size], depth + 1)
        at += size
    return messages


def _message(data: bytes) -> OscMessage:
    address, at = osc_types.get_string(data, 0)
    tags, at = osc_types.get_string(data, at) if at < len(data) else (",", at)
    if not (address.startswith("/") and tags.startswith(",")):
        raise osc_types.ParseError
    values: list[Value] = []
    for tag in tags[1:]:
        if tag in _CONSTANTS:
            values += _CONSTANTS[tag]
        elif tag in _READERS:
            value, at = _READERS[tag](data, at)
            values.append(_tidied(value) if isinstance(value, float) else value)
        else:
            raise UserError(f"a value has the type {tag!r}. Allowed: {', '.join([*_READERS, *_CONSTANTS])}")
    if at != len(data):
        raise osc_types.ParseError
    return OscMessage(address, values)


def _tidied(number: float) -> float:
    """A 32-bit 0.3 would be recorded as 0.30000001192092896."""
    if not math.isfinite(number):
        raise UserError(f"a value is {number}, which is not a finite number")
    return round(number, _FLOAT_DIGITS)
