"""A board's figures for files: its readout, and its histogram as a table."""

from itertools import zip_longest
from typing import Any

from app.scenes.base import Rows
from app.scenes.galton.statistics import binomial, mean_and_sd, normal, sd_and_error, shares
from app.scenes.galton.view.view_state import BoardViewState


def readout_of(view_state: BoardViewState) -> dict[str, Any]:
    counts = view_state.counts
    kept = view_state.runs.kept
    readout = _sample(counts.bins, counts.missed) | {
        "theory_applies": counts.theory_applies,
        "active": view_state.balls,
    }
    return readout | {"kept": _sample(kept.bins, kept.missed)} if kept else readout


def _sample(bins: list[int], missed: int) -> dict[str, Any]:
    mean, sd = mean_and_sd(bins) or (None, None)
    sample_sd, error = sd_and_error(bins) or (None, None)
    return {
        "bins": bins,
        "landed": sum(bins),
        "missed": missed,
        "mean": mean,
        "sd": sd,
        "sample_sd": sample_sd,
        "standard_error": error,
    }


def histogram_of(view_state: BoardViewState) -> Rows:
    """A kept run may have had more bins, or fewer."""
    counts = view_state.counts
    board = view_state.params.board
    kept = view_state.runs.kept
    columns: dict[str, list[int] | list[float]] = {
        "count": counts.bins,
        "share": shares(counts.bins, counts.missed),
        "binomial": binomial(board),
        "normal": [normal(board, place) for place in range(board.rows + 1)],
    }
    if kept:
        columns |= {"kept_count": kept.bins, "kept_share": shares(kept.bins, kept.missed)}
    rows = zip_longest(*columns.values(), fillvalue="")
    return [("bin", *columns), *((place, *row) for place, row in enumerate(rows))]
