"""Prepares presets in the time that frames leave spare, so that switching to one is quick."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.errors import USER_ERRORS
from app.pipeline import FramePipeline
from app.quality.adaptive import AdaptiveQuality
from app.quality.warm_up import warm_up
from app.shows.presets import Preset
from compute.timing.tasks import Task

_LEAST_SPARE = 0.002
_WHEN_BEHIND = 0.01
"""Seconds a frame, on a machine that has none to spare."""
COMPILING_SECONDS = 0.25
"""A piece of work that takes this long is meeting shaders that the driver has not cached."""


class _Job(NamedTuple):
    preset: str
    pieces: Task[None]


class Preloader:
    """A queue of presets to warm up.

    `on_preset` is told the name before each stretch of work, so that a crash is blamed on the right preset and a long
    wait is not taken for a hang. `on_error` is told of a preset that cannot start.
    """

    def __init__(
        self,
        quality: AdaptiveQuality,
        pipeline: FramePipeline,
        first: Preset,
        on_preset: Callable[[str], None],
        on_error: Callable[[str, Exception], None],
    ) -> None:
        self._quality = quality
        self._on_preset = on_preset
        self._on_error = on_error
        self._waiting = [_Job(first.name, _precompile(pipeline))]
        self._queued = 1
        """Since the queue was last empty."""
        self._is_compiling = False

    @property
    def is_done(self) -> bool:
        return not self._waiting

    @property
    def progress(self) -> float | None:
        """From 0 to 1, while the work makes frames stutter, as it does on a driver's first start."""
        return 1 - len(self._waiting) / self._queued if self._waiting and self._is_compiling else None

    def add(self, presets: Sequence[Preset], showing: Preset) -> None:
        if self.is_done:
            self._queued, self._is_compiling = 0, False
        self._waiting += [_Job(preset.name, warm_up(preset, self._quality, preset is showing)) for preset in presets]
        self._queued += len(presets)

    def work(self, spare: float, showing: Preset) -> None:
        """At least one piece is done, however few seconds are `spare`."""
        self._work_on(self._waiting[0], spare if spare > _LEAST_SPARE else _WHEN_BEHIND)
        self._on_preset(showing.name)

    def finish(self, preset: Preset) -> None:
        """Before a preset is switched to, which may be sooner than its turn here."""
        for job in [job for job in self._waiting if job.preset == preset.name]:
            while job in self._waiting:
                self._work_on(job, 1)
        self._on_preset(preset.name)

    def _work_on(self, job: _Job, seconds: float) -> None:
        """It stops when another piece as long as the last would overrun."""
        gpu = self._quality.gpu
        self._on_preset(job.preset)
        began = time.perf_counter()
        deadline = began + seconds
        try:
            for _ in job.pieces:
                gpu.finish()
                now = time.perf_counter()
                self._is_compiling |= now - began > COMPILING_SECONDS
                if now + (now - began) > deadline:
                    return
                began = now
        except USER_ERRORS as error:
            self._on_error(job.preset, error)
        self._waiting.remove(job)
        gpu.collect_scenes()


def _precompile(pipeline: FramePipeline) -> Task[None]:
    pipeline.precompile()
    yield
