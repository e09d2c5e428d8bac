"""What a game in the arcade declares, and what the cabinet does for it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from PIL import Image

from app.config.localized_text import phrase
from app.config.params import Params, param
from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import ShaderLayer
from app.drawing.pixel_fonts import LARGE
from app.drawing.translator import Translator
from app.events import Event, Touch, tap
from app.scenes.arcade.colours import BLACK, CYAN, banner, shade
from app.scenes.arcade.layouts import CABINET, UPRIGHT, WIDTH, CabinetLayout
from app.scenes.arcade.sounds import sound
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.game import Game, S, connected_controls

READY_STEPS = 90
_DEMO_PAUSE = 150
PICTURE = (72, 40)
"""The size of a game's picture on the menu."""


class ArcadeParams(Params):
    """The parameters that every arcade game has."""

    layout: Literal["cabinet", "upright"] = param(
        "cabinet", "`cabinet` is wide, and `upright` is tall. Unless it is set, it suits the display."
    )
    menu: bool = param(True, "Whether a game's own preset has a way to the other games.")
    multitouch: bool = param(True, "Whether every finger draws in Etch. Otherwise the first has the only pen.")

    def for_aspect(self, aspect: float) -> dict[str, Any]:
        return {"layout": "upright"} if aspect < 1 and "layout" not in self.model_fields_set else {}

    @property
    def places(self) -> CabinetLayout:
        return UPRIGHT if self.layout == "upright" else CABINET


A = TypeVar("A", bound=ArcadeParams)


class Piece(NamedTuple):
    """The moving thing whose place the cabinet shows in numbers."""

    numbers: tuple[int, int]
    unit: int = 1
    """The pixels that each counts."""

    @property
    def at(self) -> tuple[float, float]:
        """Its middle, on the field."""
        return (self.numbers[0] + 0.5) * self.unit, (self.numbers[1] + 0.5) * self.unit


class ArcadeGame(Game[A, S]):
    """The base class of an arcade game.

    It draws on a field of `WIDTH` by `HEIGHT` pixels, in the colours of `colours`.
    """

    params_type: ClassVar[type[ArcadeParams]] = ArcadeParams
    rate = 60
    title = ""
    hue = CYAN
    tagline = ""
    """Under its name on the menu."""
    about = ""
    """On the cabinet's side."""
    about_by_touch = ""
    """In its place for a visitor with no knobs, where it speaks of them."""
    actions: Mapping[str, str] = {"action": phrase("Start again"), "menu": phrase("Other games")}
    """What each control does. The cabinet draws those that are there."""
    knob_ends: Mapping[str, Sequence[str]] = {}
    encoder_hint = ""
    """What the encoder does, unless that is what `knob1` does."""
    endings: Mapping[str, str] = {}
    """The phases that end the game, and the banner of each."""
    endless = False
    """Whether knobs that are moved by keys should wrap round."""
    lasting = False
    """Whether a visitor's work is kept while the menu or another game is showing."""
    fingers: Mapping[int, Finger] = {}
    """The arcade's."""

    def handle(self, event: Event) -> None:
        """Any control but `action` and `menu`."""

    def follow(self, finger: Finger, landing: bool) -> None:
        """A finger that is not on a button has come down, or has moved."""
        self.handle(Touch(finger.at))

    def gestures(self) -> Sequence[Gesture]:
        return ()

    def press(self) -> None:
        """`action` cuts the wait short, or else starts again."""
        if self.state.phase == "ready":
            self.state.age = READY_STEPS
        else:
            self.restart()
            self.play("start")

    def position(self, control: str) -> float | None:
        """Where a knob stands now, so that keys carry on from there."""
        return None

    def on_params_changed(self, params: A) -> None:
        """If this raises, the game must be as it was."""
        self.params = params

    def resume(self) -> None:
        """A `lasting` game has been loaded with what it was left with, and its steps count from 0 again."""

    def autoplay(self) -> Iterable[Event]:
        """The demo player's moves for the coming step."""
        return ()

    def demo(self) -> Iterable[Event]:
        if self.state.phase in self.endings:
            return tap("action") if self.state.age > _DEMO_PAUSE else ()
        return self.autoplay()

    def figures(self) -> dict[str, int]:
        """For the cabinet to show."""
        return {phrase("SCORE"): self.state.score, phrase("BEST"): self.best}

    def piece(self) -> Piece | None:
        return None

    def describe(self, translator: Translator) -> str:
        """How the game stands, in a sentence for reading aloud."""
        return translator.tr("Your score is {score}.", score=translator.number(self.state.score))

    @property
    def connected(self) -> frozenset[str]:
        """For `draw` alone."""
        return connected_controls(self.viewport)

    def offered(self) -> dict[str, str]:
        """The `actions` to draw where they are there. An encoder stands in for a missing first knob."""
        if self.steered_by("knob1") != "encoder" or "knob1" not in self.actions:
            return dict(self.actions)
        return {"encoder": self.encoder_hint or self.actions["knob1"], **self.actions}

    def steered_by(self, knob: str) -> str | None:
        """The connected control that does this knob's work."""
        return next((each for each in (knob, "encoder" * (knob == "knob1")) if each in self.connected), None)

    def knob_name(self, knob: str, usual: str) -> str | None:
        """What a prompt calls that control."""
        control = self.steered_by(knob)
        return control and self.viewport.translator.name(control, usual if control == knob else phrase("the dial"))

    def introduction(self) -> str:
        """`about`, as the visitor reads it."""
        if self.attract:
            return self.viewport.translator.tr("Demonstration. Touch any control to play.")
        has_knob = "knob1" in self.connected
        return self.viewport.translator.tr(self.about if has_knob else self.about_by_touch or self.about)

    @classmethod
    @cache
    def picture(cls) -> Image.Image:
        """It is shared, so leave it as it is."""
        canvas = Canvas(PICTURE)
        canvas.clear(BLACK)
        cls.draw_picture(canvas)
        return canvas.image

    @classmethod
    def draw_picture(cls, canvas: Canvas) -> None:
        """The game in `PICTURE` pixels, for those who cannot read its name."""
        canvas.text(PICTURE[0] // 2, 0, cls.title[:1], shade(cls.hue), "centre", LARGE, 2)

    def layer(self, corner: tuple[int, int]) -> ShaderLayer | None:
        """What the GPU draws beneath the field, which has this corner on the screen."""
        return None

    def end(self, phase: str) -> None:
        self.enter(phase)
        self.play("over" if phase == "over" else "won")

    def play(self, effect: str, pitch: int = 0, x: int = WIDTH // 2) -> None:
        self.context.mixer.play(sound(effect, min(pitch, 7)), pan=max(-0.6, min(x / WIDTH - 0.5, 0.6)))

    def banner(self, canvas: Canvas, title: str, note: str) -> None:
        banner(canvas, title, note, self.hue, self.viewport.theme.font)
