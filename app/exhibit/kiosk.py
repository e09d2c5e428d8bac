"""The window in a gallery: nothing for a visitor to break, and something to watch when there is no visitor."""

import logging
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from app.exhibit.attract import Attract
from app.live.parts import Parts
from app.live.player import Player
from app.live.programme import Programme
from app.live.status import Status
from app.loop.controls import Input
from app.picture.contents import hints_for
from app.picture.showing import Showing
from hw_bridge.controls import CONTROLS

_MOST_PROBLEMS = 20
log = logging.getLogger(__name__)


class KioskPlayer(Player):
    """`trying` is told of each preset before it is started or rehearsed, so that a crash can be laid at its door."""

    def __init__(
        self,
        parts: Parts,
        publish: Callable[[Status], None],
        trying: Callable[[str], None],
        skipped: Sequence[str],
        problems: Sequence[str],
    ) -> None:
        super().__init__(parts, publish)
        self.dismissed = False
        """Staff have ended it."""
        self._keyboard.allows_commands = False
        self._skipped = list(skipped)
        self._problems = list(problems)
        self._attract = Attract(time.monotonic())
        self._languages: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """How often each was chosen, at each preset."""
        self._rehearsal.trying = trying
        self._rehearsal.complain = self._complain
        self._rehearsal.add(self._show.presets)
        self._apply(self._attract.begin(time.monotonic()))

    def _take(self, inputs: list[Input], orders: list[str]) -> None:
        if "staff quit" in orders:
            self.stopping = self.dismissed = True
        if self._fade.dark:
            return
        show = self._show
        session = self._session
        attract = self._attract
        self._keyboard.stuck_after = show.idle
        was_playing_itself = attract.active
        language = session.language
        dwell = show.entries[self._playlist.place].dwell if len(show.entries) > 1 else math.inf
        self._apply(attract.events(inputs, session.preset.name, time.monotonic(), show.idle, dwell))
        if attract.active and not was_playing_itself:
            self._tidy_up()
        elif session.language != language:
            self._languages[session.language][session.preset.name] += 1
        if was_playing_itself and not attract.active:
            self._hints.connected = self._controls_connected()
            self._offer_challenges()
            self._hints.show()
        elif "help" in orders:
            self._hints.show()

    def _follow_cues(self, cues: list[Input]) -> None:
        super()._follow_cues(cues)
        if any(cue.control == "program" for cue in cues):
            self._attract.start_dwell(time.monotonic())

    def _should_be_dark(self) -> bool:
        return super()._should_be_dark() or not self._show.hours.open_at(datetime.now())

    def _tidy_up(self) -> None:
        """For the next visitor."""
        self._hints.hide()
        self._staff = False
        self._touches.put_away()

    def _controls_connected(self) -> set[str]:
        """An arcade encoder is a keyboard."""
        return super()._controls_connected() | (CONTROLS.keys() if self._keyboard.used else set())

    def _showing(self) -> Showing:
        showing = super()._showing()
        if self._attract.active:
            return replace(showing, invitation=self._show.invitation)
        scene = self._session.scene
        way_on = showing.visitor.hinting and scene.view.has_own_buttons  # whose screen leaves no room for a card
        hint = hints_for(scene, showing.preset, showing.wording, showing.visitor).get("next") if way_on else None
        return replace(showing, invitation=": ".join(hint or ()))

    @property
    def _may_rehearse(self) -> bool:
        """From the second frame, so that a fault in the show is found soon."""
        return self._pacer.frames > 0

    def _chores(self) -> None:
        self._used = True  # nothing blanks, or locks, an exhibit's screen
        was_closed = self._fade.dark
        super()._chores()
        if self._fade.dark != was_closed:
            why = "Asleep, by OSC." if self._show_control.standing.asleep else "Closed, by the show's hours."
            log.info("Open." if was_closed else why)
            self._tidy_up()
            self._apply(self._attract.begin(time.monotonic()))

    def _adopt(self, programme: Programme) -> None:
        """An edit gives every preset another chance."""
        before = self._show.presets
        super()._adopt(programme)
        self._rehearsal.add([preset for preset in programme.show.presets if preset not in before])
        self._skipped, self._problems = [], []

    def _complain(self, error: Exception) -> None:
        super()._complain(error)
        if str(error) not in self._problems:
            self._problems = [*self._problems, str(error)][-_MOST_PROBLEMS:]

    def _report(self) -> Status:
        report, attract = super()._report(), self._attract
        return report | {
            "state": "closed" if self._fade.dark else "attract" if attract.active else "visitor",
            "ready": self._rehearsal.is_over,
            "skipped": self._skipped,
            "problems": [*report["problems"], *self._problems],
            "visits": dict(attract.visits),
            "interactions": dict(attract.interactions),
            "challenges": dict(self._session.challenges_met),
            "languages": {code: dict(counts) for code, counts in self._languages.items()},
        }
