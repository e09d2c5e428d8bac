"""Tells a tap from a drag among `touch` events. With no release, a drag is a run of them, each near the last."""

from dataclasses import dataclass

from app.scenes.snapshot_data import Count

_DRAG_SECONDS, _DRAG_SHARE = 0.4, 0.08


@dataclass
class Taps:
    """A detector of taps."""

    at: tuple[float, float] | None = None
    step: Count = 0

    def is_tap(self, at: tuple[float, float], step: int, rate: int) -> bool:
        """A pointer that is held still sends nothing, so a touch at the very same place is a second tap."""
        last = self.at or at
        moved = max(abs(at[0] - last[0]), abs(at[1] - last[1]))
        dragging = step - self.step <= _DRAG_SECONDS * rate and 0 < moved <= _DRAG_SHARE
        self.at = (at[0], at[1])
        self.step = step
        return not dragging
