"""Datagrams to messages, and back.

python-osc reads each value. Its own walk of a packet is not used: that pads what is cut short, logs what it does not
know, and never ends on a bundle whose element has a negative size.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from pythonosc.osc_message_builder import OscMessageBuilder
from pythonosc.parsing import osc_types

from app.config.schema import short_repr
from app.errors import UserError

MOST_BYTES = 8192
_MOST_DEPTH = 8
_BUNDLE = b"#bundle\0"
_TIME_TAG_BYTES = 8
_FLOAT_DIGITS = 6
_LARGEST_WHOLE = 2**31
_READERS: dict[str, Callable[[bytes, int], tuple[Any, int]]] = {
    "i": osc_types.get_int,
    "h": osc_types.get_int64,
    "f": osc_types.get_float,
    "d": osc_types.get_double,
    "s": osc_types.get_string,
    "S": osc_types.get_string,
}
_CONSTANTS = {"T": [1], "F": [0], "I": [], "N": [], "[": [], "]": []}

Value = int | float | str
Drop = Callable[[UserError], None]
"""Is told of each part that is left out."""


class OscMessage(NamedTuple):
    """An OSC message."""

    address: str
    values: Sequence[Value] = ()

    def packed(self) -> bytes:
        builder = OscMessageBuilder(self.address)
        for value in self.values:
            builder.add_arg(value)
        return builder.build().dgram


def refuse(error: UserError) -> NoReturn:
    raise error


def unpack(datagram: bytes, most_bytes: int = MOST_BYTES, drop: Drop = refuse) -> list[OscMessage]:
    """Those of its messages that can be read. A bundle's time is not waited for."""
    if len(datagram) > most_bytes:
        drop(UserError(f"a packet is past the limit of {most_bytes:,} bytes"))
        return []
    return _element(datagram, 0, drop)


def _element(data: bytes, depth: int, drop: Drop) -> list[OscMessage]:
    messages = []
    try:
        if not data.startswith(_BUNDLE):
            return [_message(data)]
        at = len(_BUNDLE) + _TIME_TAG_BYTES
        while at != len(data):
            size, at = osc_types.get_int(data, at)
            if not 0 <= size <= len(data) - at or depth == _MOST_DEPTH:
                raise osc_types.ParseError
            messages += _element(data[at : at + size], depth + 1, drop)
            at += size
    except (osc_types.ParseError, ValueError):
        drop(UserError("a packet is not OSC, or is cut short"))
    except UserError as error:
        drop(error)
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
            values.append(tidied(value) if isinstance(value, float) else value)
        else:
            raise UserError(
                f"{short_repr(address)}: a value has the type {tag!r}. Allowed: {', '.join([*_READERS, *'TFIN'])}"
            )
    if at != len(data):
        raise osc_types.ParseError
    return OscMessage(address, values)


def tidied(number: float) -> float:
    """Many desks send only floats, so a whole one is an integer. A 32-bit 0.3 would be kept as 0.30000001192092896."""
    number = round(number, _FLOAT_DIGITS)
    return int(number) if number.is_integer() and abs(number) < _LARGEST_WHOLE else number
