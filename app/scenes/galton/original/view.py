"""The originals' screen: balls, pegs, histogram and readout."""

from collections.abc import Callable

from app.drawing.indexed_screen import Layer, Screen
from app.drawing.palettes import WHITE, YELLOW
from app.drawing.view import PixelView, Viewport
from app.events import Place
from app.scenes.base import Stage
from app.scenes.galton.original.histogram import Histogram
from app.scenes.galton.original.readout import Readout
from app.scenes.galton.original.sprites import ORIGINAL_SHADERS, Sprites
from app.scenes.galton.original.styles import BASE, GLOW_START, LOOKS, SIZE, Geometry, dimmed, palette
from app.scenes.galton.view.anchors import locate
from app.scenes.galton.view.plot_buffers import Density
from app.scenes.galton.view.view_state import BoardSight
from compute.galton.balls import PATH_LENGTH, Balls
from compute.galton.board import PEG_RADIUS
from compute.glsl import Define

_READINGS_A_SECOND = 5
_DIM_PEG = 17


class OriginalView(PixelView):
    marks: Density | Sprites

    def __init__(self, stage: Stage, balls: Balls, sight: Callable[[], BoardSight]) -> None:
        super().__init__(Screen(stage.gpu, SIZE, palette()), self._paint_board)
        self.screen.palette[_DIM_PEG] = (98, 106, 131)
        self._stage = stage
        self._balls = balls
        self._sight = sight
        self._params = sight().params
        self._look = LOOKS[self._params.rule]
        self._bar_heights = stage.gpu.image((SIZE[0], 1), 1, "u4")
        self._figures: object = None
        self._lay_out()

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        geometry = self._geometry

        def in_bins(place: float, down: float) -> Place:
            return geometry.bin_x(place) / SIZE[0], (geometry.floor + down * (BASE - geometry.floor)) / SIZE[1]

        return locate(self._sight(), where, lambda at: at, in_bins)

    def _lay_out(self) -> None:
        board = self._params.board
        geometry = Geometry(board)
        glowing = self._params.view == "density"
        if glowing:
            self.marks = Density(self._stage, self._balls, SIZE, geometry.projection, SIZE[0] * geometry.floor / 3)
        else:
            self.marks = Sprites(self._stage.gpu, self._balls, geometry, self._look)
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
        sight = self._sight()
        if sight.params != self._params:
            self._params = sight.params
            self.marks.plotted_step = None
        if sight.params.rows != self._geometry.board.rows:
            self._lay_out()
        self.marks.catch_up(sight.step)
        bins = sight.counts.bins
        histogram = Histogram(bins, Geometry(sight.params.board), self._look, sight.curves, sight.balls)
        self._bar_heights.write(histogram.columns())

        # Digits that change on every frame cannot be read.
        moment = sight.step * _READINGS_A_SECOND // sight.rate
        figures = (moment, sight.params, sight.selected, viewport.frame.missed, any(bins), viewport.wording)
        if figures != self._figures:
            self._figures = figures
            self.screen.canvas.image.paste(self._pegs)
            histogram.annotate(self.screen.canvas, viewport.wording)
            Readout(sight, viewport).draw(self.screen.canvas)
        self.screen.layer = self._layer()
        if sight.params.trace:
            self._draw_path()

    def _layer(self) -> Layer:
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
        return Layer(ORIGINAL_SHADERS / "layer.glsl", [balls, self._bar_heights], uniforms, defines)

    def _draw_path(self) -> None:
        self.screen.lend_canvas().bind_to_image(2)
        self._balls.path.bind_to_storage_buffer(1)
        next(iter(self._balls.banks)).bind()
        kernel = self._stage.gpu.kernel(ORIGINAL_SHADERS / "path.comp", PATH_LENGTH=PATH_LENGTH)
        kernel.run(PATH_LENGTH // 64, colour=YELLOW, **self._geometry.projection.uniforms)
