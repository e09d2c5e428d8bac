"""Acts on what has come by OSC, as far as the show that is playing allows."""

import logging
import math
import time
from typing import Any

from app.config.schema import short_repr
from app.controls import Input
from app.errors import unknown_name_message
from app.live.status_file import Status
from app.live.touch.source import TouchInput
from app.live.transition import Transition
from app.osc.inbox import Inbox, RemoteState
from app.osc.ipc import Link
from app.osc.patterns import matching
from app.scenes.base import Scene
from app.session.input_source import InputSource
from app.session.playlist import SWITCHES, Playlist
from app.session.session import Session

_MOST_A_FRAME = 16
_LOG_SECONDS = 60
log = logging.getLogger(__name__)


class OscInput(InputSource):
    """A source of controls, which are a visitor's doing, and of cues, which are not. With no `link` it gives none."""

    def __init__(
        self, link: Link | None, session: Session, playlist: Playlist, transition: Transition, touches: TouchInput
    ) -> None:
        self.standing = RemoteState()
        self._link = link
        self._session = session
        self._playlist = playlist
        self._transition = transition
        self._touches = touches
        self._inbox = Inbox()
        self._cues: list[Input] = []
        self._grid: bool | None = None
        self._figures: dict[str, Any] = {}
        self._handled = 0
        self._refused = 0
        self._last_refused = self._refused_control = ""
        self._logged_at = -math.inf
        self._receive()

    @property
    def problems(self) -> list[str]:
        return [self._figures["problem"]] if self._figures.get("problem") else []

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """What follows a change of preset waits for that preset."""
        self._receive()
        inputs = []
        is_switching = self._playlist.is_switching
        for _ in range(min(len(self._inbox), _MOST_A_FRAME)):
            control, value = self._inbox.first
            if control in SWITCHES:
                is_switching |= bool(value)
            elif is_switching:
                break
            elif control == "show":
                if not self._transition.is_crossing:
                    self._cue_preset(self._inbox.take().value)
                break
            inputs += self._admit(self._inbox.take(), scene)
        if not self._inbox:
            self._handled = self._figures.get("received", 0)
        return inputs

    def take_cues(self) -> list[Input]:
        """Attract mode returns to the language that was last asked for, rather than to the show's first."""
        session = self._session
        code = self.standing.language
        cues = self._cues
        self._cues = []
        if code and session.scene.attract and code != session.language and code in self._languages:
            return [*cues, Input("language", code)]
        return cues

    def take_grid(self) -> bool | None:
        """Whether the test grid has been asked to show or to go, since the last call."""
        grid, self._grid = self._grid, None
        return grid

    def status(self, scene: Scene[Any]) -> Status:
        if not self._figures:
            return {}
        refused = self._refused + self._inbox.overflowed
        own = {"handled": self._handled, "refused": refused, "last_refused": self._last_refused}
        own["refused_control"] = self._refused_control
        return {"osc": self._figures | own | vars(self.standing), "problems": self.problems}

    @property
    def _languages(self) -> list[str]:
        return [language.code for language in self._session.preset.languages]

    def _receive(self) -> None:
        overflowed = self._inbox.overflowed
        for batch in self._link.batches() if self._link else ():
            figures = batch["figures"]
            if figures["problem"] and [figures["problem"]] != self.problems:
                log.warning("%s", figures["problem"])
            if figures["last_dropped"] != self._figures.get("last_dropped", ""):
                self._log(figures["last_dropped"])
            self._figures = figures
            language = self.standing.language
            self.standing = RemoteState(**batch["standing"])
            self.standing.language = language or self.standing.language
            for control, value in batch["inputs"]:
                self._inbox.put(Input(control, value))
        if self._inbox.overflowed > overflowed:
            self._last_refused, self._refused_control = "messages come faster than they can be acted on", ""

    def _admit(self, arrived: Input, scene: Scene[Any]) -> list[Input]:
        control, value = arrived
        name = control.removeprefix("param.")
        if control == "fingers":
            self._touches.track(value)
        elif control == "grid":
            self._grid = bool(value)
        elif control == "blobs":
            return [self._touches.bodies_of(value)]
        elif control == "language" and isinstance(value, str):
            if value in self._languages:
                self.standing.language = value
                self._cues.append(arrived)
            else:
                self._refuse(control, unknown_name_message("language", value, self._languages))
        elif name != control:
            names = matching(name, scene.bindings.ranges)
            if names:
                return [Input(f"param.{each}", value) for each in names]
            allowed = ", ".join(scene.bindings.ranges) or "none"
            self._refuse(
                control, f"no knob reaches {short_repr(name)} in {self._session.preset.name}. Allowed: {allowed}."
            )
        elif control != "clap" or control in scene.bindings.taken:
            return [arrived]
        return []

    def _cue_preset(self, wanted: str | int) -> None:
        names = [preset.name for preset in self._playlist.presets]
        if wanted in (*names, *range(len(names))):
            self._cues.append(Input("program", names.index(wanted) if isinstance(wanted, str) else wanted))
        else:
            self._refuse("show", f"the show has no preset {short_repr(wanted)}. Allowed: {', '.join(names)}.")

    def _refuse(self, control: str, why: str) -> None:
        self._refused += 1
        self._last_refused, self._refused_control = why, control
        self._log(why)

    def _log(self, why: str) -> None:
        if time.perf_counter() - self._logged_at >= _LOG_SECONDS:
            self._logged_at = time.perf_counter()
            log.warning("OSC: %s\nThe status counts any more in the next minute.", why)
