"""Probes: the height at a place against time, and the amplitude and frequency that are read from it."""

import logging
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.errors import UserError
from app.scenes.base import Rows
from app.scenes.pond.params import PondParams
from app.scenes.pond.water.oscillators import STEPS_A_SECOND
from compute.gpu import Gpu
from compute.pond.probe_buffer import KEPT_STEPS, MOST_PROBES, ProbeBuffer, rows_of
from compute.pond.water import UNIT, Heights, Water
from compute.readback import LateReading, Pending

MOST_SHOWN = 8
_STILL = 0.002
_FEWEST_SAMPLES = 16
_FEWEST_SWINGS = 3
"""A lone pulse has two, and no frequency."""
log = logging.getLogger(__name__)


class Trace(NamedTuple):
    """The recent heights at a probe."""

    heights: NDArray[np.float64]

    @property
    def amplitude(self) -> float | None:
        """Half of the way from the lowest trough to the highest crest."""
        return round(float(np.ptp(self.heights)) / 2, 4) if len(self.heights) >= _FEWEST_SAMPLES else None

    @property
    def hertz(self) -> float | None:
        """The spectrum finds it roughly. For a sine, the heights a lag before and after add up to a multiple of the
        one between, which gives it exactly from a period and a half."""
        heights = self.heights
        if (self.amplitude or 0) < _STILL:
            return None
        off_the_middle = heights - (heights.max() + heights.min()) / 2
        sides = np.sign(off_the_middle[np.abs(off_the_middle) > np.ptp(heights) / 8])
        if np.count_nonzero(np.diff(sides)) < _FEWEST_SWINGS:
            return None
        padded = 4 * len(heights)
        peak = np.abs(np.fft.rfft((heights - heights.mean()) * np.hanning(len(heights)), padded)).argmax()
        if peak < 4:
            return None
        lag = max(round(padded / peak / 4), 1)
        between = heights[lag:-lag] - heights[lag:-lag].mean()
        if not between.any():
            return None
        multiple = between @ (heights[: -2 * lag] + heights[2 * lag :]) / (between @ between)
        return round(math.acos(np.clip(multiple / 2, -1, 1)) / lag / math.tau * STEPS_A_SECOND, 3)


def probed_cells(params: PondParams) -> list[tuple[int, int]]:
    width, height = params.size
    return [(min(int(x), width - 1), min(int(y), height - 1)) for x, y in map(params.layout.place, params.probes)]


class Probes:
    """The probes of a tank."""

    def __init__(self, gpu: Gpu, live: bool) -> None:
        self.kept = ProbeBuffer(gpu)
        self._shown = LateReading[tuple[int, Heights]](gpu.driver, live)
        self.placed: list[int] = []
        """For each, the step after which its trace begins."""
        self._cells: list[tuple[int, int]] = []
        self._write: Callable[[Rows], None] | None = None
        self._columns = 0
        self._written = 0

    def move(self, params: PondParams, step: int) -> None:
        """One that is no longer where it was starts a new trace."""
        cells = probed_cells(params)
        if cells == self._cells:
            return
        self.flush(step)
        if self._write and len(self._cells) <= self._columns < len(cells):
            log.warning("--probes: the file has %d probes. Those added from step %d are left out.", self._columns, step)
        before = dict(zip(enumerate(self._cells), self.placed, strict=True))
        self.placed = [before.get(probe, step) for probe in enumerate(cells)]
        self._cells = cells

    def note(self, water: Water, step: int) -> None:
        self.kept.note(water, self._cells, step)
        if step - self._written >= KEPT_STEPS:
            self.flush(step)

    def traces(self, seconds: float, step: int, exact: bool = False) -> list[Trace]:
        """Unless they must be `exact`, a window's are a frame old."""
        if not self._cells:
            return []

        def ask() -> Pending[tuple[int, Heights]]:
            kept = self.kept.request()
            return lambda: (step, kept())

        until, kept = ask()() if exact else self._shown.latest(step, ask) or (0, np.zeros((0, MOST_PROBES), np.int32))
        steps = _latest(seconds, until)
        heights = rows_of(kept, steps) / UNIT["stable"]
        return [Trace(heights[max(since + 1 - steps.start, 0) :, probe]) for probe, since in enumerate(self.placed)]

    def table(self, seconds: float, step: int) -> Rows:
        return [_header(len(self._cells)), *self._rows(_latest(seconds, step), len(self._cells))]

    def follow(self, write: Callable[[Rows], None], params: PondParams, step: int) -> None:
        """Where probes are yet to be placed with the tools, there is a column for each that the tools can place."""
        if not (params.probes or params.tools):
            raise UserError('--probes: this preset has none. Add some, as in --set "probes=[[0.5, 0.7]]".')
        self._write = write
        self._columns = len(params.probes) or MOST_SHOWN
        self._written = step
        write([_header(self._columns)])

    def flush(self, step: int) -> None:
        if self._write and step > self._written:
            self._write(self._rows(range(self._written + 1, step + 1), self._columns))
        self._written = step

    def _rows(self, steps: range, columns: int) -> Rows:
        """A probe that was not there has an empty cell."""
        heights = (self.kept.read(steps) / UNIT["stable"]).tolist()
        placed = [*self.placed, *[math.inf] * columns][:columns]
        return [
            (
                step,
                round(step / STEPS_A_SECOND, 6),
                *(row[probe] if step > since else "" for probe, since in enumerate(placed)),
            )
            for step, row in zip(steps, heights, strict=True)
        ]


def _latest(seconds: float, step: int) -> range:
    return range(max(step - round(seconds * STEPS_A_SECOND), 0) + 1, step + 1)


def _header(probes: int) -> tuple[str, ...]:
    return "step", "seconds", *(f"probe{number + 1}" for number in range(probes))
