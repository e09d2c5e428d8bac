"""All that the pond's view reads of its scene."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from app.scenes.common.depth_map import Ground
from app.scenes.pond.apparatus import Shape, Source
from app.scenes.pond.instruments.probes import Trace
from app.scenes.pond.params import PondParams
from app.scenes.pond.stones import Hop
from app.scenes.pond.water.oscillators import AMPLITUDE, Oscillator
from compute.boids.flock import Flock
from compute.pond.water import UNIT, Water


@dataclass(frozen=True)
class PondViewState:
    params: PondParams
    step: int
    water: Water
    ground: Ground
    hops: Sequence[Hop]
    oscillators_of: Sequence[Oscillator]
    flock: Flock | None
    home: PondParams
    """The preset's values."""
    stones: Sequence[tuple[float, float]]
    """On the shore."""
    splash: tuple[float, float] | None
    slice_is_free: bool
    """Whether visitors may move it."""
    traces: Callable[[], Sequence[Trace]] = tuple
    figures: Callable[[], Mapping[str, float]] = dict
    chosen: Shape | Source | None = None
    """In the editor, where its grips are to be shown."""

    @property
    def gain(self) -> float:
        """What makes the raw height of a usual wave 1."""
        return self.params.gain / (AMPLITUDE * UNIT["stable"])
