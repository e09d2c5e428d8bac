"""What a game in the arcade declares, and what the cabinet does for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from app.config.localized_text import phrase
from app.config.params import Params, param
from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import ShaderLayer
from app.events import Event, Touch, tap
from app.scenes.arcade.colours import CYAN, banner
from app.scenes.arcade.layouts import CABINET, UPRIGHT, WIDTH, CabinetLayout
from app.scenes.arcade.sounds import sound
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.game import Game, S

READY_STEPS = 90
_DEMO_PAUSE = 150


class ArcadeParams(Params):
    """The parameters that every arcade game has."""

    layout: Literal["cabinet", "upright"] = param(
        "cabinet", "`cabinet` has side panels, and `upright` has none. Unless it is set, it suits the display."
    )
    menu: bool = param(True, "Whether a game's own preset has a way to the other games.")

    def for_aspect(self, aspect: float) -> dict[str, Any]:
        return {"layout": "upright"} if aspect < 1 and "layout" not in self.model_fields_set else {}

    @property
    def places(self) -> CabinetLayout:
        return UPRIGHT if self.layout == "upright" else CABINET


A = TypeVar("A", bound=ArcadeParams)


class ArcadeGame(Game[A, S]):
    """The base class of an arcade game.

    It draws on a field of `WIDTH` by `HEIGHT` pixels, in the colours of `looks`.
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
    """What each control does. The cabinet draws them, in this order."""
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

    def layer(self) -> ShaderLayer | None:
        """What the GPU draws beneath the canvas."""
        return None

    def end(self, phase: str) -> None:
        self.enter(phase)
        self.play("over" if phase == "over" else "won")

    def play(self, effect: str, pitch: int = 0, x: int = WIDTH // 2) -> None:
        self.context.mixer.play(sound(effect, min(pitch, 7)), pan=max(-0.6, min(x / WIDTH - 0.5, 0.6)))

    def banner(self, canvas: Canvas, title: str, note: str) -> None:
        banner(canvas, title, note, self.hue, self.viewport.theme.font)
