"""From a control's name and value, as devices and files give them, to a checked event."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Protocol

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from app import events
from app.config.model import brief
from app.config.params import Params, typed_value
from app.config.text import language_code
from app.errors import UserError, unknown
from app.scenes.base import Scene
from app.shows.instrument import FADERS
from app.shows.presets import StoredPreset
from app.sound.hearing import HEARD, LEVELS
from app.sound.scales import HIGHEST_NOTE
from hw_bridge.controls import CONTROLS

_Position = Annotated[float, Field(ge=0, le=1)]
_ASSIGNMENT = re.compile(r"(?:set\s+)?(\w+)(?:\s*=\s*|\s+)(.+)")


class Input(NamedTuple):
    control: str
    value: Any


class Source(Protocol):
    """The keyboard, the terminal and the devices."""

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """What has arrived since the last call. Never blocks."""


@dataclass(frozen=True)
class Assign:
    name: str
    value: Any


@dataclass(frozen=True)
class Command:
    line: str


@dataclass(frozen=True)
class Program:
    place: int


@dataclass(frozen=True)
class Speak:
    code: str


@dataclass(frozen=True)
class Signal:
    """One of the controls that only a preset's bindings give a meaning: a fader, a level, a clap, a note or a clock."""

    control: str
    amount: float
    pitch: int = 0


@dataclass(frozen=True)
class Restore:
    """A preset's edits come back to it, with what its scene's `work` gave."""

    values: dict[str, Any]
    work: dict[str, Any] | None = None


SessionEvent = events.Event | events.Pointer | Assign | Command | Program | Speak | Signal | Restore | StoredPreset


class _Pointer(BaseModel, extra="forbid"):
    id: Annotated[int, Field(ge=0, lt=2**63, strict=True)]
    phase: events.Phase
    at: tuple[_Position, _Position]


class _Strike(BaseModel, extra="forbid"):
    at: tuple[_Position, _Position]
    strength: _Position = 0.5


class _Kind(NamedTuple):
    value: Any
    """Its type."""
    words: str
    event: Callable[[str, Any], SessionEvent]
    """Takes the control's name, or what follows its dot, and the value."""


def _note(number: str, velocity: float) -> Signal:
    if not (re.fullmatch(r"[0-9]{1,3}", number) and int(number) <= HIGHEST_NOTE):
        raise UserError(f"note.NAME takes a note's number, from 0 to {HIGHEST_NOTE}, not {brief(number)}")
    return Signal("note", velocity, int(number))


_FRACTION = "a number from 0 to 1"
_KINDS = {
    "knob": _Kind(_Position, _FRACTION, events.Knob),
    "encoder": _Kind(
        Annotated[int, Field(ge=-(10**6), le=10**6)],
        "a whole number of clicks, up to a million either way",
        lambda _, clicks: events.Encoder(clicks),
    ),
    "tilt": _Kind(Annotated[float, Field(ge=-1, le=1)], "a number from -1 to 1", lambda _, tilt: events.Tilt(tilt)),
    "flick": _Kind(Annotated[float, Field(ge=0, le=100)], "a peak in g, from 0 to 100", lambda _, g: events.Flick(g)),
    "touch": _Kind(tuple[_Position, _Position], "[x, y], each from 0 to 1", lambda _, at: events.Touch(at)),
    "button": _Kind(Literal[0, 1], "1 for down or 0 for up", lambda name, down: events.Button(name, bool(down))),
}
_SIGNALS = {
    **dict.fromkeys((*FADERS, *HEARD), _Kind(_Position, _FRACTION, Signal)),
    "note.NAME": _Kind(_Position, "a velocity from 0 to 1", _note),
    "beat": _Kind(Annotated[float, Field(ge=0, le=10**9)], "the beats since the clock started, from 0", Signal),
    "tempo": _Kind(Annotated[float, Field(ge=0, le=1000)], "beats a minute, up to 1,000, or 0 for stop", Signal),
}
AMBIENT = (*LEVELS, "beat", "tempo")
"""These keep coming with nobody there, so they are no sign of a visitor."""
_TABLE = {name: _KINDS[control.kind] for name, control in CONTROLS.items()} | {
    **_SIGNALS,
    "pointer": _Kind(
        _Pointer,
        '{"id": 1, "phase": "down", "at": [x, y]}, with a phase of down, move or up, and x and y from 0 to 1',
        lambda _, pointer: events.Pointer(pointer.id, pointer.phase, pointer.at),
    ),
    "strike": _Kind(
        _Strike,
        '{"at": [x, y], "strength": 0.5}, with each number from 0 to 1',
        lambda _, strike: events.Strike(strike.at, strike.strength),
    ),
    "language": _Kind(
        Literal[0, 1] | Annotated[str, AfterValidator(language_code)],
        'a code such as "es", or as a button 1 for down or 0 for up',
        lambda name, value: Speak(value) if isinstance(value, str) else events.Button(name, bool(value)),
    ),
    "param.NAME": _Kind(_Position, _FRACTION, events.Slider),
    "set.NAME": _Kind(Any, "the parameter's value", Assign),
    "program": _Kind(
        Annotated[int, Field(ge=0)], "a preset's place in the show, from 0", lambda _, place: Program(place)
    ),
    "command": _Kind(
        Annotated[str, Field(max_length=1000)], "a line as it would be typed", lambda _, line: Command(line.strip())
    ),
    "attract": _Kind(Literal[0, 1], "1 to play by itself or 0 to stop", lambda _, on: events.Attract(bool(on))),
    "fit": _Kind(
        Annotated[int, Field(ge=1)], "a new size for a preset that sizes itself", lambda _, size: events.Resize(size)
    ),
    "restore": _Kind(Restore, "the values and the work that a window kept", lambda _, restore: restore),
    "preset": _Kind(StoredPreset, "a preset's name, scene and params", lambda _, preset: preset),
}


@cache
def _adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(_TABLE[key].value)


def event_of(control: str, value: Any) -> SessionEvent:
    family, dot, name = control.partition(".")
    key = f"{family}.NAME" if dot else family
    if key not in _TABLE:
        raise UserError(unknown("control", control, _TABLE))
    try:
        checked = _adapter(key).validate_python(value)
    except ValidationError:
        raise UserError(f"{control} takes {_TABLE[key].words}, not {brief(value)}") from None
    return _TABLE[key].event(name if dot else control, checked)


def assignment(event: SessionEvent, declared: type[Params]) -> Assign | None:
    """The parameter and value that an event sets, if it sets one. A command may be `name=value` or `name value`."""
    if isinstance(event, Assign):
        return event
    if not isinstance(event, Command):
        return None
    found = _ASSIGNMENT.fullmatch(event.line)
    if found and (found[1] in declared.model_fields or event.line.startswith("set ") or "=" in event.line):
        return Assign(found[1], typed_value(found[2]))
    return None
