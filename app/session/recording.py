"""Events as JSON Lines: what `--record` writes and `--input` reads."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from pydantic import Field
from pydantic_core import from_json

from app.config.files import is_stream, numbered, os_errors_as_user_errors
from app.config.localized_text import Text
from app.config.params import Params
from app.config.schema import VERSION, Model, short_repr
from app.controls import Input, assignment, parse_event
from app.errors import UserError
from app.scenes import SCENES, scene_class
from app.session.asset_paths import AssetResolver
from app.session.recording_clock import CLOCK, END, TIMES, FrameTimer, Timestamp, seconds_of
from app.shows.control_bindings import Instrument
from app.shows.guide import Challenge, Guide
from app.shows.presets import Preset, StoredPreset, Visitors, built_in_names, load_preset

MOST_STEPS = 2**53
RECORDING_VERSION = 3
"""Version 1 has no lines of time, and version 2 no `restore`."""
_LONGEST_LINE = 1 << 24
"""The fullest tank, with its undo history, takes about a quarter of this."""
log = logging.getLogger(__name__)


class RecordingHeader(Model):
    """The first line of a recording."""

    version: int = Field(VERSION, ge=1, le=VERSION)
    preset: str
    seed: int = Field(0, ge=0, le=2**63)
    params: dict[str, Any] = Field(default_factory=dict)
    scene: str | None = None
    title: Text = ""
    caption: Text = ""
    guide: Guide | None = None
    challenge: Challenge | None = None
    instrument: Instrument | None = None
    visitors: Visitors | None = None
    theme: dict[str, Any] | None = None
    words: dict[str, Text] = Field(default_factory=dict)
    languages: list[str] = Field(default_factory=list)
    bilingual: bool = False
    folder: str | None = None
    """Where the file was written, from which the files that it names are found once they have moved together."""

    @classmethod
    def describing(cls, preset: Preset, seed: int, file: Path | None) -> dict[str, Any]:
        stored = preset.stored().model_dump(mode="json")
        folder = {"folder": str(file.resolve().parent)} if file else {}
        return {"version": VERSION, "preset": stored.pop("name"), "seed": seed, **stored, **folder}

    def resolve(self, file: Path) -> Preset:
        """A header that someone wrote without a `scene` lays its `params` over the preset that it names."""
        origin = AssetResolver(file, self.folder)
        if self.scene is None:
            named = load_preset(
                self.preset if self.preset in built_in_names() else origin.find(self.preset), where=file
            )
            return named.with_values(origin.with_files_found(self.params, type(named.params)), file)
        kept = self.model_dump(include=set(StoredPreset.model_fields))
        return _with_files_found(StoredPreset.parse(kept | {"name": self.preset}, file), origin).resolve(file)


class _RecordingHeader(RecordingHeader):
    """A snapshot's header has not changed."""

    newest_version = RECORDING_VERSION
    version: int = Field(VERSION, ge=1, le=RECORDING_VERSION)


def _with_files_found(stored: StoredPreset, origin: AssetResolver) -> StoredPreset:
    if stored.scene not in SCENES:
        return stored
    params = origin.with_files_found(stored.params, scene_class(stored.scene).params_type)
    theme = stored.theme or {}
    files = {name: origin.find(theme[name]) for name in ("font", "logo") if isinstance(theme.get(name), str)}
    languages = [origin.find(name) if name.endswith(".po") else name for name in stored.languages]
    return stored.model_copy(update={"params": params, "theme": theme | files or None, "languages": languages})


class _Line(Model):
    step: int = Field(ge=0, le=MOST_STEPS)
    control: str
    value: Any


class RecordedEvent(NamedTuple):
    """A line of a recording."""

    step: int
    control: str
    value: Any
    line: int


@dataclass(frozen=True)
class Recording:
    """A recording that has been read."""

    path: Path
    header: RecordingHeader | None
    events: list[RecordedEvent]
    """In order of step."""
    marks: list[Timestamp] = field(default_factory=list)
    """Likewise. With none, steps come at their scene's rate."""
    end: int | None = None
    """The step at which the window closed."""
    show: Sequence[Preset] = ()
    """What `next`, `previous` and `program` choose from in a file with no header. A window's switches are recorded."""

    @property
    def last_step(self) -> int:
        """Where it ends, or else the first step that shows all of it."""
        if self.end is not None:
            return self.end
        return max([0, *(event.step + 1 for event in self.events[-1:]), *(mark.step for mark in self.marks[-1:])])

    def mended_faults(self, first: Preset) -> list[str]:
        """Why it may not play as it was seen, if an older version made it. It starts with `first`."""
        if not self.header or self.header.version >= RECORDING_VERSION:
            return []
        presets = [first]
        for event in self.events:
            with suppress(UserError):  # which is reported at its own line
                presets += [event.value.resolve(self.path)] if event.control == "preset" else []
        return list(dict.fromkeys(fault for preset in presets for fault in preset.params.mended_faults()))

    def input_of(self, event: RecordedEvent, params_type: type[Params]) -> Input:
        """What to apply to a scene with these parameters. A file that the event sets is sought where it is now."""
        given = assignment(parse_event(event.control, event.value), params_type)
        if given and given.name in params_type.path_names():
            found = _origin(self.path, self.header).with_files_found({given.name: given.value}, params_type)
            return Input(f"set.{given.name}", found[given.name])
        return Input(event.control, event.value)


def _origin(path: Path, header: RecordingHeader | None) -> AssetResolver:
    return AssetResolver(path, header.folder if header else None)


def _event(data: object, path: Path, number: int) -> RecordedEvent:
    where = f"{path}, line {number}"
    line = _Line.parse(data, where)
    try:
        check = seconds_of if line.control in TIMES else parse_event
        check(line.control, line.value)  # so that a mistake is found before a long render, not in it
    except UserError as error:
        raise UserError(f"{where}: {error}") from None
    value = StoredPreset.parse(line.value, where, within="preset") if line.control == "preset" else line.value
    return RecordedEvent(line.step, line.control, value, number)


def _cut_short(text: str) -> bool:
    """Whether this is the file's end, and the start of a good line. After a power cut, zeros may stand for the rest."""
    if text.endswith("\n") or (len(text) == _LONGEST_LINE and not text.endswith("\0")):
        return False
    start = text.rstrip("\0").strip()
    try:
        from_json(start)
    except ValueError as error:
        return start[:1] in ("", "{") and str(error).startswith("EOF")
    return start.startswith("{")


def read_recording(path: Path) -> Recording:
    header = None
    events: list[RecordedEvent] = []
    with os_errors_as_user_errors(path), path.open(encoding="utf-8-sig") as file:
        for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if not text.strip():
                continue
            try:
                data = json.loads(text.strip())
            except (ValueError, RecursionError):
                data = None
            if data is None and (header or events) and _cut_short(text):
                log.warning("%s, line %d: the file is cut short here. The lines before it play.", path, number)
                break
            if not isinstance(data, dict):
                raise UserError(
                    f"{path}, line {number}: {short_repr(text.strip())} is not one JSON object, "
                    'such as {"step": 30, "control": "next", "value": 1}'
                )
            if header is None and not events and data.keys().isdisjoint(_Line.model_fields):
                header = _RecordingHeader.parse(data, f"{path}, line {number}")
            else:
                events.append(_event(data, path, number))
    origin = _origin(path, header)
    for place, event in enumerate(events):
        if event.control == "preset":
            events[place] = event._replace(value=_with_files_found(event.value, origin))
    lines = sorted(events, key=lambda event: event.step)
    end = lines[-1].step if lines and lines[-1].control == END else None
    return Recording(path, header, [line for line in lines if line.control not in TIMES], _marks(lines), end)


def _marks(lines: list[RecordedEvent]) -> list[Timestamp]:
    marks = []
    step = None
    for line in lines:
        if line.control in TIMES:
            is_arrival = line.control == CLOCK and line.step != step
            marks.append(Timestamp(line.step, line.line, seconds_of(line.control, line.value), is_arrival))
        step = line.step
    return marks


def _begin(path: Path) -> TextIO:
    """Under the first numbered name that holds nothing yet."""
    if is_stream(path) or (path.is_file() and not path.stat().st_size):
        return path.open("a", encoding="utf-8", buffering=1)
    names = numbered(path)
    while True:
        with suppress(FileExistsError):
            return next(names).open("x", encoding="utf-8", buffering=1)


class Recorder:
    """The writer of a recording.

    Each line is flushed, so a crash loses nothing before it. An older file is never written over.
    """

    def __init__(self, path: Path, preset: Preset, seed: int) -> None:
        with os_errors_as_user_errors(path):
            self._file = _begin(path)
        self._path = Path(self._file.name)
        if self._path != path:
            log.warning("%s exists and is kept. This recording goes to %s.", path, self._path)
        self._timer = FrameTimer()
        self._has_failed = False
        self._write(RecordingHeader.describing(preset, seed, self._path) | {"version": RECORDING_VERSION})

    def add(self, step: int, control: str, value: object) -> None:
        self._timer.note_event()
        self._write_line(step, control, value)

    def shown(self, step: int, rate: int, now: float) -> None:
        """A frame has reached the display, with this many steps taken, of a scene with this rate."""
        for marked, seconds in self._timer.marks(step, rate, now):
            self._write_line(marked, CLOCK, seconds)

    def end(self, step: int, now: float) -> None:
        self._write_line(step, END, self._timer.seconds_at(now))

    def _write_line(self, step: int, control: str, value: object) -> None:
        """A full disk ends the recording, not the run. Nothing more is written, since a line may be half done."""
        if self._has_failed:
            return
        try:
            self._write({"step": step, "control": control, "value": value})
        except UserError as error:
            self._has_failed = True
            log.warning("The recording stops here. %s", error)

    def _write(self, line: dict[str, Any]) -> None:
        with os_errors_as_user_errors(self._path):
            print(json.dumps(line, default=lambda model: model.model_dump(mode="json")), file=self._file)

    def close(self) -> None:
        with os_errors_as_user_errors(self._path):
            self._file.close()
