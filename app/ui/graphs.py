"""Draws the graphs that a view declares, each on a card with labelled, linear axes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from app.drawing.geometry import Rect, Size
from app.drawing.graph import Graph, Series
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.ticks import ticks
from app.drawing.view import Viewport
from app.languages.language import Language
from app.ui.widgets import between, panel

_FINE = 2
_DASHES = 60
_LEAST_HEIGHT = 6
"""In sizes of its words."""


def graph_cards(graphs: Sequence[Graph], room: Rect, text: int, viewport: Viewport) -> Iterator[Card]:
    """`text` is the size of ordinary words."""
    left, top, width, height = room
    size = max(min(round(text * 0.8), height // 9, width // 16), 8)
    top, height = top + max(height - 3 * width // 2, 0) // 2, min(height, 3 * width // 2)
    gap = size // 2
    side_by_side = width > 2 * height
    for number, graph in enumerate(graphs):
        if side_by_side:
            pitch = (width + gap) // len(graphs)
            at, extent = (left + number * pitch, top), (pitch - gap, height)
        else:
            pitch = (height + gap) // len(graphs)
            at, extent = (left, top + number * pitch), (width, pitch - gap)
        if min(extent) >= _LEAST_HEIGHT * size:
            yield _card(graph, at, extent, size, viewport.theme, viewport.translator.language)


@lru_cache(4)
def _card(graph: Graph, at: tuple[int, int], extent: Size, size: int, theme: Theme, language: Language) -> Card:
    keys = tuple(replace(series, xs=(), ys=()) for series in graph.series if series.legend)
    axes, plot = _axes(replace(graph, series=keys), extent, size, theme, language)
    image = axes.copy()
    for series in graph.series:
        if len(series.xs) > 1:
            image.paste((*theme.colour(series.colour), 255), plot[:2], _curve(series, graph, plot[2:], size))
    return Card(image, at)


@lru_cache(8)
def _axes(graph: Graph, extent: Size, size: int, theme: Theme, language: Language) -> tuple[Image.Image, Rect]:
    """All but the curves, and where they go."""
    image = panel(extent, size // 2, theme.panel)
    lettering = TextStyle(size, theme.font)
    line = lettering.height
    pad = size // 2
    top = _heading(image, graph, lettering, theme) + line // 2
    height = max(extent[1] - top - 2 * line - pad, 2)
    y_ticks, decimals = ticks(graph.y_span, max(height // (3 * line // 2), 2))
    y_figures = [lettering.piece(language.number(value, decimals), theme.quiet) for value in y_ticks]
    left = 2 * pad + max((figure.width for figure in y_figures), default=0)
    width = max(extent[0] - left - 3 * pad, 2)
    faint = (*between(theme.panel, theme.quiet, 0.25), 255)
    for value, figure in zip(y_ticks, y_figures, strict=True):
        y = top + round(np.interp(value, graph.y_span, (height - 1, 0)))
        image.paste(faint, (left, y, left + width, y + 1))
        figure.draw(image, left - pad - figure.width, y - line // 2)
    widest = lettering.width(language.number(graph.x_span[1], 1))
    x_ticks, decimals = ticks(graph.x_span, max(width // (widest + size), 2))
    fainter = (*between(theme.panel, theme.quiet, 0.1), 255)
    for value in ticks(graph.x_span, width // size)[0]:
        x = left + round(np.interp(value, graph.x_span, (0, width - 1)))
        image.paste(fainter, (x, top, x + 1, top + height))
    for value in x_ticks:
        x = left + round(np.interp(value, graph.x_span, (0, width - 1)))
        image.paste(faint, (x, top, x + 1, top + height))
        figure = lettering.piece(language.number(value, decimals), theme.quiet)
        figure.draw(image, min(x - figure.width // 2, extent[0] - figure.width - 2), top + height + pad // 2)
    name = lettering.piece(graph.x_name, theme.text)
    name.draw(image, left + (width - name.width) // 2, top + height + line + pad // 2)
    return image, (left, top, width, height)


def _heading(image: Image.Image, graph: Graph, lettering: TextStyle, theme: Theme) -> int:
    """The upright axis's name and the legends, on as many lines as they need. Returns the y beneath them."""
    pad = lettering.size // 2
    pieces = [lettering.piece(graph.y_name, theme.text)]
    pieces += [lettering.piece(series.legend, theme.colour(series.colour)) for series in graph.series]
    x, y = pad, pad // 2
    for piece in pieces:
        if x > pad and x + piece.width > image.width - pad:
            x, y = pad, y + lettering.height
        piece.draw(image, x, y)
        x += piece.width + 2 * pad
    return y + lettering.height


def _curve(series: Series, graph: Graph, extent: Size, size: int) -> Image.Image:
    width, height = (side * _FINE for side in extent)
    (left, right), (low, high) = graph.x_span, graph.y_span
    xs = (np.array(series.xs) - left) * ((width - 1) / (right - left))
    ys = ((high - np.array(series.ys)) * ((height - 1) / (high - low))).clip(-height, 2 * height)
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).line(np.column_stack([xs, ys]).ravel().tolist(), 255, max(size * _FINE // 8, _FINE + 1))
    dash = max(width // _DASHES, 2)
    for x in range(dash, width, 2 * dash) if series.kind == "dashed" else ():
        mask.paste(0, (x, 0, x + dash, height))
    return mask.reduce(_FINE)
