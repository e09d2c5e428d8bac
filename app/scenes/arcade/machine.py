"""A game that stands in the cabinet."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, TypeVar

from app.config.params import Params, param
from app.display.canvas import Canvas
from app.display.screen import Screen
from app.display.view import Frame
from app.scenes.arcade.looks import BANNER, LAYOUTS, WIDTH, Cabinet, Panels, banner, palette
from app.scenes.arcade.sounds import sound
from app.scenes.base import Stage
from app.scenes.games.game import Game, S

READY_STEPS = 90
_DEMO_PAUSE = 150
Moves = Iterable[tuple[str, Any]]


class ArcadeParams(Params):
    layout: Literal["cabinet", "upright"] = param(
        "cabinet", "`cabinet` has side panels, for a landscape display; `upright` is for a portrait one."
    )

    @property
    def cabinet(self) -> Cabinet:
        return LAYOUTS[self.layout]


A = TypeVar("A", bound=ArcadeParams)


class Machine(Game[A, S]):
    about: ClassVar[str]
    hue: ClassVar[int]
    scored: ClassVar[bool] = True
    lasting: ClassVar[bool] = False
    """Whether a visitor's work is kept while the menu or another game is showing."""
    endings: Mapping[str, str] = {}
    """The phases that end the game, and the banner of each."""

    def __init__(self, stage: Stage, params: A) -> None:
        self.cabinet = params.cabinet
        self.screen = Screen(stage.gpu, self.cabinet.size, palette())
        self._field = Canvas(self.cabinet.field)
        self._panels: Panels | None = None
        super().__init__(stage, params)

    @abstractmethod
    def paint(self, field: Canvas) -> None:
        """Draw the game on a cleared field."""

    @abstractmethod
    def take(self, control: str, value: Any) -> None:
        """Act on a control, if it is one of this game's."""

    def autoplay(self) -> Moves:
        return ()

    def figures(self) -> dict[str, int]:
        return {"SCORE": self.state.score, "BEST": self.best} if self.scored else {}

    def press(self) -> None:
        """`action` cuts the wait short, or else starts again."""
        if self.state.phase == "ready":
            self.state.age = READY_STEPS
        else:
            self.restart()
            self.play("start")

    def resume(self) -> None:
        """A `lasting` machine has been loaded with what it was left with, and its steps count from 0 again."""

    def button_at(self, touch: tuple[float, float]) -> str | None:
        if self.state.phase in self.endings and BANNER.holds(*self.cabinet.on_field(touch)):
            return "action"
        return self.cabinet.button_at(touch, self.hints)

    def end(self, phase: str) -> None:
        self.enter(phase)
        self.play("over" if phase == "over" else "won")

    def handle(self, control: str, value: Any) -> None:
        if control == "action" and value:
            self.press()
        else:
            self.take(control, value)
            super().handle(control, value)

    def demo(self) -> Moves:
        if self.state.phase in self.endings:
            return [("action", 1), ("action", 0)] if self.state.age > _DEMO_PAUSE else ()
        return self.autoplay()

    def play(self, effect: str, pitch: int = 0, x: int = WIDTH // 2) -> None:
        self.stage.mixer.play(sound(effect, min(pitch, 7)), pan=max(-0.6, min(x / WIDTH - 0.5, 0.6)))

    def draw(self, frame: Frame) -> None:
        self.draw_panels()
        field = self._field
        field.clear()
        self.paint(field)
        if title := self.endings.get(self.state.phase):
            wording = self.stage.wording
            banner(field, title, f"Press {wording.name('action', 'ACTION')} to play again", self.hue, wording.font)
        self.screen.canvas.image.paste(field.image, self.cabinet.corner)

    def draw_panels(self) -> None:
        about = "Demonstration. Touch any control to play." if self.attract else self.about
        wording = self.stage.wording
        reworded = wording.hints(self.visiting)
        hints = {control: reworded.get(control, hint) for control, hint in self.hints.items()}
        panels = Panels(self.name.upper(), about, self.hue, self.figures(), hints, dict(wording.names), wording.font)
        if panels != self._panels:
            self._panels = panels
            self.cabinet.paint(self.screen.canvas, panels)
