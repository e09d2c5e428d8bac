"""The bars' heights, and what is written and drawn over them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from app.drawing.canvas import Canvas
from app.drawing.palettes import PINK, RED, SOLID_BLACK, WHITE
from app.drawing.translator import Translator
from app.scenes.galton.original.styles import BASE, SIZE, BoardStyle, ScreenGeometry
from app.scenes.galton.statistics import binomial, full_bar, normal, short
from compute.galton.board import PEG_PITCH

BINOMIAL = RED
NORMAL = PINK
_LETTER = 6
_LEAST_LETTERS = 4


class Histogram:
    """The histogram of the originals' screen."""

    def __init__(
        self, bins: Sequence[int], geometry: ScreenGeometry, look: BoardStyle, curves: bool, balls: int
    ) -> None:
        self._bins = bins
        self._geometry = geometry
        self._curves = curves and any(bins)
        self._pitch = geometry.length(PEG_PITCH)
        board = geometry.board
        # Curves need a true zero, and room for theory's peak.
        self._lowest = min(bins) if look.from_lowest and not curves else 0
        highest = full_bar(bins, board, balls, curves)
        self._scale = (BASE - geometry.floor - 5) / max(highest - self._lowest, 1)

    def columns(self) -> NDArray[np.uint32]:
        """The height of the bar in each column of the screen."""
        heights = np.zeros(SIZE[0], np.uint32)
        width = self._pitch - 4
        for place, count in enumerate(self._bins):
            left = self._geometry.bin_x(place) - width // 2
            heights[max(left, 0) : left + width] = max(self._height(count), count > self._lowest)
        return heights

    def annotate(self, canvas: Canvas, translator: Translator) -> None:
        geometry = self._geometry
        board = geometry.board
        landed = sum(self._bins)
        canvas.box(geometry.bin_x(-0.5), BASE, geometry.bin_x(board.rows + 0.5) - geometry.bin_x(-0.5), 1, WHITE)
        # Where the bins are too narrow for a count and a gap, every other one is labelled, from the middle out.
        every = 1 if self._pitch >= _LETTER * (_LEAST_LETTERS + 1) else 2
        letters = (every * self._pitch - 1) // _LETTER - (every * self._pitch > 30)
        for place in range(board.rows // 2 % every, board.rows + 1, every):
            count = translator.with_decimal_sign(short(self._bins[place], letters))
            canvas.text(geometry.bin_x(place) + 1, BASE + 2, count, WHITE, "centre")
        if not self._curves:
            return
        places = [eighths / 8 - 0.5 for eighths in range(8 * board.rows + 9)]
        heights = [min(self._height(landed * normal(board, place)), BASE - geometry.floor) for place in places]
        line = [(geometry.bin_x(place), BASE - 1 - height) for place, height in zip(places, heights, strict=True)]
        canvas.pen.line(line, NORMAL, 2)
        for place, chance in enumerate(binomial(board)):
            mark_binomial(canvas, geometry.bin_x(place), BASE - 1 - max(self._height(landed * chance), 2))

    def _height(self, count: float) -> int:
        return round((count - self._lowest) * self._scale)


def mark_binomial(canvas: Canvas, x: int, y: int) -> None:
    canvas.circle(x, y, 3, SOLID_BLACK)
    canvas.circle(x, y, 2, BINOMIAL)
