"""The arcade's screen: a game's field, with its panels round it."""

from typing import Any

from app.display.canvas import Canvas
from app.display.screen import Screen
from app.display.view import Viewport
from app.scenes.arcade.game import ArcadeGame
from app.scenes.arcade.layouts import Layout
from app.scenes.arcade.looks import palette
from app.scenes.arcade.panels import Panels, paint_panels
from compute.gpu import Gpu


class Cabinet:
    def __init__(self, gpu: Gpu, layout: Layout) -> None:
        self.screen = Screen(gpu, layout.size, palette())
        self._layout = layout
        self._field = Canvas(layout.field)
        self._painted: Panels | None = None

    def paint(self, game: ArcadeGame[Any, Any], viewport: Viewport, visiting: bool) -> None:
        panels = _panels_for(game, viewport, visiting)
        if panels != self._painted:
            self._painted = panels
            paint_panels(self.screen.canvas, self._layout, panels)
        game.viewport = viewport
        self._field.clear()
        game.draw(self._field)
        if title := game.endings.get(game.state.phase):
            game.banner(self._field, title, f"Press {viewport.wording.name('action', 'ACTION')} to play again")
        self.screen.canvas.image.paste(self._field.image, self._layout.corner)
        self.screen.layer = game.layer()


def _panels_for(game: ArcadeGame[Any, Any], viewport: Viewport, visiting: bool) -> Panels:
    """The game's own hints are lettered in lower case, and a show's as they were written."""
    wording = viewport.wording
    own = {control: hint if hint in wording.words else hint.lower() for control, hint in game.actions.items()}
    reworded = wording.hints(own, visiting)
    return Panels(
        title=game.name.upper(),
        about="Demonstration. Touch any control to play." if game.attract else game.about,
        hue=game.hue,
        figures=game.figures(),
        hints={control: reworded[control] for control in own},
        names=dict(wording.names),
        font=viewport.theme.font,
    )
