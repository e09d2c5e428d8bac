"""Notices edits to the show and its presets, and loads them."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from app.config.show import DEFAULT_SHOW
from app.errors import MISTAKES
from app.live.options import Options
from app.live.programme import WHOLE_SHOW, Programme, load_programme

_POLL_SECONDS = 0.25
log = logging.getLogger(__name__)

_Stamps = dict[Path, tuple[int, ...] | None]


class Reloader:
    """The disk is read on a thread, because a network folder can stall for longer than a frame."""

    def __init__(self, options: Options, programme: Programme) -> None:
        self.programme = programme
        """The last good one."""
        self.problems = list(programme.show.faults.values())
        self._options = options
        self._edited: list[Programme] = []
        # A file saved in the last few seconds may be newer than what was loaded from it.
        stamps, recently = self._stamps(), time.time_ns() - 30 * 10**9
        self._loaded = {path: stamp for path, stamp in stamps.items() if not stamp or stamp[0] < recently}
        self._stop = threading.Event()
        threading.Thread(target=self._watch, name="reload", daemon=True).start()

    def offer(self, adopt: Callable[[Programme], None], complain: Callable[[str], None]) -> None:
        """Hand a good edit to `adopt`, which may yet refuse it by raising. A bad one goes to `complain`."""
        if not self._edited:
            return
        edited, known = self._edited.pop(0), self.programme.show.faults
        faults = edited.show.faults
        # What was broken at boot may stay broken; anything else that breaks would lose a good version.
        refused = [cause for name, cause in faults.items() if name not in known and WHOLE_SHOW not in known]
        if WHOLE_SHOW in faults:
            refused = [faults[WHOLE_SHOW]]
        told, self.problems = self.problems, list(faults.values())
        if not refused and edited != self.programme:
            try:
                adopt(edited)
                self.programme = edited
                log.info("%s", "\n".join(["Reloaded.", *self.problems]))
            except MISTAKES as error:
                refused = [str(error)]
                self.problems += refused
        for cause in refused:
            if cause not in told:
                complain(f"{cause}\nThe last good version stays.")

    def close(self) -> None:
        self._stop.set()

    def _watch(self) -> None:
        seen = self._loaded
        while not self._stop.wait(_POLL_SECONDS):
            before, seen = seen, self._stamps()
            if seen == before != self._loaded:  # an editor may save in several writes
                self._loaded = seen
                self._edited.append(load_programme(self._options, forgiving=True))

    def _stamps(self) -> _Stamps:
        options = self._options
        given = [Path(path) for path in (options.show or DEFAULT_SHOW, options.preset) if path]
        paths = {*given, *self.programme.files()}
        if self.problems:  # a file that is missing or broken is in no programme
            for path in given:
                paths |= set(_neighbours(path))
        return {path: _stamp(path) for path in paths}


def _neighbours(path: Path) -> list[Path]:
    try:
        return [other for pattern in ("*.toml", "*/*.toml", "*.[ot]tf") for other in path.parent.glob(pattern)]
    except OSError:
        return []


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino
