"""The pond on a wall."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.display.painting import Painting
from app.display.presenter import Picture
from app.display.surface import Size
from app.display.view import View, Viewport
from app.scenes.pond import touches
from app.scenes.pond.ground import Ground
from app.scenes.pond.params import PondParams
from app.scenes.pond.stones import Hop
from app.scenes.pond.tank import Dipper
from compute.boids.flock import Flock
from compute.gpu import Gpu
from compute.pond.water import Water


@dataclass(frozen=True)
class PondSight:
    """All that the view reads of its scene."""

    params: PondParams
    step: int
    water: Water
    ground: Ground
    hops: Sequence[Hop]
    dippers: Sequence[Dipper]
    flock: Flock | None


class PondView(View):
    def __init__(self, gpu: Gpu, sight: Callable[[], PondSight]) -> None:
        self._gpu = gpu
        self._sight = sight

    @property
    def natural_size(self) -> Size:  # type: ignore[override]
        return touches.natural_size(self._sight().params.size)

    def draw(self, viewport: Viewport) -> Picture:
        return Painting(self._gpu, viewport.pixels).picture
