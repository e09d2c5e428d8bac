"""Prepares presets in the time that frames leave spare, so that switching to one is quick."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from app.errors import MISTAKES
from app.live.parts import Parts
from app.live.trials import try_out
from app.shows.presets import Preset
from compute.gpu import PostponedError
from compute.timing.pieces import Pieces

_LEAST_SPARE = 0.002
_WHEN_BEHIND = 0.01
"""Seconds a frame, on a machine that has none to spare and had better get this over with."""
_AT_A_SWITCH = 1.0
"""Seconds between one word to `trying` and the next."""


class _Job:
    def __init__(self, name: str, start: Callable[[], Pieces[None]]) -> None:
        self.name = name
        self.start = start
        self.pieces = start()


class Rehearsal:
    def __init__(self, parts: Parts) -> None:
        self.trying: Callable[[str], None] = lambda name: None
        """Is told whose work is being done, so that a crash is laid at the right door and a long wait is no hang."""
        self.complain: Callable[[Exception], None] = lambda error: None
        """Is told of a preset that cannot start."""
        self._parts = parts
        self._session = parts.session
        self._waiting = [_Job(parts.session.preset.name, self._compositing)]

    @property
    def is_over(self) -> bool:
        return not self._waiting

    def add(self, presets: Sequence[Preset]) -> None:
        fitter = self._session.fitter
        assert fitter
        for preset in presets:
            is_showing = preset is self._parts.playlist.current.written
            self._waiting.append(_Job(preset.name, partial(try_out, preset, fitter, self._parts.monitor, is_showing)))

    def go_on(self, spare: float) -> None:
        """At least one piece is done, however few seconds are `spare`."""
        if self._parts.compiler.is_done_with(self._parts.playlist.presets, self._parts.playlist.place):
            self._work_on(self._waiting[0], spare if spare > _LEAST_SPARE else _WHEN_BEHIND)
            self.trying(self._session.preset.name)

    def finish(self, preset: Preset) -> None:
        """Before a preset is switched to, which may be sooner than its turn here."""
        for job in [job for job in self._waiting if job.name == preset.name]:
            while job in self._waiting:
                self._work_on(job, _AT_A_SWITCH)
        self.trying(preset.name)

    def _work_on(self, job: _Job, seconds: float) -> None:
        """It stops when another piece as long as the last would overrun."""
        gpu = self._session.gpu
        self.trying(job.name)
        began = time.monotonic()
        deadline = began + seconds
        try:
            with gpu.compiling_until(deadline):
                for _ in job.pieces:
                    gpu.finish()
                    now = time.monotonic()
                    if now + (now - began) > deadline:
                        return
                    began = now
        except PostponedError:
            job.pieces = job.start()
        except MISTAKES as error:
            self.complain(error)
            self._waiting.remove(job)
        else:
            self._waiting.remove(job)
        gpu.collect_scenes()

    def _compositing(self) -> Pieces[None]:
        self._parts.monitor.pipeline.rehearse()
        yield
