"""A board's figures for files: its readout, and as tables its histogram and a laboratory's figures."""

from itertools import zip_longest
from typing import Any

from app.scenes.base import Rows
from app.scenes.galton.statistics import (
    binomial,
    mean_and_sd,
    normal,
    sample_figures,
    sd_and_error,
    shares,
    theory_figures,
)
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
    }
    if view_state.curves:
        columns |= {"binomial": binomial(board), "normal": [normal(board, place) for place in range(board.rows + 1)]}
    if kept:
        columns |= {"kept_count": kept.bins, "kept_share": shares(kept.bins, kept.missed)}
    rows = zip_longest(*columns.values(), fillvalue="")
    return [("bin", *columns), *((place, *row) for place, row in enumerate(rows))]


def figures_of(view_state: BoardViewState) -> Rows:
    """The laboratory's table, with a row for each of its columns."""
    kept = view_state.runs.kept
    bins = view_state.counts.bins
    rows: Rows = [("run", "balls", "mean", "sd", "standard_error"), ("this run", sum(bins), *sample_figures(bins))]
    if kept:
        rows.append(("kept", sum(kept.bins), *sample_figures(kept.bins)))
    if view_state.curves:
        rows.append(("theory", None, *theory_figures(view_state.params.board, sum(bins))))
    return rows
