"""The arcade's screen: the menu, or a game's field with its panels round it."""

from collections.abc import Callable
from typing import Any

from app.config.knob_ranges import clamp
from app.config.localized_text import phrase
from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.view import PixelView, Viewport
from app.events import Place
from app.scenes import GAMES
from app.scenes.arcade.colours import palette
from app.scenes.arcade.drawn_controls import DrawnControl, drawn_controls, paint_controls
from app.scenes.arcade.game import ArcadeGame
from app.scenes.arcade.layouts import BUTTONS, HEIGHT, UPRIGHT, Box, CabinetLayout
from app.scenes.arcade.menu import Menu, row_box, tiles
from app.scenes.arcade.panels import Panels, control_boxes, paint_numbers, paint_panels
from app.scenes.arcade.screens import TALL, WIDE, split
from compute.gpu import Gpu

Showing = tuple[ArcadeGame[Any, Any], bool]
"""A game, and whether it is another than the preset's own."""


class CabinetView(PixelView):
    """The view of the arcade. It takes a touch from where a thing is drawn to where the `CabinetLayout` has it."""

    has_own_buttons = True

    def __init__(self, gpu: Gpu, places: CabinetLayout, showing: Callable[[], Showing]) -> None:
        self._layout = TALL if places is UPRIGHT else WIDE
        super().__init__(IndexedScreen(gpu, self._layout.size, palette()), self._paint_screen)
        self._places = places
        self._showing = showing
        self._field = Canvas(places.field)
        self._painted: Panels | None = None
        self._targets: dict[str, tuple[Box, Box]] = {}
        """Each button, and each game of the menu: where it was last drawn, and where it takes a touch."""

    def touch_at(self, viewport: Viewport, x: float, y: float) -> Place:
        """Whatever is neither a target nor the field is just outside the field."""
        across, down = x * self._layout.size[0], y * self._layout.size[1]
        game = self._showing()[0]
        is_menu = isinstance(game, Menu)
        for drawn, box in self._targets.values() if is_menu or not self._is_steering_near_buttons(game) else ():
            if drawn.holds(int(across), int(down)):
                return box.middle[0] / self._places.size[0], box.middle[1] / self._places.size[1]
        if is_menu:
            return 0, 0
        left, top, width, height = self._layout.field
        return self._places.place(clamp(across - left, -0.5, width + 0.5), clamp(down - top, -0.5, height + 0.5))

    def _is_steering_near_buttons(self, game: ArcadeGame[Any, Any]) -> bool:
        """Such a finger strays over a footer's buttons, and its paddle must stay with it."""
        rows = [self._places.on_field(finger.at)[1] for finger in game.fingers.values() if not finger.holding]
        return bool(self._layout.footer) and max(rows, default=0) > HEIGHT * 3 // 4

    def shown_at(self, viewport: Viewport, at: Place) -> Place:
        x, y = at[0] * self._places.size[0], at[1] * self._places.size[1]
        for drawn, box in self._targets.values():
            if box.holds(int(x), int(y)):
                return self._shares(*drawn.middle)
        return self._from_field(x - self._places.corner[0], y - self._places.corner[1])

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        game = self._showing()[0]
        if where == "piece" and isinstance(game, Menu):
            where = list(GAMES)[game.state.chosen]
        elif where == "piece" and (piece := game.piece()):
            return self._from_field(*piece.at)
        if where in self._targets:
            return self._shares(*self._targets[str(where)][0].middle)
        return super().locate(viewport, where)

    def _from_field(self, x: float, y: float) -> Place:
        return self._shares(self._layout.field.left + x, self._layout.field.top + y)

    def _shares(self, x: float, y: float) -> Place:
        return clamp(x / self._layout.size[0], 0, 1), clamp(y / self._layout.size[1], 0, 1)

    def _paint_screen(self, viewport: Viewport) -> None:
        game, in_other_game = self._showing()
        game.viewport = viewport
        taken_at = dict(zip(game.actions, self._places.hint_boxes, strict=False))
        controls = drawn_controls(game, in_other_game)
        self._targets = {}
        boxes = self._paint_menu(game, controls) if isinstance(game, Menu) else self._paint_game(game, controls)
        self._targets |= {
            drawn.control: (box, taken_at[drawn.control]) for drawn, box in boxes.items() if drawn.control in BUTTONS
        }
        self.screen.layer = game.layer(self._layout.field[:2])

    def _paint_menu(self, menu: Menu, controls: list[DrawnControl]) -> dict[DrawnControl, Box]:
        canvas = self.screen.canvas
        self._painted = None
        menu.draw(canvas)
        games, spare = tiles(canvas.size)
        self._targets = {name: (tile, row_box(name, self._places)) for name, tile in games.items()}
        boxes = dict(zip(controls, split(spare, 1, max(len(controls), 2), 4), strict=False))
        paint_controls(canvas, boxes, menu.hue, menu.viewport.theme.font)
        return boxes

    def _paint_game(self, game: ArcadeGame[Any, Any], controls: list[DrawnControl]) -> dict[DrawnControl, Box]:
        canvas = self.screen.canvas
        translator = game.viewport.translator
        figures = {translator.tr(name): figure for name, figure in game.figures().items()}
        boxes = control_boxes(self._layout, controls, bool(figures))
        title = translator.tr(game.title).upper()
        panels = Panels(title, game.introduction(), game.hue, game.picture(), figures, boxes, game.viewport.theme.font)
        if panels != self._painted:
            self._painted = panels
            paint_panels(canvas, self._layout, panels)
        if piece := game.piece():
            paint_numbers(canvas, self._layout, piece.numbers, game.hue)
        self._field.clear()
        game.draw(self._field)
        if ending := game.endings.get(game.state.phase):
            again = translator.tr(
                phrase("Press {button} to play again")
                if "action" in game.connected
                else phrase("Tap here to play again"),
                button=translator.name("action", phrase("ACTION")),
            )
            game.banner(self._field, translator.tr(ending), again)
        canvas.image.paste(self._field.image, self._layout.field[:2])
        return boxes
