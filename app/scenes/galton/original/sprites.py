"""A ball marks only its centre. The sprite is stamped 32 pixels at a time, at a cost that no ball count changes."""

import moderngl

from app.scenes.galton.original.styles import SIZE, BoardStyle, ScreenGeometry
from app.scenes.galton.view.plot_buffers import PlotBuffer
from compute.dispatch_config import groups
from compute.galton.balls import Balls, Plot
from compute.gpu import Gpu
from shaders import SHADERS

ORIGINAL_SHADERS = SHADERS / "galton" / "original"
_WORDS = (SIZE[0] // 32, SIZE[1])


class BallSprites(PlotBuffer):
    """The pass that draws the originals' balls."""

    def __init__(self, gpu: Gpu, balls: Balls, geometry: ScreenGeometry, look: BoardStyle) -> None:
        super().__init__(balls)
        self._gpu = gpu
        self._plot = Plot("centres", gpu.image(SIZE, 1, "f1"), geometry.projection)
        self._eraser = gpu.ctx.framebuffer(self._plot.image)
        self._centres = gpu.image(_WORDS, 1, "u4")
        self._covered = gpu.image(_WORDS, 1, "u4")
        self._sprite = geometry.sprite(look)

    def stamp(self) -> moderngl.Texture:
        """A bit for each pixel that a ball covers."""
        for binding, image in enumerate((self._plot.image, self._centres, self._covered)):
            image.bind_to_image(binding)
        rows = groups(SIZE[1], 16)
        self._gpu.kernel(ORIGINAL_SHADERS / "pack.comp").run(_WORDS[0] // 4, rows)
        self._gpu.kernel(ORIGINAL_SHADERS / "stamp.comp").run(_WORDS[0] // 4, rows, sprite=self._sprite)
        return self._covered

    def _next_plot(self) -> Plot:
        self._gpu.driver.clear(self._eraser, (0, 0, *SIZE))
        return self._plot
