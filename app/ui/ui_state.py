"""What the interface is told of the visitor, and the places that it gives them to touch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from app.config.localized_text import Text
from app.drawing.geometry import Rect
from app.events import Place
from app.shows.guide import Challenge

Picker = Literal["", "exhibits", "languages", "access"]


@dataclass(frozen=True)
class Exhibit:
    """One tile of the picker."""

    title: Text
    picture: Path | None = None
    topic: Text = ""


@dataclass(frozen=True)
class UiState:
    """What the interface needs to know of the visitor."""

    touching: bool = False
    """Whether the on-screen controls are showing."""
    visiting: bool = False
    """Whether someone is at an exhibit, by any control."""
    can_be_touched: bool = False
    hinting: bool = False
    shown_gestures: bool = False
    controls: Mapping[str, Text] = field(default_factory=dict)
    """The name of each control that is connected."""
    reach: float = 1
    """The share of the display's height, from its foot, within which everything to touch stands."""
    picker: Picker = ""
    pages: Mapping[str, int] = field(default_factory=dict)
    """How far the `story`, the `controls` and the `picker` have been turned."""
    pressed: frozenset[str] = frozenset()
    """The names of the targets that are held down."""
    exhibits: tuple[Exhibit, ...] = ()
    place: int = 0
    paused: bool | None = None
    """None where there is no pausing, as in an exhibit."""
    access: frozenset[str] = frozenset()
    """Those of `app.ui.access.OPTIONS` that are on."""
    focus: str = ""
    """The target that reading aloud has come to."""
    cursor: Place | None = None
    """In the display's pixels: a finger that a knob or the keys are moving."""
    time_left: float | None = None
    """While "Still there?" shows: the share of its time that remains."""
    is_switch_refused: bool = False


@dataclass(frozen=True)
class ChallengeProgress:
    """How far a challenge has come."""

    challenge: Challenge
    at: Place | None
    share: float
    """Of the time for which the aim must hold, or of the count."""
    nearness: float
    """Of the gauge to its aim, from 0 to 1."""
    count: tuple[int, int] | None
    """So many of so many, where the gauge counts."""
    met: int
    celebrated: float | None
    """Seconds since it was met, until the next round."""


@dataclass(frozen=True)
class HitArea:
    """A part of the display that takes a touch in place of the scene."""

    name: str
    rect: Rect
    control: str = ""
    value: Any = None
    """With none, it is a button that goes down and up."""
    track: tuple[int, int] | None = None
    """A slider's ends."""
    position: float = 0
    """Of a slider's thumb."""
    picker: Picker | None = None
    """Which is open after it."""
    turns: tuple[str, int] | None = None
    """One of `UiState.pages`, and the page that it turns to."""
    toggles: str = ""
    """An option of access."""
    words: str = ""
    """What reading aloud says of it. With none, it is passed over."""
