"""The ripple tank, with its editor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from app.errors import USER_ERRORS
from app.scenes.base import SceneContext, by_verb
from app.scenes.common.shapes import Shape
from app.scenes.fingers import Finger
from app.scenes.pond.editor.editor import EDITS, Editor, EditorState
from app.scenes.pond.editor.toolbox import OPEN_THE_TOOLS, tool_groups
from app.scenes.pond.editor.undo import PackedHistory
from app.scenes.pond.instruments.measures import Stopwatch
from app.scenes.pond.interactive import InteractiveWater
from app.scenes.pond.params import INSTRUMENTS, PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.snapshot_data import SnapshotData
from app.scenes.tool_buttons import ToolGroup


@dataclass
class _Stored:
    editor: EditorState = field(default_factory=EditorState)


@dataclass(frozen=True)
class _Work:
    history: PackedHistory = field(default_factory=PackedHistory)
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    """Counted from the step at which it was taken."""


class RippleTank(InteractiveWater):
    """Water with sources, in which walls, lenses and more sources can be drawn."""

    commands: ClassVar[Mapping[str, str]] = {
        **InteractiveWater.commands,
        "tools": "Show or hide a tank's tools",
        **EDITS,
    }

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        super().__init__(context, params)
        self.editor = Editor(self)

    @property
    def chosen(self) -> Shape | Source | None:
        return self.editor.chosen

    def view_state(self) -> PondViewState:
        return replace(super().view_state(), chosen=self.chosen if self.editor.state.tool == "move" else None)

    def tools(self) -> Sequence[ToolGroup]:
        params = self.params
        if not params.tools:
            return [OPEN_THE_TOOLS]
        lit = {f"tool {self.editor.state.tool}", *(f"show {name}" for name in INSTRUMENTS if getattr(params, name))}
        lit |= {"stopwatch"} if self.instruments.stopwatch.running else set()
        unlocked = {*filter(self.may_drag, params.draggable), *self.bindings.dials}
        return list(tool_groups(unlocked, lit, self.chosen, params))

    def finger_down(self, finger: Finger) -> None:
        self.editor.state.history.joining = False
        if not (self.params.tools and self.editor.land(finger)):
            super().finger_down(finger)

    def finger_up(self, finger: Finger) -> None:
        self.editor.drag()
        super().finger_up(finger)
        self.editor.state.history.joining = False

    def follow_fingers(self) -> None:
        self.editor.drag()
        super().follow_fingers()

    def edit(self, values: Mapping[str, Any]) -> None:
        old = self.params
        draws_shallows = any(shape.fill == "shallows" for shape in values.get("shapes", ()))
        if draws_shallows and old.shoaling is None and not old.has_shallows:
            values = {**values, "shoaling": True}
        super().edit(values)
        self.editor.state.history.note(old, self.params)

    def work(self) -> object:
        history, stopwatch = self.editor.state.history, self.instruments.stopwatch
        is_blank = not (history.done or history.undone) and stopwatch == Stopwatch()
        return None if is_blank else _Work(history.packed(), stopwatch.shifted(-self.step))

    def restore_work(self, saved: SnapshotData) -> None:
        work = saved.state_as(_Work)
        self.editor.let_go()
        self.editor.state.history = work.history.unpacked()
        self.instruments.stopwatch = work.stopwatch.shifted(self.step)

    def command(self, verb: str, *words: str) -> None:
        """One that is refused leaves the editor as it was, or a replay, which lacks it, would differ."""
        state = self.editor.state
        before = replace(state, history=replace(state.history))
        try:
            if verb == "tools" and not words:
                self.set_params({"tools": not self.params.tools, "tank": True})
            elif verb in by_verb(EDITS):
                self.editor.command(verb, *words)
            else:
                if verb == "show":
                    state.history.joining, state.tool = False, "move"
                super().command(verb, *words)
        except USER_ERRORS:
            self.editor.state = before
            raise

    def reset(self) -> None:
        """It can be undone, but not by the next visitor."""
        old = self.params
        super().reset()
        self.editor.let_go()
        history = self.editor.state.history
        history.joining = False
        turned = [name for name in self.bindings.dials if getattr(old, name) != getattr(self.params, name)]
        history.note(old, self.params, turned)
        if self.attract:
            self.editor.state = EditorState()
        elif old.tools:
            self.set_params({"tools": True, "tank": old.tank})

    def save(self) -> SnapshotData:
        return super().save().with_part("lab", _Stored(self.editor.state))

    def load(self, saved: SnapshotData) -> None:
        super().load(saved)
        self.editor.state = saved.part_as("lab", _Stored).editor
