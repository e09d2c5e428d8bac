"""The Galton board: its controls, its counts and its snapshots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.events import Button, Event, Place
from app.languages import phrase
from app.scenes.base import Gauge, Scene, Sizing, Stage
from app.scenes.bindings import RESET
from app.scenes.fingers import Finger, Gesture
from app.scenes.galton.dropping import HANDFUL, drop, place_of
from app.scenes.galton.gauges import GAUGES, LANDMARKS, read_gauge
from app.scenes.galton.original.view import OriginalView
from app.scenes.galton.params import GaltonParams
from app.scenes.galton.sight import BoardSight
from app.scenes.galton.statistics import Counts, binomial, counts_of, mean_and_sd, normal
from app.scenes.galton.wall import WallView
from app.scenes.saved import Saved, as_json
from app.sound.mixer import Sound
from app.sound.synth import tone
from compute.fix15 import ONE
from compute.galton.balls import PATH_LENGTH, Balls

THUNK = Sound(tone(800, 0.010, rise=0.001), exclusive=True)
_CYCLE = (RESET, "balls", "bounciness", "gravity")
_LIVE_LAG = 2
# The ranges in which the kernels are exact, in pixels and pixels a step.
_FURTHEST = 4000
_FASTEST = 128

_Count = Annotated[int, Field(ge=0, le=10**30)]


@dataclass(frozen=True)
class _State:
    bins: list[_Count]
    beyond: tuple[_Count, _Count] = (0, 0)
    """Balls that landed left of the bins, and right of them."""
    spares: _Count = 0
    next_spare: _Count = 0


class Galton(Scene[GaltonParams]):
    declared = GaltonParams
    second = "gravity"
    actions: Mapping[str, str] = {"action": "Empty the bins"}
    fixed = ("rule", "screen", "view")
    sizing = Sizing("balls", 5_000, 200_000_000, usual=1_000_000, later=1.5)  # at first most balls only wait their turn
    view: WallView | OriginalView

    def __init__(self, stage: Stage, params: GaltonParams) -> None:
        self.cycle = (*_CYCLE, "p") if params.rule == "ideal" else _CYCLE
        super().__init__(stage, params)
        self.rate = 30 if params.rule == "rp2040" else 60
        self._refitting = False
        self._next_spare = 0
        self.balls = Balls(stage.gpu, params.board, stage.seed, lag=_LIVE_LAG if stage.live else 0)
        self.balls.resize(self._count, 0)
        kind = WallView if params.on_wall else OriginalView
        self.view = kind(stage, self.balls, self._sight)

    @property
    def readouts(self) -> Mapping[str, str]:  # type: ignore[override]
        missed = {"missed": phrase("Missed the bins")} if self._counts.missed else {}
        return {"landed": phrase("Balls landed")} | missed

    @property
    def hints(self) -> dict[str, str]:
        """From the last stop of its cycle, `mode` resets."""
        hints = super().hints
        if self.bindings.selected == self.bindings.cycle[-1]:
            hints["mode"] = phrase("Start again")
        return hints

    @property
    def _count(self) -> int:
        assert self.params.balls
        return self.params.balls

    @property
    def _counts(self) -> Counts:
        return counts_of(self.balls.landings, self.params.board, self.params.firmware_bins)

    def _sight(self) -> BoardSight:
        return BoardSight(self.params, self.step, self.rate, self._counts, self.bindings.selected, self.bindings.dials)

    def handle(self, event: Event) -> None:
        match event:
            case Button("action", True):
                self.balls.landings = []
            case _:
                super().handle(event)

    def finger_down(self, finger: Finger) -> None:
        self._drop(finger.at, HANDFUL)

    def finger_moved(self, finger: Finger) -> None:
        pass

    def gestures(self) -> Sequence[Gesture]:
        board = self.params.board
        row = board.rows // 2
        return [
            Gesture("Hold to pour more", place_of(board, *board.peg(-2, -1)), kind="hold"),
            Gesture("Drop balls here", place_of(board, *board.peg(row, row * 3 // 4)), kind="hold"),
        ]

    @classmethod
    def landmarks(cls, params: GaltonParams) -> Mapping[str, str]:
        return LANDMARKS

    @classmethod
    def gauges(cls, params: GaltonParams) -> Mapping[str, Gauge]:
        return GAUGES

    def gauge(self, name: str, at: Place) -> float | None:
        return read_gauge(self._counts, name, at)

    def _drop(self, at: Place, steps: int) -> None:
        self._next_spare = drop(self.balls, self._next_spare, at, self.step, steps)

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
        self.balls.resize(self._count, self.step, self.balls.spares if new.balls == old.balls else 0)
        self.balls.board = new.board
        if new.rows != old.rows:
            self.balls.release(0, self.step)
        if (new.board, new.balls) != (old.board, old.balls) and not self._refitting:
            self.balls.discount()
            self.balls.landings = []
        if new.trace != old.trace:
            self.balls.path.clear()

    def advance(self, steps: int, shown: bool) -> None:
        while steps and self.fingers:
            for finger in self.fingers.values():
                if self.step - finger.acted >= HANDFUL:
                    self._drop(finger.at, 1)
            self._fall(1, shown)
            steps -= 1
        if steps or not self.fingers:
            self._fall(steps, shown)

    def _fall(self, steps: int, shown: bool) -> None:
        if shown and self.view.marks:
            self.view.marks.advance(self.step, steps, self.params.trace)
        else:
            self.balls.advance(self.step, steps, traced=self.params.trace)
        self.step += steps
        if self.balls.take_thunk():
            self.stage.mixer.play(THUNK)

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
        counts = self._counts
        board = self.params.board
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
        state = _State(bins, (left, right), self.balls.spares, self._next_spare)
        return Saved({"balls": motions, "notes": notes, "path": path}, as_json(state))

    def load(self, saved: Saved) -> None:
        # Balls that have left the board sideways can be far away and fast; a whole snapshot may hold them.
        motions = saved.integers("balls", (None, 4), 2**31 if saved.state else _FURTHEST * ONE)
        if saved.state is None:
            if np.abs(motions[:, 2:]).max() > _FASTEST * ONE:
                raise saved.fault(f"balls: a velocity is past the limit of {_FASTEST} pixels a step.")
            notes = np.zeros(len(motions), np.int32)
            landings = []
            state = _State([])
        else:
            notes = saved.integers("notes", (len(motions),))
            state = saved.state_as(_State)
            landings = [state.beyond[0], *state.bins, state.beyond[1]]
            if len(state.bins) != self.params.rows + 1:
                raise saved.fault(f"state.bins must have {self.params.rows + 1} counts, one more than the rows.")
            self.balls.path.write(saved.integers("path", (PATH_LENGTH, 2)))
        self.tune({"balls": len(motions) - state.spares}, saved.where)
        self.balls.spares = state.spares
        self._next_spare = state.next_spare
        self.balls.banks.write(motions, notes)
        self.balls.landings = landings
