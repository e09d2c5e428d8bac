"""What a scene tells of as it happens, for notes to be made of. No state depends on a cue."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

SoundEventKind = Literal["strike", "landing"]


class SoundEvent(NamedTuple):
    """A strike or a landing that may become a note."""

    kind: SoundEventKind
    across: float
    """Where it happened, from 0 at the left to 1."""
    strength: float
    """From 0 to 1."""
    number: int = 1
    """How many happened there at once."""


class SoundEvents:
    """The queue of a scene's sound events."""

    def __init__(self) -> None:
        self.listener: Callable[[SoundEvent], None] | None = None
        """While there is none, a scene need not look for cues."""
        self._bins: list[int] = []

    def listen(self, listener: Callable[[SoundEvent], None] | None) -> None:
        """To a new scene."""
        self.listener = listener
        self._bins = []

    def give(self, kind: SoundEventKind, across: float, strength: float, number: int = 1) -> None:
        if self.listener:
            self.listener(SoundEvent(kind, min(max(across, 0), 1), min(abs(strength), 1), number))

    def follow_bins(self, bins: Sequence[int]) -> None:
        """Give a landing for each bin whose count has passed its highest so far. Emptied bins start again."""
        if len(bins) != len(self._bins) or 2 * sum(bins) < sum(self._bins):
            self._bins = list(bins)
        for place, count in enumerate(bins):
            landed = count - self._bins[place]
            if landed > 0:
                self._bins[place] = count
                self.give("landing", (place + 0.5) / len(bins), 1 - 0.4 / landed, landed)
