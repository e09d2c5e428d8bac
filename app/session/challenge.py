"""Judges a preset's challenge from its scene's gauge. It reads the scene, and changes nothing there."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.config.knob_ranges import clamp
from app.events import Place
from app.scenes.base import Scene
from app.scenes.snapshot_data import Count
from app.shows.guide import Challenge
from app.sound.mixer import Sound
from app.sound.synth import tone
from app.ui.ui_state import ChallengeProgress

_READINGS_A_SECOND = 5
_CELEBRATION_SECONDS = 7
_NOTES = (523.3, 659.3, 784.0, 1046.5)


@cache
def _fanfare() -> Sound:
    return Sound(np.concatenate([tone(pitch, 0.5 if pitch == _NOTES[-1] else 0.1, level=0.25) for pitch in _NOTES]))


def _nearness(one: float | None, other: float | None) -> float:
    """Of `one` to being as large as `other`."""
    if one is None or other is None or one >= other:
        return 1
    return max(one / other, 0) if other > 0 else 0


@dataclass
class ChallengeState:
    """How far a challenge has got. All but the first three are of the present round."""

    met: Count = 0
    round: Count = 0
    passed_over: Count = 0
    won: Count | None = None
    least: float | None = None
    seen_unmet: bool = False
    held: Count = 0
    share: Annotated[float, Field(ge=0, le=1)] = 0
    nearness: Annotated[float, Field(ge=0, le=1)] = 0
    count: tuple[int, int] | None = None
    has_asked: bool = False
    solution: float | str | None = None
    """The value of the parameter that solves it, as the celebration ended."""


class ChallengeTracker:
    """Follows one scene's challenge, round after round."""

    def __init__(self, challenge: Challenge, scene: Scene[Any], state: ChallengeState | None = None) -> None:
        self.challenge = challenge
        self.state = state or ChallengeState()
        self._scene = scene
        self._every = scene.rate // _READINGS_A_SECOND
        self._params = scene.params
        self._asked = scene.gauge(challenge.gauge, self._at) if self.state.has_asked else None

    @property
    def progress(self) -> ChallengeProgress:
        since = None if self.state.won is None else (self._scene.step - self.state.won) / self._scene.rate
        at = self._at if self.challenge.at else None
        return ChallengeProgress(
            self.challenge, at, self.state.share, self.state.nearness, self.state.count, self.state.met, since
        )

    @property
    def steps_to_reading(self) -> int:
        return self._every - self._scene.step % self._every

    def read(self) -> bool:
        """Call it after each batch of steps. It says whether the challenge has just been met."""
        scene = self._scene
        if scene.step % self._every:
            return False
        if self.state.won is not None:
            self._celebrate(scene.step - self.state.won)
            return False
        # Each figure is asked for a reading ahead, in `render` too: a window cannot wait, and both must agree.
        asked, self._asked = self._asked, scene.gauge(self.challenge.gauge, self._at)
        self.state.has_asked = True
        if not asked:
            return False
        figure = asked()
        if figure is None:
            self.state.seen_unmet |= (
                scene.params != self._params and not self.state.passed_over
            )  # a quick visitor's doing
            self.state.held = 0
            self.state.share = 0
            self.state.nearness = 0
            return False
        if not (self._holds(figure) if self.challenge.more is None else self._has_risen(figure, self.challenge.more)):
            return False
        self.state.won = scene.step
        self.state.met += 1
        self.state.share = 1
        scene.context.mixer.play(_fanfare())
        return True

    @property
    def _at(self) -> Place:
        places = self.challenge.at or [(0.5, 0.5)]
        return places[self.state.round % len(places)]

    def _celebrate(self, steps: int) -> None:
        """Where the same setting would win again, the next round waits until the visitor changes it."""
        challenge = self.challenge
        would_repeat = len(challenge.at) < 2 or challenge.more is not None
        setting = getattr(self._scene.params, challenge.by or "", None) if would_repeat else None
        setting = setting if isinstance(setting, int | float | str) else None
        if steps < _CELEBRATION_SECONDS * self._scene.rate:
            self.state.solution = setting
        elif setting is None or setting != self.state.solution:
            self._move_on()

    def _move_on(self) -> None:
        self.state = ChallengeState(self.state.met, self.state.round + 1, self.state.passed_over)
        self._params = self._scene.params
        self._asked = None

    def _has_risen(self, figure: float, more: float) -> bool:
        """A count that is cleared starts the round again."""
        self.state.least = figure if self.state.least is None else min(self.state.least, figure)
        self.state.share = clamp((figure - self.state.least) / more, 0, 1)
        self.state.nearness = self.state.share
        self.state.count = (int(min(figure - self.state.least, more)), math.ceil(more))
        return self.state.share == 1

    def _holds(self, figure: float) -> bool:
        """A place where it is met already is no challenge, so the marker tries each of the others once."""
        above, below = self.challenge.above, self.challenge.below
        self.state.nearness = min(_nearness(figure, above), _nearness(below, figure))
        if isinstance(figure, int) and above is not None:
            self.state.count = (min(figure, int(above) + 1), int(above) + 1)
        if (above is not None and figure <= above) or (below is not None and figure >= below):
            self.state.seen_unmet = True
            self.state.passed_over = 0
            self.state.held = 0
            self.state.share = 0
            return False
        if not self.state.seen_unmet:
            self.state.passed_over += 1
            if self.state.passed_over < len(self.challenge.at):
                self._move_on()
            return False
        self.state.held += 1
        self.state.share = min(self.state.held / max(self.challenge.hold * _READINGS_A_SECOND, 1), 1)
        return self.state.share == 1
