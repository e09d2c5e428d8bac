"""What each address under /pegpond asks for. None leads to a command, a file or a parameter without a knob."""

import re
from collections.abc import Sequence
from typing import Any

from app.config.model import brief
from app.errors import UserError
from app.loop.controls import Input, event_of
from app.osc.packets import Message, Value
from app.shows.instrument import FADERS
from app.sound.hearing import HEARD
from hw_bridge.controls import BUTTONS, CONTROLS

ROOT = "/pegpond/"
STATUS = f"{ROOT}status"
_FAMILY = re.compile(r"(param|note)/(\w{1,64})", re.ASCII)
_LONGEST_TEXT = 200
_PLACED = {
    "touch": "x and y",
    "strike": "x, y and, if you like, a strength",
    "pointer": "an id, then down, move or up, then x and y",
}
_CONTROLS = dict.fromkeys([*CONTROLS, *_PLACED, *FADERS, *HEARD, "beat", "tempo"])
_NAMES = ", ".join([*_CONTROLS, "note/NUMBER", "param/NAME", "preset", "volume", "sleep", "wake", "status"])


def inputs_of(message: Message) -> list[Input]:
    """Checked controls, or else one of `show`, `volume`, `asleep` and `status`, which are no events."""
    address, values = message
    name = address.removeprefix(ROOT)
    if len(address) > _LONGEST_TEXT or any(len(str(value)) > _LONGEST_TEXT for value in values):
        raise UserError(f"{brief(address)}: an address or a value is past the limit of {_LONGEST_TEXT} characters")
    match name, values:
        case "status", _:
            return [Input("status", None)]
        case "sleep" | "wake", [] | [1]:
            return [Input("asleep", name == "sleep")]
        case "sleep" | "wake", [0]:  # a button that sends these is being let go
            return []
        case "sleep" | "wake", _:
            raise _misused(message, "no value")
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
    value = _value_for(control, values)
    if value is None:
        raise _misused(message, _PLACED.get(control, "one value"))
    event_of(control, value)
    return [Input(control, value)]


def _control_at(address: str) -> str:
    name = address.removeprefix(ROOT)
    member = _FAMILY.fullmatch(name)
    if member:
        return f"{member[1]}.{member[2]}"
    if name in _CONTROLS:
        return name
    raise UserError(f"unknown address {address!r}. Allowed after {ROOT}: {_NAMES}.")


def _value_for(control: str, values: Sequence[Value]) -> Any:
    match control, values:
        case "touch", [x, y]:
            return [x, y]
        case "strike", [x, y]:
            return {"at": [x, y]}
        case "strike", [x, y, strength]:
            return {"at": [x, y], "strength": strength}
        case "pointer", [number, phase, x, y]:
            return {"id": number, "phase": phase, "at": [x, y]}
        case _, [0 | 1 as down] if control in BUTTONS:
            return int(down)
        case _, [value] if control not in _PLACED:
            return value
    return None


def _misused(message: Message, takes: str) -> UserError:
    return UserError(f"{message.address} takes {takes}, not {' '.join(map(brief, message.values[:4])) or 'nothing'}")
