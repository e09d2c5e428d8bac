"""After a crash: how long to wait, and whether a preset is to blame."""

from collections import deque

_STRIKES = 3
_STRIKES_SECONDS = 3600
_HEALTHY_SECONDS = 60
_FIRST_DELAY = 0.25
_LONGEST_DELAY = 2.0
_LONGEST_DELAY_UNSEEN = 15.0


class RestartPolicy:
    """The back-off after crashes, and the presets that are skipped for them."""

    def __init__(self) -> None:
        self.count = 0
        self._in_a_row = 0
        self._blamed: deque[tuple[float, str]] = deque(maxlen=100)

    def delay(self, drew_for: float | None) -> float:
        """The wait doubles with each crash in a row. It stays short for as long as restarting brings a picture."""
        self.count += 1
        self._in_a_row = 1 if (drew_for or 0) >= _HEALTHY_SECONDS else min(self._in_a_row + 1, 16)
        longest = _LONGEST_DELAY_UNSEEN if drew_for is None else _LONGEST_DELAY
        return min(_FIRST_DELAY * 2.0 ** (self._in_a_row - 1), longest)

    def blame(self, preset: str, now: float) -> bool:
        """Whether it has now crashed often enough to be skipped."""
        self._blamed.append((now, preset))
        return sum(name == preset and now - when < _STRIKES_SECONDS for when, name in self._blamed) >= _STRIKES
