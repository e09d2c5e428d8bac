"""What a host needs to know of the beads, counted on the GPU."""

from dataclasses import dataclass, field

from compute.beads.beads import HERE, Beads
from compute.beads.forces import NOWHERE
from compute.boids.grid import over
from compute.counters import Counters
from compute.dispatch_config import groups
from compute.gpu import Gpu

MOST_BARS = 64
ENERGY_UNIT = 2.0**-12
"""Of `BeadStats.energy`, in the squares of diameters a step."""
VIRIAL_UNIT = 2.0**-10
"""Of `BeadStats.virial`, in square diameters a step."""
_FIRST_BAR = 8
_STRIPES = 64
_RUN = 8


@dataclass(frozen=True)
class StatsQuery:
    """What to count of the beads. In fix15."""

    gate_line: int = 0
    bins_line: int = NOWHERE
    bar_width: int = NOWHERE
    bars: int = 1
    by_speed: bool = False
    """Otherwise the bars count the beads below `bins_line`, by their place across."""
    paint_line: int = NOWHERE
    """Beads that are counted below this take their bar's number, plus 1, as their colour."""


@dataclass(frozen=True)
class BeadStats:
    """The counts that answer a `StatsQuery`."""

    above_gate: int
    moving: int
    """Faster than a 512th of a diameter a step."""
    wall_knocks: int
    bead_knocks: int
    loudness: int
    """The sum of the knocks' levels, each from 1 to 15."""
    sides: int
    """The sum of each level times its sixteenth of the width, from 0."""
    energy: int
    """The sum of the squares of the speeds."""
    virial: int = field(default=0, kw_only=True)
    """With `by_speed`: closing speed times distance, summed over both beads of each collision of the next substep."""
    bars: tuple[int, ...]


class StatsCounter:
    """Counts the beads on the GPU.

    Asking does not wait for the GPU. Taking the answer a step or two later does not either.
    """

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._tally = Counters(gpu, _FIRST_BAR + MOST_BARS, _STRIPES, lag=1)
        self._bars = 0

    def ask(self, beads: Beads, questions: StatsQuery) -> None:
        kernel = self._gpu.kernel(
            HERE / "census.comp",
            RUN=_RUN,
            STRIPES=_STRIPES,
            FIRST_BAR=_FIRST_BAR,
            MOST_BARS=MOST_BARS,
            GAS=questions.by_speed,
        )
        uniforms = beads.bind_with_cells() | vars(questions)
        del uniforms["by_speed"]
        self._tally.begin(0)
        kernel.run(*over(groups(beads.count, _RUN)), total=beads.count, width=beads.world[0], **uniforms)
        self._tally.end()
        self._bars = questions.bars

    def answer(self) -> BeadStats:
        """To the last question, once."""
        self._tally.settle()
        totals = [self._tally.take(counter) for counter in range(_FIRST_BAR + self._bars)]
        above_gate, moving, wall_knocks, bead_knocks, loudness, sides, energy, virial, *bars = totals
        return BeadStats(
            above_gate, moving, wall_knocks, bead_knocks, loudness, sides, energy, tuple(bars), virial=virial
        )
