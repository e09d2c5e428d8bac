"""A laboratory's view of its sample: a table of its figures, and a graph of its mean as the balls land."""

import math
from collections.abc import Iterator

import numpy as np

from app.drawing.graph import Graph, Series, Span
from app.drawing.theme import Role
from app.drawing.ticks import round_up
from app.drawing.translator import Translator
from app.drawing.view import Label, Viewport
from app.scenes.galton.runs import Means
from app.scenes.galton.statistics import sample_figures, short, theory, theory_figures
from app.scenes.galton.view.layout import BoardLayout
from app.scenes.galton.view.view_state import BoardViewState

_DECIMALS = 3
_NAMES_WIDTH = 6.8
_COLUMN_WIDTH = 5.1
_LINE = 1.4
"""These three are in sizes of the table's words."""
_MARGIN = 0.04
"""Of the table's width."""
_FEWEST_BALLS = 10
_FUNNEL_POINTS = 60


def figure_labels(view_state: BoardViewState, layout: BoardLayout, viewport: Viewport) -> Iterator[Label]:
    if not layout.lab:
        return
    translator = viewport.translator
    left, top = layout.on_display(viewport, *layout.lab.figures[:2])
    width, height = layout.on_display(viewport, *layout.lab.figures[2:])
    names = ["", translator.tr("Balls"), translator.tr("Mean"), translator.tr("SD"), translator.tr("Std. error")]
    pitch = height / (len(names) + 0.5)
    columns: list[tuple[Role, list[str]]] = [
        ("accent", [translator.tr("This run"), *_seen(view_state.counts.bins, translator)])
    ]
    if view_state.runs.kept:
        columns.append(("second", [translator.tr("Kept"), *_seen(view_state.runs.kept.bins, translator)]))
    if view_state.curves:
        columns.append(("text", [translator.tr("Theory"), *_expected(view_state, translator)]))
    letter = width / (_NAMES_WIDTH + _COLUMN_WIDTH * len(columns))
    scale = min(min(letter, pitch / _LINE) / viewport.text, 1)
    right = left + (1 - _MARGIN) * width
    for line, name in enumerate(names):
        y = round(top + pitch * (line + 0.75))
        if name:
            yield Label(name, (round(left + _MARGIN * width), y), "left", scale, "quiet")
        for number, (colour, cells) in enumerate(columns, 1):
            x = round(right - (len(columns) - number) * _COLUMN_WIDTH * letter)
            if cells[line]:
                yield Label(cells[line], (x, y), "right", scale, colour)


def _seen(bins: list[int], translator: Translator) -> list[str]:
    landed = sum(bins)
    count = translator.number(landed) if landed < 10**7 else translator.with_decimal_sign(short(landed, 5))
    return [count, *_written(sample_figures(bins), translator)]


def _expected(view_state: BoardViewState, translator: Translator) -> list[str]:
    return ["", *_written(theory_figures(view_state.params.board, sum(view_state.counts.bins)), translator)]


def _written(figures: list[float | None], translator: Translator) -> list[str]:
    return ["-" if figure is None else translator.number(figure, _DECIMALS) for figure in figures]


def mean_graph(view_state: BoardViewState, translator: Translator) -> Graph:
    """Theory gives a line, and a funnel of two standard errors either side of it. The present run sets the scale."""
    kept = view_state.runs.kept.means if view_state.runs.kept else ()
    present = view_state.runs.means(view_state.counts, view_state.params)
    ends = [means[-1] for means in (kept, present) if means]
    most = round_up(max(ends[-1][0] if ends else 0, _FEWEST_BALLS))
    mean, sd = theory(view_state.params.board)
    series = [_line(kept, most, "second"), _line(present, most, "accent")]
    if view_state.curves:
        balls = np.geomspace(1, most, _FUNNEL_POINTS)
        xs = tuple(balls.tolist())
        upper, lower = (tuple((mean + errors * sd / np.sqrt(balls)).tolist()) for errors in (2, -2))
        funnel = translator.tr("Theory ± 2 std. errors")
        series = [
            Series(xs, upper, "quiet", "dashed", funnel),
            Series(xs, lower, "quiet", "dashed"),
            Series((0, most), (mean, mean), "quiet"),
            *series,
        ]
    span = _span_of_means(view_state, most, [end for _, end in ends])
    return Graph(translator.tr("Balls landed"), translator.tr("Mean"), (0, most), span, tuple(series))


def _line(means: Means, most: float, colour: Role) -> Series:
    shown = {balls: mean for balls, mean in means if balls <= most}
    return Series(tuple(shown), tuple(shown.values()), colour)


def _span_of_means(view_state: BoardViewState, balls: float, latest: list[float]) -> Span:
    """It closes in as the balls add up, but more slowly than the funnel does, and widens by leaps to hold each run."""
    mean, sd = theory(view_state.params.board)
    reach = 3 * max(sd, 0.25) * (_FEWEST_BALLS / balls) ** (1 / 3)
    below = max(math.ceil((mean - min([mean, *latest])) / reach + 0.3), 1)
    above = max(math.ceil((max([mean, *latest]) - mean) / reach + 0.3), 1)
    return max(mean - below * reach, -reach / 10), min(mean + above * reach, view_state.params.rows + reach / 10)
