"""How the kernels divide their work among threads and dispatches. Every division gives the same bits."""

from dataclasses import dataclass
from typing import Literal


def groups(items: int, per_group: int) -> int:
    return -(-items // per_group)


@dataclass(frozen=True)
class BallConfig:
    """How the balls' kernel divides its work. For `galton/step.comp`."""

    group_x: int
    group_y: int
    run: int
    """Balls, or pairs, that a thread takes in turn."""
    paired: bool
    drawn: bool = False
    """Whether `galton/step.frag` takes the few steps of a frame. Only llvmpipe may."""

    def __str__(self) -> str:
        text = f"group {self.group_x}x{self.group_y}, run {self.run}"
        return f"{text}, paired" if self.paired else text


@dataclass(frozen=True)
class WaveConfig:
    """How the waves' kernel divides its work. For `pond/update.comp`."""

    depth: int
    """Updates for each trip to memory: a power of 2."""
    span: int
    """Texels of four cells for each thread."""
    group: int
    sharing: bool
    rows: int
    """The tallest strip."""
    busy: int
    """The strips that it takes to keep the device busy."""
    drawn: bool = False
    """Whether `pond/update.frag` takes each update, in place of all this."""

    def strips(self, size: tuple[int, int], depth: int) -> tuple[int, int]:
        """How many strips lie side by side, and the rows in each."""
        kept = self.span * (self.group if self.sharing else 1) - 2 * groups(depth, 4)
        across = groups(size[0], 4 * kept)
        down = max(groups(size[1], self.rows), groups(self.busy, across))
        return across, max(groups(size[1], down), 2 * depth)

    def __str__(self) -> str:
        if self.drawn:
            return "drawn"
        return f"depth {self.depth}, span {self.span}, group {self.group}, rows {self.rows}, strips {self.busy}"


@dataclass(frozen=True)
class GroupConfig:
    """The group size of a kernel with a thread for each item. For `boids/steer.comp`."""

    group: int

    def __str__(self) -> str:
        return f"group {self.group}"


@dataclass(frozen=True)
class BeadConfig:
    """How the beads' substeps divide their work, with a thread for each bead."""

    group: int
    walks: Literal[1, 3] = 1
    """For `beads/neighbours.glsl`. A gas has too few neighbours to need more than one."""

    def __str__(self) -> str:
        return f"group {self.group}, walks {self.walks}"


Division = BallConfig | WaveConfig | GroupConfig | BeadConfig


@dataclass(frozen=True)
class DispatchConfig:
    """How every kernel divides its work.

    Windows resets a driver that is busy for 2 s, so each `most_` bounds the work of one dispatch.

    Until the GPU has been timed, they are about a third of a second for the weakest that has OpenGL 4.3.
    """

    balls: BallConfig
    waves: WaveConfig
    boids: GroupConfig
    beads: BeadConfig
    most_ball_steps: int = 1 << 24
    most_cell_updates: int = 1 << 26
    most_neighbours: int = 1 << 28
    most_bead_substeps: int = 1 << 22


Candidates = dict[str, tuple[Division, ...]]
"""For each of a plan's divisions, those worth timing. The first serves until they have been timed."""

CARD_CANDIDATES: Candidates = {
    "balls": (
        BallConfig(16, 16, run=1, paired=False),
        BallConfig(32, 2, run=1, paired=False),
        BallConfig(128, 1, run=1, paired=False),
        BallConfig(256, 1, run=1, paired=False),
        BallConfig(32, 4, run=4, paired=False),
        BallConfig(32, 4, run=1, paired=True),
    ),
    # At depth 8 AMD's compiler takes all 256 registers, leaving none to hide memory's latency. At 4 it takes 84.
    "waves": (
        WaveConfig(depth=4, span=1, group=128, sharing=True, rows=64, busy=1024),
        WaveConfig(depth=1, span=1, group=64, sharing=True, rows=16, busy=8192),
        WaveConfig(depth=2, span=1, group=64, sharing=True, rows=32, busy=4096),
        WaveConfig(depth=4, span=1, group=64, sharing=True, rows=64, busy=4096),
        WaveConfig(depth=4, span=1, group=256, sharing=True, rows=128, busy=256),
        WaveConfig(depth=8, span=1, group=64, sharing=True, rows=128, busy=2048),
        WaveConfig(depth=8, span=1, group=128, sharing=True, rows=128, busy=512),
    ),
    "boids": (GroupConfig(64), GroupConfig(128), GroupConfig(256)),
    "beads": (BeadConfig(128), BeadConfig(64), BeadConfig(256)),
}

SOFTWARE_CANDIDATES: Candidates = {
    "balls": (
        BallConfig(64, 1, run=16, paired=True, drawn=True),
        BallConfig(64, 1, run=16, paired=False, drawn=True),
        BallConfig(16, 1, run=64, paired=True, drawn=True),
    ),
    "waves": (
        WaveConfig(depth=1, span=4, group=8, sharing=False, rows=64, busy=64, drawn=True),
        WaveConfig(depth=4, span=5, group=8, sharing=False, rows=64, busy=64),
    ),
    "boids": (GroupConfig(64), GroupConfig(256)),
    "beads": (BeadConfig(64, walks=3), BeadConfig(64)),
}


def first_plan(candidates: Candidates) -> DispatchConfig:
    return DispatchConfig(**{name: divisions[0] for name, divisions in candidates.items()})  # type: ignore[arg-type]
