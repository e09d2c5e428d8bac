"""Reading aloud: when it is on, and what is said when."""

import time
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from app.config.localized_text import phrase
from app.controls import Input
from app.live.access.focus import BUTTONS, PROBE, SUMMARY, Focus
from app.live.access.narration import challenge_in_words, cursor_in_words, summary
from app.live.touch.source import TouchInput
from app.pipeline import FramePipeline
from app.scenes.base import Scene
from app.session.input_source import InputSource
from app.sound.mixer import Mixer
from app.sound.speech import Voice
from app.ui.interface import Interface
from app.ui.story import Paragraph
from compute.readback import Pending

_WELCOME = phrase("Reading aloud. Turn the knob or use the arrows to choose. Press the button or Enter to use it.")
_MODES = {
    "sliding": phrase("Turn to change it. Press when you are done."),
    "across": phrase("Turn to move left and right, then press."),
    "down": phrase("Turn to move up and down, then press."),
}
_HOLD_SECONDS = 3
_QUIET_SECONDS, _GAME_QUIET_SECONDS = 12, 0.3
_READINGS_A_SECOND = 10


class Reader(InputSource):
    """Reads the screen aloud while that option of access is on, and gives the knobs to the `Focus`."""

    def __init__(self, pipeline: FramePipeline, touches: TouchInput, mixer: Mixer) -> None:
        self.by_holding = False
        """Whether a long press of a panel's button turns it on and off."""
        self.focus = Focus(pipeline, touches)
        self.recordings: Mapping[str, Path] = {}
        """Of the present preset in the present language, by their words."""
        self._pipeline = pipeline
        self._touches = touches
        self._mixer = mixer
        self._voice = Voice()
        self._held_since: float | None = None
        self._was_on = False
        self._story: tuple[Paragraph, ...] = ()
        self._focused: tuple[Any, ...] = ()
        self._said: list[str] = []
        self._news = ""
        self._quiet_since = 0.0
        self._moment: object = None
        self._loudness: Pending[float] = lambda: 0

    @property
    def is_on(self) -> bool:
        return "aloud" in self._touches.router.access

    @property
    def keys(self) -> str:
        """For `Keyboard.focus_mode`."""
        mode = self.focus.mode
        return "" if not self.is_on else mode if mode in ("choosing", "playing") else "adjusting"

    def sift(self, inputs: list[Input]) -> list[Input]:
        """The inputs that are not for it. Each that is becomes a sign of a visitor."""
        kept = []
        for arrived in inputs:
            if arrived.control in BUTTONS and self.by_holding:
                self._held_since = time.perf_counter() if arrived.value else None
            if arrived == Input("access", 1):
                self._toggle()
            is_taken = self.is_on and self.focus.take(arrived)
            is_release = arrived.control in BUTTONS and not arrived.value
            kept.append(Input("attract", 0) if is_taken and not is_release else arrived)
        if self._held_since and time.perf_counter() - self._held_since > _HOLD_SECONDS:
            self._held_since = None
            if self.focus.mode == "playing":
                self.focus.let_go()
            else:
                self._toggle()
        return kept

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """It gives no input of its own, but follows the last frame."""
        interface = self._pipeline.interface
        if self.is_on != self._was_on:
            self._was_on = self.is_on
            self.focus.let_go()
            self.focus.name = SUMMARY
            self._story, self._focused, self._loudness = (), (), lambda: 0
            self._mixer.narration = self._voice.pull if self.is_on else None
            self._say([interface.options.translator.tr(_WELCOME)] if interface and self.is_on else [])
        elif self.is_on and interface and interface.story and interface.scene is scene:
            self._follow_focus(interface)
            self._follow_story(interface.story.shown)
            self._tell_news(interface)
            self._listen(interface)
        return []

    def status(self, scene: Scene[Any]) -> dict[str, Any]:
        reading = {"focus": self.focus.name, "said": self._said, "tone": round(self._voice.tone, 2)}
        return {
            "access": sorted(self._touches.router.access),
            **({"reading": reading} if self.is_on else {}),
            "problems": [self._voice.problem] if self._voice.problem else [],
        }

    def close(self) -> None:
        self._voice.close()

    def _toggle(self) -> None:
        self._touches.router.access ^= {"aloud"}
        self._touches.steer([])

    def _follow_focus(self, interface: Interface) -> None:
        """A finger on a control moves the focus there, so that it is read too."""
        focus, router, translator = self.focus, self._touches.router, interface.options.translator
        pressed, router.last_pressed = router.last_pressed, None
        if pressed and pressed.words and focus.mode == "choosing":
            focus.name = pressed.name
        if not (item := focus.item):
            focus.let_go()
            focus.name = SUMMARY
            self._focused = ()
            return
        scene = interface.layout.scene
        where = cursor_in_words(focus.cursor, focus.mode == "down", scene, translator) if focus.cursor else ""
        before, self._focused = self._focused, (focus.mode, item.name, focus.asked, item.words, where)
        if not before or before == self._focused:
            return
        if before[0] != focus.mode and focus.mode in _MODES:
            self._say([translator.tr(_MODES[focus.mode])])
        else:
            self._say([where or item.words, *(summary(interface) if item.name == SUMMARY else ())])

    def _follow_story(self, story: tuple[Paragraph, ...]) -> None:
        new = [paragraph.text for paragraph in story if paragraph.text and paragraph not in self._story]
        if new:
            self._say(new, interrupt=bool(self._story) and story[0] != self._story[0])
        self._story = story

    def _tell_news(self, interface: Interface) -> None:
        """After a silence, if anything has changed."""
        now = time.perf_counter()
        if self._voice.is_speaking or self.focus.cursor:
            self._quiet_since = now
        elif now - self._quiet_since > (_GAME_QUIET_SECONDS if self.focus.mode == "playing" else _QUIET_SECONDS):
            self._quiet_since = now
            lines = [interface.scene.describe(interface.options.translator), challenge_in_words(interface)]
            before, self._news = self._news, " ".join(lines)
            if before != self._news:
                self._say([line for line in lines if line])

    def _listen(self, interface: Interface) -> None:
        """At the visitor's own probe, or else at the challenge's marker, or else where the scene has a probe."""
        scene, annotations = interface.scene, interface.annotations
        moment = weakref.ref(scene), scene.step * _READINGS_A_SECOND // scene.rate
        if moment != self._moment:
            self._moment = moment
            self._voice.tone = self._loudness()
            at = self.focus.cursor if self.focus.name == PROBE else None
            at = at or (annotations and annotations.marker) or None
            self._loudness = scene.loudness(at and self._pipeline.touch_at(*at))

    def _say(self, lines: list[str], interrupt: bool = True) -> None:
        interface = self._pipeline.interface
        language = interface.options.translator.language.base if interface else "en"
        self._said = lines if interrupt else [*self._said, *lines][-12:]
        self._voice.say([self.recordings.get(line, line) for line in lines], language, interrupt)
