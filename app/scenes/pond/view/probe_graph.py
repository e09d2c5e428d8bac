"""The probes' graph, and where it stands."""

import numpy as np

from app.drawing.graph import Graph, Series
from app.drawing.theme import Role
from app.drawing.ticks import round_up
from app.drawing.translator import Translator
from app.drawing.view import Box, Viewport
from app.scenes.pond.editor.draggables import instrument_handles
from app.scenes.pond.editor.transform_handles import grips_of
from app.scenes.pond.instruments.probes import MOST_SHOWN, Trace, traced_steps
from app.scenes.pond.units import STEPS_A_SECOND
from app.scenes.pond.view.screen_layout import screen_layout_of
from app.scenes.pond.view.view_state import PondViewState

_COLOURS: tuple[Role, ...] = ("accent", "second", "text", "quiet")
_LEAST_AMPLITUDE = 0.02
_SIDE_CARD, _ROUND_BUTTONS, _FIGURES = 14.2, 4.2, 7.5
"""The room that they take, in sizes of ordinary words."""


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


def probe_graph_room(view_state: PondViewState, viewport: Viewport) -> Box:
    """In pixels: of a few places clear of the controls, the first that hides the fewest things."""
    params = view_state.params
    framing = screen_layout_of(params, viewport.size)
    width, height = framing.room
    text = viewport.text
    across, down = min(20 * text, width / 2 - text), min(11 * text, height / 2)
    bottom = height - down - text / 2
    right = width - _ROUND_BUTTONS * text - across
    rooms = [(right, bottom, across, down), (right, min(_FIGURES * text, bottom), across, down)]
    if height > 1.2 * width:
        rooms[0] = (width - text / 2 - across, bottom, across, down)
    elif width > (_SIDE_CARD + _ROUND_BUTTONS) * text + across:
        rooms.insert(1, (_SIDE_CARD * text, bottom, across, down))
    narrow = min(13 * text, across)
    rooms += [(left + across - narrow, top, narrow, down) for left, top, _, _ in rooms]
    if params.keep and not params.tools and width > 1.5 * height:
        rooms[:0] = [(0.6 * text, bottom, each, down) for each in (across, narrow)]
    cells = [handle.cell for handle in instrument_handles(params)] * 2 + [
        oscillator.start for oscillator in view_state.oscillators if not oscillator.source.moving
    ]
    cells += grips_of(view_state.chosen, params).values() if view_state.chosen else ()
    things = [framing.pixel_of(*cell) for cell in cells]

    def hidden(room: Box) -> int:
        return sum(-text < x - room[0] < room[2] + text and -text < y - room[1] < room[3] + text for x, y in things)

    return min(rooms, key=hidden)
