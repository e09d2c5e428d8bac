"""The live loop: take events, step, draw, wait."""

import logging
import math
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.devices.panel import Devices
from app.display.layout import Label
from app.display.overlay import Card
from app.export.camera import label_of
from app.live.awake import reset_idle_timer
from app.live.governor import Governor
from app.live.keyboard import Keyboard
from app.live.pacer import Pacer
from app.live.programme import Programme
from app.live.reload import Reloader
from app.live.status import Status
from app.live.switcher import Switcher
from app.live.view import View
from app.live.window import Window
from app.loop.controls import Input
from app.loop.session import Session
from app.shows.presets import Preset
from app.shows.show import USUAL_CONTROLS
from app.sound.speaker import Speaker

_CHORES_SECONDS = 0.25
_FRAMES_BEFORE_TUNING = 60
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parts:
    window: Window
    view: View
    session: Session
    programme: Programme
    reloader: Reloader
    devices: Devices
    speaker: Speaker


class Player(ABC):
    """What a desk's window and an exhibit share. Each says what is done with input, and what lies over the picture."""

    def __init__(self, parts: Parts, publish: Callable[[Status], None]) -> None:
        self.stopping = False
        self._parts = parts
        self._window, self._view, self._session = parts.window, parts.view, parts.session
        self._publish = publish
        self._show = parts.programme.show
        self._keyboard = Keyboard(parts.window.handle, parts.view.touched)
        self._switcher = Switcher(parts.session, self._complain)
        parts.session.point_out = self._notify
        self._pacer = Pacer()
        self._governor: Governor | None = None
        self._excused = False
        """This frame has had other work than its own, so it may be late."""
        self._switches = 0
        self._switch_seconds = 0.0
        self._used = False
        self._chores_due = 0.0

    def play(self, seconds: float | None = None) -> None:
        self._frame()
        end = time.monotonic() + (math.inf if seconds is None else seconds)
        while not self.stopping and time.monotonic() < end:
            if time.monotonic() >= self._chores_due:
                self._chores_due = time.monotonic() + _CHORES_SECONDS
                self._chores()
                self._publish(self._report())
            self._frame()
        self._publish(self._report())

    @abstractmethod
    def _take(self, inputs: list[Input], orders: list[str]) -> None:
        """Act on this frame's controls, and on its orders from the keyboard."""

    @abstractmethod
    def _overlays(self) -> Sequence[Card]: ...

    def _complain(self, error: Exception) -> None:
        self._notify(str(error))

    def _notify(self, text: str) -> None:
        """For whoever looks after it. Visitors are not shown these."""
        log.warning("%s", text)

    def _steps(self) -> int:
        return self._pacer.steps(self._session.scene.rate)

    def _label(self, preset: Preset) -> Label | None:
        return label_of(preset, self._show.font)

    def _poll(self) -> None:
        scene = self._session.scene
        inputs, orders = self._keyboard.poll(scene)
        inputs += self._parts.devices.poll(scene)
        self._used |= bool(inputs)
        self._take(inputs, orders)

    def _frame(self) -> None:
        session, pacer, switcher, window = self._session, self._pacer, self._switcher, self._window
        self._poll()
        was_leaving = switcher.leaving
        switcher.elapse(pacer.elapsed)
        if switched := session.switches != self._switches:
            self._entered()
        switching = switched or was_leaving != switcher.leaving
        session.mixer.volume = self._show.volume * switcher.brightness

        session.advance(self._steps(), shown=True)
        frame = pacer.frame
        if not switcher.leaving:
            self._reword()
            self._view.take(session.scene, self._label(session.preset), frame)
        self._view.present(self._overlays(), switcher.brightness)
        self._parts.devices.reflect(session.scene, frame.missed)
        session.gpu.collect()
        window.chain.show(pacer.note_work)

        if switching:
            self._switch_seconds += pacer.work
        excused, self._excused = self._excused or switching, False
        late = pacer.wait(excused)
        if not excused and switcher.settled:
            self._govern(late)

    def _reword(self) -> None:
        show, wording = self._show, self._session.wording
        wording.names = {} if show.controls == USUAL_CONTROLS else show.controls
        wording.show_hints = show.hints
        wording.preset_hints = show.entries[self._session.place].hints
        wording.font = show.font

    def _entered(self) -> None:
        self._switches, self._switch_seconds, self._chores_due = self._session.switches, 0.0, 0.0
        self._governor = Governor(fit) if (fit := self._session.fit) else None
        self._window.set_title(self._session.preset.title)

    def _govern(self, late: bool) -> None:
        session, governor = self._session, self._governor
        if not (governor and session.self_sized):
            return
        name = governor.fit.sizing.name
        governor.note(self._pacer, late)
        if size := governor.verdict(getattr(session.scene.params, name)):
            self._switcher.apply("fit", size)
            governor.fit.size = getattr(session.scene.home, name)
            self._excused = True
            if governor.fit.size != size:  # refused, for want of memory
                self._governor = None

    @property
    def _prepared(self) -> bool:
        """Whether the work of starting up is over."""
        return self._pacer.frames > _FRAMES_BEFORE_TUNING

    def _chores(self) -> None:
        self._window.keep_fullscreen()
        self._pacer.display_rate = self._window.refresh_rate()
        if self._prepared:
            self._window.graphics.tuning.meanwhile()
        if self._used:
            reset_idle_timer()
            self._used = False
        if self._switcher.settled or self._switcher.dark:
            self._parts.reloader.offer(self._adopt, self._notify)

    def _adopt(self, programme: Programme) -> None:
        """The scene starts afresh only if its own preset has changed."""
        session, show = self._session, programme.show
        place = programme.nearest(session.preset.name, session.place)
        self._excused = True
        if show.presets[place] != session.show[session.place]:
            self._switcher.entering(show.presets[place].name)
            session.switch(show.presets[place])
        session.show, session.place = list(show.presets), place
        self._show = show

    def _report(self) -> Status:
        pacer, speaker = self._pacer, self._parts.speaker
        graphics = self._window.graphics
        return self._session.report() | {
            "place": self._session.place,
            "fps": round(pacer.fps, 1),
            "frames": pacer.frames,
            "late_frames": pacer.late_frames,
            "spare_us": pacer.frame.spare_us,
            "switches": self._session.switches - 1,
            "switch_ms": round(1000 * self._switch_seconds, 1),
            "fading": not self._switcher.settled,
            "sound": {"playing": bool(speaker.playing), "underruns": speaker.underruns},
            "devices": self._parts.devices.status(),
            "display": self._view.surface.upright,
            "gpu": {"renderer": graphics.gpu.name, "tuned": bool(graphics.tuning.trials)},
            "problems": [*self._parts.reloader.problems, *filter(None, [graphics.problem, self._window.problem])],
            "pid": os.getpid(),
        }
