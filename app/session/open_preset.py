"""A show's entry while it is open: the preset as written, and all that the user has made of it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.config.knob_ranges import NumericRange
from app.errors import USER_ERRORS, UserError
from app.scenes import scene_class
from app.scenes.base import Scene
from app.scenes.snapshot_data import as_json
from app.session.session import Session
from app.shows.presets import Preset, is_built_in


class OpenPreset:
    """The one owner of a preset's edits, its undo history and its results. They outlast any scene that plays it.

    They reach a scene only as events, so a recording holds them.
    """

    def __init__(self, written: Preset) -> None:
        self.written = written
        self.file = next((file for file in written.files[:1] if not is_built_in(file)), None)
        """Where Save writes it."""
        self.saved_text: str | None = None
        """What was saved there, unless that is the preset's own file, which it follows."""
        self.edits: dict[str, Any] = {}
        """The parameters that the user has changed."""
        self.work: object = None
        """What `Scene.work` last gave, or that as JSON."""
        self.drawn: set[str] = set()
        """The parameters that have been open to the tools."""
        self._saved = written.params
        self._as_started = written.params
        self._shape: Mapping[str, Any] = {}
        """What the display chose at the last start."""
        self._dials: dict[str, NumericRange] = {}
        self._built_in: set[str] = set()
        """The edits that the scene was started with."""

    @property
    def is_unsaved(self) -> bool:
        """Whether what has been drawn differs from the last save. Turning a knob is no work to lose."""
        return any(self._value(name) != getattr(self._saved, name) for name in self.drawn)

    @property
    def work_as_json(self) -> dict[str, Any] | None:
        return self.work if self.work is None or isinstance(self.work, dict) else as_json(self.work)

    def mark_saved(self, session: Session, file: Path, text: str) -> None:
        self.capture(session)
        self._saved = session.scene.params
        self.file = file
        self.saved_text = None if file in self.written.files[:1] else text

    def start_again(self) -> None:
        """What is made next is another piece of work, and must not replace a copy that was saved."""
        if self.saved_text is not None:
            self.file = self.saved_text = None

    def follow(self, session: Session) -> None:
        """The session has just started this preset."""
        self._as_started = session.scene.params
        self._shape = session.shape

    def capture(self, session: Session) -> None:
        """Take in what the user has done. What attract mode does, or the machine chooses, is not theirs."""
        if not session.scene.attract:
            self._capture_edits(session.scene)
            self.work = session.scene.work()

    def _capture_edits(self, scene: Scene[Any]) -> None:
        as_started = dict(self._as_started)
        if scene.sizing and as_started[scene.sizing.name] != getattr(self.written.params, scene.sizing.name):
            as_started[scene.sizing.name] = getattr(scene.preset_params, scene.sizing.name)
        self.edits = {name: now for name, now in scene.params if now != as_started[name] or name in self._built_in}
        self.drawn = self.drawn | set(scene.params.drawn_names())
        self._dials = {name: dial for name, dial in scene.bindings.dials.items() if isinstance(dial, NumericRange)}

    def restart(self, session: Session) -> None:
        """Start a new scene, for this display, with everything that was captured."""
        built_in = self._edits_to_start_with(session)
        session.start(self._with(built_in))
        self.follow(session)
        self._built_in = set(built_in)
        if not session.scene.attract:
            self.restore(session)

    def restore(self, session: Session) -> None:
        """Bring the session's scene into line with what was captured."""
        scene = session.scene
        wanted = dict(self._as_started) | self.edits
        if scene.sizing and scene.sizing.name not in self.edits:
            del wanted[scene.sizing.name]
        # A dial whose ends follow the world's shape keeps its position rather than its value.
        for name in self.edits.keys() & self._dials.keys():
            before, now = self._dials[name], scene.bindings.dials.get(name)
            if isinstance(now, NumericRange) and now.ends != before.ends:
                wanted[name] = now.value_at(before.position_of(wanted[name]))
        differing = {name: value for name, value in wanted.items() if value != getattr(scene.params, name)}
        values = _accepted(differing, lambda some: scene.params.changed(some, self.written.name), session.warn)
        if not (values or self.work):
            return
        as_text = scene.params.model_copy(update=values).values(values)
        try:
            session.apply("restore", {"values": as_text, "work": self.work_as_json})
            for line in session.scene.after_restoring() if values else ():
                session.apply("command", line)
        except USER_ERRORS as error:
            session.warn(str(error))

    def needs_relayout(self, session: Session) -> bool:
        """Whether the display, or a value that has been typed, now calls for one."""
        if not session.scene.attract:
            self._capture_edits(session.scene)
        typed = self._edits_to_start_with(session)
        chosen = {name: value for name, value in self._shape.items() if name not in typed}
        return session.shape_of(self._with(typed)) != chosen

    def rewrite(self, written: Preset) -> None:
        """Its file has been edited. A value that is new there holds, unless that would lose an unsaved drawing."""
        unsaved = self.drawn if self.is_unsaved else set()
        new = {name for name, value in written.params if value != getattr(self.written.params, name)} - unsaved
        self.edits = {name: value for name, value in self.edits.items() if name not in new}
        self._saved = self._saved.model_copy(update={name: getattr(written.params, name) for name in new})
        self.written = written

    def forget(self) -> None:
        self.edits = {}
        self.work = None

    def _with(self, values: Mapping[str, Any]) -> Preset:
        return self.written.with_values(values, self.written.name) if values else self.written

    def _value(self, name: str) -> Any:
        return self.edits.get(name, getattr(self.written.params, name))

    def _edits_to_start_with(self, session: Session) -> dict[str, Any]:
        """Those that a running scene cannot take. One that holds only beside other edits brings them all."""
        fixed = {
            name: value for name, value in self.edits.items() if name in scene_class(self.written.scene).restart_params
        }
        shaping = {name: value for name, value in self.edits.items() if name in self.written.params.shaping}
        for values in (fixed, self.edits):
            with suppress(UserError):
                is_reshaped = session.shape_of(self._with(values | shaping)) != session.shape_of(self._with(values))
                return values | shaping if is_reshaped else values
        return {}


def _accepted(
    values: dict[str, Any], check: Callable[[dict[str, Any]], object], warn: Callable[[str], None]
) -> dict[str, Any]:
    """All of them if they hold together, and otherwise each that holds beside those before it."""
    with suppress(UserError):
        check(values)
        return values
    kept: dict[str, Any] = {}
    for name, value in values.items():
        try:
            check(kept | {name: value})
            kept[name] = value
        except UserError as error:
            warn(str(error))
    return kept
