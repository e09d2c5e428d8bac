"""Balls that fall once: a batch of an exact number, and those that fingers drop."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from app.config.knob_ranges import clamp
from app.errors import UserError
from app.events import Place
from compute.dispatch_config import groups
from compute.fix15 import fix
from compute.galton.balls import Balls
from compute.galton.board import CENTRE_X, ROW_PITCH, Board

HANDFUL = 8
"""A tap drops as many balls as this many steps of holding."""
LARGEST_BATCH = 1_000_000
_MOST_IN_FLIGHT = 4 * LARGEST_BATCH
_STEPS_APART = 10
_LONGEST_RELEASE = 120
_STEPS_TO_UNSTICK = 64
_LEAST_SPARES = 1024
_SPARES_WHEN_STOPPED = 4096
"""Enough for a ball at every step of the slowest fall."""
_BALLS_A_SPARE = 16
_FINGERS_AT_FULL_FLOW = 3
_SCATTER = 10
"""Balls start up to this much further out than the finger that drops them, as the roof is measured."""


@dataclass(frozen=True)
class Batch:
    """`size` balls from number `first`, which leave the hopper evenly from step `began`."""

    size: Annotated[int, Field(ge=1, le=LARGEST_BATCH)]
    began: Annotated[int, Field(ge=0)]
    first: Annotated[int, Field(ge=0, le=_MOST_IN_FLIGHT)] = 0

    @property
    def steps(self) -> int:
        return min(self.size * _STEPS_APART, _LONGEST_RELEASE)

    def is_releasing(self, step: int) -> bool:
        return self.released_before(step) < self.size

    def released_before(self, step: int) -> int:
        return min(groups(self.size * max(step - self.began, 0), self.steps), self.size)


class Hopper:
    """Releases batches and handfuls of balls."""

    def __init__(self, balls: Balls) -> None:
        self.batches: list[Batch] = []
        """The latest comes last."""
        self.next_spare = 0
        self._balls = balls

    def start_batch(self, size: int, step: int) -> None:
        """It takes off what is left of a stream, and has the lowest numbers that no other falling ball has."""
        balls = self._balls
        afresh = balls.streaming or balls.count > _MOST_IN_FLIGHT
        balls.streaming = False
        if not self.batches:
            balls.release(0, step, None if afresh else balls.count)
        releasing = [batch for batch in self.batches if batch.is_releasing(step)]
        waiting = [np.arange(each.first + each.released_before(step), each.first + each.size) for each in releasing]
        taken = np.sort(np.concatenate([[-1], *([] if afresh else [balls.due_to_land()]), *waiting]))
        gaps = np.flatnonzero(np.diff(taken, append=_MOST_IN_FLIGHT) > size)
        if not len(gaps):
            raise UserError(f"drop {size}: the board is full. Wait for its balls to land.")
        first = int(taken[gaps[0]]) + 1
        balls.spares = 0
        balls.resize(max(first + size, int(taken[-1]) + 1), step)
        balls.release(first, step, size)
        if not first:
            balls.path.clear()
        self.batches = [*releasing, Batch(size, step, first)]

    def call_off(self, step: int) -> None:
        """No ball of a batch that is under way will be counted."""
        if any(batch.began < step for batch in self.batches):
            self.batches = [batch for batch in self.batches if batch.began >= step]
            self._balls.discount()

    def let_go(self, step: int, most_steps: int) -> int:
        """Release what is due before this step. Returns how many steps may pass before the next call."""
        if self._balls.streaming:
            return most_steps
        if step % _STEPS_TO_UNSTICK == 0:
            self._balls.unstick(step)
        releasing = [batch for batch in self.batches if batch.is_releasing(step)]
        for batch in releasing:
            gone = batch.released_before(step)
            self._balls.drop(batch.first + gone, batch.released_before(step + 1) - gone, step)
        return 1 if releasing else min(most_steps, _STEPS_TO_UNSTICK - step % _STEPS_TO_UNSTICK)

    def pour(self, at: Place, step: int, steps: int) -> None:
        """Drop `steps` steps' worth: from a finger that is among the pegs, and otherwise from the hopper."""
        balls = self._balls
        self._stock(step)
        full_flow = balls.spares // (_FINGERS_AT_FULL_FLOW * balls.board.fall_steps)
        a_step = max(full_flow, 1) if balls.streaming else 1
        self.add(a_step * steps, step, _among_the_pegs(balls.board, at))

    def add(self, count: int, step: int, hand: tuple[int, int] | None = None) -> None:
        """Drop spares, beside whatever is falling."""
        balls = self._balls
        self._stock(step)
        first = self.next_spare % balls.spares
        balls.drop(balls.count + first, count, step, hand)
        self.next_spare = first + count

    def _stock(self, step: int) -> None:
        balls = self._balls
        if not balls.spares:
            spares = max(balls.count // _BALLS_A_SPARE, _LEAST_SPARES) if balls.streaming else _SPARES_WHEN_STOPPED
            balls.resize(balls.count, step, spares)


def place_of(board: Board, x: float, y: float) -> Place:
    """From the board's pixels to shares of its world."""
    return 0.5 + (x - CENTRE_X) / board.width, y / board.height


def _among_the_pegs(board: Board, at: Place) -> tuple[int, int] | None:
    across = (at[0] - 0.5) * board.width
    below_top = at[1] * board.height - board.top_peg_y
    is_among = 0 <= below_top <= ROW_PITCH * (board.rows - 1) and abs(across) <= below_top + 2 * ROW_PITCH
    if board.glass:
        room = below_top + board.roof - _SCATTER
        across = clamp(across, -room, room)
    return (fix(CENTRE_X + across), fix(board.top_peg_y + below_top)) if is_among else None
