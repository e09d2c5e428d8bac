"""The probes' graph."""

import numpy as np

from app.drawing.graph import Graph, Series
from app.drawing.theme import Role
from app.drawing.ticks import round_up
from app.drawing.translator import Translator
from app.drawing.view import Viewport
from app.scenes.pond.instruments.probes import MOST_SHOWN, Trace, traced_steps
from app.scenes.pond.units import STEPS_A_SECOND
from app.scenes.pond.view.view_state import PondViewState

_COLOURS: tuple[Role, ...] = ("accent", "second", "text", "quiet")
_LEAST_AMPLITUDE = 0.02


def colour_of_probe(number: int) -> Role:
    return _COLOURS[number % len(_COLOURS)]


def probe_graph(view_state: PondViewState, viewport: Viewport) -> list[Graph]:
    traces = view_state.traces()[:MOST_SHOWN]
    if not traces:
        return []
    translator = viewport.translator
    series = tuple(
        Series(
            tuple((np.arange(1 - len(trace.heights), 1) / trace.rate).tolist()),
            tuple(trace.heights.tolist()),
            colour_of_probe(number),
            "line" if number < len(_COLOURS) else "dashed",
            _legend(number, trace, translator),
        )
        for number, trace in enumerate(traces)
    )
    steps = traced_steps(view_state.params.trace, traces[0].rate // STEPS_A_SECOND)
    peak = max(np.abs(trace.heights).max(initial=_LEAST_AMPLITUDE) for trace in traces)
    limit = 1.25 * round_up(peak / 1.25)
    return [
        Graph(
            translator.tr("Time (s)"),
            translator.tr("Height (cm)"),
            (-steps / STEPS_A_SECOND, 0),
            (-limit, limit),
            series,
        )
    ]


def _legend(number: int, trace: Trace, translator: Translator) -> str:
    """What does not swing to and fro has no figures."""
    probe = translator.number(number + 1)
    hertz = trace.hertz
    if hertz is None:
        return f"{translator.tr('Probe')} {probe}"
    figures = {"amplitude": translator.number(trace.amplitude or 0, 2), "hertz": translator.number(hertz, 2)}
    return translator.tr("{probe}: ±{amplitude} cm, {hertz} Hz", probe=probe, **figures)
