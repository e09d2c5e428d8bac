"""The wall's histogram: the heights of its bars and of theory's curve, and the words that go with them."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from app.display.view import Label, Viewport
from app.languages import phrase
from app.scenes.galton.layout import Layout
from app.scenes.galton.sight import BoardSight
from app.scenes.galton.statistics import binomial, full_bar, normal, short, theory

_NO_THEORY = (phrase("These bounces are not like coin tosses,"), phrase("so the expected curve does not apply"))
_BENEATH_NOTE = 0.66
"""The share of the bins' height that is left to the bars."""
_SMALL = 0.8
_LEAST_SIZE = 11
_DIGIT_WIDTH = 0.58
_LEAST_LETTERS = 4
_MOST_LETTERS = 6


class Chart:
    def __init__(self, sight: BoardSight, layout: Layout) -> None:
        params = sight.params
        self._sight = sight
        self._layout = layout
        self._board = params.board
        self._bins = sight.counts.bins
        self._curves = sight.curves and any(self._bins) and not params.clean
        room = (0.96 if sight.counts.theory_applies else _BENEATH_NOTE) * (layout.base - layout.bins_top)
        full = full_bar(self._bins, self._board, params.balls or 1, sight.curves)
        # With few rows the normal curve stands well above the bars. A mere spike is not worth the room.
        peak = sum(self._bins) * normal(self._board, theory(self._board)[0]) * sight.curves
        self._pixels_a_ball = room / max(full, min(peak, 2 * full))
        self._pixels_in_all = sum(self._bins) * self._pixels_a_ball

    def heights(self) -> NDArray[np.float32]:
        """For each bin: its bar, which shows even one ball, and what theory expects of it."""
        bars = [max(count * self._pixels_a_ball, count > 0) for count in self._bins]
        expected = [chance * self._pixels_in_all for chance in binomial(self._board)]
        return np.array(list(zip(bars, expected, strict=True)), np.float32)

    @property
    def uniforms(self) -> dict[str, object]:
        """For `chart.glsl`."""
        mean, sd = theory(self._board)
        peak = self._pixels_in_all * normal(self._board, mean)
        return {"curves": self._curves, "bell": (self._layout.bin_x(mean), max(sd * self._layout.pitch, 1), peak)}

    def labels(self, viewport: Viewport) -> list[Label]:
        return [*self._counts(viewport), *self._key(viewport)]

    def _counts(self, viewport: Viewport) -> Iterator[Label]:
        """Where the bins are too narrow for a count and a gap, only some are labelled, from the middle out."""
        layout = self._layout
        scale = _small(viewport)
        digit = _DIGIT_WIDTH * scale * viewport.text * viewport.pixels[0] / viewport.size[0]
        longest = min(len(str(max(self._bins))), _LEAST_LETTERS)
        every = math.ceil((longest + 1) * digit / layout.pitch)
        letters = min(max(int(every * layout.pitch / digit) - 1, _LEAST_LETTERS), _MOST_LETTERS)
        y = (layout.base + layout.size[1]) / 2
        for place in range(layout.rows // 2 % every, layout.rows + 1, every):
            count = self._bins[place]
            at = _on_display(viewport, layout.bin_x(place), y)
            yield Label(
                viewport.wording.with_decimal_sign(short(count, letters)),
                at,
                scale=scale,
                colour="text" if count else "quiet",
            )

    def _key(self, viewport: Viewport) -> Iterator[Label]:
        layout = self._layout
        scale = _small(viewport)
        if not self._sight.counts.theory_applies:
            x, y = _on_display(viewport, layout.origin[0], layout.bins_top)
            for line, words in enumerate(_NO_THEORY):
                at = (x, y + round((1.5 + 2 * line) * scale * viewport.text))
                yield Label(viewport.wording.of(words), at, scale=scale, backed=True)
        elif self._curves:
            # Beside the curve's shoulder, on the side that has more room.
            mean, sd = theory(self._board)
            side = 1 if mean <= layout.rows / 2 else -1
            beside = layout.bin_x(mean + side * (1.35 * sd + 0.1))
            at = _on_display(viewport, beside, (layout.bins_top * 2 + layout.base) / 3)
            yield Label(viewport.wording.of("Expected curve"), at, "left" if side > 0 else "right", scale, backed=True)


def _small(viewport: Viewport) -> float:
    return max(_SMALL, _LEAST_SIZE / viewport.text)


def _on_display(viewport: Viewport, x: float, y: float) -> tuple[int, int]:
    return round(x * viewport.size[0] / viewport.pixels[0]), round(y * viewport.size[1] / viewport.pixels[1])
