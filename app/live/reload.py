"""Notices edits to the show and to every file that it uses, and loads them."""

import logging
import threading
from collections.abc import Callable

from app.config.file_tracking import stamp_of
from app.errors import MISTAKES
from app.live.loaded_show import Programme, load_programme
from app.live.options import Options
from app.shows.presets import unused_values

_POLL_SECONDS = 0.25
log = logging.getLogger(__name__)


class Reloader:
    """The disk is read on a thread, because a network folder can stall for longer than a frame."""

    def __init__(self, options: Options, programme: Programme) -> None:
        self.programme = programme
        """The last good one."""
        self.problems = list(programme.problems)
        self.adopted: Callable[[Programme], None] = lambda programme: None
        """Is told of each edit that is taken up."""
        self._options = options
        self._edited: list[Programme] = []
        self._loaded = programme.sources.stamps
        self._stop = threading.Event()
        threading.Thread(target=self._watch, name="reload", daemon=True).start()

    def offer(self, adopt: Callable[[Programme], None], complain: Callable[[str], None]) -> None:
        """Hand a good edit to `adopt`, which may yet refuse it by raising. A bad one goes to `complain`."""
        if not self._edited:
            return
        edited = self._edited.pop(0)
        refused = edited.broken_since(self.programme)
        told = self.problems
        self.problems = list(edited.problems)
        if not refused and (edited != self.programme or told != self.problems):
            try:
                adopt(edited)
                self._take_up(edited)
            except MISTAKES as error:
                refused = [str(error)]
                self.problems += refused
        for cause in refused:
            if cause not in told:
                complain(f"{cause}\nThe last good version stays.")

    def close(self) -> None:
        self._stop.set()

    def _take_up(self, edited: Programme) -> None:
        known = unused_values(self.programme.show.presets)
        unused = [line for line in unused_values(edited.show.presets) if line not in known]
        self.programme = edited
        self.adopted(edited)
        log.info("%s", "\n".join(["Reloaded.", *self.problems, *unused]))

    def _watch(self) -> None:
        seen = self._loaded
        while not self._stop.wait(_POLL_SECONDS):
            before = seen
            seen = {path: stamp_of(path) for path in self._loaded}
            if seen == before != self._loaded:  # an editor may save in several writes
                edited = load_programme(self._options, forgiving=True)
                self._loaded = edited.sources.stamps
                self._edited.append(edited)
