"""All that the pond's view reads of its scene."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from app.scenes.common.depth_map import Ground
from app.scenes.common.shapes import Shape
from app.scenes.pond.instruments.probes import Trace
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.stones import Hop
from app.scenes.pond.water.oscillators import AMPLITUDE, Oscillator
from compute.boids.flock import Flock
from compute.pond.water import UNIT, Water


@dataclass(frozen=True)
class PondViewState:
    """One moment of a pond or a tank."""

    params: PondParams
    step: int
    water: Water
    ground: Ground
    hops: Sequence[Hop]
    oscillators: Sequence[Oscillator]
    preset_params: PondParams
    """The preset's values."""
    slice_is_free: bool
    """Whether visitors may move it."""
    flock: Flock | None = None
    stones: Sequence[tuple[float, float]] = ()
    """On the shore."""
    splash: tuple[float, float] | None = None
    traces: Callable[[], Sequence[Trace]] = tuple
    figures: Callable[[], Mapping[str, float]] = dict
    chosen: Shape | Source | None = None
    """In the editor, where its grips are to be shown."""

    @property
    def gain(self) -> float:
        """What makes the raw height of a usual wave 1."""
        return self.params.gain / (AMPLITUDE * UNIT["stable"])
