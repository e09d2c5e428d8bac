"""The wall's histogram: the heights of its bars and of theory's curve, and the words that go with them."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from app.config.localized_text import phrase
from app.drawing.regions import Boxes, strips
from app.drawing.theme import Role
from app.drawing.view import Label, Viewport
from app.scenes.galton.statistics import binomial, full_bar, normal, shares, short, theory
from app.scenes.galton.view.layout import BoardLayout
from app.scenes.galton.view.view_state import BoardViewState

_NO_THEORY = (phrase("These bounces are not like coin tosses,"), phrase("so the expected curve does not apply"))
_BENEATH_NOTE = 0.66
"""The share of the bins' height that is left to the bars."""
_SMALL = 0.8
_LEAST_SIZE = 11
_LEAST_SQUEEZED = 9
_LEAST_GAP = 0.5
"""Between squeezed figures, in digits."""
_DIGIT_WIDTH = 0.58
_LEAST_LETTERS = 4
_MOST_LETTERS = 6


class HistogramChart:
    """The histogram under a Galton board."""

    def __init__(self, view_state: BoardViewState, layout: BoardLayout) -> None:
        params = view_state.params
        self._view_state = view_state
        self._layout = layout
        self._board = params.board
        self._bins = view_state.counts.bins
        self._curves = view_state.curves and any(self._bins) and not params.clean
        room = (0.96 if view_state.counts.theory_applies else _BENEATH_NOTE) * (layout.base - layout.bins_top)
        landed = sum(self._bins)
        kept = view_state.runs.kept
        kept_bins = kept.bins if kept and layout.lab else []
        # Heights are reckoned in the present run's balls. As fractions, a kept run is brought to its size.
        fallen = max(landed + view_state.counts.missed, 1)
        weight = fallen / max(sum(kept_bins) + kept.missed, 1) if kept and params.fractions else 1
        self._kept = [count * weight for count in [*kept_bins, *[0] * len(self._bins)][: len(self._bins)]]
        if params.fractions:
            full = max(*self._bins, *self._kept, fallen * max(binomial(self._board)) * 1.03)
        else:
            full = max(full_bar(self._bins, self._board, view_state.balls, view_state.curves), *self._kept)
        # With few rows the normal curve stands well above the bars. A mere spike is not worth the room.
        peak = landed * normal(self._board, theory(self._board)[0]) * view_state.curves
        self._pixels_a_ball = room / max(full, min(peak, 2 * full))
        self._pixels_in_all = landed * self._pixels_a_ball

    @cached_property
    def heights(self) -> NDArray[np.float32]:
        """For each bin: its bar, which shows even one ball, what theory expects of it, and the kept run's bar."""
        bars, kept = (
            [max(count * self._pixels_a_ball, count > 0) for count in run] for run in (self._bins, self._kept)
        )
        expected = [chance * self._pixels_in_all for chance in binomial(self._board)]
        return np.array([(*heights, 0) for heights in zip(bars, expected, kept, strict=True)], np.float32)

    @cached_property
    def bell(self) -> tuple[float, float, float] | None:
        """The curve's middle, sd and height, if it is shown."""
        mean, sd = theory(self._board)
        peak = self._pixels_in_all * normal(self._board, mean)
        return (self._layout.bin_x(mean), max(sd * self._layout.pitch, 1), peak) if self._curves else None

    @property
    def uniforms(self) -> dict[str, object]:
        """For `chart.glsl`."""
        half_line = _half_line(self._layout)
        return {"curves": self._curves, "bell": self.bell or (0, 1, 0), "half_line": half_line}

    def changed_since(self, before: "HistogramChart | None") -> Boxes:
        """All that `chart.glsl` may draw otherwise than it did for another chart of the same layout."""
        layout = self._layout
        if not before:
            return np.array([(0, layout.bins_top - 1, *layout.size)], float)
        line = _half_line(layout)
        middles = layout.bin_x(0) + layout.pitch * np.arange(layout.rows + 1)
        moved = self.heights != before.heights
        moved[:, 1] |= bool(self.bell) != bool(before.bell)
        highest, lowest = (layout.base - most(self.heights, before.heights) for most in (np.maximum, np.minimum))
        corner = 0.03 * (layout.base - layout.bins_top)
        boxes = []
        # A bar with its round corners, a dot, and an outline: each one's half width, and its reach up and down.
        parts = (layout.pitch / 2, 1, corner + 1), (3 * line + 1,) * 3, (layout.pitch / 2, 2 * line + 1, 2 * line + 1)
        for part, (across, up, down) in enumerate(parts):
            sides = [middles - across, highest[:, part] - up, middles + across, lowest[:, part] + down]
            boxes.append(np.column_stack(sides)[moved[:, part]])
        if self.bell != before.bell:
            spans = np.vstack([_curve_spans(bell, layout) for bell in (self.bell, before.bell) if bell])
            boxes.append(strips(spans.min(axis=0), spans.max(axis=0)))
        return np.vstack(boxes)

    def labels(self, viewport: Viewport) -> list[Label]:
        layout = self._layout
        translator = viewport.translator
        fractions = self._view_state.params.fractions
        shelf = layout.size[1] - layout.base
        y = layout.base + shelf * (0.72 if layout.lab else 0.5)
        labels = [*(self._shares(viewport, y) if fractions else self._counts(viewport, y))]
        if layout.lab:
            upper = layout.base + shelf * 0.28
            numbered = self._spaced(viewport, len(str(layout.rows)))
            labels += [self._beneath(viewport, place, upper, translator.number(place), "accent") for place in numbered]
            for name, down in (
                (translator.tr("Bin"), upper),
                (translator.tr(phrase("Fraction") if fractions else phrase("Balls")), y),
            ):
                at = layout.on_display(viewport, layout.bin_x(-0.5) - shelf / 8, down)
                labels.append(Label(name, at, "right", _small(viewport), "quiet"))
        return [*labels, *self._key(viewport)]

    def _counts(self, viewport: Viewport, y: float) -> Iterator[Label]:
        digits = min(len(str(max(self._bins))), _LEAST_LETTERS)
        squeeze = self._squeeze(viewport, digits)
        places = range(len(self._bins)) if squeeze else self._spaced(viewport, digits)
        letters = min(max(int(places.step * self._digits_a_bin(viewport)) - 1, _LEAST_LETTERS), _MOST_LETTERS)
        for place in places:
            count = self._bins[place]
            figure = viewport.translator.with_decimal_sign(short(count, letters))
            yield self._beneath(viewport, place, y, figure, "text" if count else "quiet", squeeze or 1)

    def _shares(self, viewport: Viewport, y: float) -> Iterator[Label]:
        """The decimal sign is half a digit wide."""
        squeeze = self._squeeze(viewport, 4.5)
        decimals = 3 if self._layout.lab or self._digits_a_bin(viewport) >= 5 else 2
        fractions = shares(self._bins, self._view_state.counts.missed)
        for place in range(len(fractions)) if squeeze else self._spaced(viewport, decimals + 1):
            figure = viewport.translator.number(fractions[place], decimals)
            yield self._beneath(viewport, place, y, figure, "text" if fractions[place] else "quiet", squeeze or 1)

    def _squeeze(self, viewport: Viewport, digits: float) -> float | None:
        """In a laboratory: the share of their usual size at which every bin has its figure, if that is legible."""
        share = min(self._digits_a_bin(viewport) / (digits + _LEAST_GAP), 1)
        return share if self._layout.lab and share * _small(viewport) * viewport.text >= _LEAST_SQUEEZED else None

    def _digits_a_bin(self, viewport: Viewport) -> float:
        digit = _DIGIT_WIDTH * _small(viewport) * viewport.text * viewport.pixels[0] / viewport.size[0]
        return self._layout.pitch / digit

    def _spaced(self, viewport: Viewport, digits: int) -> range:
        """Where the bins are too narrow for a figure and a gap, only some are labelled, from the middle out."""
        rows = self._layout.rows
        every = math.ceil((digits + 1) / self._digits_a_bin(viewport))
        return range(rows // 2 % every, rows + 1, every)

    def _beneath(self, viewport: Viewport, place: int, y: float, text: str, colour: Role, share: float = 1) -> Label:
        at = self._layout.on_display(viewport, self._layout.bin_x(place), y)
        return Label(text, at, scale=share * _small(viewport), colour=colour)

    def _key(self, viewport: Viewport) -> Iterator[Label]:
        layout = self._layout
        scale = _small(viewport)
        if not self._view_state.counts.theory_applies:
            x, y = layout.on_display(viewport, layout.origin[0], layout.bins_top)
            for line, words in enumerate(_NO_THEORY):
                at = (x, y + round((1.5 + 2 * line) * scale * viewport.text))
                yield Label(viewport.translator.tr(words), at, scale=scale, backed=True)
        elif self._curves and not layout.lab:
            # Beside the curve's shoulder, on the side that has more room.
            mean, sd = theory(self._board)
            side = 1 if mean <= layout.rows / 2 else -1
            beside = layout.bin_x(mean + side * (1.35 * sd + 0.1))
            at = layout.on_display(viewport, beside, (layout.bins_top * 2 + layout.base) / 3)
            yield Label(
                viewport.translator.tr("Expected curve"), at, "left" if side > 0 else "right", scale, backed=True
            )


def _half_line(layout: BoardLayout) -> float:
    return max(0.0024 * min(layout.size), 0.7)


def _curve_spans(bell: tuple[float, float, float], layout: BoardLayout) -> NDArray[np.float64]:
    """For each column of pixels, the top and the bottom of the curve with its dark edge."""
    middle, sd, peak = bell
    sds = (np.arange(layout.size[0]) + 0.5 - middle) / sd
    curve = peak * np.exp(-0.5 * sds * sds)
    reach = (1.7 * _half_line(layout) + 1) * np.hypot(1, curve * sds / sd)
    return np.array([layout.base - curve - reach, layout.base - curve + reach])


def _small(viewport: Viewport) -> float:
    return max(_SMALL, _LEAST_SIZE / viewport.text)
