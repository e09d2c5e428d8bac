"""What can happen to a scene. `app/loop/controls.py` makes these from controls and their values, and checks them."""

from dataclasses import dataclass
from typing import Literal

Place = tuple[float, float]
"""In shares of the scene's world."""
Phase = Literal["down", "move", "up"]


@dataclass(frozen=True)
class Knob:
    name: str
    position: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Encoder:
    clicks: int


@dataclass(frozen=True)
class Tilt:
    amount: float
    """From -1 to 1."""


@dataclass(frozen=True)
class Flick:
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
class Button:
    name: str
    down: bool = True


@dataclass(frozen=True)
class Slider:
    """A knob that stands for one parameter."""

    name: str
    position: float


@dataclass(frozen=True)
class Attract:
    on: bool


@dataclass(frozen=True)
class Resize:
    """A new size for a preset that sizes itself."""

    size: int


Event = Knob | Encoder | Tilt | Flick | Touch | Strike | Beat | Button | Slider | Attract | Resize


def tap(button: str) -> list[Event]:
    return [Button(button), Button(button, down=False)]
