"""The live loop: take events, step, draw, wait."""

import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.display.overlay import Card
from app.display.view import Viewport
from app.errors import MISTAKES
from app.live.awake import reset_idle_timer
from app.live.fade import Fade
from app.live.hints import Hints
from app.live.keyboard import WINDOW_COMMANDS, Keyboard
from app.live.pacer import Pacer
from app.live.parts import Parts
from app.live.programme import Programme
from app.live.rehearsal import Rehearsal
from app.live.report import report
from app.live.shedding import Shedding
from app.live.show_control import ShowControl
from app.live.status import Status
from app.live.touch.source import Touches
from app.loop.controls import Input, Source
from app.picture.showing import Showing
from compute.reset import ResetDetector

_CHORES_SECONDS = 0.25
_DARK_FRAME_SECONDS = 0.25
_SETTLING_FRAMES = 60
_TRIFLE_SECONDS = 0.001
log = logging.getLogger(__name__)


def _order_in(arrived: Input) -> str | None:
    """A command that is for the window, and so is no event."""
    line = arrived.value.strip() if arrived.control == "command" else None
    return line if line in WINDOW_COMMANDS else None


class Player(ABC):
    """What a desk's window and an exhibit share. Each says what is done with input, and what lies over the picture."""

    def __init__(self, parts: Parts, publish: Callable[[Status], None]) -> None:
        self.stopping = False
        self._parts = parts
        self._window = parts.window
        self._monitor = parts.monitor
        self._session = parts.session
        self._playlist = parts.playlist
        self._publish = publish
        self._show = parts.programme.show
        self._keyboard = Keyboard(parts.window.handle)
        self._touches = Touches(parts.window, parts.monitor, parts.touchscreen)
        self._fade = Fade(parts.session, parts.monitor.pipeline.crossfade)
        self._show_control = ShowControl(parts.osc, parts.session, parts.playlist, self._fade, self._touches)
        self._sources: list[Source] = [self._keyboard, self._show_control, self._touches, parts.devices]
        self._hints = Hints(parts, self._touches)
        self._rehearsal = Rehearsal(parts)
        self._pacer = Pacer()
        self._reset_detector = ResetDetector(parts.window.gpu)
        self._shedding = Shedding(parts.session, parts.monitor, self._apply)
        self._staff = False
        """Whether the staff's figures are showing."""
        self._excused = False
        """This frame has had other work than its own, so it may be late."""
        self._switches = 0
        self._switch_seconds = 0.0
        self._used = False
        self._chores_due = 0.0
        self._display = parts.monitor.transform.upright

    def play(self, seconds: float | None = None) -> None:
        if self._should_be_dark():
            self._fade.dark = True
            self._fade.brightness = 0
        self._frame()
        end = time.monotonic() + (math.inf if seconds is None else seconds)
        while not self.stopping and time.monotonic() < end:
            if time.monotonic() >= self._chores_due:
                self._chores_due = time.monotonic() + _CHORES_SECONDS
                self._chores()
                self._publish(self._report())
            self._frame()
        if self._session.recorder:
            self._session.recorder.end(self._session.step, time.perf_counter())
        self._publish(self._report())

    @abstractmethod
    def _take(self, inputs: list[Input], orders: list[str]) -> None:
        """Act on this frame's controls, and on its orders from the keyboard."""

    def _follow_cues(self, cues: list[Input]) -> None:
        self._apply(cues)

    def _should_be_dark(self) -> bool:
        return self._show_control.standing.asleep

    def _overlays(self, viewport: Viewport) -> Sequence[Card]:
        return ()

    def _offer_challenges(self) -> None:
        if not self._session.challenging:
            self._apply([Input("challenge", 1), Input("challenge", 0)])

    def _apply(self, inputs: Sequence[Input]) -> None:
        for control, value in inputs:
            try:
                self._playlist.apply(control, value)
            except MISTAKES as error:
                self._complain(error)
            self._switch_if_wanted()

    def _switch_if_wanted(self) -> None:
        for error in () if self._fade.is_crossing else self._playlist.switch_if_wanted(self._rehearsal.finish):
            self._complain(error)
        while self._parts.warnings:
            self._notify(self._parts.warnings.pop(0))

    def _complain(self, error: Exception) -> None:
        self._notify(str(error))

    def _notify(self, text: str) -> None:
        """For whoever looks after it. Visitors are not shown these."""
        log.warning("%s", text)

    def _steps(self) -> int:
        return self._pacer.steps(self._session.scene.rate)

    def _showing(self) -> Showing:
        session = self._session
        showing = self._monitor.showing(session.preset, session.scene.rate)
        return replace(
            showing,
            wording=replace(
                self._show.wording(min(self._playlist.place, len(self._show.entries) - 1)), code=session.language
            ),
            frame=self._pacer.frame,
            staff=self._staff,
            brightness=self._fade.brightness,
            visitor=self._hints.visitor(self._show),
            explaining=session.explaining,
            progress=session.progress,
        )

    def _poll(self) -> None:
        self._window.poll()
        self._touches.idle = self._show.idle
        self._touches.hurried = self._pacer.is_behind
        was_touched = self._touches.in_use
        # A sound file starts when it is first polled, and a recording's clock once the first frame is shown.
        sources = self._sources if self._pacer.frames else []
        inputs = [arrived for source in sources for arrived in source.poll(self._session.scene)]
        orders = self._keyboard.take_orders() + [order for order in map(_order_in, inputs) if order]
        inputs = [arrived for arrived in inputs if not _order_in(arrived)]
        self._used |= bool(inputs)
        self._staff ^= orders.count("staff figures") % 2 == 1
        self._take(inputs, orders)
        self._follow_cues(self._show_control.take_cues())
        self._switch_if_wanted()
        if self._touches.in_use and not was_touched:
            self._hints.show()
            self._offer_challenges()

    def _rehearse(self) -> None:
        pacer = self._pacer
        spare = pacer.period - pacer.work
        began = time.perf_counter()
        self._rehearsal.go_on(spare)
        spent = time.perf_counter() - began
        pacer.set_aside(spent)
        self._excused |= spent > max(spare, _TRIFLE_SECONDS)

    def _frame(self) -> None:
        if self._may_rehearse and self._fade.is_still and not self._rehearsal.is_over:
            self._rehearse()
        if self._fade.is_out:
            self._dark_frame()
        else:
            self._lit_frame()

    def _dark_frame(self) -> None:
        self._session.mixer.volume = 0
        self._poll()
        self._fade.elapse(self._pacer.elapsed)
        self._parts.devices.reflect(self._session.scene, False)
        self._window.clear()
        self._window.chain.swap()
        self._session.gpu.collect()
        self._pacer.rest(_DARK_FRAME_SECONDS)

    def _lit_frame(self) -> None:
        session = self._session
        pacer = self._pacer
        fade = self._fade
        self._poll()
        fade.elapse(pacer.elapsed)
        switched = session.switches != self._switches
        if switched:
            self._entered()
        session.mixer.volume = self._show.volume * self._show_control.standing.volume * fade.loudness

        session.advance(self._steps(), shown=True)
        self._monitor.show(session.scene, self._showing(), pacer.elapsed, self._overlays)
        self._parts.devices.reflect(session.scene, pacer.frame.missed)
        session.gpu.collect()
        self._window.chain.show(pacer.note_work)
        if session.recorder:
            session.recorder.shown(session.step, session.scene.rate, time.perf_counter())

        if switched:
            self._switch_seconds = pacer.work
            session.gpu.collect_scenes()
        excused = self._excused or switched
        self._excused = False
        late = pacer.wait(excused)
        # What an open picker or a rehearsal costs passes, so nothing is shed for it.
        is_passing = self._touches.router.chooser or (self._may_rehearse and not self._rehearsal.is_over)
        if not excused and fade.settled and not is_passing:
            self._excused = self._shedding.govern(pacer, late)

    def _entered(self) -> None:
        session = self._session
        self._switches = session.switches
        self._chores_due = 0.0
        self._shedding.start_scene()
        self._window.set_title(session.preset.wording.of(session.preset.title))
        if not session.scene.attract:
            self._hints.show()

    @property
    def _may_rehearse(self) -> bool:
        return self._pacer.frames > _SETTLING_FRAMES

    @property
    def _prepared(self) -> bool:
        """Whether the work of starting up is over."""
        return self._pacer.frames > _SETTLING_FRAMES and self._rehearsal.is_over

    def _chores(self) -> None:
        self._fade.dark = self._should_be_dark()
        self._parts.devices.ears.resting = self._fade.dark
        self._reset_detector.check()
        self._window.keep_fullscreen()
        self._pacer.display_rate = self._window.refresh_rate()
        if self._prepared:
            self._window.graphics.tuning.meanwhile()
        is_free = self._prepared and not self._window.graphics.tuning.due
        wanted = self._touches.router.chooser == "exhibits" or (is_free and self._touches.can_be_touched)
        self._parts.thumbnails.follow(self._playlist.presets, wanted)
        self._hints.connected = self._controls_connected()
        if self._used:
            reset_idle_timer()
            self._used = False
        if self._fade.settled or self._fade.dark:
            self._parts.reloader.offer(self._adopt, self._notify)
            self._follow_the_display()

    def _controls_connected(self) -> set[str]:
        return self._parts.devices.controls

    def _follow_the_display(self) -> None:
        """Once its size has come to rest."""
        before = self._display
        self._display = self._monitor.transform.upright
        if self._display == before and all(self._window.size):
            try:
                self._playlist.follow_the_display()
            except MISTAKES as error:
                self._complain(error)

    def _adopt(self, programme: Programme) -> None:
        self._excused = True
        self._playlist.reload(programme.show.presets, self._rehearsal.finish)
        self._show = programme.show

    def _report(self) -> Status:
        return report(self._parts, self._pacer, self._show_control) | {
            "hinted": sorted(self._hints.visitor(self._show).controls),
            "switch_ms": round(1000 * self._switch_seconds, 1),
            "fading": not self._fade.settled,
        }
