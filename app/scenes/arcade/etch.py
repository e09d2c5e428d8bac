"""Two knobs draw. A knob's travel spans the sheet, so an endless one carries the pen round the edges."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import floor
from typing import Any, Literal

import numpy as np
from PIL import Image

from app.config.localized_text import phrase
from app.config.params import param
from app.drawing.canvas import Canvas
from app.drawing.translator import Translator
from app.events import Button, Encoder, Event, Flick, Knob, Touch, tap
from app.scenes.arcade import colours
from app.scenes.arcade.colours import GREY, WHITE, shade
from app.scenes.arcade.game import ArcadeGame, ArcadeParams, Piece
from app.scenes.arcade.layouts import HEIGHT, WIDTH, Box
from app.scenes.base import SceneContext
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.game import GameState
from app.scenes.games.steering import Position
from app.scenes.snapshot_data import Count, SnapshotData
from compute.fix15 import ONE
from compute.hashing import pick

_CLICK = ONE // 80
_LEAP = ONE // 4
_WIPE_STEPS = 32
_DEMO_STEPS = 1200
_SHEET = Box(0, 0, WIDTH, HEIGHT)
_FIGURES = ((3, 2), (3, 4), (5, 4), (1, 2), (5, 6), (5, 3))


class EtchParams(ArcadeParams):
    """The parameters of Etch."""

    nib: int = param(2, "The pen's radius in pixels. The original's is 4.", 0, 8, label=phrase("Nib"))
    rainbow: bool = param(
        True, "The ink changes colour along the line. Otherwise it is white.", label=phrase("Rainbow")
    )


@dataclass
class Axis:
    """One of the pen's two directions, and its knob."""

    pen: Position = ONE // 2
    target: Position = ONE // 2
    lifted: bool = False
    """Its knob has been used for something else since it last drew."""

    def gap(self, to: int) -> int:
        """The short way round."""
        return (to - self.pen + ONE // 2) % ONE - ONE // 2

    def aim(self, position: int) -> None:
        """A leap, such as a pot's first reading, lifts the pen."""
        self.target = position % ONE
        if self.lifted or abs(self.gap(self.target)) > _LEAP:
            self.pen = self.target
        self.lifted = False


@dataclass
class EtchState(GameState):
    """An etching in progress."""

    phase: str = "drawing"
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    encoder: Literal["x", "y"] = "y"
    inked: Count = 0
    """The length of the line so far."""
    touched: Count = 0
    """The step of the last touch."""


def _swing(phase: int) -> int:
    """A smooth wave between -ONE and ONE, of period ONE, from parabolas."""
    within_half = phase % (ONE // 2)
    return 16 * within_half * (ONE // 2 - within_half) // ONE * (1 if phase % ONE < ONE // 2 else -1)


class Etch(ArcadeGame[EtchParams, EtchState]):
    """The drawing toy."""

    params_type = EtchParams
    title = phrase("Etch")
    hue = colours.ORANGE
    tagline = phrase("Draw a picture")
    about = phrase("One knob draws across and the other up and down. Can you make a circle?")
    about_by_touch = phrase("The pen follows your finger. Can you make a circle?")
    phases = ("drawing", "erasing")
    actions: Mapping[str, str] = {
        "knob1": phrase("Left and right"),
        "knob2": phrase("Up and down"),
        "action": phrase("Erase"),
        "flick": phrase("Erase"),
        "mode": phrase("Encoder's axis"),
        "menu": phrase("Other games"),
    }
    knob_ends: Mapping[str, Sequence[str]] = {"knob2": (phrase("Top"), phrase("Bottom"))}
    encoder_hint = tagline
    endless = True
    lasting = True

    def __init__(self, context: SceneContext, params: EtchParams, name: str) -> None:
        super().__init__(context, params, name)
        self._sheet = Canvas((WIDTH, HEIGHT))

    def new_state(self, old: EtchState | None) -> EtchState:
        return EtchState("erasing", x=old.x, y=old.y, encoder=old.encoder) if old else EtchState()

    def resume(self) -> None:
        self.state.touched = 0
        self.state.x.lifted = self.state.y.lifted = True

    def press(self) -> None:
        if self.state.phase == "drawing":
            self.restart()
            self.play("swish")

    def handle(self, event: Event) -> None:
        state = self.state
        match event:
            case Knob(name, position):
                axis = state.x if name == "knob1" else state.y
                axis.aim(min(round(position * ONE), ONE - 1))
            case Encoder(clicks) if state.encoder == "x":
                state.x.aim(state.x.target + clicks * _CLICK)
            case Encoder(clicks):
                state.y.aim(state.y.target - clicks * _CLICK)
            case Button("mode", True):
                state.encoder = "x" if state.encoder == "y" else "y"
            case Flick():
                self.press()
            case Touch(at):
                self._touch(*self.params.places.on_field(at))

    def follow(self, finger: Finger, landing: bool) -> None:
        """The first finger has the knobs' pen until it is lifted."""
        is_first = finger is next(each for each in self.fingers.values() if not each.holding)
        if self.params.multitouch:
            self._draw_with(finger, landing, is_first)
        elif is_first:
            self.state.touched = 0 if landing else self.step
            super().follow(finger, landing)

    def _draw_with(self, finger: Finger, landing: bool, has_pen: bool) -> None:
        """Its `grip` is the middle of its last pixel. One that came down on the menu has none, and draws nothing."""
        if not (landing or any(finger.grip)):
            return
        x, y = self.params.places.on_field(finger.at)
        last_x, last_y = (x, y) if landing else (floor(part) for part in finger.grip)
        finger.grip = (x + 0.5, y + 0.5)
        if not _SHEET.holds(x, y):
            return
        if _SHEET.holds(last_x, last_y):
            dots = max(abs(x - last_x), abs(y - last_y), landing)
            for dot in range(1, dots + 1):
                self._ink(last_x + (x - last_x) * dot // dots, last_y + (y - last_y) * dot // dots)
            self.play("scratch", x=x)
        if has_pen:
            for axis, pixel, side in ((self.state.x, x, WIDTH), (self.state.y, y, HEIGHT)):
                axis.pen = axis.target = (2 * pixel + 1) * ONE // (2 * side)

    def _ink(self, x: int, y: int) -> None:
        self._sheet.circle(x, y, self.params.nib, shade(self.state.inked // 48) if self.params.rainbow else WHITE)
        self.state.inked += 1

    def offered(self) -> dict[str, str]:
        """`mode` is of use only with an encoder."""
        has_mode = {"encoder", "mode"} <= self.connected
        return {control: hint for control, hint in super().offered().items() if control != "mode" or has_mode}

    def piece(self) -> Piece:
        return Piece(self._pixel(self.state.x.pen, self.state.y.pen))

    def describe(self, translator: Translator) -> str:
        x, y = self.piece().numbers
        return translator.tr("The pen is at X {x}, Y {y}.", x=str(x), y=str(y))

    @classmethod
    def draw_picture(cls, canvas: Canvas) -> None:
        for dot in range(256):
            x, y = (_swing(dot * beat * ONE // 256) for beat in (2, 3))
            canvas.circle(36 + 28 * x // ONE, 20 + 14 * y // ONE, 1, shade(dot // 16))

    def gestures(self) -> Sequence[Gesture]:
        place = self.params.places.place
        return [Gesture("", place(60, 120), place(170, 60), "drag")]

    def _touch(self, x: int, y: int) -> None:
        state = self.state
        if _SHEET.holds(x, y):
            state.x.target, state.y.target = x * ONE // WIDTH, y * ONE // HEIGHT
            if not state.touched or self.step - state.touched > 12:
                state.x.pen, state.y.pen = state.x.target, state.y.target
            state.touched = self.step

    def position(self, control: str) -> float | None:
        return (self.state.x if control == "knob1" else self.state.y).target / ONE

    def update(self) -> None:
        """The pen glides after the knobs, which rounds off the stairs that a knob of few positions would draw."""
        state = self.state
        gaps = [axis.gap(axis.target) for axis in (state.x, state.y)]
        across, down = (gap if abs(gap) < 64 else gap // 2 for gap in gaps)
        dots = -(-max(abs(across), abs(down)) * HEIGHT // ONE)
        for dot in range(1, dots + 1):
            self._ink(*self._pixel(state.x.pen + across * dot // dots, state.y.pen + down * dot // dots))
        state.x.pen, state.y.pen = (state.x.pen + across) % ONE, (state.y.pen + down) % ONE
        if dots and not self.attract:
            self.play("scratch", x=state.x.pen * WIDTH // ONE)
        if state.phase == "erasing":
            self._sheet.box(0, 0, WIDTH, min(state.age, _WIPE_STEPS) * HEIGHT // _WIPE_STEPS, 0)
            if state.age >= _WIPE_STEPS:
                state.inked = 0
                self.enter("drawing")

    @staticmethod
    def _pixel(x: int, y: int) -> tuple[int, int]:
        return x % ONE * WIDTH // ONE, y % ONE * HEIGHT // ONE

    def autoplay(self) -> Iterable[Event]:
        """A Lissajous figure that dies away, as a harmonograph draws."""
        age = self.state.age if self.state.phase == "drawing" else 0
        if age > _DEMO_STEPS:
            return tap("action") if age > _DEMO_STEPS + 120 else ()
        beats = _FIGURES[pick(len(_FIGURES), self.context.seed, self.step - age)]
        size = 0.45 * (1 - age / (1.3 * _DEMO_STEPS))
        return [
            Knob(knob, 0.5 + size * _swing(age * beat * 80) / ONE)
            for knob, beat in zip(("knob1", "knob2"), beats, strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        canvas.image.paste(self._sheet.image)
        if state.phase == "erasing":
            canvas.box(0, state.age * HEIGHT // _WIPE_STEPS, WIDTH, 2, shade(self.hue, 2))
        elif not state.inked:
            translator = self.viewport.translator
            knob = self.knob_name("knob1", phrase("the knob"))
            prompt = translator.tr("Turn {knob} to draw", knob=knob) if knob else translator.tr("Draw with a finger")
            canvas.words(WIDTH // 2, 196, prompt, GREY, self.viewport.theme.font, WIDTH, "centre")
        canvas.circle(*self.piece().numbers, self.params.nib + 3, WHITE, filled=False)

    def figures(self) -> dict[str, int]:
        return {}

    def readout(self) -> dict[str, Any]:
        return super().readout() | {"pen": list(self.piece().numbers)}

    def save(self) -> SnapshotData:
        return replace(super().save(), arrays={"sheet": np.asarray(self._sheet.image)})

    def load(self, saved: SnapshotData) -> None:
        sheet = saved.integers("sheet", (HEIGHT, WIDTH), 256).astype(np.uint8)
        super().load(saved)
        self._sheet.image.paste(Image.frombytes("P", (WIDTH, HEIGHT), sheet.tobytes()))
