"""The Galton board: its controls, its counts and its snapshots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.display.view import Frame
from app.scenes.base import Scene, Sizing, Stage
from app.scenes.bindings import RESET
from app.scenes.galton.params import GaltonParams
from app.scenes.galton.picture import Picture
from app.scenes.galton.readout import Readout
from app.scenes.galton.statistics import Counts, binomial, counts_of, mean_and_sd, normal
from app.scenes.saved import Saved, as_json
from app.sound.mixer import Sound
from app.sound.synth import tone
from compute.fix15 import ONE
from compute.galton.balls import PATH_LENGTH, Balls

THUNK = Sound(tone(800, 0.010, rise=0.001), exclusive=True)
_LIVE_LAG = 2
_FURTHEST, _FASTEST = 4000, 128  # pixels, and pixels a step: the ranges in which the kernels are exact


_Count = Annotated[int, Field(ge=0, le=10**30)]


@dataclass(frozen=True)
class _State:
    bins: list[_Count]
    beyond: tuple[_Count, _Count] = (0, 0)
    """Balls that landed left of the bins, and right of them."""


class Galton(Scene[GaltonParams]):
    declared = GaltonParams
    cycle = (RESET, "balls", "bounciness", "gravity")
    second = "gravity"
    fixed = ("rule", "view")
    sizing = Sizing("balls", 5_000, 200_000_000, usual=1_000_000, later=1.5)  # at first most balls only wait their turn

    def __init__(self, stage: Stage, params: GaltonParams) -> None:
        super().__init__(stage, params)
        self.rate = 30 if params.rule == "rp2040" else 60
        self.hints = {
            "mode": "choose what to change",
            "knob1": "change it",
            "knob2": "gravity",
            "action": "clear the histogram",
        }
        self._refitting = False
        self.balls = Balls(stage.gpu, params.board, stage.seed, lag=_LIVE_LAG if stage.live else 0)
        self.balls.resize(self._count, 0)
        self._picture = Picture(stage.gpu, self.balls, params)
        self.screen = self._picture.screen

    def choose_cycle(self) -> Sequence[str]:
        return (*Galton.cycle, "p") if self.params.rule == "ideal" else Galton.cycle

    @property
    def _count(self) -> int:
        assert self.params.balls
        return self.params.balls

    @property
    def _counts(self) -> Counts:
        return counts_of(self.balls.landings, self.params.board, self.params.firmware_bins)

    def handle(self, control: str, value: Any) -> None:
        if control == "action" and value:
            self.balls.landings = []
        else:
            super().handle(control, value)

    def reset(self) -> None:
        super().reset()
        self.balls.landings = []

    def refit(self, size: int) -> None:
        """The machine's choice of size begins no new experiment."""
        self._refitting = True
        try:
            super().refit(size)
        finally:
            self._refitting = False

    def retune(self, old: GaltonParams) -> None:
        new = self.params
        self.balls.resize(self._count, self.step)
        self.balls.board = new.board
        if new.rows != old.rows:
            self.balls.release(0, self.step)
        if (new.board, new.balls) != (old.board, old.balls) and not self._refitting:
            self.balls.discount()
            self.balls.landings = []
        if new.trace != old.trace:
            self.balls.path.clear()
        self._picture.retune(new)

    def advance(self, steps: int, shown: bool) -> None:
        self._picture.advance(self.step, steps, shown)
        self.step += steps
        if self.balls.take_thunk():
            self.stage.mixer.play(THUNK)

    def draw(self, frame: Frame) -> None:
        self._picture.draw(Readout(self.params, self.dials, self.selected, self.step, self.rate, frame, self._counts))

    def readout(self) -> dict[str, Any]:
        counts = self._counts
        mean, sd = mean_and_sd(counts.bins) or (None, None)
        return {
            "bins": counts.bins,
            "landed": sum(counts.bins),
            "missed": counts.missed,
            "mean": mean,
            "sd": sd,
            "theory_applies": counts.theory_applies,
            "active": self._count,
        }

    def table(self) -> list[Sequence[object]]:
        counts, board = self._counts, self.params.board
        fallen = max(sum(counts.bins) + counts.missed, 1)
        return [
            ("bin", "count", "share", "binomial", "normal"),
            *(
                (place, count, count / fallen, chance, normal(board, place))
                for place, (count, chance) in enumerate(zip(counts.bins, binomial(board), strict=True))
            ),
        ]

    def save(self) -> Saved:
        self.balls.settle()
        motions, notes = self.balls.banks.read()
        path = np.frombuffer(self.balls.path.read(), np.int32).reshape(-1, 2)
        left, *bins, right = self.balls.landings
        return Saved({"balls": motions, "notes": notes, "path": path}, as_json(_State(bins, (left, right))))

    def load(self, saved: Saved) -> None:
        # Balls that have left the board sideways can be far away and fast; a whole snapshot may hold them.
        motions = saved.integers("balls", (None, 4), 2**31 if saved.state else _FURTHEST * ONE)
        if saved.state is None:
            if np.abs(motions[:, 2:]).max() > _FASTEST * ONE:
                raise saved.fault(f"balls: a velocity is past the limit of {_FASTEST} pixels a step.")
            notes = np.zeros(len(motions), np.int32)
            landings = []
        else:
            notes = saved.integers("notes", (len(motions),))
            state = saved.state_as(_State)
            landings = [state.beyond[0], *state.bins, state.beyond[1]]
            if len(state.bins) != self.params.rows + 1:
                raise saved.fault(f"state.bins must have {self.params.rows + 1} counts, one more than the rows.")
            self.balls.path.write(saved.integers("path", (PATH_LENGTH, 2)))
        self.tune({"balls": len(motions)}, saved.where)
        self.balls.banks.write(motions, notes)
        self.balls.landings = landings
