"""A board's part of a snapshot."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from app.scenes.galton.hopper import Batch, Hopper
from app.scenes.galton.runs import MOST_IN_ORDER, BallCount, KeptRun, Runs
from app.scenes.snapshot_data import SnapshotData, as_json
from compute.fix15 import ONE
from compute.galton.balls import PATH_LENGTH, Balls
from compute.galton.board import MAX_ROWS
from compute.readback import read_bytes

# The ranges in which the kernels are exact, in pixels and pixels a step.
_FURTHEST = 4000
_FASTEST = 128
_ZERO = ord("0")


@dataclass(frozen=True)
class _State:
    bins: list[BallCount]
    beyond: tuple[BallCount, BallCount] = (0, 0)
    """Balls that landed left of the bins, and right of them."""
    spares: BallCount = 0
    next_spare: BallCount = 0
    batch: Batch | None = None
    kept: KeptRun | None = None
    earlier_batches: tuple[Batch, ...] = ()
    """Those that were still leaving the hopper when `batch` began."""


@dataclass(frozen=True)
class _Results:
    board: str
    """What they were measured on."""
    landings: Annotated[list[BallCount], Field(max_length=MAX_ROWS + 3)]
    order: Annotated[str, Field(max_length=MOST_IN_ORDER, pattern="^[0-~]*$")]
    """A character for each ball's place."""
    kept: KeptRun | None


def results_of(balls: Balls, runs: Runs) -> object:
    """A laboratory's. Balls that are still falling are no part of them."""
    order = (np.array(runs.order, np.uint8) + _ZERO).tobytes().decode()
    return _Results(repr(balls.board), balls.landings, order, runs.kept)


def restore_results(saved: SnapshotData, balls: Balls, runs: Runs) -> None:
    results = saved.state_as(_Results)
    runs.kept = results.kept
    if results.board == repr(balls.board):
        balls.landings = results.landings
        runs.order = bytearray((np.frombuffer(results.order.encode(), np.uint8) - _ZERO).tobytes())


def save(balls: Balls, hopper: Hopper, runs: Runs) -> SnapshotData:
    balls.settle()
    motions, notes = balls.banks.read()
    path = np.frombuffer(read_bytes(balls.path), np.int32).reshape(-1, 2)
    arrays: dict[str, NDArray[Any]] = {"balls": motions, "notes": notes, "path": path}
    if runs.order:
        arrays["order"] = np.array(runs.order, np.uint8)
    left, *bins, right = balls.landings
    latest = hopper.batches[-1] if hopper.batches else None
    state = _State(bins, (left, right), balls.spares, hopper.next_spare, latest, runs.kept, tuple(hopper.batches[:-1]))
    return SnapshotData(arrays, as_json(state))


def count_in(saved: SnapshotData) -> int:
    """Of its balls, without the spares."""
    count = len(saved.integers("balls", (None, 4))) - (saved.state_as(_State).spares if saved.state is not None else 0)
    if count < 1:
        raise saved.fault("state.spares must be fewer than the balls.")
    return count


def load(saved: SnapshotData, balls: Balls, hopper: Hopper, runs: Runs) -> None:
    rows = balls.board.rows
    # Balls that have left the board sideways can be far away and fast; a whole snapshot may hold them.
    motions = saved.integers("balls", (None, 4), 2**31 if saved.state else _FURTHEST * ONE)
    if saved.state is None:
        if np.abs(motions[:, 2:]).max() > _FASTEST * ONE:
            raise saved.fault(f"balls: a velocity is past the limit of {_FASTEST} pixels a step.")
        notes = np.zeros(len(motions), np.int32)
        state = _State([0] * (rows + 1))
    else:
        notes = saved.integers("notes", (len(motions),))
        state = saved.state_as(_State)
        if len(state.bins) != rows + 1:
            raise saved.fault(f"state.bins must have {rows + 1} counts, one more than the rows.")
        balls.path.write(saved.integers("path", (PATH_LENGTH, 2)))
    runs.order = _order(saved, rows)
    runs.kept = state.kept
    hopper.batches = [*state.earlier_batches, state.batch] if state.batch else []
    hopper.next_spare = state.next_spare
    balls.spares = state.spares
    balls.banks.write(motions, notes)
    balls.landings = [state.beyond[0], *state.bins, state.beyond[1]]


def _order(saved: SnapshotData, rows: int) -> bytearray:
    if "order" not in saved.arrays:
        return bytearray()
    order = saved.integers("order", (None,))
    if len(order) > MOST_IN_ORDER or not 0 <= order.min() <= order.max() <= rows + 2:
        raise saved.fault(f"order must hold at most {MOST_IN_ORDER:,} values, from 0 to {rows + 2}.")
    return bytearray(order.astype(np.uint8).tobytes())
