"""Keeps the frame rate of a preset that sizes itself: sheds work while frames run late, and takes it back after."""

from statistics import median

from app.quality.autosize import TARGET, AutoSize
from app.quality.frame_rate import most_steps
from app.quality.pacer import Pacer

_LATE_SHARE = 0.05
_NEARLY_LATE = 0.85
_NEARLY_LATE_IN_SOFTWARE = 0.74
"""There a splash or the flash limiter can add a quarter of a frame for a second at a time."""
_LATE_SECONDS = 2
_LEAST_PATIENCE = 5
_MOST_PATIENCE = 600
_LEAST_CUT = 0.85
_MOST_CUT = 0.3
_WORTH_GROWING = 1.2
_MOST_GROWTH = 4


class Governor:
    """Decides when a size should shrink or grow.

    It judges a second at a time, so one stall, however long, sheds nothing.
    """

    def __init__(self, fit: AutoSize, software: bool = False) -> None:
        self.fit = fit
        self._nearly_late = _NEARLY_LATE_IN_SOFTWARE if software else _NEARLY_LATE
        self._patience = _LEAST_PATIENCE
        """Calm seconds before it grows. This doubles whenever growing proves a mistake."""
        self._since_growth: int | None = None
        self._step_seconds = 1 / fit.cost.rate
        self._late_seconds = 0
        self._calm_loads: list[float] = []
        self._start_second()

    def note(self, pacer: Pacer, late: bool) -> None:
        """The frame that has just ended."""
        self._seconds += pacer.elapsed
        self._lates.append(late)
        rate = self.fit.cost.rate
        self._step_seconds = min(pacer.period / most_steps(rate, pacer.display_rate), 1 / rate)
        if pacer.load is not None:
            self._loads.append(pacer.load)

    def verdict(self, size: int) -> int | None:
        """A new size in place of `size`, if one is due. A size that a visitor chose is never raised."""
        if self._seconds < 1 or not self._loads:
            return None
        load = median(self._loads)
        late = sum(self._lates) / len(self._lates) > _LATE_SHARE or load > self._nearly_late
        self._start_second()
        self._late_seconds = self._late_seconds + 1 if late else 0
        self._calm_loads = [] if late else [*self._calm_loads, load][-self._patience :]
        if self._since_growth is not None:
            self._since_growth += 1
        if self._late_seconds >= _LATE_SECONDS:
            return self._shed(size, load)
        if len(self._calm_loads) >= self._patience and size == self.fit.size:
            return self._grow(size, max(self._calm_loads))
        return None

    def _shed(self, size: int, load: float) -> int | None:
        if self._since_growth is not None:
            mistaken = self._since_growth < 2 * self._patience
            self._patience = min(2 * self._patience, _MOST_PATIENCE) if mistaken else _LEAST_PATIENCE
        self._since_growth = None
        self._late_seconds = 0
        smaller = self.fit.scaled(size, max(min(TARGET / load, _LEAST_CUT), _MOST_CUT))
        return smaller if smaller < size else None

    def _grow(self, size: int, load: float) -> int | None:
        fit = self.fit
        larger = min(fit.filling(size, (TARGET - load) * self._step_seconds), fit.scaled(size, _MOST_GROWTH))
        if larger <= fit.scaled(size, _WORTH_GROWING):
            return None
        self._since_growth = 0
        self._calm_loads = []
        return larger

    def _start_second(self) -> None:
        self._seconds = 0.0
        self._lates: list[bool] = []
        self._loads: list[float] = []
