"""A machine's shape, whatever its size: its hollow, its gate, its pegs and its bins. Lengths are in cells."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, Self

import numpy as np

from app.config.file_tracking import Digest
from app.errors import UserError
from app.scenes.beads.mask_analysis import Cells, Ring, edge_length, outlines, roomy
from app.scenes.common.depth_map import filled, ground_of
from app.scenes.common.grid_layout import GridLayout
from app.scenes.common.mask import WET
from app.scenes.common.outlines import Pose
from app.scenes.common.shapes import Outline
from compute.beads.walls import Point
from compute.pond.medium import Wall

Kind = Literal["board", "hourglass", "gas"]
_LONGER_SIDE = 816
_MOST_EDGE = 60_000
_NECKS = {"board": 0.062, "hourglass": 0.075, "gas": 0}
"""Half the throat that the gate's jaws slide in, as a share of the width."""
JAW_SLOPES = {"board": 0.36, "hourglass": 0.8, "gas": 0}
_FUNNEL_SLOPE = 0.3
_PEG_ROOM = 0.46
"""From a peg's middle to any wall, so that no bead lodges between them. It is a share of a bin's width."""


@dataclass(frozen=True)
class Geometry:
    """The shape of a bean machine, before it is scaled."""

    kind: Kind
    size: tuple[int, int]
    rows: int
    peg_share: float
    """A peg's radius, as a share of a bin's width."""
    bins: int
    gate_y: int
    bins_y: int
    mask: Path | None
    black_below: int
    digests: tuple[Digest, ...]
    shapes: tuple[Outline, ...]
    spacing: float
    gap: float
    focus: float
    walls: Wall = "hold"

    def pose_of(self, shape: Outline) -> Pose:
        return Pose()

    def with_only(self, shapes: int) -> Self:
        return replace(self, shapes=self.shapes[:shapes])

    @property
    def layout(self) -> GridLayout:
        return GridLayout(self.size, None, 0, False)

    @property
    def neck(self) -> int:
        return round(_NECKS[self.kind] * self.size[0])

    @property
    def throat(self) -> float:
        """Half its height."""
        return JAW_SLOPES[self.kind] * self.neck + 2

    @property
    def pitch(self) -> float:
        return self.size[0] / max(self.bins, 1)

    @property
    def peg_radius(self) -> float:
        return self.peg_share * self.pitch

    @cached_property
    def hollow(self) -> Cells:
        width, height = self.size
        left = self._left_of_gate()
        case = filled([left, [(width - x, y) for x, y in left]], 0, height, width) if self.neck else False
        return np.asarray((ground_of(self) >= WET) & np.logical_not(case))

    def check_detail(self) -> None:
        if edge_length(self.hollow) > _MOST_EDGE:
            source = f"mask: {self.mask} has" if self.mask else "shapes: they have"
            raise UserError(f"{source} too much fine detail for walls. Use plain areas of black and white.")

    @cached_property
    def outlines(self) -> list[Ring]:
        return outlines(self.hollow)

    @cached_property
    def pegs(self) -> list[Point]:
        """In staggered rows, with one beneath the gate."""
        if not self.rows:
            return []
        width = self.size[0]
        clear = roomy(self.hollow, _PEG_ROOM * self.pitch)
        top = self.gate_y + self.throat + 0.45 * self.pitch
        places = [
            (width / 2 + (column + row % 2 / 2) * self.pitch, top + row * (self.bins_y - top) / max(self.rows - 1, 1))
            for row in range(self.rows)
            for column in range(-self.bins, self.bins)
        ]
        return [(x, y) for x, y in places if 0 < x < width and clear[int(y), math.ceil(x) - 1 : int(x) + 1].all()]

    def _left_of_gate(self) -> list[Point]:
        """On a board, a wedge that is a funnel whichever way up it is. Otherwise a bar, for the shapes to hide."""
        lip = self.size[0] / 2 - self.neck
        flare = self.throat + (_FUNNEL_SLOPE * lip if self.kind == "board" else 0)
        return [
            (0, self.gate_y - flare),
            (lip, self.gate_y - self.throat),
            (lip, self.gate_y + self.throat),
            (0, self.gate_y + flare),
        ]


@lru_cache(8)
def measured(blueprint: Geometry) -> Geometry:
    """An equal one that has its measurements already, if there is one."""
    blueprint.check_detail()
    return blueprint


def size_for(aspect: float) -> tuple[int, int]:
    """Even, so that the gate lies between two cells."""
    width = 2 * round(_LONGER_SIDE * min(aspect, 1) / 2)
    return width, 2 * round(width / aspect / 2)
