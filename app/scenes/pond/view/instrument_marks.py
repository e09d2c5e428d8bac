"""The instruments in the picture: their marks on the water, and their figures."""

import math
from collections.abc import Iterator
from itertools import pairwise

from app.config.localized_text import phrase
from app.drawing.theme import Role, Theme
from app.drawing.ticks import round_up
from app.drawing.translator import Translator
from app.drawing.view import Label, Viewport
from app.scenes.common.grid_layout import Cell
from app.scenes.pond.editor.draggables import instrument_handles
from app.scenes.pond.editor.transform_handles import grips_of, outline_of
from app.scenes.pond.instruments.measures import protractor_arc, protractor_degrees, ruler_cm
from app.scenes.pond.params import PondParams
from app.scenes.pond.units import UNITS, in_units
from app.scenes.pond.view.probe_graph import colour_of_probe
from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.sprite_layer import LineSprite
from app.scenes.pond.view.view_state import PondViewState

_FIGURES = {
    "wavelength_cm": (phrase("Wavelength (cm)"), 2),
    "hertz": (phrase("Frequency (Hz)"), 2),
    "lag": (phrase("Delay (degrees)"), 0),
    "stopwatch": (phrase("Timer (s)"), 2),
}
_ARC = 30
"""In pens."""


def pen_of(framing: ScreenLayout) -> float:
    """Pixels in the length for what is not part of the world."""
    return max(math.sqrt(math.prod(framing.room)) / 450, 0.8)


def instrument_marks(view_state: PondViewState, framing: ScreenLayout, theme: Theme) -> Iterator[LineSprite]:
    """Each is edged, so that it shows on crests and troughs alike."""
    marks = list(_marks(view_state, framing, theme))
    for mark in marks:
        yield mark._replace(radius=mark.radius + 0.8 * pen_of(framing), colour=theme.shade("background"), opacity=0.85)
    yield from marks


def _marks(view_state: PondViewState, framing: ScreenLayout, theme: Theme) -> Iterator[LineSprite]:
    params = view_state.params
    pen = pen_of(framing)
    ink = theme.shade("text")
    for name in ("ruler", "protractor", "line"):
        for start, end in pairwise(_pixels(getattr(params, name) or (), params, framing)):
            yield LineSprite(start, end, 0.6 * pen, theme.shade("second") if name == "line" else ink)
    if params.ruler:
        yield from (LineSprite(*tick, 0.45 * pen, ink) for tick in _ruler_ticks(params, framing))
    arc = protractor_arc(params)
    if params.protractor and arc:
        corner = _pixels(params.protractor, params, framing)[1]
        points = [_polar(corner, _ARC * pen, arc[0] + arc[1] * part / 16) for part in range(17)]
        yield from (LineSprite(*ends, 0.45 * pen, ink) for ends in pairwise(points))
    for handle in instrument_handles(params):
        at = framing.pixel_of(*handle.cell)
        if handle.family == "probes":
            yield LineSprite(at, at, 3.4 * pen, theme.shade(colour_of_probe(handle.number)))
            yield LineSprite(at, at, 1.3 * pen, theme.shade("background"))
        else:
            yield LineSprite(
                at,
                at,
                (2.2 if handle.number < 0 else 3) * pen,
                theme.shade("second" if handle.family == "line" else "text"),
            )
    if not view_state.chosen:
        return
    outline = [framing.pixel_of(*cell) for cell in outline_of(view_state.chosen, params)]
    if len(set(outline)) == 1:
        outline = [_polar(outline[0], 8 * pen, math.tau * part / 16) for part in range(17)]
    yield from (LineSprite(*ends, 0.4 * pen, ink) for ends in pairwise(outline))
    for name, cell in grips_of(view_state.chosen, params).items():
        at = framing.pixel_of(*cell)
        yield LineSprite(at, at, 4 * pen, theme.shade("second" if name == "turn" else "text"))


def _ruler_ticks(params: PondParams, framing: ScreenLayout) -> Iterator[tuple[Cell, Cell]]:
    """Every fifth is longer."""
    (x0, y0), (x1, y1) = _pixels(params.ruler or (), params, framing)
    pen = pen_of(framing)
    pixels_a_cm = framing.zoom / params.cell_cm
    apart = round_up(7 * pen / pixels_a_cm) * pixels_a_cm
    angle = math.atan2(y1 - y0, x1 - x0)
    for number in range(int(math.hypot(x1 - x0, y1 - y0) / apart) + 1):
        foot = _polar((x0, y0), number * apart, angle)
        yield foot, _polar(foot, (4 if number % 5 else 8) * pen, angle + math.tau / 4)


def instrument_labels(params: PondParams, framing: ScreenLayout, viewport: Viewport) -> Iterator[Label]:
    translator = viewport.translator
    text = viewport.text

    def beside(at: Cell, words: str, colour: Role = "text") -> Label:
        return Label(words, (round(at[0]), round(max(at[1], text))), "centre", 0.8, colour, backed=True)

    length, degrees, arc = ruler_cm(params), protractor_degrees(params), protractor_arc(params)
    if params.ruler and length is not None:
        (x0, y0), (x1, y1) = _pixels(params.ruler, params, framing)
        angle = math.atan2(y1 - y0, x1 - x0) - math.tau / 4
        at = _polar(((x0 + x1) / 2, (y0 + y1) / 2), (1.3 + 1.6 * abs(math.cos(angle))) * text, angle)
        yield beside(at, _centimetres(length, params, translator))
    if params.protractor and arc and degrees is not None:
        corner = _pixels(params.protractor, params, framing)[1]
        yield beside(_polar(corner, -2.4 * text, arc[0] + arc[1] / 2), f"{translator.number(degrees, 1)}°")
    for number, (x, y) in enumerate(_pixels(params.probes, params, framing)):
        side = 1 if number % 2 else -1  # neighbours' numbers stand above and below by turns
        yield beside((x, y + side * 1.4 * text), translator.number(number + 1), colour_of_probe(number))


def figure_labels(view_state: PondViewState, viewport: Viewport) -> Iterator[Label]:
    """At the top right."""
    translator = viewport.translator
    figures = view_state.figures()
    text = viewport.text
    y = 1.3 * text
    for name, (label, decimals) in _FIGURES.items():
        if name in figures and (view_state.params.tools or name == "stopwatch"):
            words = f"{translator.tr(label)}  {translator.number(figures[name], decimals)}"
            yield Label(words, (round(viewport.size[0] - 0.5 * text), round(y)), "right", 0.8, backed=True)
            y += 1.75 * text


def figure_in_units(name: str, params: PondParams, translator: Translator) -> str | None:
    """A tank's lengths and its speed, as its ruler and its timer would give them."""
    if not params.is_tank or name not in UNITS:
        return None
    figure = in_units(name, getattr(params, name), params)
    if name == "speed":
        return translator.tr("{speed} cm/s", speed=translator.number(figure, _decimals(params) + 1))
    return _centimetres(figure, params, translator)


def _centimetres(length: float, params: PondParams, translator: Translator) -> str:
    return translator.tr("{length} cm", length=translator.number(length, _decimals(params)))


def _decimals(params: PondParams) -> int:
    """That tell one cell from the next."""
    return max(-math.floor(math.log10(params.cell_cm)), 0)


def _pixels(places: tuple[Cell, ...], params: PondParams, framing: ScreenLayout) -> list[Cell]:
    return [framing.pixel_of(*params.layout.place(at)) for at in places]


def _polar(origin: Cell, length: float, angle: float) -> Cell:
    return origin[0] + length * math.cos(angle), origin[1] + length * math.sin(angle)
