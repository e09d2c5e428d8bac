"""The two ways in which balls reach the screen. Both are plotted by the kernel that moves them."""

import math

from app.display.screen import Layer
from app.scenes.galton.looks import GLOW_START, SIZE, Geometry, Look, dimmed
from app.scenes.galton.params import GaltonParams
from compute.galton.balls import Plot
from compute.gpu import Gpu
from compute.plan import groups
from shaders import SHADERS

_HERE = SHADERS / "galton"
_WORDS = (SIZE[0] // 32, SIZE[1])


class Sprites:
    """A ball marks only its centre. The sprite is stamped 32 pixels at a time, at a cost that no ball count changes."""

    memory = 1
    """How many of the last steps show in the picture."""

    def __init__(self, gpu: Gpu, geometry: Geometry, look: Look) -> None:
        self._gpu = gpu
        self._plot = Plot("centres", gpu.image(SIZE, 1, "f1"), geometry.zoom, geometry.floor)
        self._eraser = gpu.ctx.framebuffer(self._plot.image)
        self._centres, self._covered = (gpu.image(_WORDS, 1, "u4") for _ in range(2))
        self._sprite = geometry.sprite(look)
        self._look = look

    def plot(self, balls: int) -> Plot:
        self._eraser.clear(viewport=(0, 0, *SIZE))  # or it would keep the scissor of the last framebuffer used
        return self._plot

    def layer(self, params: GaltonParams) -> Layer:
        for binding, image in enumerate((self._plot.image, self._centres, self._covered)):
            image.bind_to_image(binding)
        rows = groups(SIZE[1], 16)
        self._gpu.kernel(_HERE / "pack.comp").run(_WORDS[0] // 4, rows)
        self._gpu.kernel(_HERE / "stamp.comp").run(_WORDS[0] // 4, rows, sprite=self._sprite)
        colours = {"ball_colour": self._look.ball, "dim_colour": self._look.crowd, "dimmed": dimmed(params)}
        return Layer(_HERE / "sprites.glsl", [self._covered], colours)


class Glow:
    """Counts of balls in each pixel, with an afterglow: each step halves every eighth row, in turn."""

    memory = 24
    _PHASES = 8

    def __init__(self, gpu: Gpu, geometry: Geometry, look: Look) -> None:
        self._gpu = gpu
        self._geometry = geometry
        self._density = gpu.image(SIZE, 1, "u4")
        self._exposure = [0.0] * self._PHASES
        """For each row in eight, what the whole image would sum to if every row were like it."""
        self._phase = 0

    def plot(self, balls: int) -> Plot:
        self._phase = (self._phase + 1) % self._PHASES
        self._density.bind_to_image(0)
        self._gpu.kernel(_HERE / "halve.comp").run(SIZE[0] // 64, groups(SIZE[1], self._PHASES * 10), phase=self._phase)
        # A weight above 1 lets a lone ball fade by halves. Past 16 million balls it could overflow a pixel.
        weight = 16 if balls < 1 << 24 else 1
        self._exposure[self._phase] /= 2
        self._exposure = [exposure + balls * weight for exposure in self._exposure]
        return Plot("density", self._density, self._geometry.zoom, self._geometry.floor, weight)

    def layer(self, params: GaltonParams) -> Layer:
        area = SIZE[0] * self._geometry.floor / 3
        gains = [math.log2(area / max(exposure, 1)) for exposure in self._exposure]
        return Layer(_HERE / "glow.glsl", [self._density], {"log_gain": gains}, {"GLOW_START": GLOW_START})
