"""The controls that every device is reduced to, and the other things that can change a scene."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from app.config.params import Params, typed_value
from app.shows.presets import StoredPreset

_Position = Annotated[float, Field(ge=0, le=1)]
_Button = Literal[0, 1]
_ASSIGNMENT = re.compile(r"(?:set\s+)?(\w+)(?:\s*=\s*|\s+)(.+)")

BUTTONS = ("next", "previous", "mode", "action", "menu")
VALUES: dict[str, tuple[Any, str]] = {
    "knob1": (_Position, "a number from 0 to 1"),
    "knob2": (_Position, "a number from 0 to 1"),
    "encoder": (Annotated[int, Field(ge=-(10**6), le=10**6)], "a whole number of clicks, up to a million either way"),
    "tilt": (Annotated[float, Field(ge=-1, le=1)], "a number from -1 to 1"),
    "flick": (Annotated[float, Field(ge=0, le=100)], "a peak in g, from 0 to 100"),
    "touch": (tuple[_Position, _Position], "[x, y], each from 0 to 1"),
    **dict.fromkeys(BUTTONS, (_Button, "1 for down or 0 for up")),
    "param.NAME": (_Position, "a number from 0 to 1"),
    "program": (Annotated[int, Field(ge=0)], "a preset's place in the show, from 0"),
    "set.NAME": (Any, "the parameter's value"),
    "command": (Annotated[str, Field(max_length=1000)], "a line as it would be typed"),
    "attract": (_Button, "1 to play by itself or 0 to stop"),
    "fit": (Annotated[int, Field(ge=1)], "a new size for a preset that sizes itself"),
    "preset": (StoredPreset, "a preset's name, scene and params"),
}
"""For each control, its value's type, and that in words."""


class Input(NamedTuple):
    control: str
    value: Any


def assigned(control: str, value: Any, declared: type[Params]) -> dict[str, Any]:
    """The parameter and value that a `set.NAME` or a `command` gives, if it gives one."""
    if control.startswith("set."):
        return {control.removeprefix("set."): value}
    line = value.strip() if control == "command" else ""
    found = _ASSIGNMENT.fullmatch(line)
    if found and (found[1] in declared.model_fields or line.startswith("set ") or "=" in line):
        return {found[1]: typed_value(found[2])}
    return {}
