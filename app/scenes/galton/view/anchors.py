"""Finds a board's landmarks, for either of its views."""

from collections.abc import Callable

from app.events import Place
from app.scenes.galton.hopper import place_of
from app.scenes.galton.metrics import LEAST_BALLS, bin_of, is_tail
from app.scenes.galton.statistics import mean_and_sd, theory
from app.scenes.galton.view.view_state import BoardViewState


def locate(
    view_state: BoardViewState,
    where: str | Place,
    on_board: Callable[[Place], Place],
    in_bins: Callable[[float, float], Place],
) -> Place | None:
    """`on_board` takes shares of the world, and `in_bins` a bin and a share of the bins' height from their top."""
    board = view_state.params.board
    measured = mean_and_sd(view_state.counts.bins) if sum(view_state.counts.bins) >= LEAST_BALLS else None
    mean, sd = measured or theory(board)
    match where:
        case "hopper":
            return on_board(place_of(board, board.peg(0, 0)[0], 58))
        case "peg":
            return on_board(place_of(board, *board.peg(board.rows // 2, board.rows // 2)))
        case "mean":
            return in_bins(round(mean, 1), 0.45)
        case "tail":
            side = -1 if mean >= board.rows / 2 - 0.5 else 1
            place = min(max(round(mean + side * max(2.6 * sd, 1)), 0), board.rows)
            return in_bins(place, 0.9) if is_tail(view_state.counts.bins, place) else None
        case str():
            return None
    return in_bins(bin_of(where, board.rows), where[1])
