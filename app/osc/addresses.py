"""What each address under /pegpond asks for. None leads to a command or a file."""

import math
import re

from app.config.schema import short_repr
from app.controls import HIGHEST_NOTE, TABLE, Input, control_named, parse_event
from app.errors import UserError
from app.osc.packets import OscMessage
from app.osc.patterns import count_wildcards, matching
from hw_bridge.controls import BUTTONS

ROOT = "/pegpond/"
STATUS = f"{ROOT}status"
_FAMILY = re.compile(r"(param|note)/([\w?*[\]{},!-]+)", re.ASCII)
_LONGEST_TEXT = 200
_MOST_WILDCARDS = 12
_CONTROLS = [name for name, control in TABLE.items() if control.osc and "." not in name]
_CUES = ["preset", "volume", "sleep", "wake", "grid", "status"]
_NAMES = ", ".join([*_CONTROLS, "note/NUMBER", "param/NAME", *_CUES])
_ADDRESSES = [ROOT + name for name in (*_CONTROLS, *(f"note/{note}" for note in range(HIGHEST_NOTE + 1)), *_CUES)]


def inputs_of(message: OscMessage) -> list[Input]:
    """Checked controls, or else one of `show`, `volume`, `asleep`, `grid` and `status`, which are no events."""
    address, values = message
    if len(address) > _LONGEST_TEXT or any(len(str(value)) > _LONGEST_TEXT for value in values):
        raise UserError(f"{short_repr(address)}: an address or a value is past the limit of {_LONGEST_TEXT} characters")
    if count_wildcards(address) > _MOST_WILDCARDS:
        raise UserError(f"{short_repr(address)}: it is past the limit of {_MOST_WILDCARDS} wildcards")
    for value in values:
        if isinstance(value, float) and not math.isfinite(value):
            raise UserError(f"{short_repr(address)}: a value is {value}, which is not a finite number")
    inputs = []
    errors = []
    addresses = _expanded(address) if count_wildcards(address) else [address]
    for each in addresses:
        try:
            inputs += _inputs_at(OscMessage(each, values))
        except UserError as error:
            errors.append(error)
    if len(errors) == len(addresses):
        raise errors[0] if errors else _unknown(address)
    return inputs


def _expanded(pattern: str) -> list[str]:
    """Only the window knows its scene's parameters, so that part stays a pattern."""
    folder, _, name = pattern.rpartition("/")
    return matching(pattern, _ADDRESSES) + [each + name for each in matching(f"{folder}/", [f"{ROOT}param/"])]


def _inputs_at(message: OscMessage) -> list[Input]:
    address, values = message
    name = address.removeprefix(ROOT)
    match name, values:
        case "status", _:
            return [Input("status", None)]
        case "sleep" | "wake", [] | [1]:
            return [Input("asleep", name == "sleep")]
        case "sleep" | "wake", [0]:  # a button that sends these is being let go
            return []
        case "sleep" | "wake", _:
            raise _misused(message, "no value")
        case "grid", [0 | 1 as shown]:
            return [Input("grid", bool(shown))]
        case "grid", _:
            raise _misused(message, "1 to show the test grid or 0 to hide it")
        case "volume", [int(volume) | float(volume)] if 0 <= volume <= 1:
            return [Input("volume", volume)]
        case "volume", _:
            raise _misused(message, "a number from 0 to 1")
        case "preset", [str(preset) | int(preset)]:
            return [Input("show", preset)]
        case "preset", _:
            raise _misused(message, "the name of one of the show's presets, or its place from 0")
        case _, [] if name in BUTTONS:
            return [Input(name, 1), Input(name, 0)]
    control = _control_at(address)
    form = control_named(control).osc
    assert form
    if len(values) not in form.counts:
        raise _misused(message, form.words)
    value = form.value(*values)
    parse_event(control, value)
    return [Input(control, value)]


def _control_at(address: str) -> str:
    name = address.removeprefix(ROOT)
    member = _FAMILY.fullmatch(name)
    if member:
        return f"{member[1]}.{member[2]}"
    if name in _CONTROLS:
        return name
    raise _unknown(address)


def _unknown(address: str) -> UserError:
    return UserError(f"unknown address {address!r}. Allowed after {ROOT}: {_NAMES}.")


def _misused(message: OscMessage, takes: str) -> UserError:
    return UserError(
        f"{message.address} takes {takes}, not {' '.join(map(short_repr, message.values[:4])) or 'nothing'}"
    )
