"""The boids' own presets: the game in the arcade's cabinet, or a swarm that fills the wall."""

from collections.abc import Mapping

from app.display.view import View, Viewport
from app.scenes.arcade.scene import Arcade
from app.scenes.base import Sizing
from app.scenes.boids.game import Boids
from app.scenes.boids.params import MOST_BOIDS, BoidsParams
from app.scenes.boids.swarm_view import SwarmSight, SwarmView
from compute.fix15 import ONE


class BoidsScene(Arcade[BoidsParams]):
    fixed = ("layout", "swarm", "aspect")
    sizing = Sizing("boids", 1000, MOST_BOIDS, usual=30_000, warm_up=8)
    readouts: Mapping[str, str] = {"boids": "Birds"}

    def make_view(self) -> View:
        return _WallView(self) if self.params.on_wall else super().make_view()

    def sight(self) -> SwarmSight:
        assert isinstance(self.game, Boids), "a swarm has no menu"
        hawk = self.game.state.predator
        width, height = self.params.places.field
        return SwarmSight(
            flock=self.game.flock,
            predator=(hawk.x / ONE / width, hawk.y / ONE / height),
            heading=(hawk.vx / ONE, hawk.vy / ONE),
            step=self.step,
            clean=self.params.clean,
        )


class _WallView(SwarmView):
    """With no `aspect`, a touch is in shares of a screen that is a little taller than the world."""

    def __init__(self, scene: BoidsScene) -> None:
        places = scene.params.places
        super().__init__(scene.stage.gpu, scene.sight, places.size)
        self._share = places.field[1] / places.size[1]

    def touch_at(self, viewport: Viewport, x: float, y: float) -> tuple[float, float]:
        across, down = super().touch_at(viewport, x, y)
        return across, down * self._share
