"""What a picture shows besides the heights."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.scenes.pond.ground import Ground
from app.scenes.pond.params import PondParams
from app.scenes.pond.stones import Hop
from app.scenes.pond.tank import Dipper
from compute.boids.flock import Flock


@dataclass(frozen=True)
class Sight:
    params: PondParams
    step: int
    ground: Ground
    hops: Sequence[Hop]
    dippers: Sequence[Dipper]
    flock: Flock | None
    shaken: bool
    """The knobs have just been swung to and fro."""
    figures: str
    """What the knobs are set to."""
