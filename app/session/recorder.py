"""The writer of a recording."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from app.config.files import is_stream, numbered, os_errors_as_user_errors
from app.errors import UserError
from app.scenes import scene_class
from app.session.asset_paths import AssetNamer, with_values_renamed
from app.session.header import Header
from app.session.recording import FILE, RECORDING_VERSION
from app.session.recording_clock import CLOCK, END, FrameTimer
from app.shows.presets import Preset, StoredPreset

log = logging.getLogger(__name__)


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
        self._namer = AssetNamer(self._path)
        self._params_type = type(preset.params)
        self._write(Header.describing(preset, seed, self._namer) | {"version": RECORDING_VERSION})
        self._note_files(0)

    def add(self, step: int, control: str, value: Any) -> None:
        self._timer.note_event()
        value = self._with_files_named(control, value)
        self._note_files(step)
        self._write_line(step, control, value)

    def shown(self, step: int, rate: int, now: float) -> None:
        """A frame has reached the display, with this many steps taken, of a scene with this rate."""
        for marked, seconds in self._timer.marks(step, rate, now):
            self._write_line(marked, CLOCK, seconds)

    def end(self, step: int, now: float) -> None:
        self._write_line(step, END, self._timer.seconds_at(now))

    def close(self) -> None:
        with os_errors_as_user_errors(self._path):
            self._file.close()

    def _with_files_named(self, control: str, value: Any) -> Any:
        if control == "preset":
            stored = StoredPreset.parse(value, control)
            self._params_type = scene_class(stored.scene).params_type
            return self._namer.preset(stored.model_dump(mode="json"))
        if control == "restore":
            return value | {"values": with_values_renamed(value["values"], self._params_type, self._namer.name)}
        if control.startswith("set."):
            name = control.removeprefix("set.")
            return with_values_renamed({name: value}, self._params_type, self._namer.name)[name]
        return value

    def _note_files(self, step: int) -> None:
        for digest in self._namer.new_digests():
            self._write_line(step, FILE, digest.model_dump(exclude_defaults=True))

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
