"""How a laboratory shares its picture between the board and the figures."""

from dataclasses import dataclass

from app.drawing.view import Box

# In sizes of ordinary words.
_GAP = 0.6
_FIGURES = (18, 7.2)
_ROW_NAMES = 3.6
_WIDE = 1.15


@dataclass(frozen=True)
class LabLayout:
    """The rectangles of the Galton laboratory, in pixels. The board always reaches the foot of the picture."""

    board: Box
    figures: Box


def arrange(size: tuple[int, int], text: float) -> LabLayout:
    """The figures stand beside the hopper if the picture is wide, and otherwise above it."""
    width, height = size
    gap, names = _GAP * text, _ROW_NAMES * text
    if width >= _WIDE * height:
        scale = min(text, 0.37 * width / _FIGURES[0], 0.2 * height / _FIGURES[1])
        across, down = (side * scale for side in _FIGURES)
        return LabLayout((names, 0, width - 1.5 * names, height), (width - across - gap, gap, across, down))
    scale = min(text, (width - 2 * gap) / _FIGURES[0], 0.2 * height / _FIGURES[1])
    across, down = (side * scale for side in _FIGURES)
    top = down + 2 * gap
    return LabLayout((names, top, width - 1.5 * names, height - top), ((width - across) / 2, gap, across, down))
