"""The originals' screen: balls, pegs, histogram and readout."""

from collections.abc import Callable

from app.drawing.indexed_screen import IndexedScreen, ShaderLayer
from app.drawing.palettes import WHITE, YELLOW
from app.drawing.view import PixelView, Viewport
from app.events import Place
from app.scenes.base import SceneContext
from app.scenes.galton.original.histogram import Histogram
from app.scenes.galton.original.readout import Readout
from app.scenes.galton.original.sprites import ORIGINAL_SHADERS, BallSprites
from app.scenes.galton.original.styles import BASE, GLOW_START, LOOKS, SIZE, ScreenGeometry, dimmed, palette
from app.scenes.galton.view.anchors import locate
from app.scenes.galton.view.plot_buffers import Density
from app.scenes.galton.view.view_state import BoardViewState
from compute.galton.balls import PATH_LENGTH, Balls
from compute.galton.board import PEG_RADIUS
from compute.glsl import Define

_READINGS_A_SECOND = 5
_DIM_PEG = 17


class OriginalView(PixelView):
    """The view that copies the originals' screen."""

    marks: Density | BallSprites

    def __init__(self, context: SceneContext, balls: Balls, view_state: Callable[[], BoardViewState]) -> None:
        super().__init__(IndexedScreen(context.gpu, SIZE, palette()), self._paint_board)
        self.screen.palette[_DIM_PEG] = (98, 106, 131)
        self._context = context
        self._balls = balls
        self._view_state = view_state
        self._params = view_state().params
        self._look = LOOKS[self._params.rule]
        self._bar_heights = context.gpu.image((SIZE[0], 1), 1, "u4")
        self._figures: object = None
        self._lay_out()

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        geometry = self._geometry

        def in_bins(place: float, down: float) -> Place:
            return geometry.bin_x(place) / SIZE[0], (geometry.floor + down * (BASE - geometry.floor)) / SIZE[1]

        return locate(self._view_state(), where, lambda at: at, in_bins)

    def _lay_out(self) -> None:
        board = self._params.board
        geometry = ScreenGeometry(board)
        glowing = self._params.view == "density"
        if glowing:
            self.marks = Density(self._context, self._balls, SIZE, geometry.projection, SIZE[0] * geometry.floor / 3)
        else:
            self.marks = BallSprites(self._context.gpu, self._balls, geometry, self._look)
        canvas = self.screen.canvas
        canvas.clear()
        radius = geometry.length(PEG_RADIUS)
        for row in range(board.rows):
            for column in range(row + 1):
                x, y = geometry.place(*board.peg(row, column))
                canvas.circle(x, y, radius, _DIM_PEG if glowing else WHITE)
        self._pegs = canvas.image.copy()
        self._geometry = geometry

    def _paint_board(self, viewport: Viewport) -> None:
        view_state = self._view_state()
        if view_state.params != self._params:
            self._params = view_state.params
            self.marks.plotted_step = None
        if view_state.params.rows != self._geometry.board.rows:
            self._lay_out()
        self.marks.catch_up(view_state.step)
        bins = view_state.counts.bins
        histogram = Histogram(
            bins, ScreenGeometry(view_state.params.board), self._look, view_state.curves, view_state.balls
        )
        self._bar_heights.write(histogram.columns())

        # Digits that change on every frame cannot be read.
        moment = view_state.step * _READINGS_A_SECOND // view_state.rate
        figures = (
            moment,
            view_state.params,
            view_state.selected,
            viewport.frame.missed,
            any(bins),
            viewport.translator,
        )
        if figures != self._figures:
            self._figures = figures
            self.screen.canvas.image.paste(self._pegs)
            histogram.annotate(self.screen.canvas, viewport.translator)
            Readout(view_state, viewport).draw(self.screen.canvas)
        self.screen.layer = self._layer()
        if view_state.params.trace:
            self._draw_path()

    def _layer(self) -> ShaderLayer:
        look = self._look
        uniforms: dict[str, object] = {"bar_base": BASE, "bar_colour": look.bars}
        defines: dict[str, Define]
        if isinstance(self.marks, Density):
            balls = self.marks.image
            uniforms["log_gain"] = self.marks.log_gain
            defines = {"BALLS": ORIGINAL_SHADERS / "glow.glsl", "GLOW_START": GLOW_START}
        else:
            balls = self.marks.stamp()
            uniforms |= {
                "ball_colour": look.ball,
                "dim_colour": look.crowd,
                "dimmed": dimmed(self._params, self._balls.count),
            }
            defines = {"BALLS": ORIGINAL_SHADERS / "sprites.glsl"}
        return ShaderLayer(ORIGINAL_SHADERS / "layer.glsl", [balls, self._bar_heights], uniforms, defines)

    def _draw_path(self) -> None:
        self.screen.lend_canvas().bind_to_image(2)
        self._balls.path.bind_to_storage_buffer(1)
        next(iter(self._balls.banks)).bind()
        kernel = self._context.gpu.kernel(ORIGINAL_SHADERS / "path.comp", PATH_LENGTH=PATH_LENGTH)
        kernel.run(PATH_LENGTH // 64, colour=YELLOW, **self._geometry.projection.uniforms)
