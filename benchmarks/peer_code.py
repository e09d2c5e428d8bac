"""What one would write without Pegpond: balls and waves in NumPy and Numba, and beads in pymunk.

`numba_same_update` gives the same bits as Pegpond's waves. The others do less than the kernels that they are set
beside, which favours them. The balls have no walls, ages or sounds, and fixed settings. The simple waves have one speed
and no walls. The beads only rest in a box.
"""

import numba
import numpy as np
import pymunk
from numpy.typing import NDArray

from compute.fix15 import ONE
from compute.pond.water import HIGHEST

Integers = NDArray[np.int32]
BINS = 17
_GRAVITY = 3 * ONE // 4
_START_X = 320 * ONE
_START_Y = 66 * ONE
_THROWS = 1 << 16


@numba.njit(inline="always", error_model="numpy")
def _struck(x: int, y: int, vx: int, vy: int) -> tuple[int, int, int, int]:
    """A ball after the nearest peg has had its say."""
    row = max(min(((y >> 15) - 80) // 19, 15), 0)
    column = max(min(((x >> 15) - 301 + 19 * row) // 38, row), 0)
    peg_x = (320 + 38 * column - 19 * row) * ONE
    peg_y = (89 + 19 * row) * ONE
    across = abs(x - peg_x)
    down = abs(y - peg_y)
    if max(across, down) >= 8 * ONE:
        return x, y, vx, vy
    apart = max((31471 * max(across, down) >> 15) + (13035 * min(across, down) >> 15), 1)
    normal_x = across * ONE // apart * (1 if x > peg_x else -1)
    normal_y = down * ONE // apart * (1 if y > peg_y else -1)
    push = -2 * ((normal_x * vx >> 15) + (normal_y * vy >> 15))
    if push <= 0:
        return x, y, vx, vy
    return (
        peg_x + (normal_x * (apart + ONE) >> 15),
        peg_y + (normal_y * (apart + ONE) >> 15),
        vx + (normal_x * push >> 15) >> 1,
        vy + (normal_y * push >> 15) >> 1,
    )


@numba.njit(parallel=True, error_model="numpy")
def _step_balls(balls: Integers, throws: Integers, tallies: NDArray[np.int64]) -> None:
    for thread in numba.prange(len(balls)):
        own = balls[thread]
        for number in range(len(own)):
            ball = own[number]
            x, y, vx, vy = _struck(int(ball[0]), int(ball[1]), int(ball[2]), int(ball[3]))
            if y <= 400 * ONE:
                vy += _GRAVITY
                x += vx
                y += vy
            else:
                tallies[thread, max(min(((x >> 15) + 3) // 38, BINS - 1), 0)] += 1
                vx = int(throws[(number + x) & (_THROWS - 1)])
                vy = 0
                x = _START_X
                y = _START_Y
            ball[0] = x
            ball[1] = y
            ball[2] = vx
            ball[3] = vy


class NumbaBalls:
    """The `rp2040` rule on 16 rows, in fix15, on every core."""

    def __init__(self, count: int) -> None:
        threads = numba.get_num_threads()
        dice = np.random.default_rng(0)
        self._throws = dice.integers(1 - ONE, ONE + 1, _THROWS, np.int32)
        self._balls = np.zeros((threads, count // threads, 4), np.int32)
        self._balls[..., :2] = _START_X, _START_Y
        self._balls[..., 2] = dice.choice(self._throws, self._balls.shape[:2])
        self._tallies = np.zeros((threads, 64), np.int64)  # wide enough that no two threads share a cache line
        self.count = threads * (count // threads)

    @property
    def bins(self) -> list[int]:
        return [int(landed) for landed in self._tallies.sum(axis=0)[:BINS]]

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            _step_balls(self._balls, self._throws, self._tallies)


def numpy_update(now: Integers, before: Integers) -> None:
    """Turns the heights `before` into the next ones."""
    height = now[1:-1, 1:-1]
    rising = height - before[1:-1, 1:-1]
    around = now[:-2, 1:-1] + now[2:, 1:-1] + now[1:-1, :-2] + now[1:-1, 2:]
    before[1:-1, 1:-1] = height + rising - (rising + 256 >> 9) + (around - 4 * height + 4 >> 3)


@numba.njit(parallel=True)
def numba_update(now: Integers, before: Integers) -> None:
    """The same, on every core."""
    rows, columns = now.shape
    for row in numba.prange(1, rows - 1):
        for column in range(1, columns - 1):
            height = now[row, column]
            rising = height - before[row, column]
            around = now[row - 1, column] + now[row + 1, column] + now[row, column - 1] + now[row, column + 1]
            before[row, column] = height + rising - (rising + 256 >> 9) + (around - 4 * height + 4 >> 3)


@numba.njit(inline="always")
def _scaled(value: np.int32, share: np.int32) -> np.int32:
    return np.int32(value * share + ONE // 2 + (value >> 31) >> 15)


@numba.njit(parallel=True)
def numba_same_update(now: Integers, before: Integers, medium: Integers) -> None:
    """The rule of `stable.glsl`, on every core. Numba would widen to 64 bits, and be slower, without each `int32`."""
    rows, columns = now.shape
    for row in numba.prange(1, rows - 1):
        for column in range(1, columns - 1):
            height, word = now[row, column], medium[row, column]
            rising = np.int32(height - before[row, column])
            around = now[row - 1, column] + now[row + 1, column] + now[row, column - 1] + now[row, column + 1]
            part = np.int32(height + 4096) >> 13
            curve = np.int32(around - 4 * height + (word & 3) * (height - part if word < 0 else 33 * part))
            change = _scaled(curve, word >> 17 & 0x3FFF) - _scaled(rising, word >> 2 & 0x7FFF)
            before[row, column] = min(max(np.int32(height + rising + change), np.int32(-HIGHEST)), np.int32(HIGHEST))


def pymunk_heap(count: int, across: int) -> pymunk.Space:
    """Smooth beads that cannot spin, let go from a loose lattice in a box `across` beads wide."""
    bead = 10.0  # the scale for which Chipmunk's tolerances are set
    space = pymunk.Space()
    space.gravity = 0, -20 * bead
    space.use_spatial_hash(bead, 10 * count)
    corners = [(0.0, count * bead), (0.0, 0.0), (across * bead, 0.0), (across * bead, count * bead)]
    for side in range(3):
        space.add(pymunk.Segment(space.static_body, corners[side], corners[side + 1], radius=1))
    rows, columns = np.divmod(np.arange(count), int(across / 1.1) - 1)
    askew = np.random.default_rng(0).uniform(-0.04, 0.04, count)
    for x, y in zip(1 + 1.1 * columns + askew, 1 + 1.1 * rows, strict=True):
        body = pymunk.Body(mass=1, moment=np.inf)
        body.position = x * bead, y * bead
        space.add(body, pymunk.Circle(body, bead / 2))
    return space
