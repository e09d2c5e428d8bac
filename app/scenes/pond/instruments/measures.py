"""The ruler, the protractor and the stopwatch."""

import math
from dataclasses import dataclass

from app.scenes.common.grid_layout import Cell
from app.scenes.pond.params import PondParams
from app.scenes.pond.stones import Step
from app.scenes.pond.units import STEPS_A_SECOND

_FIRST_PLACES = {
    "ruler": [(-0.15, 0.25), (0.25, 0.25)],
    "protractor": [(0.05, -0.3), (0.05, 0.05), (0.3, -0.2)],
    "line": [(-0.15, 0.35), (0.35, -0.25)],
}
"""From the middle of the picture, or in a tall one from above the tools, in shares of its shorter side."""


@dataclass
class Stopwatch:
    """The stopwatch. It counts the scene's steps, so it stands still in a pause."""

    started: Step | None = None
    stopped: Step | None = None

    @property
    def running(self) -> bool:
        return self.started is not None and self.stopped is None

    def press(self, step: int) -> None:
        if self.running:
            self.stopped = step
        else:
            self.started = step
            self.stopped = None

    def shifted(self, steps: int) -> "Stopwatch":
        return Stopwatch(*(None if step is None else step + steps for step in (self.started, self.stopped)))

    def seconds(self, step: int) -> float | None:
        if self.started is None:
            return None
        return round(((step if self.stopped is None else self.stopped) - self.started) / STEPS_A_SECOND, 2)


def first_places(instrument: str, params: PondParams) -> tuple[Cell, ...]:
    left, top, width, height = params.layout.visible
    height -= params.extra[1]
    side = min(width, height)
    cells = [
        (left + width / 2 + x * side, top + min(height / 2, 0.6 * width) + y * side)
        for x, y in _FIRST_PLACES[instrument]
    ]
    return tuple(map(params.layout.share, cells))


def ruler_cm(params: PondParams) -> float | None:
    if not params.ruler:
        return None
    start, end = map(params.layout.place, params.ruler)
    return round(math.dist(start, end) * params.cell_cm, 6)


def protractor_arc(params: PondParams) -> tuple[float, float] | None:
    """In radians: the first arm's direction, and the shorter turn from it to the second."""
    if not params.protractor:
        return None
    one, (x, y), other = map(params.layout.place, params.protractor)
    first, second = (math.atan2(end[1] - y, end[0] - x) for end in (one, other))
    return first, math.remainder(second - first, math.tau)


def protractor_degrees(params: PondParams) -> float | None:
    arc = protractor_arc(params)
    return round(abs(math.degrees(arc[1])), 1) if arc else None
