"""The slice's graph, beneath the water. That of a row is in line with the water above it."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.config.localized_text import phrase
from app.drawing.geometry import Size
from app.drawing.regions import Boxes, strips
from app.drawing.render_target import RenderTarget
from app.drawing.ticks import round_down, ticks
from app.drawing.view import Label, Viewport
from app.scenes.pond.instruments.slices import request_along, slice_of
from app.scenes.pond.params import PondParams
from app.scenes.pond.view.screen_layout import screen_layout_of
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water.oscillators import AMPLITUDE
from compute.dispatch_config import groups
from compute.gpu import Gpu
from compute.pond.water import INTENSITY_UNIT, UNIT
from compute.readback import LateReading, Pending, read_image
from shaders import SHADERS

_SHADERS = SHADERS / "pond"
_POND_GAIN = 2.5
"""Rain makes lower waves than a tank's oscillators do."""
_FAINTEST = 7
"""How much lower than a source's the waves behind two slits can be."""
_STEPS_A_MEASUREMENT = 15
_MEASUREMENTS_KEPT = 10
_GROWTH = 2**0.25
_HIGHEST, _LOWEST, _TITLE, _FIGURES = 0.25, 0.78, 0.12, 0.89
"""Of the graph's height."""
_WORDS = 0.145
_MARGIN = 0.5


@dataclass(frozen=True)
class _Axes:
    """In the pixels of a picture."""

    top: int
    height: int
    left: float
    right: float
    origin: float
    """Where the slice starts, which the upright axis's figures may hide."""
    zoom: float
    """Pixels in a cell."""
    zero: float
    swing: float
    marks: list[float]
    decimals: int
    """These two are of the distances, in centimetres."""

    @property
    def pen(self) -> float:
        """Half the curve's width."""
        return max(self.height / 110, 0.6)


def _axes(params: PondParams, picture: Size, text_size: float) -> _Axes:
    framing = screen_layout_of(params, picture, text_size)
    top = framing.room[1]
    height = picture[1] - top
    origin, _, right, _ = framing.bounds
    left = max(origin, _MARGIN * height)
    right = min(right, picture[0])
    zoom = framing.zoom
    if params.line:
        origin = left = _MARGIN * height
        right = picture[0] - 0.2 * height
        zoom = (right - left) / slice_of(params).samples
    highest, lowest = top + _HIGHEST * height, top + _LOWEST * height
    zero = lowest if params.view == "intensity" else (highest + lowest) / 2
    span = (left - origin) / zoom * params.cell_cm, (max(right, left + 1) - origin) / zoom * params.cell_cm
    marks = ticks(span, int((right - left) / max(1.1 * height, 1)))
    return _Axes(top, height, left, right, origin, zoom, zero, zero - highest, *marks)


def _request_peak(view_state: PondViewState) -> Pending[tuple[int, float]]:
    """The step, and the most that the graph has to show then."""
    params, water = view_state.params, view_state.water
    along = slice_of(params)
    intensities = request_along(water, water.intensity, along) if params.averaged else None
    heights = request_along(water, water.now, along) if params.view != "intensity" else None

    def peak() -> tuple[int, float]:
        most = max(intensities().max(), 0) / INTENSITY_UNIT if intensities else 0
        return view_state.step, max(math.sqrt(2 * most), abs(heights()).max() / UNIT["stable"]) if heights else most

    return peak


class SliceGraph:
    """The graph of the slice. Its upright axis grows at once to take in the waves, and shrinks after a few seconds."""

    def __init__(self, gpu: Gpu, width: int, live: bool) -> None:
        self._gpu = gpu
        self._columns = gpu.image((width, 1), 2, "f4", zeroed=False)
        self._peaks: deque[tuple[int, float]] = deque(maxlen=_MEASUREMENTS_KEPT)
        self._peak = LateReading[tuple[int, float]](gpu.driver, live)
        self._limit = 1.0
        self._drawn: tuple[object, NDArray[np.float32]] | None = None

    def draw(self, painting: RenderTarget, view_state: PondViewState, viewport: Viewport) -> None:
        params = view_state.params
        theme = viewport.theme
        axes = _axes(params, viewport.pixels, theme.text_size)
        if not axes.height:
            return
        self._fit(view_state)
        waves = params.view != "intensity"
        envelope = waves and params.averaged
        along = slice_of(params)
        for binding, image in enumerate((view_state.water.now, view_state.water.intensity, self._columns)):
            image.bind_to_image(binding)
        self._gpu.kernel(_SHADERS / "slice.comp").run(
            groups(self._columns.width, 64),
            origin=along.origin,
            way=along.way,
            samples=along.samples,
            first_column=axes.origin,
            zoom=axes.zoom,
            gain=1 / (self._limit * (UNIT["stable"] if waves else INTENSITY_UNIT)),
            waves=waves,
            envelope=envelope,
        )
        marks = axes.marks
        uniforms = dict[str, object](
            top=axes.top,
            zero=axes.zero,
            swing=axes.swing,
            pen=axes.pen,
            ends=(axes.left, axes.right),
            first_mark=axes.origin,
            marks_apart=(marks[1] - marks[0] if marks[1:] else 1e6) / params.cell_cm * axes.zoom,
            level=axes.swing * round_down(self._limit) / self._limit,
            waves=waves,
            envelope=envelope,
            ink=theme.shade("second" if waves else "accent"),
            background=theme.shade("background"),
            quiet=theme.shade("quiet"),
            accent=theme.shade("accent"),
        )
        changed = self._changed(axes, uniforms) if self._gpu.software else None
        rect = (0, axes.top, self._columns.width, axes.height)
        painting.repaint(changed, _SHADERS / "graph.frag", {}, rect, **uniforms)

    def labels(self, params: PondParams, viewport: Viewport) -> Iterator[Label]:
        axes = _axes(params, viewport.size, viewport.theme.text_size)
        scale = round(_WORDS * axes.height / viewport.text, 2)
        if scale * viewport.text < 7:
            return
        translator = viewport.translator
        waves = params.view != "intensity"
        name = translator.tr(phrase("Height along the line (cm)") if waves else phrase("Strength along the line (cm²)"))
        y = round(axes.top + _TITLE * axes.height)
        gap = 0.06 * axes.height
        yield Label(name, (round(axes.left), y), "left", scale)
        yield Label(translator.tr("Distance (cm)"), (round(axes.right - gap), y), "right", scale)
        level = round_down(self._limit)
        for side in (1, 0, -1) if waves else (1, 0):
            figure = translator.number(side * level, max(-math.floor(math.log10(level) + 1e-9), 0) * abs(side))
            y = round(axes.zero - side * axes.swing * level / self._limit)
            yield Label(figure, (round(axes.left - gap), y), "right", 0.9 * scale, "quiet")
        y = round(axes.top + _FIGURES * axes.height)
        for mark in axes.marks:
            x = round(axes.origin + mark / params.cell_cm * axes.zoom)
            if x < viewport.size[0] - 2 * gap:
                yield Label(translator.number(mark, axes.decimals), (x, y), "centre", 0.9 * scale, "quiet")

    def _changed(self, axes: _Axes, uniforms: object) -> Boxes:
        """Between where each curve was and where it is. `graph.frag` joins a column to those a little way off."""
        heights = axes.swing * read_image(self._columns)[0].T
        before, self._drawn = self._drawn, (uniforms, heights)
        if not before or before[0] != uniforms:
            return np.array([(0, axes.top, self._columns.width, axes.top + axes.height)], float)
        run, reach = int(axes.pen + 1.3), axes.pen + 1
        both = np.stack([heights, before[1]]).take(np.arange(-run, self._columns.width + run), 2, mode="clip")
        near = np.concatenate([both[..., : -2 * run], both[..., run:-run], both[..., 2 * run :]])
        (low, least), (high, most) = near.min(axis=0) - reach, near.max(axis=0) + reach
        spans = [(high, low), (most, least), (-least, -most)][: 1 if np.array_equal(heights[1], before[1][1]) else 3]
        return np.vstack([strips(axes.zero - top, axes.zero - bottom) for top, bottom in spans])

    def _fit(self, view_state: PondViewState) -> None:
        params = view_state.params
        waves = params.view != "intensity"
        measured = self._peak.latest(view_state.step // _STEPS_A_MEASUREMENT, lambda: _request_peak(view_state))
        if measured and measured not in self._peaks:
            self._peaks.append(measured)
        least = AMPLITUDE / params.gain / (_POND_GAIN if params.view == "water" else 1)
        least /= _FAINTEST if params.tools or not waves else 1
        least = least if waves else least * least / 2
        most = max([least, *(peak for _, peak in self._peaks)])
        self._limit = least * _GROWTH ** math.ceil(math.log(most / least, _GROWTH))
