"""Notices edits to the show and to every file that it uses, and loads them."""

import logging
import threading
from collections.abc import Callable

from app.config.file_tracking import stamp_of
from app.errors import USER_ERRORS
from app.live.loaded_show import LoadedShow, load_for_run
from app.live.options import Options
from app.shows.presets import unused_values

_POLL_SECONDS = 0.25
log = logging.getLogger(__name__)


class Reloader:
    """Watches a show's files, and loads them again when they change.

    The disk is read on a thread, because a network folder can stall for longer than a frame.
    """

    def __init__(self, options: Options, loaded_show: LoadedShow) -> None:
        self.loaded_show = loaded_show
        """The last good one."""
        self.problems = list(loaded_show.problems)
        self.adopted: Callable[[LoadedShow], None] = lambda loaded_show: None
        """Is told of each edit that is taken up."""
        self._options = options
        self._edited: list[LoadedShow] = []
        self._loaded = loaded_show.sources.stamps
        self._stop = threading.Event()
        threading.Thread(target=self._watch, name="reload", daemon=True).start()

    def offer(self, adopt: Callable[[LoadedShow], None], complain: Callable[[str], None]) -> None:
        """Hand a good edit to `adopt`, which may yet refuse it by raising. A bad one goes to `complain`."""
        if not self._edited:
            return
        edited = self._edited.pop(0)
        refused = edited.broken_since(self.loaded_show)
        told = self.problems
        self.problems = list(edited.problems)
        if not refused and (edited != self.loaded_show or told != self.problems):
            try:
                adopt(edited)
                self._take_up(edited)
            except USER_ERRORS as error:
                refused = [str(error)]
                self.problems += refused
        for cause in refused:
            if cause not in told:
                complain(f"{cause}\nThe last good version stays.")

    def close(self) -> None:
        self._stop.set()

    def _take_up(self, edited: LoadedShow) -> None:
        known = unused_values(self.loaded_show.show.presets)
        unused = [line for line in unused_values(edited.show.presets) if line not in known]
        self.loaded_show = edited
        self.adopted(edited)
        log.info("%s", "\n".join(["Reloaded.", *self.problems, *unused]))

    def _watch(self) -> None:
        seen = self._loaded
        while not self._stop.wait(_POLL_SECONDS):
            before = seen
            seen = {path: stamp_of(path) for path in self._loaded}
            if seen == before != self._loaded:  # an editor may save in several writes
                edited = load_for_run(self._options, forgiving=True)
                self._loaded = edited.sources.stamps
                self._edited.append(edited)
