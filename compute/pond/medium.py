"""What each cell is made of, as one word: rho (fix15) << 17 | k (fix15) << 2 | the beaches that it lies in.

A beach is a band along the grid's edge that takes in a head-on wave of any length. Drag alone cannot do that, because
long waves bounce off it. The wave equation (d/dt + s - c d/dx)(d/dt + s + c d/dx) u = 0 returns nothing, whatever s(x)
is; multiplied out, it has a drag of 2 s and a spring of s^2 - c s'. With s a cotangent that rises from 0 to infinity
at the wall, that spring is a small, constant lift.
"""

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

Medium = NDArray[np.int32]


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


def medium(ground: NDArray[np.uint8], speeds: NDArray[np.float64], damping: float, beaches: bool) -> Medium:
    """`speeds[ground[y, x]]` is in cells an update, and 0 for land. The grid's rim is always dry."""
    words = _packed(speeds * speeds, damping, 0).take(ground)
    if beaches:
        down, across = (_drag_across(length) for length in ground.shape)
        near = slice(BEACH + 1)
        far = slice(-BEACH - 1, None)
        whole = slice(None)
        for rows, columns in ((near, whole), (far, whole), (whole, near), (whole, far)):
            speed = speeds.take(ground[rows, columns])
            vertical = down[rows, None]
            level = across[columns]
            drag = speed * (vertical + level)
            # As if the drag acted on the mean of this update's velocity and the next's, which is stable at any size.
            inertia = 1 + drag / 2
            count = (vertical > 0).astype(np.int32) + (level > 0)
            words[rows, columns] = _packed(speed * speed / inertia, (drag + damping) / inertia, count)
    words[[0, -1]] = 0
    words[:, [0, -1]] = 0
    return words


def open_water(size: tuple[int, int], speed: float = 0.35356, damping: float = 2**-9, beaches: bool = False) -> Medium:
    return medium(np.zeros(size[::-1], np.uint8), np.array([speed]), damping, beaches)
