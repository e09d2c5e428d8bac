"""How a laboratory shares its picture among the board, the graph and the figures, clear of the interface's cards."""

from dataclasses import dataclass

from app.drawing.view import Box

# In sizes of ordinary words.
_CARD = (14.2, 25)
_TOOLBAR = 4.2
_GAP = 0.6
_FIGURES_HEIGHT = 7.2
_STRIP = 9.5
_ROW_NAMES = 3.6
_LEAST_COLUMN = 17
_MOST_COLUMN = 26
_WIDE = 58
_TALL = 48
_MOST_ACROSS = 0.4
"""The card's share of a narrow picture."""


@dataclass(frozen=True)
class LabLayout:
    """The rectangles of the Galton laboratory. In pixels. The board always reaches the foot of the picture."""

    board: Box
    graph: Box
    figures: Box


def arrange(size: tuple[int, int], text: float) -> LabLayout:
    """The graph and the figures stand beside the board if the picture is wide, and otherwise above it."""
    width, height = size
    text = min(text, _MOST_ACROSS * width / _CARD[0], height / (3 * _STRIP))
    gap = _GAP * text
    left = _CARD[0] * text
    right = width - _TOOLBAR * text
    if width >= _WIDE * text:
        column = min(max(0.25 * width, _LEAST_COLUMN * text), _MOST_COLUMN * text)
        tall = min(height - 4 * text, column + _FIGURES_HEIGHT * text)
        graph, figures = _stacked((right - column, gap, column, tall), text)
        return LabLayout((left, 0, right - column - left, height), graph, figures)
    if height >= _TALL * text:
        top = _CARD[1] * text
        graph, figures = _stacked((left, gap, right - left, top - gap), text)
        names = _ROW_NAMES * text
        return LabLayout((names, top, width - 1.5 * names, height - top), graph, figures)
    half = (right - left - gap) / 2
    strip = _STRIP * text
    board = (left, gap + strip, right - left, height - gap - strip)
    return LabLayout(board, (left + half + gap, gap, half, strip), (left, gap, half, strip))


def _stacked(room: Box, text: float) -> tuple[Box, Box]:
    left, top, width, height = room
    figures = _FIGURES_HEIGHT * text
    beneath = figures + _GAP * text
    return (left, top + beneath, width, height - beneath), (left, top, width, figures)
