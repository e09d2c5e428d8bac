"""The boids' own presets: the game in the arcade's cabinet, or a swarm that fills the display."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from app.config.knob_ranges import clamp
from app.config.localized_text import phrase
from app.drawing.view import Box, View, Viewport
from app.events import Place
from app.scenes.arcade.scene import Arcade
from app.scenes.base import Gauge, Sizing
from app.scenes.body_walls import BodyWalls
from app.scenes.boids.game import Boids
from app.scenes.boids.params import MOST_BOIDS, USUAL_SWARM, BoidsParams
from app.scenes.boids.swarm_view import Hawk, SwarmView, SwarmViewState
from compute.boids.flock import People
from compute.boids.grid import ROW
from compute.boids.rules import Threat
from compute.dispatch_config import groups
from compute.fix15 import ONE, fix
from compute.readback import LateReading, Pending, request

_LANDMARKS = {"hawk": "The latest finger's predator, or else the knobs' own", "bird": "One bird"}
_GAUGES = {
    "crowd": Gauge("Birds in the marker, where 1 is an even spread. At least 1 with no predator near", placed=True)
}
_SAMPLE = 4096
_RING, _HAWK_NEAR = 0.03, 0.135
"""Of the side of a square with the world's area. A bird that flies straight at a hawk turns just short of the ring."""
_BODY_CELLS = 100
"""Across that square. Birds notice a body from four of them away."""
_BODY_TURN = 0.3
"""Of their top speed."""


class BoidsScene(Arcade[BoidsParams]):
    """The scene of the boids' presets."""

    restart_params = (*Arcade.restart_params, "swarm", "aspect")
    sizing = Sizing("boids", 1000, MOST_BOIDS, usual=USUAL_SWARM, warm_up=8)
    readouts: Mapping[str, str] = {"boids": phrase("Birds")}

    def make_view(self) -> View:
        if not self.params.is_fullscreen:
            return super().make_view()
        self.more_sliders = ("matching", "predator_turn")
        width, height = self.params.places.field
        cells = _BODY_CELLS / math.sqrt(width * height)
        across, down = self.params.places.size
        size = math.ceil(width * cells), math.ceil(height * cells)
        self.body_walls = BodyWalls(self.context.gpu, size, (across * cells, down * cells))
        return _FullscreenView(self)

    def advance(self, steps: int, shown: bool) -> None:
        walls = self.body_walls
        if not (walls and self.crowd.people):
            super().advance(steps, shown)
            return
        game, rules = self._boids, self._boids.flock.rules
        scale, turn = walls.world[0] / rules.width, round(_BODY_TURN * rules.fastest)
        width, height = (cells / scale for cells in walls.world)
        game.their_middles = [
            Threat(
                fix(clamp(person.middle[0], 0, 1) * width),
                fix(clamp(person.middle[1], 0, 1) * height),
                round(0.6 * math.sqrt(min(person.area, 1) * width * height)),
                turn,
            )
            for person in self.crowd.people
        ]
        for _ in range(steps):
            game.people = People(walls.field(self.crowd, self.step + 1), fix(scale), turn)
            super().advance(1, shown)
        game.people, game.their_middles = None, ()

    @classmethod
    def landmarks(cls, params: BoidsParams) -> Mapping[str, str]:
        return _LANDMARKS if params.is_fullscreen else {}

    @classmethod
    def gauges(cls, params: BoidsParams) -> Mapping[str, Gauge]:
        return _GAUGES if params.is_fullscreen else {}

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        if name not in self.gauges(self.params):
            return super().gauge(name, at)
        width, height = self.params.places.field
        scale = np.sqrt([width / height, height / width])
        hawks = np.hypot(*((np.array([hawk.at for hawk in self.view_state().hawks]) - at) * scale).T)
        birds = self.birds(_SAMPLE)

        def crowd() -> float:
            share = float(np.mean(np.hypot(*((birds() - at) * scale).T) < _RING) / (np.pi * _RING**2))
            return share if hawks.min() < _HAWK_NEAR else max(share, 1)

        return crowd

    def birds(self, most: int) -> Pending[NDArray[np.float64]]:
        """The first few, in shares of the world."""
        flock = self._boids.flock
        count = min(most, flock.count)
        world = flock.rules.width, flock.rules.height
        first = request(flock.image, (0, 0, min(count, ROW), groups(count, ROW)))
        return lambda: np.asarray(first().reshape(-1, 4)[:count, :2] / ONE / world)

    def view_state(self) -> SwarmViewState:
        width, height = self.params.places.field
        hawks = [
            Hawk((hawk.x / ONE / width, hawk.y / ONE / height), (hawk.vx, hawk.vy)) for hawk in self._boids.predators()
        ]
        return SwarmViewState(self._boids.flock, hawks, self.step, self.params.clean)

    @property
    def _boids(self) -> Boids:
        assert isinstance(self.game, Boids), "a swarm has no menu"
        return self.game


class _FullscreenView(SwarmView):
    """With no `aspect`, a touch is in shares of a screen that is a little taller than the world."""

    def __init__(self, scene: BoidsScene) -> None:
        places = scene.params.places
        super().__init__(scene.context.gpu, scene.view_state, places.size)
        self._request_birds = scene.birds
        self._bird = LateReading[NDArray[np.float64]](scene.context.gpu.driver, scene.context.live)
        self._share = places.field[1] / places.size[1]

    def world_box(self, viewport: Viewport) -> Box:
        left, top, width, height = super().world_box(viewport)
        return left, top, width, height / self._share

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        match where:
            case "hawk":
                x, y = self._view_state().hawks[-1].at
            case "bird":
                birds = self._bird.latest(self._view_state().step, lambda: self._request_birds(1))
                if birds is None:
                    return None
                x, y = birds[0]
            case str():
                return None
            case _:
                x, y = where
        return self.shown_at(viewport, (x, y * self._share))
