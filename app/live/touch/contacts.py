"""Contacts with the screen, and which of them are nobody's doing."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from app.events import Phase

MOUSE = -1
_SLOP = 0.006
"""A finger that has just come down trembles by this much. Lengths are shares of the display's shorter side."""
_RESTING = 0.04
_FLICKER_SECONDS = 1.0


class Contact(NamedTuple):
    """A finger or the mouse comes down, moves or lifts."""

    id: int
    phase: Phase
    x: float
    y: float
    """In the window's pixels."""


class Touchscreen(Protocol):
    """The protocol of a platform's touch input."""

    @property
    def present(self) -> bool:
        """Whether the machine has one now."""

    def poll(self) -> list[Contact]:
        """Call it after GLFW has polled. It never blocks."""

    def close(self) -> None: ...


@dataclass
class _Rest:
    """Where a contact has stayed, and since when."""

    x: float
    y: float
    since: float
    landed_at: tuple[float, float] | None = None
    """Until it has moved beyond its slop."""
    counts: bool = True
    lifted: float = math.inf


class StuckContactFilter:
    """Lifts a palm, a drop of water or a fault in the glass that stays in one place, even if it flickers."""

    def __init__(self) -> None:
        self._down: dict[int, _Rest] = {}
        self._lifted: list[_Rest] = []

    def sift(self, contacts: Iterable[Contact], now: float, side: float, patience: float) -> Iterator[Contact]:
        """A contact counts again once it moves away. `side` is the display's shorter one."""
        self._lifted = [rest for rest in self._lifted if now - rest.lifted < _FLICKER_SECONDS]
        for contact in contacts:
            if contact.phase == "down":
                yield from self._land(contact, now, side, patience)
            elif contact.id in self._down:
                yield from self._follow(contact, now, side)
        for number, rest in self._down.items():
            if rest.counts and now - rest.since > patience:
                rest.counts = False
                yield Contact(number, "up", rest.x, rest.y)

    def _land(self, contact: Contact, now: float, side: float, patience: float) -> Iterator[Contact]:
        before = next((rest for rest in self._lifted if _is_near(rest, contact, side)), None)
        rest = _Rest(contact.x, contact.y, before.since if before else now, (contact.x, contact.y))
        rest.counts = now - rest.since <= patience
        self._down[contact.id] = rest
        if rest.counts:
            yield contact

    def _follow(self, contact: Contact, now: float, side: float) -> Iterator[Contact]:
        rest = self._down[contact.id]
        if contact.phase == "up":
            rest.lifted = now
            self._lifted.append(self._down.pop(contact.id))
        elif not _is_near(rest, contact, side):
            self._down[contact.id] = _Rest(contact.x, contact.y, now)
            yield contact if rest.counts else contact._replace(phase="down")
            return
        elif rest.landed_at and math.dist(rest.landed_at, contact[2:]) < _SLOP * side:
            return
        rest.landed_at = None
        if rest.counts:
            yield contact


def _is_near(rest: _Rest, contact: Contact, side: float) -> bool:
    return math.hypot(rest.x - contact.x, rest.y - contact.y) < _RESTING * side
