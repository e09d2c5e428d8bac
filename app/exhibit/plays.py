"""Which presets visitors play, and for how long."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from app.session.playlist import SWITCHES


class Plays:
    """The count of plays. One lasts from the first use of a preset to the last, before another or attract mode.

    Passing a preset on the way to another is no play of it.
    """

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._playing: str | None = None
        self._used_at = 0.0

    def note(self, used: Sequence[str], preset: str, now: float) -> None:
        """`used` are the controls that a visitor has just worked."""
        if preset == self._playing:
            self.seconds[preset] += now - self._used_at
        elif any(control not in SWITCHES for control in used):
            self.counts[preset] += 1
            self._playing = preset
        else:
            self._playing = None
        self._used_at = now

    def end(self) -> None:
        self._playing = None
