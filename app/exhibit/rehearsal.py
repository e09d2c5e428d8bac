"""Compiles each preset's shaders, makes its art and finds its size ahead of time, so that switching to it is quick."""

import time
from collections.abc import Callable, Iterator, Sequence

from app.config.scores import Scores
from app.errors import MISTAKES
from app.live.monitor import Monitor
from app.loop.session import Session
from app.scenes import scene_class
from app.scenes.base import Stage
from app.shows.presets import Preset
from app.sound.mixer import Mixer

_SECONDS_A_FRAME = 0.01


class Rehearsal:
    """It works between frames, a little at a time.

    `trying` is told whose work is being done, so that a crash is laid at the right door and a long wait is no hang.
    """

    def __init__(
        self, session: Session, monitor: Monitor, trying: Callable[[str], None], complain: Callable[[Exception], None]
    ) -> None:
        self._session = session
        self._monitor = monitor
        self._trying = trying
        self._complain = complain
        self._waiting: list[tuple[str, Iterator[None]]] = [(session.preset.name, self._compositing())]

    @property
    def is_over(self) -> bool:
        return not self._waiting

    def add(self, presets: Sequence[Preset]) -> None:
        self._waiting += [(preset.name, self._pieces(preset)) for preset in presets]

    def go_on(self) -> None:
        self._work_on(self._waiting[0])
        self._trying(self._session.preset.name)

    def finish(self, name: str) -> None:
        """Before a preset is switched to, which may be sooner than its turn here."""
        for job in [job for job in self._waiting if job[0] == name]:
            while job in self._waiting:
                self._work_on(job)
        self._trying(name)

    def _work_on(self, job: tuple[str, Iterator[None]]) -> None:
        name, pieces = job
        self._trying(name)
        until = time.monotonic() + _SECONDS_A_FRAME
        try:
            for _ in pieces:
                self._session.gpu.ctx.finish()
                if time.monotonic() >= until:
                    return
        except MISTAKES as error:
            self._complain(error)
        self._waiting.remove(job)

    def _compositing(self) -> Iterator[None]:
        self._monitor.compositor.rehearse()
        yield

    def _pieces(self, preset: Preset) -> Iterator[None]:
        session = self._session
        shaped = preset.with_values(preset.params.for_shape(self._monitor.aspect_of(preset)), preset.name)
        stage = Stage(session.gpu, 0, Mixer(), Scores(), live=True)
        yield from scene_class(preset.scene).prepare(stage, shaped.params)
        trial = Session(session.gpu, preset, live=True, fitter=session.fitter, aspect_of=session.aspect_of)
        yield
        trial.apply("attract", 1)
        trial.advance(2, shown=True)
        yield
        self._monitor.draw_unseen(trial.scene, trial.preset)
        yield
        trial.scene.leave()
