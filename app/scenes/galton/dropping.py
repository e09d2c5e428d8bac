"""Balls that fingers drop: from the finger where it is among the pegs, and otherwise from the hopper."""

from app.events import Place
from compute.fix15 import fix
from compute.galton.balls import Balls
from compute.galton.board import CENTRE_X, ROW_PITCH, Board

HANDFUL = 8
"""A tap drops as many balls as this many steps of holding."""
_LEAST_SPARES = 1024
_BALLS_A_SPARE = 16
_FINGERS_AT_FULL_FLOW = 3


def place_of(board: Board, x: float, y: float) -> Place:
    """From the board's pixels to shares of its world."""
    return 0.5 + (x - CENTRE_X) / board.width, y / board.height


def drop(balls: Balls, first: int, at: Place, step: int, steps: int = 1) -> int:
    """Drop `steps` steps' worth of spares from number `first`, and return the next to use."""
    if not balls.spares:
        count = balls.banks.count
        balls.resize(count, step, max(count // _BALLS_A_SPARE, _LEAST_SPARES))
    a_step = max(balls.spares // (_FINGERS_AT_FULL_FLOW * balls.board.fall_steps), 1)
    first %= balls.spares
    balls.drop(first, a_step * steps, step, _among_the_pegs(balls.board, at))
    return first + a_step * steps


def _among_the_pegs(board: Board, at: Place) -> tuple[int, int] | None:
    across = (at[0] - 0.5) * board.width
    below_top = at[1] * board.height - board.top_peg_y
    is_among = 0 <= below_top <= ROW_PITCH * (board.rows - 1) and abs(across) <= below_top + 2 * ROW_PITCH
    return (fix(CENTRE_X + across), fix(board.top_peg_y + below_top)) if is_among else None
