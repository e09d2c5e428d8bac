"""The board on the screen: balls, pegs, histogram and readout."""

from app.display.palettes import WHITE, YELLOW
from app.display.screen import Screen
from app.scenes.galton.histogram import Histogram
from app.scenes.galton.looks import BASE, LOOKS, SIZE, Geometry, palette
from app.scenes.galton.marks import Glow, Sprites
from app.scenes.galton.params import GaltonParams
from app.scenes.galton.readout import Readout
from compute.galton.balls import PATH_LENGTH, Balls
from compute.galton.board import PEG_RADIUS
from compute.gpu import Gpu
from shaders import SHADERS

_READINGS_A_SECOND = 5
_DIM_PEG = 17


class Picture:
    def __init__(self, gpu: Gpu, balls: Balls, params: GaltonParams) -> None:
        self.screen = Screen(gpu, SIZE, palette())
        self.screen.palette[_DIM_PEG] = (98, 106, 131)
        self._gpu = gpu
        self._balls = balls
        self._rows = 0
        self._figures: object = None
        self.retune(params)

    def retune(self, params: GaltonParams) -> None:
        self._params = params
        self._geometry = geometry = Geometry(params.board)
        self._plotted = False
        if self._rows == params.rows:
            return
        self._rows = params.rows
        kind = Glow if params.view == "density" else Sprites
        self._marks: Glow | Sprites = kind(self._gpu, geometry, LOOKS[params.rule])
        self._figures = None
        canvas = self.screen.canvas
        canvas.clear()
        radius = geometry.length(PEG_RADIUS)
        for row in range(params.rows):
            for column in range(row + 1):
                x, y = geometry.place(*params.board.peg(row, column))
                canvas.circle(x, y, radius, _DIM_PEG if kind is Glow else WHITE)
        self._pegs = canvas.image.copy()

    def advance(self, step: int, steps: int, shown: bool) -> None:
        """Move the balls, plotting those steps that will show."""
        balls, traced = self._balls, self._params.trace
        plotted = min(steps, self._marks.memory) if shown else 0
        unseen = steps - plotted if plotted > 1 or not shown else 0
        if unseen:
            balls.advance(step, unseen, traced=traced)
        for done in range(plotted):
            batch = 1 if plotted > 1 else steps
            balls.advance(step + unseen + done, batch, self._marks.plot(balls.banks.count), traced)
        self._plotted = shown

    def draw(self, readout: Readout) -> None:
        if not self._plotted:
            self._balls.advance(readout.step, 0, self._marks.plot(self._balls.banks.count))
            self._plotted = True
        bins = readout.counts.bins
        curves = self._params.curves and readout.counts.theory_applies
        histogram = Histogram(bins, self._geometry, LOOKS[self._params.rule], curves, self._balls.banks.count)
        self.screen.set_bars(histogram.bars(), BASE, LOOKS[self._params.rule].bars)

        # Digits that change on every frame cannot be read.
        moment = readout.step * _READINGS_A_SECOND // readout.rate
        figures = (moment, readout.params, readout.selected, readout.frame.missed, any(bins))
        if figures != self._figures:
            self._figures = figures
            self.screen.canvas.image.paste(self._pegs)
            histogram.annotate(self.screen.canvas)
            readout.draw(self.screen.canvas)
        self.screen.layer = self._marks.layer(self._params)
        if self._params.trace:
            self._draw_path()

    def _draw_path(self) -> None:
        self.screen.lend_canvas().bind_to_image(2)
        self._balls.path.bind_to_storage_buffer(1)
        next(iter(self._balls.banks)).bind()
        kernel = self._gpu.kernel(SHADERS / "galton" / "path.comp", PATH_LENGTH=PATH_LENGTH)
        kernel.run(PATH_LENGTH // 64, zoom=self._geometry.zoom, plot_bottom=self._geometry.floor, colour=YELLOW)
