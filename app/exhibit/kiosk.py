"""The mode of a window in a gallery: nothing for a visitor to break, and something to watch when there is none."""

import logging
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from app.controls import Input
from app.drawing.overlay import Card
from app.drawing.view import Viewport
from app.exhibit.homing import Homing
from app.exhibit.idle_tracker import IdleTracker
from app.live.input.keyboard import window_command
from app.live.main_loop import MainLoop
from app.live.status_file import Status
from app.ui.frame_options import FrameOptions

_ASKING_SECONDS = 20
"""For which "Still there?" shows, or for a third of the idle time if that is less."""
log = logging.getLogger(__name__)


class KioskMode:
    """An exhibit's `Mode`.

    `trying` is told of each preset before it is started or preloaded, so that a crash is blamed on the right one.
    `dismiss` is called when staff end the exhibit.
    """

    unattended = True

    def __init__(
        self,
        loop: MainLoop,
        trying: Callable[[str], None],
        dismiss: Callable[[], None],
        skipped: Sequence[str],
    ) -> None:
        self._loop = loop
        self._session = loop.services.session
        self._dismiss = dismiss
        self._show = loop.show
        self._was_dark: bool | None = None
        self._skipped = list(skipped)
        self._attract = IdleTracker(time.perf_counter())
        self._languages: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """How often each was chosen, at each preset."""
        self._homing = Homing()
        self._trying = trying
        loop.preload(loop.show.presets)
        for control, value in self._attract.begin(time.perf_counter()):
            loop.services.playlist.apply(control, value)

    def handle(self, inputs: list[Input], cues: list[Input], shortcuts: list[str]) -> None:
        loop = self._loop
        if "staff quit" in shortcuts:
            self._dismiss()
            loop.stop()
        if self._was_dark is None:
            self._was_dark = loop.transition.dark
        if not loop.transition.dark:
            self._play([arrived for arrived in inputs if not window_command(arrived)], "help" in shortcuts)
        loop.apply(cues)
        if any(cue.control == "program" for cue in cues):
            self._attract.start_dwell(time.perf_counter())

    def steps(self) -> int:
        return self._loop.pacer.steps(self._session.scene.rate)

    def frame_options(self, usual: FrameOptions) -> FrameOptions:
        if self._attract.active:
            return replace(usual, invitation=self._show.invitation)
        state = replace(usual.ui_state, visiting=True, time_left=self._time_left)
        return replace(usual, ui_state=state)

    def notices(self, viewport: Viewport) -> Sequence[Card]:
        return ()

    def is_closed(self) -> bool:
        return not self._show.hours.open_at(datetime.now())

    def periodic(self) -> None:
        loop = self._loop
        if loop.show is not self._show:  # an edit gives every preset another chance
            loop.preload([preset for preset in loop.show.presets if preset not in self._show.presets])
            self._show = loop.show
            self._skipped = []
        if loop.transition.dark != self._was_dark:
            why = "Asleep, by OSC." if loop.osc_input.standing.asleep else "Closed, by the show's hours."
            why = "Asleep, by staff." if loop.staff.is_asleep else why
            log.info(why if loop.transition.dark else "Open.")
            self._was_dark = loop.transition.dark
            self._reset_interface()
            loop.apply(self._attract.begin(time.perf_counter()))

    def on_preset(self, name: str) -> None:
        self._trying(name)

    def tell(self, text: str) -> None:
        pass

    def status(self, usual: Status) -> Status:
        attract = self._attract
        return usual | {
            "state": "closed" if self._loop.transition.dark else "attract" if attract.active else "visitor",
            "still_there": self._time_left is not None,
            "ready": self._loop.preloader.is_done,
            "skipped": self._skipped,
            "problems": [*usual["problems"], *dict.fromkeys(self._loop.services.playlist.faults.values())],
            "visits": dict(attract.visits),
            "interactions": dict(attract.interactions),
            "plays": dict(attract.plays.counts),
            "play_seconds": {name: round(seconds, 3) for name, seconds in attract.plays.seconds.items()},
            "challenges": dict(self._session.challenges_met),
            "languages": {code: dict(counts) for code, counts in self._languages.items()},
        }

    @property
    def _idle(self) -> float:
        """Twice the show's, for someone who is reading the guide or has asked for access."""
        is_slow = self._session.guide_open or self._loop.touches.router.access
        return self._show.idle * (2 if is_slow else 1)

    @property
    def _time_left(self) -> float | None:
        share = (self._idle - self._attract.seconds_idle(time.perf_counter())) / min(_ASKING_SECONDS, self._idle / 3)
        return max(share, 0) if share < 1 and not self._attract.active else None

    def _play(self, inputs: list[Input], asks_for_help: bool) -> None:
        loop, show, session, attract = self._loop, self._show, self._session, self._attract
        loop.keyboard.stuck_after = show.idle
        loop.touches.is_held_open = not attract.active
        was_playing_itself = attract.active
        language = session.language
        place = loop.services.playlist.place
        entry = show.entries[place]
        dwell, longest = (entry.dwell, entry.longest) if len(show.entries) > 1 else (math.inf, math.inf)
        loop.apply(attract.events(inputs, session.preset.name, time.perf_counter(), self._idle, dwell))
        loop.apply(attract.moving_on(place, time.perf_counter(), longest))
        loop.apply(self._homing.commands(session.scene))
        if attract.active and not was_playing_itself:
            self._reset_interface()
        elif session.language != language:
            self._languages[session.language][session.preset.name] += 1
        if was_playing_itself and not attract.active:
            loop.welcome_visitor()
        elif asks_for_help:
            loop.hints.show()

    def _reset_interface(self) -> None:
        """For the next visitor."""
        self._loop.hints.hide()
        self._loop.shows_staff_figures = False
        self._loop.touches.put_away()
        self._loop.touches.router.access = frozenset()
