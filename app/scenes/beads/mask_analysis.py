"""Measurements of a picture of open and solid cells, all in integers so that they are the same on every machine."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.bool_]
Ring = NDArray[np.int64]
"""The corners of a closed figure, in half cells."""

_TOLERANCE = 2.2
"""Half cells by which a side may stray from the staircase that it stands for."""


def roomy(open_cells: Cells, radius: float) -> Cells:
    """The cells that are further than `radius` from every solid one, and from any beyond the edge."""
    reach = int(radius)
    height, width = open_cells.shape
    solid = np.pad(~open_cells, ((reach, reach), (reach + 1, reach)), constant_values=True)
    totals = np.cumsum(solid, axis=1, dtype=np.int16)
    clear = open_cells.copy()
    for down in range(-reach, reach + 1):
        half = int(math.sqrt(radius * radius - down * down))
        band = totals[reach + down :][:height]
        clear &= band[:, reach + 1 + half :][:, :width] == band[:, reach - half :][:, :width]
    return clear


def joined_to(open_cells: Cells, x: int, y: int) -> Cells:
    """The open cells that can be reached from this one. None, if it is solid."""
    stride = open_cells.shape[1] + 1
    flat = np.pad(open_cells, ((0, 0), (1, 0))).reshape(-1)
    starts, ends = (np.flatnonzero(np.diff(flat, append=False)) + 1).reshape(-1, 2).T
    touching = [
        list(
            zip(
                np.searchsorted(ends, starts + shift, "right").tolist(),
                np.searchsorted(starts, ends + shift).tolist(),
                strict=True,
            )
        )
        for shift in (-stride, stride)
    ]
    found = np.zeros_like(flat)
    waiting = [int(np.searchsorted(starts, y * stride + x + 1, "right")) - 1] if open_cells[y, x] else []
    while waiting:
        run = waiting.pop()
        if not found[starts[run]]:
            found[starts[run] : ends[run]] = True
            waiting += [other for runs in touching for other in range(*runs[run])]
    return found.reshape(-1, stride)[:, 1:]


def edge_length(open_cells: Cells) -> int:
    padded = np.pad(open_cells, 1)
    return int(np.diff(padded, axis=0).sum() + np.diff(padded, axis=1).sum())


def outlines(open_cells: Cells) -> list[Ring]:
    """Every boundary between open and solid, with as few corners as keep its shape."""
    return [_simplified(ring) for ring in _staircases(open_cells)]


def _staircases(open_cells: Cells) -> Iterator[Ring]:
    """Through the middle of each side of a cell that has a solid neighbour there, and through the corners of boxes."""
    padded = np.pad(open_cells, 1)
    sides = set()
    for way_x, way_y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        beyond = np.roll(padded, (way_x, -way_y), axis=(0, 1))  # on the left of one who walks that way
        rows, columns = np.nonzero(padded & ~beyond)
        middles = zip((2 * columns - 1 + way_y).tolist(), (2 * rows - 1 - way_x).tolist(), strict=True)
        sides |= {(x, y, way_x, way_y) for x, y in middles}
    for side in sorted(sides):
        ring = []
        while side in sides:
            sides.remove(side)
            ring.append(side)
            x, y, way_x, way_y = side
            turns = ((-way_y, way_x), (way_x, way_y), (way_y, -way_x))
            onward = [(x + way_x + next_x, y + way_y + next_y, next_x, next_y) for next_x, next_y in turns]
            side = next((one for one in onward if one in sides or one == ring[0]), side)
        if ring:
            yield _with_square_corners(np.array(ring))


def _with_square_corners(sides: NDArray[np.int64]) -> Ring:
    """A side's middle moves to its end where two straight runs meet there."""
    ways = sides[:, 2:]
    straight = np.all([ways == np.roll(ways, back, axis=0) for back in (1, 2)], axis=(0, 2))
    corner = straight & np.roll(straight, -3) & (ways != np.roll(ways, -1, axis=0)).any(axis=1)
    return np.asarray(sides[:, :2] + ways * corner[:, None])


def _simplified(ring: Ring) -> Ring:
    """By Douglas and Peucker's method, from two corners that are far apart."""
    closed = np.roll(ring, -int(np.argmin(ring.sum(axis=1))), axis=0)
    closed = np.concatenate([closed, closed[:1]])
    far = int(np.argmax(((closed - closed[0]) ** 2).sum(axis=1)))
    kept = {0, far}
    waiting = [(0, far), (far, len(ring))]
    while waiting:
        first, last = waiting.pop()
        across, down = (closed[last] - closed[first]).tolist()
        strays = np.abs((closed[first:last] - closed[first]) @ (down, -across))
        worst = int(np.argmax(strays))
        if int(strays[worst]) ** 2 > _TOLERANCE**2 * (across * across + down * down):
            kept.add(first + worst)
            waiting += [(first, first + worst), (first + worst, last)]
    return closed[sorted(kept)]
