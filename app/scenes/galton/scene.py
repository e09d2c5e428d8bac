"""The Galton board: its controls, and when an experiment begins."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from app.config.localized_text import phrase
from app.drawing.translator import Translator
from app.errors import UserError
from app.events import Beat, Button, Event, Place, Strike
from app.scenes.base import Gauge, Rows, Scene, SceneContext, Sizing
from app.scenes.fingers import Finger, Gesture
from app.scenes.galton import snapshot
from app.scenes.galton.commands import COMMANDS, batch_size, lab_tools
from app.scenes.galton.export import figures_of, histogram_of, readout_of
from app.scenes.galton.hopper import HANDFUL, Hopper, place_of
from app.scenes.galton.metrics import GAUGES, LANDMARKS, heap_in_words, read_gauge
from app.scenes.galton.original.view import OriginalView
from app.scenes.galton.params import GaltonParams
from app.scenes.galton.runs import Runs
from app.scenes.galton.statistics import BinCounts, counts_of
from app.scenes.galton.view.board_view import BoardView
from app.scenes.galton.view.view_state import BoardViewState
from app.scenes.knob_map import RESET
from app.scenes.snapshot_data import SnapshotData
from app.scenes.tool_buttons import ToolGroup
from app.sound.mixer import Sound
from app.sound.synth import tone
from compute.galton.balls import Balls
from compute.readback import Pending

THUNK = Sound(tone(800, 0.010, rise=0.001), exclusive=True)
_CYCLE = (RESET, "balls", "bounciness", "gravity")
_LIVE_LAG = 2
_DEMO_BATCH = 100


class Galton(Scene[GaltonParams]):
    """The Galton board scene."""

    params_type = GaltonParams
    knob2_param = "gravity"
    actions: Mapping[str, str] = {"action": phrase("Empty the bins")}
    commands: ClassVar[Mapping[str, str]] = COMMANDS
    restart_params = ("rule", "screen", "view", "lab")
    sizing = Sizing("balls", 5_000, 200_000_000, usual=1_000_000, later=1.5)  # at first most balls only wait their turn
    view: BoardView | OriginalView

    def __init__(self, context: SceneContext, params: GaltonParams) -> None:
        self.cycle = (*_CYCLE, "p") if params.rule == "ideal" else _CYCLE
        if params.in_lab:
            self.cycle = (RESET, "p" if params.rule == "ideal" else "bounciness", "rows")
            self.knob2_param = "rows"
        super().__init__(context, params)
        self.rate = 30 if params.rule == "rp2040" else 60
        self._refitting = False
        self.balls = Balls(context.gpu, params.board, context.seed, lag=_LIVE_LAG if context.live else 0)
        self.balls.streaming = params.stream
        self.balls.resize(self._count, 0)
        self._hopper = Hopper(self.balls)
        self._runs = Runs()
        if params.in_lab:
            self._listen()
        kind = BoardView if params.is_fullscreen else OriginalView
        self.view = kind(context, self.balls, self._view_state)

    @property
    def readouts(self) -> Mapping[str, str]:  # type: ignore[override]
        missed = {"missed": phrase("Missed the bins")} if self._counts.missed else {}
        return missed if self.params.in_lab else {"landed": phrase("Balls landed")} | missed

    @property
    def hints(self) -> dict[str, str]:
        """From the last stop of its cycle, `mode` resets."""
        hints = super().hints
        if self.bindings.selected == self.bindings.cycle[-1]:
            hints["mode"] = phrase("Start again")
        return hints | dict(self.bindings.taken_hints)

    @property
    def _count(self) -> int:
        assert self.params.balls
        return self.params.balls

    @property
    def _counts(self) -> BinCounts:
        return counts_of(self.balls.landings, self.params.board, self.params.firmware_bins)

    def _view_state(self) -> BoardViewState:
        return BoardViewState(
            self.params,
            self.step,
            self.rate,
            self.balls.count,
            bool(self._hopper.batches),
            self._counts,
            self._runs,
            self.bindings.selected,
            self.bindings.dials,
        )

    def _listen(self) -> None:
        runs = self._runs
        self.balls.listener = lambda places: runs.note(places, self.params)

    def _empty_bins(self) -> None:
        self._hopper.call_off(self.step)
        self.balls.landings = []
        self._runs.order.clear()

    def handle(self, event: Event) -> None:
        match event:
            case Button("action", True):
                self._empty_bins()
            case Strike(at, strength):
                self._hopper.pour(at, self.step, 1 + round((HANDFUL - 1) * strength))
            case Beat("drops", seconds) if seconds:
                if self.params.stream:
                    self._drop(1)
                else:
                    self._hopper.add(1, self.step)
            case _:
                super().handle(event)

    def command(self, verb: str, *words: str) -> None:
        match verb, words:
            case "drop", _:
                self._drop(batch_size(words))
            case "stream", ():
                self.set_params({"stream": True})
            case "keep", ():
                self._keep()
            case "forget", ():
                self._runs.kept = None
            case _:
                super().command(verb, *words)

    def _drop(self, size: int) -> None:
        self._hopper.start_batch(size, self.step)
        self.set_params({"stream": False})

    def _keep(self) -> None:
        if not self.params.in_lab:
            raise UserError("keep: only a laboratory compares runs. Use the preset galton-lab, or set lab = true.")
        self.balls.settle()
        if any(self._counts.bins):
            self._runs.keep(self._counts, self.params)
            self._empty_bins()

    def work(self) -> object:
        return snapshot.results_of(self.balls, self._runs) if self.params.in_lab else None

    def restore_work(self, saved: SnapshotData) -> None:
        if self.params.in_lab and saved.state:
            if not self.params.stream:
                self.balls.release(0, self.step)  # a new board's first ball would land among the results
            snapshot.restore_results(saved, self.balls, self._runs)

    def tools(self) -> Sequence[ToolGroup]:
        return lab_tools(self.params, bool(self._runs.kept)) if self.params.in_lab else ()

    def finger_down(self, finger: Finger) -> None:
        self._hopper.pour(finger.at, self.step, HANDFUL if self.params.stream else 1)

    def finger_moved(self, finger: Finger) -> None:
        pass

    def gestures(self) -> Sequence[Gesture]:
        board = self.params.board
        row = board.rows // 2
        if self.params.in_lab:
            return ()
        return [
            Gesture(phrase("Hold to pour more"), place_of(board, *board.peg(-2, -1)), kind="hold"),
            Gesture(phrase("Drop balls here"), place_of(board, *board.peg(row, row * 3 // 4)), kind="hold"),
        ]

    @classmethod
    def landmarks(cls, params: GaltonParams) -> Mapping[str, str]:
        return LANDMARKS

    @classmethod
    def gauges(cls, params: GaltonParams) -> Mapping[str, Gauge]:
        return GAUGES

    @classmethod
    def beats(cls, params: GaltonParams) -> Mapping[str, str]:
        return {"drops": "One ball from the hopper"}

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        return lambda: read_gauge(self._counts, name, at)

    def reset(self) -> None:
        super().reset()
        self.set_params(
            self.preset_params.model_dump(
                include={"stream", "fractions", "curves"} if self.params.in_lab else {"stream"}
            )
        )
        self._empty_bins()
        self._runs.kept = None

    def refit(self, size: int) -> None:
        """The machine's choice of size begins no new experiment."""
        self._refitting = True
        try:
            super().refit(size)
        finally:
            self._refitting = False

    def on_params_changed(self, old: GaltonParams) -> None:
        """While the stream is off, `balls` waits for it."""
        new = self.params
        recounted = new.stream and new.balls != old.balls
        restarted = new.stream and not old.stream
        if recounted or restarted:
            self.balls.resize(self._count, self.step)
        self.balls.board = new.board
        self.balls.streaming = new.stream
        if restarted:
            self._hopper.batches = []
        if restarted or new.rows != old.rows:
            self.balls.release(0, self.step)
        if (recounted or new.board != old.board) and not self._refitting:
            self.balls.discount()
            self._empty_bins()
        if new.trace != old.trace:
            self.balls.path.clear()

    def advance(self, steps: int, shown: bool) -> None:
        if not steps:
            self._fall(0, shown)
        while steps:
            if self.attract and not (self.preset_params.stream or self.params.stream):
                self._demonstrate()
            for finger in self.fingers.values():
                if self.step - finger.acted >= HANDFUL:
                    self._hopper.pour(finger.at, self.step, 1)
            stretch = self._hopper.let_go(self.step, 1 if self.fingers else steps)
            self._fall(stretch, shown)
            steps -= stretch

    def _demonstrate(self) -> None:
        """A board that waits for `drop` plays itself one batch after another."""
        pause = 1.5 * self.params.board.fall_steps
        if all(self.step > batch.began + batch.steps + pause for batch in self._hopper.batches):
            self._drop(_DEMO_BATCH)

    def _fall(self, steps: int, shown: bool) -> None:
        if shown and self.view.marks:
            self.view.marks.advance(self.step, steps, self.params.trace)
        else:
            self.balls.advance(self.step, steps, traced=self.params.trace)
        self.step += steps
        if self.balls.take_thunk():
            self.context.mixer.play(THUNK)
        if self.context.cues.listener:
            self.context.cues.follow_bins(self._counts.bins)

    def describe(self, translator: Translator) -> str:
        return heap_in_words(self._counts.bins, translator)

    def readout(self) -> dict[str, Any]:
        return readout_of(self._view_state())

    def table(self) -> Rows:
        return histogram_of(self._view_state())

    def tables(self) -> dict[str, Rows]:
        self.balls.settle()
        tables = {"bins": self.table()}
        if self.params.in_lab:
            tables |= {"landings": self._runs.table(self.params), "figures": figures_of(self._view_state())}
        return tables

    def follow(self, name: str, write: Callable[[Rows], None]) -> None:
        if name != "landings":
            super().follow(name, write)
        self._runs.follow(write)
        self._listen()

    def save(self) -> SnapshotData:
        return snapshot.save(self.balls, self._hopper, self._runs)

    def load(self, saved: SnapshotData) -> None:
        count = snapshot.count_in(saved)
        if self.params.stream:
            self.set_params({"balls": count}, saved.where)
        snapshot.load(saved, self.balls, self._hopper, self._runs)
