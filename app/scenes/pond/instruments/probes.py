"""Probes: the height at a place against time, and the amplitude and frequency that are read from it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.config.knob_ranges import clamp
from app.errors import UserError
from app.scenes.base import Rows
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import SHORTEST_WAVE
from app.scenes.pond.units import STEPS_A_SECOND
from app.scenes.pond.water.oscillators import wavelength_of
from app.scenes.pond.water.simulation import WaterSimulation
from compute.dispatch_config import groups
from compute.gpu import Gpu
from compute.pond.probe_buffer import KEPT_SAMPLES, MOST_PROBES, ProbeBuffer, rows_of
from compute.pond.water import UNIT, Heights
from compute.readback import LateReading, Pending

MOST_SHOWN = 8
_STILL = 0.002
_FEWEST_SAMPLES = 16
_FEWEST_SWINGS = 3
"""A lone pulse has two, and no frequency."""
_SAMPLES_A_WAVE = 8
_SPLASH_WAVE = 24
"""In cells. A finger can add such ripples to any waves."""


class Trace(NamedTuple):
    """The recent heights at a probe."""

    heights: NDArray[np.float64]
    rate: int = STEPS_A_SECOND
    """Samples a second."""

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
        return round(math.acos(np.clip(multiple / 2, -1, 1)) / lag / math.tau * self.rate, 3)


def probed_cells(params: PondParams) -> list[tuple[int, int]]:
    width, height = params.size
    return [(min(int(x), width - 1), min(int(y), height - 1)) for x, y in map(params.layout.place, params.probes)]


def samples_a_step(params: PondParams) -> int:
    """Enough that the shortest waves do not alias, and evenly spaced among the step's updates."""
    waves = [wavelength_of(source, params) * abs(1 - params.mach * source.moving) for source in params.sources]
    shortest = clamp(min(waves, default=_SPLASH_WAVE), SHORTEST_WAVE, _SPLASH_WAVE)
    updates = params.updates
    least = math.ceil(_SAMPLES_A_WAVE * updates * params.speed / shortest)
    return next(samples for samples in range(least, updates + 1) if updates % samples == 0)


class Probes:
    """The probes of a tank. Step n ends with the sample numbered n times `samples_a_step`."""

    def __init__(self, gpu: Gpu, live: bool) -> None:
        self.kept = ProbeBuffer(gpu)
        self._shown = LateReading[tuple[int, int, Heights]](gpu.driver, live)
        self.placed: list[int] = []
        """For each, the step after which its trace begins."""
        self.samples_a_step = 1
        self._cells: list[tuple[int, int]] = []
        self._write: Callable[[Rows], None] | None = None
        self._columns = 0
        self._written = 0

    def move(self, params: PondParams, step: int) -> None:
        """One that is no longer where it was starts a new trace, and so do all when the rate changes."""
        cells = probed_cells(params)
        samples = samples_a_step(params) if cells else 1
        if (cells, samples) == (self._cells, self.samples_a_step):
            return
        self.flush(step)
        if self._write and self._columns < len(cells):
            self._columns = len(cells)
            self._write([_header(self._columns)])
        before = dict(zip(enumerate(self._cells), self.placed, strict=True)) if samples == self.samples_a_step else {}
        self.placed = [before.get(probe, step) for probe in enumerate(cells)]
        self._cells, self.samples_a_step = cells, samples

    def run(self, simulation: WaterSimulation, updates: int, step: int) -> None:
        """Take the updates that end in this step, and sample the water on the way."""
        samples = self.samples_a_step
        for sample in range((step - 1) * samples, step * samples):
            simulation.run(updates // samples)
            self.kept.note(simulation.water, self._cells, sample + 1)
        if step - self._written >= KEPT_SAMPLES // samples:
            self.flush(step)

    def traces(self, seconds: float, step: int, exact: bool = False) -> list[Trace]:
        """Unless they must be `exact`, a window's are a frame old."""
        if not self._cells:
            return []

        def ask() -> Pending[tuple[int, int, Heights]]:
            kept, samples = self.kept.request(), self.samples_a_step
            return lambda: (step, samples, kept())

        nothing = 0, 1, np.zeros((0, MOST_PROBES), np.int32)
        until, samples, kept = ask()() if exact else self._shown.latest(step, ask) or nothing
        latest = _latest(seconds, until, samples)
        heights = rows_of(kept, latest) / UNIT["stable"]
        return [
            Trace(heights[max(since * samples + 1 - latest.start, 0) :, probe], samples * STEPS_A_SECOND)
            for probe, since in enumerate(self.placed)
        ]

    def table(self, seconds: float, step: int) -> Rows:
        return [_header(len(self._cells)), *self._rows(_latest(seconds, step, self.samples_a_step), len(self._cells))]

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
            samples = range(self._written * self.samples_a_step + 1, step * self.samples_a_step + 1)
            self._write(self._rows(samples, self._columns))
        self._written = step

    def _rows(self, samples: range, columns: int) -> Rows:
        """A probe that was not there has an empty cell."""
        heights = (self.kept.read(samples) / UNIT["stable"]).tolist()
        placed = [*self.placed, *[math.inf] * columns][:columns]
        each = self.samples_a_step
        return [
            (
                groups(sample, each),
                round(sample / each / STEPS_A_SECOND, 6),
                *(row[probe] if sample > since * each else "" for probe, since in enumerate(placed)),
            )
            for sample, row in zip(samples, heights, strict=True)
        ]


def traced_steps(seconds: float, samples: int) -> int:
    """As many as are kept, at so many samples a step."""
    return min(round(seconds * STEPS_A_SECOND), KEPT_SAMPLES // samples)


def _latest(seconds: float, step: int, samples: int) -> range:
    return range(max(step - traced_steps(seconds, samples), 0) * samples + 1, step * samples + 1)


def _header(probes: int) -> tuple[str, ...]:
    return "step", "seconds", *(f"probe{number + 1}" for number in range(probes))
