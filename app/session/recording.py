"""Events as JSON Lines: the reader of what `--record` writes."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field
from pydantic_core import from_json

from app.config.files import open_text, os_errors_as_user_errors
from app.config.params import Params
from app.config.schema import VERSION, Model, short_repr
from app.controls import HEARD, Input, assignment, parse_event
from app.errors import UserError
from app.events import Restore
from app.session.asset_paths import AssetResolver, FileDigest
from app.session.header import MOST_STEPS, Header, with_files_found
from app.session.line_table import Lines, LineTable, Row
from app.session.recording_clock import CLOCK, END, TIMES, Timestamp, seconds_of
from app.shows.presets import Preset, StoredPreset

RECORDING_VERSION = 3
"""Version 1 has no lines of time, and version 2 no `restore`, `output` or `file`."""
FILE = "file"
_LONGEST_LINE = 1 << 24
"""The fullest tank, with its undo history, takes about a quarter of this."""
log = logging.getLogger(__name__)


class _RecordingHeader(Header):
    """A snapshot's header has not changed."""

    newest_version = RECORDING_VERSION
    version: int = Field(VERSION, ge=1, le=RECORDING_VERSION)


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
    header: Header | None
    events: Lines[RecordedEvent]
    """In order of step."""
    marks: Lines[Timestamp]
    """Likewise. With none, steps come at their scene's rate."""
    controls: frozenset[str]
    """All that its lines use."""
    end: int | None
    """The step at which the window closed."""
    show: Sequence[Preset] = ()
    """What `next`, `previous` and `program` choose from in a file with no header. A window's switches are recorded."""
    files: list[RecordedEvent] = field(default_factory=list)
    """Each has a `FileDigest` for its value."""

    @property
    def origin(self) -> AssetResolver:
        return _origin(self.path, self.header, self.files)

    @property
    def holds_its_hearing(self) -> bool:
        """Whether all that was heard is among its events, as it is not in a file that someone wrote."""
        is_recorded = self.marks or (self.header and self.header.scene)
        return bool(is_recorded) or not self.controls.isdisjoint(HEARD)

    def check_files(self, end: int) -> None:
        """Refuses to play up to this step with a file that is not as it was."""
        origin = self.origin
        for step, _, digest, line in self.files:
            changed = origin.changed_file(digest) if step <= end else None
            if changed and digest.style:
                log.warning("%s has changed since %s was recorded, and is shown as it is now.", changed, self.path)
            elif changed:
                raise UserError(
                    f"{self.path}, line {line}: {changed} has changed since this was recorded, so a replay would "
                    "differ. Put it back as it was, or delete this line to play with it as it is."
                )

    @property
    def last_step(self) -> int:
        """Where it ends, or else the first step that shows all of it."""
        if self.end is not None:
            return self.end
        event, mark = self.events.last, self.marks.last
        return max(event.step + 1 if event else 0, mark.step if mark else 0)

    def events_of(self, control: str) -> Iterator[RecordedEvent]:
        if control in self.controls:
            yield from (event for event in self.events if event.control == control)

    def mended_faults(self, first: Preset) -> list[str]:
        """Why it may not play as it was seen, if an older version made it. It starts with `first`."""
        if not self.header or self.header.version >= RECORDING_VERSION:
            return []
        presets = [first]
        for event in self.events_of("preset"):
            with suppress(UserError):  # which is reported at its own line
                presets.append(event.value.resolve(self.path))
        faults = [fault for preset in presets for fault in preset.params.mended_faults()]
        verbs = {str(event.value).strip().partition(" ")[0] for event in self.events_of("command")}
        faults += [why for preset in presets for verb, why in preset.params.mended_commands.items() if verb in verbs]
        return list(dict.fromkeys(faults))

    def input_of(self, event: RecordedEvent, params_type: type[Params]) -> Input:
        """What to apply to a scene with these parameters. A file that the event sets is sought where it is now."""
        parsed = parse_event(event.control, event.value)
        if isinstance(parsed, Restore):
            return Input(
                event.control, event.value | {"values": self.origin.with_files_found(parsed.values, params_type)}
            )
        given = assignment(parsed, params_type)
        if given and given.name in params_type.path_names():
            found = self.origin.with_files_found({given.name: given.value}, params_type)
            return Input(f"set.{given.name}", found[given.name])
        return Input(event.control, event.value)


def _checked(data: object, where: str) -> _Line:
    """So that a mistake is found before a long render, not in it."""
    line = _Line.parse(data, where)
    if line.control != FILE:
        try:
            (seconds_of if line.control in TIMES else parse_event)(line.control, line.value)
        except UserError as error:
            raise UserError(f"{where}: {error}") from None
    if line.control == "preset":
        StoredPreset.parse(line.value, where, within="preset")
    return line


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


def _objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each whole line, after its number."""
    has_begun = False
    with os_errors_as_user_errors(path), open_text(path) as file:
        for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if not text.strip():
                continue
            try:
                data = json.loads(text.strip())
            except (ValueError, RecursionError):
                data = None
            if data is None and has_begun and _cut_short(text):
                log.warning("%s, line %d: the file is cut short here. The lines before it play.", path, number)
                return
            if not isinstance(data, dict):
                raise UserError(
                    f"{path}, line {number}: {short_repr(text.strip())} is not one JSON object, "
                    'such as {"step": 30, "control": "next", "value": 1}'
                )
            has_begun = True
            yield number, data


def read_recording(path: Path) -> Recording:
    """Checks every line, and keeps in memory only the header and the lines that name files."""
    header = None
    table = LineTable()
    files = []
    controls = set()
    for index, (number, data) in enumerate(_objects(path)):
        where = f"{path}, line {number}"
        if index == 0 and data.keys().isdisjoint(_Line.model_fields):
            header = _RecordingHeader.parse(data, where)
            continue
        line = _checked(data, where)
        if line.control == FILE:
            files.append(RecordedEvent(line.step, FILE, FileDigest.parse(line.value, where, within=FILE), number))
            continue
        controls.add(line.control)
        table.add(line.step, number, line.control, line.value, is_time=line.control in TIMES)
    origin = _origin(path, header, files)
    others, times = table.finish()
    last = max((row for row in (others.last, times.last) if row), default=None)
    end = last.step if last and last.control == END else None
    events = others.map(lambda row: _event(row, origin))
    return Recording(path, header, events, times.map(_mark), frozenset(controls), end, files=files)


def _origin(path: Path, header: Header | None, files: list[RecordedEvent]) -> AssetResolver:
    return header.origin(path, [line.value for line in files]) if header else AssetResolver(path)


def _event(row: Row, origin: AssetResolver) -> RecordedEvent:
    value = row.value
    if row.control == "preset":
        value = with_files_found(StoredPreset.parse(value, origin.file, within="preset"), origin)
    return RecordedEvent(row.step, row.control, value, row.line)


def _mark(row: Row) -> Timestamp:
    return Timestamp(row.step, row.line, seconds_of(row.control, row.value), row.control == CLOCK and row.is_first)
