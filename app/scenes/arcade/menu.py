"""The list of games, from which a knob, the encoder or a finger picks one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.config.localized_text import phrase
from app.drawing.canvas import Canvas
from app.drawing.pixel_fonts import LARGE
from app.events import Encoder, Event, Knob, Touch, tap
from app.scenes import GAMES, game_class
from app.scenes.arcade import colours
from app.scenes.arcade.colours import FAINT, GREY, TRIM, WHITE, shade
from app.scenes.arcade.game import ArcadeGame, ArcadeParams
from app.scenes.arcade.layouts import WIDTH
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.game import GameState
from app.scenes.games.steering import Position
from compute.fix15 import ONE

_TOP = 48
_ROWS_HEIGHT = 265
_GAP = 7
_TWO_LINES = 34
"""The height of a name over its tagline."""


@dataclass
class MenuState(GameState):
    """The menu's selection."""

    phase: str = "menu"
    chosen: int = 0
    knob: Position = 0
    """Its last reading, so that taps of a key add up."""


class Menu(ArcadeGame[ArcadeParams, MenuState]):
    """The arcade's menu."""

    title = phrase("Arcade")
    hue = colours.PINK
    about = phrase("Five games for two knobs and two buttons.")
    about_by_touch = phrase("Five games to play with a finger.")
    phases = ("menu",)
    actions: Mapping[str, str] = {"knob1": phrase("Choose a game"), "action": phrase("Play it")}
    picked: str | None = None
    """The game for the arcade to open."""

    def new_state(self, old: MenuState | None) -> MenuState:
        return MenuState()

    def fault_in(self, state: MenuState) -> str | None:
        return None if 0 <= state.chosen < len(GAMES) else f"state.chosen must be from 0 to {len(GAMES) - 1}."

    def handle(self, event: Event) -> None:
        match event:
            case Knob(_, position):
                self.state.knob = round(position * ONE)
                if not self._points_at_chosen(position):
                    self._choose(min(int(position * len(GAMES)), len(GAMES) - 1))
            case Encoder(clicks):
                self._choose((self.state.chosen - clicks) % len(GAMES))
            case Touch(at):
                x, y = self.params.places.on_field(at)
                row = (y - _TOP) // _pitch()
                if 0 <= x < WIDTH and 0 <= row < len(GAMES):
                    self._choose(row)
                    self.press()

    def follow(self, finger: Finger, landing: bool) -> None:
        if landing:
            super().follow(finger, landing)

    def gestures(self) -> Sequence[Gesture]:
        return [Gesture("", self.params.places.place(WIDTH - 40, _TOP + 1.5 * _pitch()))]

    def press(self) -> None:
        self.picked = list(GAMES)[self.state.chosen]

    def position(self, control: str) -> float | None:
        last = self.state.knob / ONE
        return last if self._points_at_chosen(last) else (self.state.chosen + 0.5) / len(GAMES)

    def update(self) -> None:
        pass

    def autoplay(self) -> Iterable[Event]:
        moves: dict[int, list[Event]] = {45: [Encoder(-1)], 120: tap("action")}
        return moves.get(self.state.age % 121, [])

    def draw(self, canvas: Canvas) -> None:
        heading = self.viewport.translator.tr("CHOOSE A GAME!")
        canvas.words(WIDTH // 2, 14, heading, WHITE, self.viewport.theme.font, WIDTH - 8, "centre", LARGE)
        for row, name in enumerate(GAMES):
            self._draw_row(canvas, name, _TOP + row * _pitch(), lit=row == self.state.chosen)

    def figures(self) -> dict[str, int]:
        return {}

    def readout(self) -> dict[str, Any]:
        return {"game": list(GAMES)[self.state.chosen]} | super().readout()

    def _choose(self, row: int) -> None:
        if row != self.state.chosen:
            self.state.chosen = row
            self.play("tick", row)

    def _points_at_chosen(self, position: float) -> bool:
        """With some overlap, so that a knob which rests between two games does not flicker."""
        return abs(position * len(GAMES) - self.state.chosen - 0.5) <= 0.55

    def _draw_row(self, canvas: Canvas, name: str, top: int, lit: bool) -> None:
        game = game_class(name)
        height = _pitch() - _GAP
        middle = top + height // 2
        canvas.box(10, top, WIDTH - 20, height, shade(game.hue, 0) if lit else FAINT)
        canvas.outline(10, top, WIDTH - 20, height, shade(game.hue) if lit else TRIM)
        canvas.box(10, top, 5, height, shade(game.hue, 3 if lit else 1))
        has_tagline = height >= _TWO_LINES
        name_top = middle - (_TWO_LINES if has_tagline else LARGE[1]) // 2
        translator = self.viewport.translator
        font = self.viewport.theme.font
        title = translator.tr(game.title).upper()
        canvas.words(36, name_top, title, WHITE if lit else shade(game.hue), font, 110, cell=LARGE)
        if has_tagline:
            canvas.words(36, name_top + 23, translator.tr(game.tagline), GREY, font, WIDTH - 50)
        best = self.context.scores.best(name)
        if best:
            record = f"{translator.tr('BEST')} {best}"
            canvas.words(WIDTH - 16, name_top + 5, record, shade(colours.YELLOW, 4), font, 78, "right")
        if lit:
            x = 20 + abs(self.step // 8 % 6 - 3)
            canvas.pen.polygon([(x, middle - 6), (x + 6, middle), (x, middle + 6)], shade(game.hue, 4))


def _pitch() -> int:
    return _ROWS_HEIGHT // len(GAMES)
