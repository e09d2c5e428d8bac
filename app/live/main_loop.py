"""The live loop: take events, step, draw, wait."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Protocol

from app.controls import Input
from app.drawing.overlay import Card
from app.drawing.view import Viewport
from app.errors import USER_ERRORS
from app.events import Output
from app.live.access.reader import Reader
from app.live.alignment import Alignment
from app.live.input.keyboard import Keyboard
from app.live.input.osc_input import OscInput
from app.live.loaded_show import LoadedShow
from app.live.notices import progress_card, slow_motion_card
from app.live.services import Services
from app.live.staff.glass_panel import GlassPanel
from app.live.staff.staff_input import StaffInput
from app.live.status_file import Status
from app.live.status_report import build_status
from app.live.touch.source import TouchInput
from app.live.transition import Transition
from app.live.ui_state_source import UiStateSource
from app.live.window.screensaver import reset_idle_timer
from app.quality.pacer import Pacer
from app.quality.preloader import Preloader
from app.session.input_source import InputSource
from app.shows.presets import Preset
from app.stop_signals import on_stop_signals
from app.ui.frame_options import FrameOptions
from compute.reset import ResetDetector
from hw_bridge.controls import CONTROLS

_PERIODIC_SECONDS = 0.25
_DARK_FRAME_SECONDS = 0.25
_GRID_FRAME_SECONDS = 1 / 30
_SETTLING_FRAMES = 60
_TRIFLE_SECONDS = 0.001
_TRUE_SPEED = 0.95
_FIRST_TRY_SECONDS = 6
_PRESS_CHALLENGE = (Input("challenge", 1), Input("challenge", 0))
log = logging.getLogger(__name__)


class Mode(Protocol):
    """What differs between an ordinary window and a kiosk."""

    unattended: bool
    """Then the screen never blanks, presets are prepared at once, and a keyboard is an arcade panel."""

    def handle(self, inputs: list[Input], cues: list[Input], shortcuts: list[str]) -> None:
        """Act on a frame's controls, on its cues from show control, and on the keys that are for the window."""

    def steps(self) -> int:
        """How many this frame takes."""

    def frame_options(self, usual: FrameOptions) -> FrameOptions: ...

    def notices(self, viewport: Viewport) -> Sequence[Card]: ...

    def is_closed(self) -> bool: ...

    def periodic(self) -> None:
        """A few times a second, and after each switch."""

    def on_preset(self, name: str) -> None:
        """This preset is about to be started, preloaded or drawn."""

    def tell(self, text: str) -> None:
        """Of something that has been logged."""

    def status(self, usual: Status) -> Status: ...


class MainLoop:
    """Runs a window, frame by frame, in the mode that `make_mode` makes for it."""

    def __init__(
        self, services: Services, publish: Callable[[Status], None], make_mode: Callable[["MainLoop"], Mode]
    ) -> None:
        self.services = services
        self.show = services.loaded_show.show
        self.keyboard = Keyboard(services.window.handle)
        self.touches = TouchInput(services.window, services.renderer, services.touchscreen)
        self.transition = Transition(services.session, services.renderer.pipeline.crossfade)
        self.alignment = Alignment(services, self.keyboard, self.touches)
        self.osc_input = OscInput(services.osc, services.session, services.playlist, self.transition, self.touches)
        self.reader = Reader(services.renderer.pipeline, self.touches, services.session.mixer)
        self.staff = StaffInput(services, self.transition, self.alignment)
        self.glass_panel = GlassPanel(self.staff, lambda: services.renderer.size)
        self.sources: list[InputSource] = [self.keyboard, self.osc_input, self.touches, self.reader, self.staff]
        self.sources += [*services.sources, self.alignment]
        self.hints = UiStateSource(services, self.touches, self.reader)
        self.preloader = Preloader(
            services.quality, services.renderer.pipeline, services.session.preset, self._on_preset, self._cannot_start
        )
        self.pacer = Pacer()
        self.pacer.catches_up = not services.window.chain.vsync
        self.shows_staff_figures = False
        self.is_stopping = False
        self._publish = publish
        self._reset_detector = ResetDetector(services.window.gpu)
        self._may_be_late = False
        self._switches = 0
        self._switch_seconds = 0.0
        self._used = False
        self._switched_off = self.staff.state.off
        self._periodic_due = 0.0
        self._challenge_due = math.inf
        self._display = services.renderer.transform.upright
        self._mode = make_mode(self)
        self.keyboard.allows_commands = not self._mode.unattended
        self.reader.by_holding = self._mode.unattended
        if self._mode.unattended:
            self.touches.sift = self.glass_panel.sift

    def play(self, seconds: float | None = None) -> None:
        on_stop_signals(self.stop)
        if self._should_be_dark():
            self.transition.dark = True
            self.transition.brightness = 0
        self._frame()
        end = time.perf_counter() + (math.inf if seconds is None else seconds)
        while not self.is_stopping and time.perf_counter() < end:
            if time.perf_counter() >= self._periodic_due:
                self._periodic_due = time.perf_counter() + _PERIODIC_SECONDS
                self._periodic()
                self._publish(self.status())
            self._frame()
        session = self.services.session
        if session.recorder:
            session.recorder.end(session.step, time.perf_counter())
        self._publish(self.status())
        self.reader.close()
        self.alignment.close()
        self.staff.close()

    def stop(self) -> None:
        self.is_stopping = True

    def excuse_frame(self) -> None:
        """It has had other work than its own, so it does not count as late."""
        self._may_be_late = True

    def apply(self, inputs: Sequence[Input]) -> None:
        for control, value in inputs:
            try:
                self.services.playlist.apply(control, value)
            except USER_ERRORS as error:
                self.report_failure(error)
            self._switch_if_wanted()

    def preload(self, presets: Sequence[Preset]) -> None:
        self.preloader.add(presets, self.services.playlist.current.written)

    def welcome_visitor(self) -> None:
        """They get one thing to try, and the challenge follows."""
        self._find_controls()
        self.hints.show()
        if self.services.session.challenging and self._mode.unattended:
            self.apply(_PRESS_CHALLENGE)
        self._challenge_due = time.perf_counter() + _FIRST_TRY_SECONDS

    def notify(self, text: str) -> None:
        """For whoever looks after it. Visitors are not shown these."""
        log.warning("%s", text)
        self._mode.tell(text)

    def report_failure(self, error: Exception) -> None:
        self.notify(str(error))

    def status(self) -> Status:
        own = {
            "hinted": sorted(self.hints.ui_state(self.show).controls),
            "switch_ms": round(1000 * self._switch_seconds, 1),
            "fading": not self.transition.settled,
            **self.glass_panel.status(),
        }
        return self._mode.status(build_status(self.services, self.pacer, self.sources) | own)

    def _on_preset(self, name: str) -> None:
        self._mode.on_preset(name)

    def _cannot_start(self, preset: str, error: Exception) -> None:
        self.services.playlist.faults[preset] = str(error)
        self.report_failure(error)

    def _notices(self, viewport: Viewport) -> Sequence[Card]:
        if self.services.renderer.clean or self.glass_panel.page:
            return self.glass_panel.cards(on_black=self.transition.is_out)
        cards = []
        if (progress := self.preloader.progress) is not None:
            cards.append(progress_card(progress, viewport))
        elif self.pacer.speed < _TRUE_SPEED and self.services.session.scene.view.is_laboratory:
            cards.append(slow_motion_card(self.pacer.speed, viewport))
        return [*cards, *self._mode.notices(viewport)]

    def _should_be_dark(self) -> bool:
        return self.staff.is_dark(self.osc_input.standing.asleep or self._mode.is_closed())

    def _switch_if_wanted(self) -> None:
        for error in (
            () if self.transition.is_crossing else self.services.playlist.switch_if_wanted(self.preloader.finish)
        ):
            self.report_failure(error)
        while self.services.warnings:
            self.notify(self.services.warnings.pop(0))

    @property
    def _volume(self) -> float:
        """Beneath the show's cap."""
        return self.osc_input.standing.volume * self.staff.state.volume

    @property
    def _place(self) -> int:
        """In the show. An unsaved tank may outlast its entry."""
        return min(self.services.playlist.place, len(self.show.entries) - 1)

    def _frame_options(self) -> FrameOptions:
        session = self.services.session
        usual = replace(
            self.services.quality.frame_options(session.scene, session.preset),
            translator=replace(self.show.translator(self._place), code=session.language),
            frame=self.pacer.frame,
            staff=self.shows_staff_figures,
            brightness=self.transition.brightness,
            ui_state=self.hints.ui_state(self.show),
            guide_open=session.guide_open,
            progress=session.progress,
        )
        return self._mode.frame_options(usual)

    def _poll(self) -> None:
        self.services.window.poll()
        self.touches.idle = self.show.idle
        self.touches.hurried = self.pacer.is_behind
        was_touched = self.touches.in_use
        # A sound file starts when it is first polled, and a recording's clock once the first frame is shown.
        sources = self.sources if self.pacer.frames else []
        inputs = [arrived for source in sources for arrived in source.poll(self.services.session.scene)]
        inputs = self.reader.sift(inputs)
        self.keyboard.focus_mode = self.reader.keys
        shortcuts = self.keyboard.take_shortcuts()
        self._used |= bool(inputs)
        self.shows_staff_figures ^= shortcuts.count("staff figures") % 2 == 1
        if "staff grid" in shortcuts:
            self.alignment.edit()
        if (grid := self.osc_input.take_grid()) is not None:
            self.alignment.show(grid)
        self._mode.handle(inputs, [*self.osc_input.take_cues(), *self.staff.take_cues()], shortcuts)
        self._switch_if_wanted()
        if self.touches.in_use and not was_touched:
            self.welcome_visitor()

    def _preload_some(self) -> None:
        spare = self.pacer.period - self.pacer.work
        began = time.perf_counter()
        self.preloader.work(spare, self.services.session.preset)
        spent = time.perf_counter() - began
        self.pacer.set_aside(spent)
        self._may_be_late |= spent > max(spare, _TRIFLE_SECONDS)

    @property
    def _is_preloading(self) -> bool:
        """A kiosk starts from its second frame, so that a fault in the show is found soon."""
        return self.pacer.frames > (0 if self._mode.unattended else _SETTLING_FRAMES) and not self.preloader.is_done

    def _frame(self) -> None:
        if self._is_preloading and self.transition.is_still:
            self._preload_some()
        if self.transition.is_out or self.alignment.is_showing:
            self._dark_frame()
        else:
            self._lit_frame()

    def _dark_frame(self) -> None:
        """The scene waits, in silence. The test grid and the staff's panel show even outside opening hours."""
        services, shows_grid = self.services, self.alignment.is_showing
        services.session.mixer.volume = 0
        self._poll()
        self.transition.elapse(self.pacer.elapsed)
        services.devices.update_leds(services.session.scene, False)
        if shows_grid:
            self.alignment.draw()
        elif self.glass_panel.page:
            lit = replace(self._frame_options(), brightness=1)
            services.renderer.show(services.session.scene, lit, self.pacer.elapsed, self._notices)
        else:
            services.window.clear()
        services.window.chain.swap()
        services.session.gpu.collect()
        self.pacer.rest(_GRID_FRAME_SECONDS if shows_grid or self.glass_panel.page else _DARK_FRAME_SECONDS)

    def _lit_frame(self) -> None:
        services, session, pacer, transition = self.services, self.services.session, self.pacer, self.transition
        self._poll()
        transition.elapse(pacer.elapsed)
        switched = session.switches != self._switches
        if switched:
            self._entered()
        self._note_output()
        session.mixer.volume = self.show.volume * self._volume * transition.loudness

        pacer.stride = services.quality.detail(session.scene, session.preset).stride
        session.advance(self._mode.steps(), shown=True)
        services.renderer.show(session.scene, self._frame_options(), pacer.elapsed, self._notices)
        services.devices.update_leds(session.scene, pacer.frame.missed)
        session.gpu.collect()
        services.window.chain.show(pacer.note_work)
        if services.camera:
            services.camera.note_shown()
        if session.recorder:
            session.recorder.shown(session.step, session.scene.rate, time.perf_counter())

        if switched:
            self._switch_seconds = pacer.work
            session.gpu.collect_scenes()
        excused = self._may_be_late or switched
        self._may_be_late = False
        late = pacer.wait(excused)
        if switched:
            pacer.start_afresh()
        # What an open picker or preloading costs passes, so nothing is shed for it.
        if not excused and transition.settled and not (self.touches.router.picker or self._is_preloading):
            self._may_be_late = services.quality.adapt(
                session, pacer, late, lambda size: self.apply([Input("fit", size)])
            )

    def _note_output(self) -> None:
        """So that a film of the recording fades, and looks, as the display does."""
        session, brightness = self.services.session, round(self.transition.brightness, 3)
        output = Output(brightness, self._volume, self.services.renderer.crt)
        if output != session.output:
            session.apply("output", asdict(output))

    def _entered(self) -> None:
        session = self.services.session
        self._switches = session.switches
        self._periodic_due = 0.0
        self.services.quality.start_scene(session)
        self.services.window.set_title(session.preset.translator.tr(session.preset.title))
        self.touches.router.pages = {}
        if not session.scene.attract:
            self.hints.show()
            if self._mode.unattended and (session.challenging or self._challenge_due < math.inf):
                self.welcome_visitor()

    def _periodic(self) -> None:
        services, window = self.services, self.services.window
        self.transition.dark = services.devices.audio_input.resting = self._should_be_dark()
        if services.camera:
            services.camera.resting = self.transition.dark or self.alignment.is_showing
        self._reset_detector.check()
        window.keep_fullscreen()
        self.pacer.display_rate = window.refresh_rate()
        has_started_up = self.pacer.frames > _SETTLING_FRAMES and self.preloader.is_done
        if has_started_up:
            window.graphics.tuning.meanwhile()
        is_free = has_started_up and not window.graphics.tuning.due
        wanted = self.touches.router.picker == "exhibits" or (is_free and self.touches.can_be_touched)
        services.thumbnails.follow(services.playlist.presets, wanted)
        self._find_controls()
        self._offer_challenge()
        self.reader.recordings = self.show.recordings(self._place, services.session.language)
        if self._used or self._mode.unattended:
            reset_idle_timer()
            self._used = False
        if self.transition.settled or self.transition.dark:
            services.reloader.offer(self._reload, self.notify)
            self._follow_the_staff()
            self._follow_the_display()
        self._mode.periodic()

    def _offer_challenge(self) -> None:
        session = self.services.session
        is_due = time.perf_counter() >= self._challenge_due
        if is_due and not (session.challenging or session.scene.attract):
            self.apply(_PRESS_CHALLENGE)
        if is_due or session.challenging:
            self._challenge_due = math.inf

    def _find_controls(self) -> None:
        has_panel_keys = self._mode.unattended and self.keyboard.used
        self.hints.connected = self.services.devices.controls | (CONTROLS.keys() if has_panel_keys else set())

    def _follow_the_display(self) -> None:
        """Once its size has come to rest."""
        before = self._display
        self._display = self.services.renderer.transform.upright
        if self._display == before and all(self.services.window.size):
            try:
                self.services.playlist.follow_the_display()
            except USER_ERRORS as error:
                self._cannot_start(self.services.session.preset.name, error)

    def _follow_the_staff(self) -> None:
        if self._switched_off != self.staff.state.off:
            self._switched_off = self.staff.state.off
            try:
                self._reload(self.services.reloader.loaded_show)
            except USER_ERRORS as error:
                self.report_failure(error)

    def _reload(self, loaded_show: LoadedShow) -> None:
        self.excuse_frame()
        loaded_show = loaded_show.without_switched_off(self._switched_off)
        self.services.playlist.reload(loaded_show.show.presets, self.preloader.finish)
        self.show = loaded_show.show
