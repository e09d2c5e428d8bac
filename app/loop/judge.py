"""Judges a preset's challenge from its scene's gauge. It reads the scene, and changes nothing there."""

import math
from functools import cache
from typing import Any

import numpy as np

from app.config.dials import clamp
from app.events import Place
from app.picture.visitor import Progress
from app.scenes.base import Scene
from app.shows.guide import Challenge
from app.sound.mixer import Sound
from app.sound.synth import tone
from compute.readback import Pending

_READINGS_A_SECOND = 5
_CELEBRATION_SECONDS = 3
_NOTES = (523.3, 659.3, 784.0, 1046.5)


@cache
def _fanfare() -> Sound:
    return Sound(np.concatenate([tone(pitch, 0.5 if pitch == _NOTES[-1] else 0.1, level=0.25) for pitch in _NOTES]))


def _nearness(one: float | None, other: float | None) -> float:
    """Of `one` to being as large as `other`."""
    if one is None or other is None or one >= other:
        return 1
    return max(one / other, 0) if other > 0 else 0


class Judge:
    def __init__(self, challenge: Challenge, scene: Scene[Any]) -> None:
        self.challenge = challenge
        self._scene = scene
        self._every = scene.rate // _READINGS_A_SECOND
        self._met = 0
        self._round = 0
        self._passed_over = 0
        self._begin_round()

    def _begin_round(self) -> None:
        self._won: int | None = None
        self._asked: Pending[float | None] | None = None
        self._least: float | None = None
        self._seen_unmet = False
        self._params = self._scene.params
        self._held = 0
        self._share = 0.0
        self._nearness = 0.0
        self._count: tuple[int, int] | None = None

    @property
    def progress(self) -> Progress:
        since = None if self._won is None else (self._scene.step - self._won) / self._scene.rate
        at = self._at if self.challenge.at else None
        return Progress(self.challenge, at, self._share, self._nearness, self._count, self._met, since)

    @property
    def steps_to_reading(self) -> int:
        return self._every - self._scene.step % self._every

    def read(self) -> bool:
        """Call it after each batch of steps. It says whether the challenge has just been met."""
        scene = self._scene
        if scene.step % self._every:
            return False
        if self._won is not None:
            if scene.step - self._won >= _CELEBRATION_SECONDS * scene.rate:
                self._move_on()
            return False
        # Each figure is asked for a reading ahead, in `render` too: a window cannot wait, and both must agree.
        asked, self._asked = self._asked, scene.gauge(self.challenge.gauge, self._at)
        if not asked:
            return False
        figure = asked()
        if figure is None:
            self._seen_unmet |= scene.params != self._params and not self._passed_over  # a quick visitor's doing
            self._held = 0
            self._share = 0
            self._nearness = 0
            return False
        if not (self._holds(figure) if self.challenge.more is None else self._has_risen(figure, self.challenge.more)):
            return False
        self._won = scene.step
        self._met += 1
        self._share = 1
        scene.stage.mixer.play(_fanfare())
        return True

    @property
    def _at(self) -> Place:
        places = self.challenge.at or [(0.5, 0.5)]
        return places[self._round % len(places)]

    def _move_on(self) -> None:
        self._round += 1
        self._begin_round()

    def _has_risen(self, figure: float, more: float) -> bool:
        """A count that is cleared starts the round again."""
        self._least = figure if self._least is None else min(self._least, figure)
        self._share = clamp((figure - self._least) / more, 0, 1)
        self._nearness = self._share
        self._count = (int(min(figure - self._least, more)), math.ceil(more))
        return self._share == 1

    def _holds(self, figure: float) -> bool:
        """A place where it is met already is no challenge, so the marker tries each of the others once."""
        above, below = self.challenge.above, self.challenge.below
        self._nearness = min(_nearness(figure, above), _nearness(below, figure))
        if isinstance(figure, int) and above is not None:
            self._count = (min(figure, int(above) + 1), int(above) + 1)
        if (above is not None and figure <= above) or (below is not None and figure >= below):
            self._seen_unmet = True
            self._passed_over = 0
            self._held = 0
            self._share = 0
            return False
        if not self._seen_unmet:
            self._passed_over += 1
            if self._passed_over < len(self.challenge.at):
                self._move_on()
            return False
        self._held += 1
        self._share = min(self._held / max(self.challenge.hold * _READINGS_A_SECOND, 1), 1)
        return self._share == 1
