"""The table of controls, and the parser that makes a checked event from a control's name and value."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from app import events
from app.config.localized_text import language_code
from app.config.params import Params, typed_value
from app.config.schema import short_repr
from app.errors import UserError, unknown_name_message
from app.events import Assign, BoundInput, Command, SessionEvent
from hw_bridge.controls import CONTROLS as PANEL_CONTROLS

FADERS = tuple(f"fader{number}" for number in range(1, 9))
LEVELS = ("loudness", "bass", "middle", "treble")
HEARD = (*LEVELS, "clap")
HIGHEST_NOTE = 127
BUTTON_FLICK_G = 3.5
"""The flick that a button gives, on the screen or in the console."""
_Position = Annotated[float, Field(ge=0, le=1)]
_ASSIGNMENT = re.compile(r"(?:set\s+)?(\w+)(?:\s*=\s*|\s+)(.+)")


class Input(NamedTuple):
    """A control's name and value, as a device or a file gives them."""

    control: str
    value: Any


class OscForm(NamedTuple):
    """How a control's value is written in an OSC message."""

    words: str = "one value"
    counts: Sequence[int] = (1,)
    """How many arguments it may have."""
    value: Callable[..., Any] = lambda value: value


@dataclass(frozen=True)
class Control:
    """All that is known of a control, whatever it comes from."""

    type: Any
    words: str
    """Describe the type in an error."""
    event: Callable[[str, Any], SessionEvent]
    """Takes the control's name, or what follows its dot, and the value."""
    merging: Literal["never", "latest", "sum"] = "never"
    """What becomes of several values that wait with no press between them."""
    is_use: Callable[[Any], bool] = lambda value: True
    """Whether this value shows that a visitor is there."""
    is_press: bool = False
    """Then each value counts as one interaction, where a turn of a knob is one however many it sends."""
    osc: OscForm | None = OscForm()  # noqa: RUF009

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)


class _Pointer(BaseModel, extra="forbid"):
    id: Annotated[float, Field(ge=0, lt=2**63, multiple_of=1, strict=True), AfterValidator(int)]
    phase: events.Phase
    at: tuple[_Position, _Position]


class _Strike(BaseModel, extra="forbid"):
    at: tuple[_Position, _Position]
    strength: _Position = 0.5


class _Output(BaseModel, extra="forbid"):
    brightness: _Position = 1
    volume: _Position = 1
    crt: bool = False


def _distinct(bodies: tuple[events.Body, ...]) -> tuple[events.Body, ...]:
    if len({body.id for body in bodies}) < len(bodies):
        raise ValueError("two bodies have one id")
    return bodies


def _note(number: str, velocity: float) -> BoundInput:
    if not (re.fullmatch(r"[0-9]{1,3}", number) and int(number) <= HIGHEST_NOTE):
        raise UserError(f"note.NAME takes a note's number, from 0 to {HIGHEST_NOTE}, not {short_repr(number)}")
    return BoundInput("note", velocity, int(number))


def _fraction(event: Callable[[str, float], SessionEvent]) -> Control:
    return Control(_Position, "a number from 0 to 1", event, "latest")


def _never(value: object) -> bool:
    return False


_BUTTON = Control(
    Literal[0, 1],
    "1 for down or 0 for up",
    lambda name, down: events.Button(name, bool(down)),
    is_use=bool,  # a button is also let go when its panel is unplugged
    is_press=True,
    osc=OscForm(value=lambda down: int(down) if down in (0, 1) else down),
)
_PANEL_KINDS = {
    "knob": _fraction(events.Knob),
    "encoder": Control(
        Annotated[int, Field(ge=-(10**6), le=10**6)],
        "a whole number of clicks, up to a million either way",
        lambda _, clicks: events.Encoder(clicks),
        merging="sum",
    ),
    "tilt": Control(
        Annotated[float, Field(ge=-1, le=1)], "a number from -1 to 1", lambda _, tilt: events.Tilt(tilt), "latest"
    ),
    "flick": Control(
        Annotated[float, Field(ge=0, le=100)], "a peak in g, from 0 to 100", lambda _, g: events.Flick(g), is_press=True
    ),
    "touch": Control(
        tuple[_Position, _Position],
        "[x, y], each from 0 to 1",
        lambda _, at: events.Touch(at),
        osc=OscForm("x and y", [2], lambda x, y: [x, y]),
    ),
    "button": _BUTTON,
}
TABLE = {name: _PANEL_KINDS[control.kind] for name, control in PANEL_CONTROLS.items()} | {
    "language": replace(
        _BUTTON,
        type=Literal[0, 1] | Annotated[str, AfterValidator(language_code)],
        words='a code such as "es", or as a button 1 for down or 0 for up',
        event=lambda name, value: (
            events.SetLanguage(value) if isinstance(value, str) else events.Button(name, bool(value))
        ),
    ),
    "strike": Control(
        _Strike,
        '{"at": [x, y], "strength": 0.5}, with each number from 0 to 1',
        lambda _, strike: events.Strike(strike.at, strike.strength),
        osc=OscForm(
            "x, y and, if you like, a strength",
            [2, 3],
            lambda x, y, *strength: dict(zip(("at", "strength"), ([x, y], *strength), strict=False)),
        ),
    ),
    "pointer": Control(
        _Pointer,
        '{"id": 1, "phase": "down", "at": [x, y]}, with a phase of down, move or up, and x and y from 0 to 1',
        lambda _, pointer: events.Pointer(pointer.id, pointer.phase, pointer.at),
        is_use=lambda pointer: pointer["phase"] != "up",
        osc=OscForm(
            "an id, then down, move or up, then x and y",
            [4],
            lambda number, phase, x, y: {"id": number, "phase": phase, "at": [x, y]},
        ),
    ),
    "bodies": Control(
        Annotated[tuple[events.Body, ...], Field(max_length=events.MOST_BODIES), AfterValidator(_distinct)],
        f'[{{"id": 1, "outline": [[x, y], ...]}}, ...]: up to {events.MOST_BODIES} bodies, each with an id of its own '
        f"and 3 to {events.MOST_CORNERS} corners, in shares of the world from -1 to 2",
        lambda _, bodies: events.Bodies(bodies),
        is_use=bool,
        osc=None,
    ),
    "silhouettes": Control(
        Literal[0, 1],
        "1 to draw bodies or 0 not to",
        lambda _, shown: events.Silhouettes(bool(shown)),
        is_use=_never,
        osc=None,
    ),
    **dict.fromkeys(FADERS, _fraction(BoundInput)),
    **dict.fromkeys(LEVELS, replace(_fraction(BoundInput), is_use=_never)),
    "clap": replace(_fraction(BoundInput), merging="never"),
    "beat": Control(
        Annotated[float, Field(ge=0, le=10**9)], "the beats since the clock started, from 0", BoundInput, is_use=_never
    ),
    "tempo": Control(
        Annotated[float, Field(ge=0, le=1000)], "beats a minute, up to 1,000, or 0 for stop", BoundInput, is_use=_never
    ),
    "note.NAME": Control(_Position, "a velocity from 0 to 1", _note),
    "param.NAME": _fraction(events.Slider),
    "set.NAME": Control(Any, "the parameter's value", Assign, osc=None),
    "program": Control(
        Annotated[int, Field(ge=0)],
        "a preset's place in the show, from 0",
        lambda _, place: events.GoToPreset(place),
        is_press=True,
        osc=None,
    ),
    "command": Control(
        Annotated[str, Field(max_length=1000)],
        "a line as it would be typed",
        lambda _, line: Command(line.strip()),
        osc=None,
    ),
    "attract": Control(
        Literal[0, 1], "1 to play by itself or 0 to stop", lambda _, on: events.Attract(bool(on)), osc=None
    ),
    "fit": Control(
        Annotated[int, Field(ge=1)],
        "a new size for a preset that sizes itself",
        lambda _, size: events.Resize(size),
        osc=None,
    ),
    "restore": Control(events.Restore, "the values and the work that a window kept", lambda _, kept: kept, osc=None),
    "output": Control(
        _Output,
        '{"brightness": 1, "volume": 1, "crt": false}, with each number from 0 to 1',
        lambda _, output: events.Output(**dict(output)),
        osc=None,
    ),
    "preset": Control(Any, "a preset's name, scene and params", lambda _, preset: events.StartPreset(preset), osc=None),
}
"""A key that ends in `.NAME` stands for a family. Those that a panel can have are named in `hw_bridge/controls.py`."""


def control_named(name: str) -> Control:
    family, dot, _ = name.partition(".")
    try:
        return TABLE[f"{family}.NAME" if dot else family]
    except KeyError:
        raise UserError(unknown_name_message("control", name, TABLE)) from None


def parse_event(name: str, value: Any) -> SessionEvent:
    control = control_named(name)
    try:
        checked = control.adapter.validate_python(value)
    except ValidationError:
        raise UserError(f"{name} takes {control.words}, not {short_repr(value)}") from None
    return control.event(name.split(".", 1)[-1], checked)


def assignment(event: SessionEvent, params_type: type[Params]) -> Assign | None:
    """The parameter and value that an event sets, if it sets one. A command may be `name=value` or `name value`."""
    if isinstance(event, Assign):
        return event
    if not isinstance(event, Command):
        return None
    found = _ASSIGNMENT.fullmatch(event.line)
    if found and (found[1] in params_type.model_fields or event.line.startswith("set ") or "=" in event.line):
        return Assign(found[1], typed_value(found[2]))
    return None
