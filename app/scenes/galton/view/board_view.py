"""The fullscreen board: lit pegs and balls, or a glowing flow of them, over a histogram."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from app.drawing.bloom import Bloom
from app.drawing.gpu_image import GpuImage
from app.drawing.graph import Graph
from app.drawing.regions import TILE, Boxes, Tiles, boxes_of, tiles_in_use
from app.drawing.render_target import RenderTarget
from app.drawing.theme import Theme
from app.drawing.view import Box, Label, View, Viewport
from app.events import Place
from app.scenes.base import SceneContext
from app.scenes.galton.view.anchors import locate
from app.scenes.galton.view.histogram import HistogramChart
from app.scenes.galton.view.layout import BoardLayout, lay_out
from app.scenes.galton.view.plot_buffers import Density
from app.scenes.galton.view.stats_panel import figure_labels, mean_graph
from app.scenes.galton.view.view_state import BoardViewState
from compute.dispatch_config import groups
from compute.galton.balls import PATH_LENGTH, Balls
from compute.galton.board import MAX_ROWS, PEG_RADIUS
from compute.glsl import Define
from compute.gpu import Gpu
from shaders import SHADERS

MOST_BEADS = 20_000
"""More balls than this are too small to tell apart, and glow as a flow."""
_HERE = SHADERS / "galton"
_BALL_RADIUS = 4.2
_FULL_SIZED = 250
"""More balls than this are drawn smaller, so that they do not bury the board."""
_READINGS_A_SECOND = 2
_NO_PARTS: dict[str, Define] = {"FLOW": 0, "BEADS": 0, "CHART": 0, "LAB": 0}
_PIECES = 4
"""Threads for each step of the traced path."""


@lru_cache(4)
def _backdrops(_gpu: Gpu, *_board: object) -> dict[tuple[BoardLayout, Theme], RenderTarget]:
    """A board's last two backdrops, with panels and without, outlast its scene: one takes llvmpipe several frames."""
    return {}


class BoardView(View):
    """The true-colour view of a Galton board."""

    natural_size = (640, 480)

    def __init__(self, context: SceneContext, balls: Balls, view_state: Callable[[], BoardViewState]) -> None:
        self.marks: Density | None = None
        self._context = context
        self._gpu = context.gpu
        self._balls = balls
        self._view_state = view_state
        self._heights = context.gpu.image((MAX_ROWS + 1, 1), 4, "f4")
        self._prepared_for: object = None
        self._labelled_for: object = None
        self._labels: list[Label] = []

    @property
    def has_graphs(self) -> bool:  # type: ignore[override]
        return self._view_state().params.in_lab

    @property
    def is_laboratory(self) -> bool:  # type: ignore[override]
        return self._view_state().params.in_lab

    def draw(self, viewport: Viewport) -> GpuImage:
        view_state = self._view_state()
        params = viewport.shown(view_state.params)
        view_state = view_state if params is view_state.params else replace(view_state, params=params)
        layout = lay_out(params, viewport)
        glowing = params.view == "density" or view_state.balls > MOST_BEADS
        traced = params.trace and not params.clean
        if self._prepared_for != (layout, viewport.theme, glowing):
            self._prepare(layout, viewport.theme, glowing)
            self._prepared_for = (layout, viewport.theme, glowing)

        self._chart = HistogramChart(view_state, layout)
        self._heights.write(self._chart.heights, (0, 0, params.rows + 1, 1))
        uniforms = self._uniforms | self._chart.uniforms
        beads = traced or not glowing
        if beads:
            self._stamp_beads(layout, 1 if glowing else self._balls.banks.count, traced, view_state.in_batch)
        if self.marks:
            self.marks.catch_up(view_state.step)
            self.marks.image.bind_to_image(2, write=False)
            uniforms["log_gain"] = self.marks.log_gain
            uniforms |= self._bloom.spread(_HERE / "density.glsl", log_gain=uniforms["log_gain"])
        changed = self._changed(beads) if self._gpu.software else None
        self._backdrop.picture.image.bind_to_image(0, write=False)
        self._heights.bind_to_image(1, write=False)
        balls: dict[str, Define] = {"FLOW": glowing, "BEADS": beads}
        chart: dict[str, Define] = {"CHART": 2 if glowing else 1, "LAB": bool(layout.lab)}
        for parts, band in zip((balls, balls | chart, chart), layout.bands, strict=True):
            self._painting.repaint(changed, _HERE / "wall.frag", _NO_PARTS | parts, band, **uniforms)
        return self._painting.picture

    def labels(self, viewport: Viewport) -> Sequence[Label]:
        """Digits that change on every frame cannot be read."""
        view_state = self._view_state()
        moment = view_state.step * _READINGS_A_SECOND // view_state.rate
        shown = (view_state.params, any(view_state.counts.bins), view_state.runs.kept)
        reading = (moment, shown, viewport.size, viewport.text, viewport.translator)
        if reading != self._labelled_for:
            self._labelled_for = reading
            self._labels = self._chart.labels(viewport)
            self._labels += figure_labels(view_state, lay_out(view_state.params, viewport), viewport)
        return self._labels

    def graphs(self, viewport: Viewport) -> Sequence[Graph]:
        view_state = self._view_state()
        return [mean_graph(view_state, viewport.translator)] if lay_out(view_state.params, viewport).lab else []

    def world_box(self, viewport: Viewport) -> Box:
        params = self._view_state().params
        layout = lay_out(params, viewport)
        width = params.board.width * layout.zoom[0] / layout.size[0]
        height = params.board.height * layout.zoom[1] / layout.size[1]
        middle = layout.origin[0] / layout.size[0] if layout.lab else 0.5
        return middle - width / 2, layout.origin[1] / layout.size[1], width, height

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        view_state = self._view_state()
        layout = lay_out(view_state.params, viewport)

        def in_bins(place: float, down: float) -> Place:
            y = layout.bins_top + down * (layout.base - layout.bins_top)
            return layout.bin_x(place) / layout.size[0], y / layout.size[1]

        return locate(view_state, where, lambda at: self.shown_at(viewport, at), in_bins)

    def _prepare(self, layout: BoardLayout, theme: Theme, glowing: bool) -> None:
        """Paint what does not move."""
        gpu = self._gpu
        self._uniforms = layout.uniforms | {
            "picture_size": layout.size,
            "daylight": float(theme.light),
            **theme.shades("background", "panel", "text", "accent", "second"),
        }
        self._painting = RenderTarget(gpu, layout.size)
        flight = (layout.size[0], layout.projection.bottom)
        self._beads = RenderTarget(gpu, flight)
        self._stamped: Boxes | None = None
        """Outside these, `_beads` is clear."""
        self._had_balls: Tiles = np.zeros((groups(flight[1], TILE), groups(flight[0], TILE)), bool)
        self._charted: HistogramChart | None = None
        kept = _backdrops(gpu, self._view_state().params.rule, layout.rows, glowing)
        if (layout, theme) not in kept:
            for older in list(kept)[:-1]:
                del kept[older]
            kept[layout, theme] = self._painted_backdrop(layout, glowing)
        self._backdrop = kept[layout, theme]
        self._painting.copy(self._backdrop.picture)
        self.marks = None
        if glowing:
            area = layout.pitch * (layout.rows + 1) * (layout.bins_top - layout.spout) / 2.5
            self.marks = Density(self._context, self._balls, flight, layout.projection, area)
            self._bloom = Bloom(gpu, layout.size, theme.ramp)
            y, x = (np.indices(self._had_balls.shape) + 0.5) * TILE
            self._among_pegs: Tiles = layout.is_among_pegs(x, y)
            """Always painted, so that a flow that is timed as it starts costs what it will once it has spread."""
        gpu.collect()

    def _changed(self, has_beads: bool) -> Boxes:
        """Wherever balls or their glow are, or were in the last frame, and wherever the chart has moved."""
        has_balls = np.zeros_like(self._had_balls)
        if has_beads:
            has_balls |= tiles_in_use(self._beads.picture.image)
            self._stamped = boxes_of(has_balls)
        if self.marks:
            has_balls |= (
                self._among_pegs | tiles_in_use(self.marks.image) | self._bloom.tiles_in_use()[: len(has_balls)]
            )
        boxes = np.vstack([boxes_of(has_balls | self._had_balls), self._chart.changed_since(self._charted)])
        self._had_balls, self._charted = has_balls, self._chart
        return boxes

    def _painted_backdrop(self, layout: BoardLayout, glowing: bool) -> RenderTarget:
        backdrop = RenderTarget(self._gpu, layout.size)
        backdrop.paint(
            _HERE / "backdrop.frag",
            None,
            None,
            top_peg=layout.top_peg,
            headroom=layout.headroom,
            peg_radius=PEG_RADIUS,
            glowing=glowing,
            figures=layout.lab.figures if layout.lab else (0, 0, 0, 0),
            ceiling=layout.lab.board[1] if layout.lab else 0,
            **self._uniforms,
        )
        return backdrop

    def _stamp_beads(self, layout: BoardLayout, count: int, traced: bool, lingers: bool) -> None:
        """The first `count` balls, of which the very first may be traced."""
        self._beads.repaint(self._stamped, SHADERS / "zero.frag", {}, (0, 0, *self._beads.picture.size))
        self._beads.picture.image.bind_to_image(3)
        next(iter(self._balls.banks)).bind()
        full = _BALL_RADIUS * layout.zoom[0]
        radius = full * min(_FULL_SIZED / max(count - self._balls.spares, 1), 1) ** (1 / 3)
        stamp = self._gpu.kernel(_HERE / "beads.comp")
        stamp.run(groups(count, 64), count=count, radius=radius, traced_radius=full * traced, **layout.uniforms)
        if traced:
            self._balls.path.bind_to_storage_buffer(1)
            trail = self._gpu.kernel(_HERE / "trail.comp", PATH_LENGTH=PATH_LENGTH, PIECES=_PIECES)
            trail.run(PATH_LENGTH * _PIECES // 64, lingers=lingers, **layout.uniforms)
