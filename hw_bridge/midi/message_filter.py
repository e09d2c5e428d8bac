"""Messages that look like a knob's, but only go with something else.

Bank Select goes with a Program Change. Under MPE each note has a channel to itself, with a bend and a CC 74 of its own.
Plain knobs use these numbers too, so one counts once it has moved by itself.
"""

import math
from collections import defaultdict, deque

from hw_bridge.midi.decoding import Message

_BANK_SELECT = (("cc", 0), ("cc", 32))
_EXPRESSION = (("cc", 74), ("bend", 0))
_MOVEMENT = 3
"""Different values in a row."""
_MOVEMENT_SECONDS = 2.0
_RELEASE = [127, 0]
_ONSET_SECONDS = 0.05


def may_be_mpe(channel: int) -> bool:
    """Channel 1 is for the whole instrument."""
    return channel > 1


class MessageFilter:
    """Filters out Bank Select and MPE messages."""

    def __init__(self) -> None:
        self.expressive: set[int] = set()
        """The channels on which a note has come with expression."""
        self._held: defaultdict[int, set[int]] = defaultdict(set)
        self._runs: dict[tuple[str, int, int], deque[tuple[float, int]]] = {}
        self._expressed_at: dict[int, float] = {}
        self._proven: set[tuple[str, int, int]] = set()

    def is_filtered(self, message: Message, now: float) -> bool:
        """It must be shown every message."""
        kind, channel, number, _ = message
        if kind == "program":
            self._end_runs(channel)
        elif kind == "note" and may_be_mpe(channel):
            self._note(message, now)
        if kind not in ("cc", "bend") or message.source in self._proven:
            return False
        if (kind, number) in _BANK_SELECT:
            return not self._moves(message, now)
        if not may_be_mpe(channel):
            return False
        is_expression = (kind, number) in _EXPRESSION
        if is_expression:
            self._expressed_at[channel] = now
        if is_expression and self._held[channel]:
            self.expressive.add(channel)
            return True
        if len(self.expressive) > 1:  # it is MPE, and a player may have chosen any CC for a finger's slide
            return is_expression or bool(self._held[channel]) or not self._moves(message, now)
        return is_expression and not self._moves(message, now)

    def _note(self, message: Message, now: float) -> None:
        _, channel, number, velocity = message
        if velocity and now - self._expressed_at.get(channel, -math.inf) < _ONSET_SECONDS:
            self.expressive.add(channel)
        self._end_runs(channel)
        if velocity:
            self._held[channel].add(number)
        else:
            self._held[channel].discard(number)

    def _end_runs(self, channel: int) -> None:
        self._runs = {source: run for source, run in self._runs.items() if source[1] != channel}

    def _moves(self, message: Message, now: float) -> bool:
        """Whether it has now shown itself to be a knob or a button."""
        run = self._runs.setdefault(message.source, deque(maxlen=_MOVEMENT))
        run.append((now, message.value))
        values = [value for time, value in run if now - time < _MOVEMENT_SECONDS]
        if len(set(values)) == _MOVEMENT or values[-2:] == _RELEASE:
            self._proven.add(message.source)
        return message.source in self._proven
