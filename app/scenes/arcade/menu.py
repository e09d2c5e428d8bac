"""The games' pictures, from which a knob, the encoder or a finger picks one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image

from app.config.localized_text import phrase
from app.drawing.canvas import Canvas
from app.drawing.pixel_fonts import LARGE
from app.drawing.translator import Translator
from app.events import Encoder, Event, Knob, Touch, tap
from app.scenes import GAMES, game_class
from app.scenes.arcade import colours
from app.scenes.arcade.colours import BLACK, GREY, LINE, PANEL, WHITE, shade, wrapped
from app.scenes.arcade.game import PICTURE, ArcadeGame, ArcadeParams
from app.scenes.arcade.layouts import WIDTH, Box, CabinetLayout
from app.scenes.arcade.screens import split
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.game import GameState
from app.scenes.games.steering import Position
from compute.fix15 import ONE

_TOP = 48
_ROWS_HEIGHT = 265
"""For touches, each game is a row of the field."""
_HEADING = 28
_GAP = 4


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
    about = phrase("Five games to play with a finger.")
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
        if landing and not finger.is_body:
            super().follow(finger, landing)

    def gestures(self) -> Sequence[Gesture]:
        return [Gesture("", self.params.places.place(WIDTH // 2, _TOP + 1.5 * _pitch()))]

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

    def offered(self) -> dict[str, str]:
        """A finger taps the game itself."""
        return {control: hint for control, hint in super().offered().items() if control in self.connected}

    def describe(self, translator: Translator) -> str:
        chosen = game_class(list(GAMES)[self.state.chosen])
        return translator.tr("Choose a game: {game} is marked.", game=translator.tr(chosen.title))

    def draw(self, canvas: Canvas) -> None:
        """On the whole screen."""
        width = canvas.size[0]
        font = self.viewport.theme.font
        canvas.clear(PANEL)
        canvas.words(width // 2, 4, self.viewport.translator.tr("CHOOSE A GAME!"), WHITE, font, width, "centre", LARGE)
        games, spare = tiles(canvas.size)
        for place, (name, tile) in enumerate(games.items()):
            self._draw_tile(canvas, name, tile, lit=place == self.state.chosen)
        if not self.offered():
            lines = wrapped(self.introduction(), font, spare.width - 16, spare.height // LINE)
            for row, line in enumerate(lines):
                top = spare.middle[1] + LINE * row - LINE * len(lines) // 2
                canvas.words(spare.middle[0], top, line, GREY, font, spare.width, "centre")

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

    def _draw_tile(self, canvas: Canvas, name: str, tile: Box, lit: bool) -> None:
        game = game_class(name)
        translator = self.viewport.translator
        font = self.viewport.theme.font
        middle, room = tile.middle[0], tile.width - 6
        scale = max(min(tile.width // PICTURE[0], (tile.height - LARGE[1]) // PICTURE[1]), 1)
        picture = game.picture().resize((PICTURE[0] * scale, PICTURE[1] * scale), Image.Resampling.NEAREST)
        notes = [(translator.tr(game.tagline), GREY)]
        if best := self.context.scores.best(name):
            notes.append((f"{translator.tr('BEST')} {best}", shade(colours.YELLOW, 4)))
        spare = tile.height - picture.height - LARGE[1] - 4
        notes = notes[: spare // LINE]
        top = tile.top + 2 + (spare - LINE * min(spare // LINE, 2)) // 2
        canvas.box(*tile, BLACK)
        canvas.image.paste(picture, (middle - picture.width // 2, top))
        top += picture.height
        title = translator.tr(game.title).upper()
        canvas.words(middle, top, title, WHITE if lit else shade(game.hue, 4), font, room, "centre", LARGE)
        for row, (note, colour) in enumerate(notes):
            canvas.words(middle, top + LARGE[1] + LINE * row, note, colour, font, room, "centre")
        corners = (tile.left, tile.top, tile.left + tile.width - 1, tile.top + tile.height - 1)
        canvas.pen.rectangle(corners, outline=WHITE if lit else shade(game.hue, 2), width=3 if lit else 1)


def tiles(screen: tuple[int, int]) -> tuple[dict[str, Box], Box]:
    """Each game's tile, and one more for the controls."""
    width, height = screen
    across = len(GAMES) // 2 + 1
    grid = (across, 2) if width > height else (2, across)
    cells = split(Box(2, _HEADING, width - 4, height - _HEADING - 2), *grid, _GAP)
    return dict(zip(GAMES, cells, strict=False)), cells[-1]


def row_box(name: str, places: CabinetLayout) -> Box:
    """Where a touch opens this game."""
    return Box(places.corner[0], places.corner[1] + _TOP + list(GAMES).index(name) * _pitch(), WIDTH, _pitch())


def _pitch() -> int:
    return _ROWS_HEIGHT // len(GAMES)
