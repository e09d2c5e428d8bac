"""What each cell is made of, as one word: rho (fix15) << 17 | k (fix15) << 2 | a count.

The count is of the beaches that the cell lies in or, where the word's top bit is set, of its sides that meet a wall
which does not hold the surface.

A beach is a band along the grid's edge that takes in a head-on wave of any length. Drag alone cannot do that, because
long waves bounce off it. The wave equation (d/dt + s - c d/dx)(d/dt + s + c d/dx) u = 0 returns nothing, whatever s(x)
is; multiplied out, it has a drag of 2 s and a spring of s^2 - c s'. With s a cotangent that rises from 0 to infinity
at the wall, that spring is a small, constant lift.

A dry cell's height stays 0, so by itself it holds the surface. For a free wall, its wet neighbour puts its own height
in that one's place. An absorbing wall is a free one with the drag that the water beyond it would have given.
"""

from functools import lru_cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from compute.fix15 import ONE

BEACH = 24
"""In cells, not counting the dry rim."""
FASTEST = 0.7
MOST_DAMPING = 0.03
"""The update is stable while speed^2 < (2 - damping) / 4."""
_LIFT = 33 / 8192
"""Just under (pi / (2 BEACH + 1))^2. Any more and the beach would raise the water by itself."""

_BESIDE_A_WALL = np.int32(-(2**31))

Medium = NDArray[np.int32]
Part = tuple[slice, slice]
"""Rows and columns, each with its start and its stop."""
Wall = Literal["hold", "free", "absorb"]
WALLS: tuple[Wall, ...] = get_args(Wall)


def whole(cells: NDArray[np.generic]) -> Part:
    return slice(0, cells.shape[0]), slice(0, cells.shape[1])


@lru_cache(8)
def _drag_across(length: int) -> NDArray[np.float64]:
    """2 s / c for each cell between two walls. A recurrence makes the sine, so that no libm's last bit is in it."""
    sine = [0.0, 1.0]
    for _ in range(BEACH):
        sine.append((2 - _LIFT) * sine[-1] - sine[-2])
    drag = np.zeros(length)
    drag[1 : BEACH + 1] = [(sine[cell + 1] - sine[cell - 1]) / sine[cell] for cell in range(1, BEACH + 1)]
    return drag + drag[::-1]


def _packed(rho: NDArray[np.float64], drag: NDArray[np.float64] | float, beaches: NDArray[np.int32] | int) -> Medium:
    words = (rho * ONE).astype(np.int32) << 17 | np.minimum(drag * ONE, ONE - 1).astype(np.int32) << 2 | beaches
    return np.where(rho > 0, words, 0)


def medium(
    ground: NDArray[np.uint8],
    speeds: NDArray[np.float64],
    damping: float,
    beaches: bool,
    walls: NDArray[np.uint8] | None = None,
    rim: Wall = "hold",
    part: Part | None = None,
) -> Medium:
    """`speeds[ground[y, x]]` is in cells an update, and 0 for land. The grid's rim is always dry.

    `walls` is indexed likewise, and gives each kind of land's place in `WALLS`.
    """
    height, width = ground.shape
    rows, columns = part or whole(ground)
    greys = ground[rows, columns]
    words = _packed(speeds * speeds, damping, 0).take(greys)
    down = _drag_across(height)[rows] if beaches else np.zeros(len(greys))
    across = _drag_across(width)[columns] if beaches else np.zeros(greys.shape[1])
    free, absorbing = _walls_beside(ground, walls, rim, (rows, columns))
    y, x = np.nonzero(((down > 0)[:, None] | (across > 0) | (free + absorbing > 0)) & (words != 0))
    speed = speeds.take(greys[y, x])
    sides = (free + absorbing)[y, x].clip(0, 3).astype(np.int32)
    taking = absorbing[y, x].clip(0, 2).astype(np.float64)
    # Two sides stand for a slanting wall. Less mass would return still less of a wave, but is not stable.
    drag = speed * (down[y] + across[x] + np.sqrt(taking))
    mass = 1 - taking / 4
    # As if the drag acted on the mean of this update's velocity and the next's, which is stable at any size.
    inertia = mass + drag / 2
    count = np.where(sides, sides | _BESIDE_A_WALL, (down[y] > 0).astype(np.int32) + (across[x] > 0))
    words[y, x] = _packed(speed * speed / inertia, (drag + damping * mass) / inertia, count)
    words[np.arange(rows.start, rows.stop) % (height - 1) == 0] = 0
    words[:, np.arange(columns.start, columns.stop) % (width - 1) == 0] = 0
    return words


def slopes(ground: NDArray[np.uint8], speeds: NDArray[np.float64], beaches: bool, part: Part | None = None) -> Medium:
    """For the rule div(c^2 grad u), each cell's slope to the right (fix15) << 16 | its slope downwards (fix15).

    Two cells whose c^2 are a and b are coupled by the harmonic mean, which is a (1 + slope) for the slope
    (b - a) / (b + a). There is none towards land, nor across a beach, whose lift would then raise the water.
    """
    height, width = ground.shape
    rows, columns = (np.arange(cells.start, cells.stop + 1) for cells in part or whole(ground))
    greys = ground.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    own, squares = greys[:-1, :-1], speeds * speeds
    margin = BEACH + 1 if beaches else 1
    words = np.zeros(own.shape, np.int32)
    for beyond, places, side, shift in (
        (greys[:-1, 1:], columns[:-1], width, 16),
        (greys[1:, :-1], rows[:-1, None], height, 0),
    ):
        found = np.nonzero((own != beyond) & (margin <= places) & (places < side - margin - 1))
        a, b = squares.take(own[found]), squares.take(beyond[found])
        slope = np.divide(b - a, b + a, out=np.zeros_like(a), where=a * b > 0)
        words[found] |= (np.rint(slope * ONE).astype(np.int32) & 0xFFFF) << shift
    return words


def _walls_beside(
    ground: NDArray[np.uint8], walls: NDArray[np.uint8] | None, rim: Wall, part: Part
) -> list[NDArray[np.uint8]]:
    """For each cell, how many of its sides meet a free wall, and how many an absorbing one."""
    rows, columns = (np.arange(cells.start - 1, cells.stop + 1) for cells in part)
    greys = ground.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    kinds = np.zeros_like(greys) if walls is None else walls.take(greys)
    kinds[(rows <= 0) | (rows >= ground.shape[0] - 1)] = WALLS.index(rim)
    kinds[:, (columns <= 0) | (columns >= ground.shape[1] - 1)] = WALLS.index(rim)
    found = [(kinds == WALLS.index(wall)).view(np.uint8) for wall in WALLS[1:]]
    return [each[:-2, 1:-1] + each[2:, 1:-1] + each[1:-1, :-2] + each[1:-1, 2:] for each in found]


def open_water(size: tuple[int, int], speed: float = 0.35356, damping: float = 2**-9, beaches: bool = False) -> Medium:
    return medium(np.zeros(size[::-1], np.uint8), np.array([speed]), damping, beaches)
