"""The focus: an encoder, a knob or the arrows choose among the things on the screen, and one button works them."""

from dataclasses import replace
from typing import Literal

from app.config.knob_ranges import clamp
from app.config.localized_text import phrase
from app.controls import Input
from app.events import Phase, Place
from app.live.touch.contacts import Contact
from app.live.touch.source import TouchInput
from app.pipeline import FramePipeline
from app.ui.ui_state import HitArea

BUTTONS = ("action", "mode")
SUMMARY, FINGER, PROBE, GAME = "summary", "finger", "probe", "game"
"""The names of the items that are no part of the screen."""
_WORDS = {
    SUMMARY: phrase("What is happening"),
    FINGER: phrase("Touch the picture"),
    PROBE: phrase("Listen to the water"),
    GAME: phrase("Play. Hold the button to stop."),
}
_CONTACT = 1 << 40
_SLIDER_CLICKS, _SCENE_CLICKS = 20, 60
"""From one end to the other."""

Mode = Literal["choosing", "sliding", "across", "down", "playing"]


class Focus:
    """Turning chooses an item, and a press takes hold of it. Turning then moves it, until the next press.

    It acts by touching the screen, so whatever a finger can do, it can, and a recording holds only those touches.
    """

    def __init__(self, pipeline: FramePipeline, touches: TouchInput) -> None:
        self.name = SUMMARY
        self.mode: Mode = "choosing"
        self.cursor: Place | None = None
        """In the display's pixels."""
        self.asked = 0
        """Goes up whenever the item should be read out again."""
        self._pipeline = pipeline
        self._touches = touches
        self._position = 0.0

    @property
    def items(self) -> list[HitArea]:
        interface = self._pipeline.interface
        if not (interface and interface.annotations):
            return []
        scene, layout, tr = interface.scene, interface.layout, interface.options.translator.tr
        own = {name: HitArea(name, layout.scene, words=tr(words)) for name, words in _WORDS.items()}
        targets = [target for target in interface.targets if target.words]
        first = [target for target in targets if not (layout.toolbar and target.rect[1] >= layout.toolbar[1])]
        in_the_scene = [*interface.annotations.things, own[FINGER if scene.view.fills else GAME]]
        in_the_scene += [own[PROBE]] * scene.can_be_heard
        is_open = bool(interface.options.ui_state.picker)
        return [own[SUMMARY], *first, *(() if is_open else in_the_scene), *targets[len(first) :]]

    @property
    def item(self) -> HitArea | None:
        return next((item for item in self.items if item.name == self.name), None)

    def take(self, arrived: Input) -> bool:
        """Says whether the input was for the focus."""
        control, value = arrived
        if self.mode == "playing" or control not in ("encoder", "knob1", *BUTTONS):
            return False
        self._touches.steer([])
        if control == "encoder":
            self._turn(value, None)
        elif control == "knob1":
            self._turn(0, value)
        elif value:
            self._press()
        return True

    def let_go(self) -> None:
        if self.cursor and self.name != PROBE:
            self._touch("up", self.cursor)
        self.mode, self.cursor = "choosing", None

    def _turn(self, clicks: int, position: float | None) -> None:
        """By an encoder's clicks, or to a knob's position."""
        items, item = self.items, self.item
        if self.cursor:
            axis = ("across", "down").index(self.mode)
            start, length = self._pipeline.layout.scene[axis::2]
            moved = (self.cursor[axis] - start) / length + clicks * (1, -1)[axis] / _SCENE_CLICKS
            along = start + clamp(moved if position is None else position, 0, 1) * (length - 1)
            self.cursor = (self.cursor[0], along) if axis else (along, self.cursor[1])
            if self.name != PROBE:
                self._touch("move", self.cursor)
        elif self.mode == "sliding" and item and item.track:
            self._position = clamp(self._position + clicks / _SLIDER_CLICKS if position is None else position, 0, 1)
            left, right = item.track
            self._tap(
                replace(item, rect=(round(left + self._position * (right - left)), item.rect[1], 0, item.rect[3]))
            )
        elif items:
            place = (items.index(item) if item else 0) + clicks
            chosen = items[place % len(items) if position is None else min(int(position * len(items)), len(items) - 1)]
            self.mode, self.name = "choosing", chosen.name

    def _press(self) -> None:
        item = self.item
        self.asked += 1
        if self.mode == "across":
            self.mode = "down"
        elif self.mode != "choosing":
            self.let_go()
        elif not item or item.name == SUMMARY:
            self.name = SUMMARY
        elif item.track:
            self.mode, self._position = "sliding", item.position
        elif item.name == GAME:
            self.mode = "playing"
        elif item in self._pipeline.targets:
            self._tap(item)
        else:
            self.mode, self.cursor = "across", middle(item)
            if item.name != PROBE:
                self._touch("down", self.cursor)

    def _tap(self, item: HitArea) -> None:
        self._touch("down", middle(item))
        self._touch("up", middle(item))

    def _touch(self, phase: Phase, at: Place) -> None:
        self._touches.steer([Contact(_CONTACT, phase, *at)])


def middle(item: HitArea) -> Place:
    left, top, width, height = item.rect
    return left + width / 2, top + height / 2
