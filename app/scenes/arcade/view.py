"""The arcade's screen: a game's field, with its panels round it."""

from typing import Any

from app.config.localized_text import phrase
from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.view import Viewport
from app.scenes.arcade.colours import palette
from app.scenes.arcade.game import ArcadeGame
from app.scenes.arcade.layouts import CabinetLayout
from app.scenes.arcade.panels import Panels, paint_panels
from compute.gpu import Gpu


class CabinetView:
    """The view of the arcade."""

    def __init__(self, gpu: Gpu, layout: CabinetLayout) -> None:
        self.screen = IndexedScreen(gpu, layout.size, palette())
        self._layout = layout
        self._field = Canvas(layout.field)
        self._painted: Panels | None = None

    def paint(self, game: ArcadeGame[Any, Any], viewport: Viewport, in_other_game: bool) -> None:
        panels = _panels_for(game, viewport, in_other_game)
        if panels != self._painted:
            self._painted = panels
            paint_panels(self.screen.canvas, self._layout, panels)
        game.viewport = viewport
        self._field.clear()
        game.draw(self._field)
        ending = game.endings.get(game.state.phase)
        if ending:
            translator = viewport.translator
            button = translator.name("action", phrase("ACTION"))
            again = translator.tr(
                phrase("Tap here to play again") if viewport.by_touch else phrase("Press {button} to play again"),
                button=button,
            )
            game.banner(self._field, translator.tr(ending), again)
        self.screen.canvas.image.paste(self._field.image, self._layout.corner)
        self.screen.layer = game.layer()


def _panels_for(game: ArcadeGame[Any, Any], viewport: Viewport, in_other_game: bool) -> Panels:
    """The game's own English hints are lettered in lower case, and any others as they were written."""
    translator = viewport.translator
    own = {control: hint if translator.translation(hint) else hint.lower() for control, hint in game.actions.items()}
    reworded = translator.hints(own, in_other_game)
    about = (viewport.by_touch and game.about_by_touch) or game.about
    return Panels(
        title=translator.tr(game.title).upper(),
        about=translator.tr(phrase("Demonstration. Touch any control to play.") if game.attract else about),
        hue=game.hue,
        figures={translator.tr(name): figure for name, figure in game.figures().items()},
        hints={control: reworded[control] for control in own},
        translator=translator,
        by_touch=viewport.by_touch,
        font=viewport.theme.font,
    )
