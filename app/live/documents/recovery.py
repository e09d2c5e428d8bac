"""Keeps a window's unsaved work on disk, and brings it back after a crash, a kill or a power cut."""

import json
import logging
import os
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any

import psutil
from pydantic import Field

from app.config.files import os_errors_as_user_errors, user_dirs, write_text
from app.config.schema import VERSION, Model
from app.errors import UserError
from app.session.open_preset import OpenPreset
from app.session.playlist import Playlist
from app.session.session import Session
from app.shows.presets import is_built_in

_SECONDS = 2
log = logging.getLogger(__name__)


class _Kept(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    preset: str
    """Its file, or a built-in one's name."""
    window: tuple[int, float]
    """The number and the start time of the process that has it open."""
    edits: dict[str, Any]
    drawn: list[str]
    work: dict[str, Any] | None
    saved: tuple[str, str] | None = None
    """The copy that Save updates, and its text."""


def _identity(entry: OpenPreset) -> str:
    file = entry.written.files[0]
    return entry.written.name if is_built_in(file) else str(file)


def _window(pid: int) -> tuple[int, float] | None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.status() != psutil.STATUS_ZOMBIE:
            return pid, round(process.create_time())
    return None


class Recovery:
    """The files of unsaved work: one for each preset that has any. They are written on a thread."""

    def __init__(self, playlist: Playlist, session: Session) -> None:
        self._playlist = playlist
        self._session = session
        self._folder = user_dirs().user_state_path / "unsaved"
        self._paths: dict[str, Path] = {}
        self._written: dict[str, object] = {}
        self._due = 0.0
        self._is_discarded = False
        self._has_failed = False
        self._writer = ThreadPoolExecutor(1, "recovery")

    def recover(self) -> list[str]:
        """Take up the latest that a window which has ended left of each preset in the show. Gives their names."""
        entries = {_identity(entry): entry for entry in reversed(self._playlist.entries)}
        names = []
        for path in sorted(self._folder.glob("[!.]*.json"), reverse=True):
            try:
                with os_errors_as_user_errors(path):
                    kept = _Kept.parse(json.loads(path.read_bytes()), path)
                if kept.preset in entries and kept.window != _window(kept.window[0]):
                    names.append(self._take_up(entries.pop(kept.preset), kept, path))
            except (UserError, ValueError) as error:
                log.warning("Unsaved work cannot be opened, and is left in %s. %s", path, error)
        return names

    def keep(self) -> None:
        """Call it often. It writes what has changed, and deletes what has been saved."""
        if time.perf_counter() < self._due:
            return
        self._due = time.perf_counter() + _SECONDS
        unsaved = {} if self._is_discarded else {_identity(entry): entry for entry in self._playlist.unsaved()}
        for name in self._paths.keys() - unsaved.keys():
            self._written.pop(name, None)
            self._writer.submit(self._paths.pop(name).unlink, missing_ok=True)
        for name, entry in unsaved.items():
            if self._written.get(name) != (entry.edits, entry.work):
                self._written[name] = entry.edits, entry.work
                stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:8]}"
                path = self._paths.setdefault(name, self._folder / f"{stem}.json")
                self._writer.submit(self._write, path, copy(entry))

    def discard(self) -> None:
        """The user has chosen to quit without it."""
        self._is_discarded = True

    def close(self) -> None:
        self._due = 0
        self.keep()
        self._writer.shutdown()

    def _take_up(self, entry: OpenPreset, kept: _Kept, path: Path) -> str:
        params = entry.written.params.extended(kept.edits, path, None)
        entry.edits = {name: getattr(params, name) for name in kept.edits}
        entry.drawn = set(kept.drawn) & type(params).model_fields.keys()
        entry.work = kept.work
        if kept.saved:
            entry.file, entry.saved_text = Path(kept.saved[0]), kept.saved[1]
        self._paths[kept.preset] = path
        if entry is self._playlist.current:
            entry.restart(self._session)
        return entry.written.name

    def _write(self, path: Path, entry: OpenPreset) -> None:
        kept = {
            "version": VERSION,
            "preset": _identity(entry),
            "window": _window(os.getpid()),
            "edits": entry.written.params.model_copy(update=entry.edits).values(entry.edits),
            "drawn": sorted(entry.drawn),
            "work": entry.work_as_json,
            "saved": None if entry.saved_text is None else (str(entry.file), entry.saved_text),
        }
        try:
            write_text(path, json.dumps(kept))
        except UserError as error:
            self._written.pop(_identity(entry), None)
            if not self._has_failed:
                log.warning("Unsaved work is not being kept on disk. %s", error)
            self._has_failed = True
