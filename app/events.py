"""What can happen to a scene or a session. `app/controls.py` makes these from controls and their values."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

Place = tuple[float, float]
"""In shares of the scene's world."""
Phase = Literal["down", "move", "up"]
MOST_BODIES = 32
MOST_CORNERS = 128
_Reach = Annotated[float, Field(ge=-1, le=2)]


@dataclass(frozen=True)
class Knob:
    """A knob has turned to a position."""

    name: str
    position: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Encoder:
    """An encoder has turned by some clicks."""

    clicks: int


@dataclass(frozen=True)
class Tilt:
    """The accelerometer leans."""

    amount: float
    """From -1 to 1."""


@dataclass(frozen=True)
class Flick:
    """The accelerometer has been snapped or shaken."""

    peak_g: float


@dataclass(frozen=True)
class Touch:
    """A tap."""

    at: Place


@dataclass(frozen=True)
class Strike:
    """A key, a pad or a clap. Unlike taps, several may come in one step, as a chord."""

    at: Place
    strength: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Beat:
    """A clock drives one of `Scene.beats`."""

    drives: str
    seconds: float
    """Until the next is due. 0 is no beat: the clock has stopped."""


@dataclass(frozen=True)
class Pointer:
    """A finger, or the mouse. `Scene.point` takes these."""

    id: int
    phase: Phase
    at: Place


@dataclass(frozen=True)
class Body:
    """One person's outline, or that of several who touch."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    id: Annotated[int, Field(ge=0, lt=2**63)]
    outline: Annotated[tuple[tuple[_Reach, _Reach], ...], Field(min_length=3, max_length=MOST_CORNERS)]
    """Its corners in order, either way round, in shares of the world. It may reach beyond the world's edges."""


@dataclass(frozen=True)
class Bodies:
    """Everyone who is in the picture now. `Scene.meet` takes these."""

    bodies: tuple[Body, ...]


@dataclass(frozen=True)
class Figures:
    """Attract mode's own bodies."""

    bodies: tuple[Body, ...]


@dataclass(frozen=True)
class Silhouettes:
    """Whether bodies are drawn, as before a mirror, or not, as on a floor. No scene's state depends on it."""

    shown: bool


@dataclass(frozen=True)
class Button:
    """A button goes down or up."""

    name: str
    down: bool = True


@dataclass(frozen=True)
class Slider:
    """A knob that stands for one parameter."""

    name: str
    position: float


@dataclass(frozen=True)
class Attract:
    """Attract mode starts or stops."""

    on: bool


@dataclass(frozen=True)
class Resize:
    """A new size for a preset that sizes itself."""

    size: int


Event = Knob | Encoder | Tilt | Flick | Touch | Strike | Beat | Button | Slider | Attract | Resize | Figures


@dataclass(frozen=True)
class Assign:
    """A parameter is given a value."""

    name: str
    value: Any


@dataclass(frozen=True)
class Command:
    """A typed line."""

    line: str


@dataclass(frozen=True)
class GoToPreset:
    """A request for the preset at this place in the show."""

    place: int


@dataclass(frozen=True)
class SetLanguage:
    """A request for a language."""

    code: str


@dataclass(frozen=True)
class BoundInput:
    """A control that only a preset's bindings give a meaning: a fader, a level, a clap, a note or a clock."""

    control: str
    amount: float
    pitch: int = 0


@dataclass(frozen=True)
class Restore:
    """A preset's edits come back to it, with what its scene's `work` gave."""

    values: dict[str, Any]
    work: dict[str, Any] | None = None


@dataclass(frozen=True)
class Output:
    """How the picture and the sound reach the audience. No scene's state depends on it."""

    brightness: float = 1
    volume: float = 1
    crt: bool = False


@dataclass(frozen=True)
class StartPreset:
    """A new scene, from a `StoredPreset` or its JSON."""

    preset: object


SessionEvent = (
    Event
    | Pointer
    | Bodies
    | Silhouettes
    | Assign
    | Command
    | GoToPreset
    | SetLanguage
    | BoundInput
    | Restore
    | Output
    | StartPreset
)


def tap(button: str) -> list[Event]:
    return [Button(button), Button(button, down=False)]
