"""Takes a session through a recording's events, in batches of steps as long as the outputs allow."""

import math
import time
from collections.abc import Callable

from app.errors import USER_ERRORS, UserError
from app.export.av_writer import AvWriter
from app.export.csv_stream import CsvStreams
from app.session.playlist import Playlist
from app.session.recording import Recording
from app.session.session import Session

_SECONDS_A_BATCH = 0.25
_FIRST_BATCH = 64
_SHOWN_TAIL = 32


class Playback:
    """Plays a recording into a session."""

    def __init__(
        self, session: Session, recording: Recording | None, film: AvWriter | None, following: CsvStreams
    ) -> None:
        self._session = session
        self._recording = recording
        self._film = film
        self.takes_whole_steps = False
        """For a snapshot: a step that has had some of its events is finished, even once the film is over."""
        self._playlist = None
        if recording and recording.show:
            names = [preset.name for preset in recording.show]
            self._playlist = Playlist(session, recording.show, names.index(session.preset.name))
        self._following = following
        self._events = iter(recording.events if recording else ())
        self._next = next(self._events, None)
        while self._next and self._next.step < session.step:
            if self._next.control == "output":  # which a snapshot does not hold
                session.apply(self._next.control, self._next.value)
            self._next = next(self._events, None)

    @property
    def _is_over(self) -> bool:
        return bool(self._film and self._film.is_over)

    def play(self, end: int, last_is_shown: bool, all_are_shown: bool, progress: Callable[[int], None]) -> None:
        session = self._session
        # The last steps before a picture go in one batch, so that an afterglow does not depend on the machine's speed.
        tail = end - _SHOWN_TAIL if last_is_shown else end
        batch = 1 if self._film else _FIRST_BATCH
        switches = session.switches
        while session.step < end:
            is_begun = self._apply_events()
            if switches != session.switches:
                switches = session.switches
                session.gpu.collect_scenes()
            self._following.sync()
            if self._film:
                self._film.hold()
            if self._is_over and not (self.takes_whole_steps and is_begun):
                return
            in_tail = session.step >= tail
            stop = min(end if in_tail else tail, self._next.step if self._next else end, session.step + batch)
            steps = stop - session.step
            began = time.perf_counter()
            session.advance(steps, shown=in_tail or all_are_shown)
            if not self._film and steps == batch:
                session.gpu.finish()  # or a card would seem to take no time, and be given minutes of work at once
                batch *= 2 if time.perf_counter() - began < _SECONDS_A_BATCH else 1
            session.gpu.collect()
            progress(steps)

    def finish(self, to_its_end: bool) -> None:
        """A recording that ends in a pause may have events that no step follows."""
        recording = self._recording
        if to_its_end and not self._is_over:
            self._apply_events()
        if self._film:
            last = recording.marks.last if recording and recording.end == self._session.step else None
            self._film.hold(last.line if last else math.inf)
            self._film.check_not_empty()

    def _apply_events(self) -> bool:
        """Those of the coming step. Says whether there were any."""
        session = self._session
        recording = self._recording
        is_begun = False
        while recording and (event := self._next) and event.step == session.step:
            if self._film:
                self._film.hold(event.line)
            if self._is_over and not (self.takes_whole_steps and is_begun):
                break
            is_begun = True
            self._next = next(self._events, None)
            try:
                (self._playlist or session).apply(*recording.input_of(event, type(session.scene.params)))
                for failure in self._playlist.switch_if_wanted() if self._playlist else ():
                    raise failure
            except USER_ERRORS as error:
                raise UserError(f"{recording.path}, line {event.line}: {error}") from None
        return is_begun
