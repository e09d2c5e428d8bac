"""The pond and the ripple tank, with their instruments and their editor."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from app.errors import MISTAKES, UserError, unknown
from app.scenes.base import Rows, Scene, Stage, by_verb
from app.scenes.fingers import Finger, Gesture
from app.scenes.pond.apparatus import Source
from app.scenes.pond.editor.editor import EDITS, Editor, EditorState
from app.scenes.pond.editor.toolbox import OPEN_THE_TOOLS, tool_groups
from app.scenes.pond.editor.undo import PackedHistory
from app.scenes.pond.instruments.measures import Stopwatch, first_places, protractor_degrees, ruler_cm
from app.scenes.pond.instruments.probes import Probes, Trace
from app.scenes.pond.interactive import InteractiveWater
from app.scenes.pond.original import OriginalPond
from app.scenes.pond.params import INSTRUMENTS, PondParams
from app.scenes.pond.rewind import RewindTank
from app.scenes.pond.stones import Step
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water import oscillators
from app.scenes.saved import Saved
from app.scenes.tools import ToolGroup
from compute.pond.traces import KEPT_STEPS, MOST_PROBES


@dataclass
class _Stored:
    editor: EditorState = field(default_factory=EditorState)
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    probes_placed: list[Step] = field(default_factory=list)


@dataclass(frozen=True)
class _Work:
    history: PackedHistory = field(default_factory=PackedHistory)
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    """Counted from the step at which it was taken."""


class RippleTank(InteractiveWater):
    commands: ClassVar[Mapping[str, str]] = {
        **InteractiveWater.commands,
        "tools": "Show or hide a tank's tools",
        "show NAME": "A ruler, a protractor or a line",
        "stopwatch": "Start or stop it",
        **EDITS,
    }

    def __init__(self, stage: Stage, params: PondParams) -> None:
        super().__init__(stage, params)
        self.editor = Editor(self)
        self.stopwatch = Stopwatch()
        self.probes = Probes(stage.gpu, stage.live)
        self.probes.move(self.params, 0)

    @classmethod
    def start(cls, stage: Stage, params: PondParams) -> Scene[Any]:
        kind = OriginalPond if params.rule == "rp2040" else RewindTank if params.rewind else cls
        return kind(stage, params)

    def commands_in_use(self) -> Mapping[str, str]:
        if self.params.is_tank:
            return self.commands
        return {usage: about for usage, about in InteractiveWater.commands.items() if usage not in ("fill", "fire")}

    def readout(self) -> dict[str, Any]:
        probes = [{"amplitude": trace.amplitude, "hertz": trace.hertz} for trace in self._traces()]
        return super().readout() | self._figures() | ({"probes": probes} if probes else {})

    def tables(self) -> dict[str, Rows]:
        readings: Rows = [("reading", "value"), *self._figures().items()]
        for number, trace in enumerate(self.probes.traces(self.params.trace, self.step, exact=True), 1):
            readings += [(f"probe{number}_amplitude", trace.amplitude), (f"probe{number}_hertz", trace.hertz)]
        tables = {"slice": self.table()}
        if self.params.probes:
            tables["probes"] = self.probes.table(self.params.trace, self.step)
        return tables | ({"readings": readings} if readings[1:] else {})

    def follow(self, name: str, write: Callable[[Rows], None]) -> None:
        if name == "probes":
            self.probes.follow(write, self.params, self.step)
        else:
            super().follow(name, write)

    def tools(self) -> Sequence[ToolGroup]:
        params = self.params
        if not params.tools:
            return [OPEN_THE_TOOLS] if params.is_tank else []
        lit = {f"tool {self.editor.state.tool}", *(f"show {name}" for name in INSTRUMENTS if getattr(params, name))}
        lit |= {"stopwatch"} if self.stopwatch.running else set()
        return list(
            tool_groups(
                {*filter(self.may_drag, params.draggable), *self.bindings.dials}, lit, self.editor.chosen, params
            )
        )

    def gestures(self) -> Sequence[Gesture]:
        """A splash would spoil a measurement."""
        is_measuring = self.params.tools or any(getattr(self.params, name) for name in INSTRUMENTS)
        return () if is_measuring else super().gestures()

    def may_drag(self, name: str) -> bool:
        return name in INSTRUMENTS or super().may_drag(name)

    def finger_down(self, finger: Finger) -> None:
        self.editor.state.history.joining = False
        if not (self.params.tools and self.editor.land(finger)):
            super().finger_down(finger)

    def finger_up(self, finger: Finger) -> None:
        self.editor.drag()
        super().finger_up(finger)
        self.editor.state.history.joining = False

    def work(self) -> object:
        history = self.editor.state.history
        is_blank = not (history.done or history.undone) and self.stopwatch == Stopwatch()
        return None if is_blank else _Work(history.packed(), self.stopwatch.shifted(-self.step))

    def restore_work(self, saved: Saved) -> None:
        work = saved.state_as(_Work)
        self.editor.let_go()
        self.editor.state.history = work.history.unpacked()
        self.stopwatch = work.stopwatch.shifted(self.step)

    def command(self, verb: str, *words: str) -> None:
        """One that is refused leaves the editor as it was, or a replay, which lacks it, would differ."""
        before = replace(self.editor.state, history=replace(self.editor.state.history))
        try:
            self._command(verb, *words)
        except MISTAKES:
            self.editor.state = before
            raise

    def _command(self, verb: str, *words: str) -> None:
        if verb == "tools" and not words:
            if not self.params.is_tank:
                raise UserError("tools: only a ripple tank has them. Try: pegpond run ripple-lab")
            self.tune({"tools": not self.params.tools, "tank": True})
        elif verb == "stopwatch" and not words:
            self.stopwatch.press(self.step)
        elif verb == "show" and len(words) == 1:
            self._show(words[0])
        elif verb in by_verb(EDITS):
            self.editor.command(verb, *words)
        else:
            super().command(verb, *words)

    def edit(self, values: Mapping[str, Any]) -> None:
        old = self.params
        super().edit(values)
        self.editor.state.history.note(old, self.params)

    def retune(self, old: PondParams) -> None:
        super().retune(old)
        self.probes.move(self.params, self.step)

    def reset(self) -> None:
        """It can be undone, but not by the next visitor."""
        old = self.params
        super().reset()
        self.editor.let_go()
        self.stopwatch = Stopwatch()
        history = self.editor.state.history
        history.joining = False
        history.note(old, self.params)
        if self.attract:
            self.editor.state = EditorState()
        elif old.tools:
            self.tune({"tools": True, "tank": old.tank})

    def advance(self, steps: int, shown: bool) -> None:
        while steps and (self.params.probes or self.fingers):
            self.editor.drag()
            super().advance(1, shown)
            if self.params.probes:
                self.probes.note(self.water, self.step)
            steps -= 1
        super().advance(steps, shown)
        self.probes.flush(self.step)

    def save(self) -> Saved:
        saved = super().save()
        lab = _Stored(self.editor.state, self.stopwatch, self.probes.placed)
        traces = {"traces": self.probes.kept.read(range(KEPT_STEPS))} if self.params.probes else {}
        return replace(saved, arrays=saved.arrays | traces).with_part("lab", lab)

    def load(self, saved: Saved) -> None:
        super().load(saved)
        stored = saved.part_as("lab", _Stored)
        self.editor.state = stored.editor
        self.stopwatch = stored.stopwatch
        self.probes.placed = [self.step] * len(self.params.probes)
        if stored.probes_placed and len(stored.probes_placed) == len(self.params.probes):
            self.probes.kept.image.write(np.ascontiguousarray(saved.integers("traces", (KEPT_STEPS, MOST_PROBES))))
            self.probes.placed = stored.probes_placed

    def sight(self) -> PondViewState:
        chosen = self.editor.chosen if self.editor.state.tool == "move" else None
        return replace(super().sight(), traces=self._traces, figures=self._figures, chosen=chosen)

    def _traces(self) -> list[Trace]:
        return self.probes.traces(self.params.trace, self.step)

    def _figures(self) -> dict[str, float]:
        """The waves' own are given while somebody is measuring: those of the chosen source, or else of the first."""
        params = self.params
        chosen = self.editor.chosen
        source = chosen if isinstance(chosen, Source) else next(iter(params.sources), None)
        figures = {
            "ruler_cm": ruler_cm(params),
            "protractor_degrees": protractor_degrees(params),
            "stopwatch": self.stopwatch.seconds(self.step),
            "lag": round(chosen.phase) if isinstance(chosen, Source) else None,
        }
        if source and source.signal != "pulse" and (params.tools or params.probes or params.ruler):
            wavelength = oscillators.wavelength_of(source, params)
            figures["wavelength_cm"] = round(wavelength * params.cell_cm, 6)
            figures["hertz"] = round(oscillators.hertz(wavelength, params), 3)
        return {name: figure for name, figure in figures.items() if figure is not None}

    def _show(self, name: str) -> None:
        if name not in INSTRUMENTS[1:]:
            raise UserError(unknown("instrument", name, INSTRUMENTS[1:]))
        self.editor.state.history.joining = False
        self.editor.state.tool = "move"
        self.edit({name: None if getattr(self.params, name) else first_places(name, self.params)})
