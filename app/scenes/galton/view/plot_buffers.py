"""Images on which the kernel that moves the balls also plots them, so that a crowd is read only once a step."""

import math
from abc import ABC, abstractmethod

from app.drawing.geometry import Size
from app.drawing.render_target import RenderTarget
from app.scenes.base import SceneContext
from compute.dispatch_config import groups
from compute.galton.balls import Balls, Plot, Projection
from shaders import SHADERS

_PHASES = 8
_LONGEST_EXPOSURE = 24
_BALLS_IN_A_STILL = 16_000_000


class PlotBuffer(ABC):
    """The base class of an image that balls are plotted on."""

    memory = 1
    """How many of the last steps show in the picture."""

    def __init__(self, balls: Balls) -> None:
        self.plotted_step: int | None = None
        self._balls = balls

    def advance(self, step: int, steps: int, traced: bool) -> None:
        """Move the balls, plotting those steps that will show."""
        end = step + steps
        for stop in range(max(end - self.memory, step) + 1, end + 1):
            self._balls.advance(step, stop - step, self._next_plot(), traced)
            step = stop
            self.plotted_step = stop

    def catch_up(self, step: int) -> None:
        """Before drawing, in case the last step was not plotted."""
        if self.plotted_step != step:
            self._plot_afresh(step)
            self.plotted_step = step

    def _plot_afresh(self, step: int) -> None:
        self._balls.advance(step, 0, self._next_plot())

    @abstractmethod
    def _next_plot(self) -> Plot: ...


class Density(PlotBuffer):
    """Counts of balls in each pixel, with an afterglow: each step halves every eighth row, in turn."""

    memory = 24

    def __init__(self, context: SceneContext, balls: Balls, size: Size, projection: Projection, area: float) -> None:
        """The balls spread over about `area` pixels."""
        super().__init__(balls)
        self._context = context
        self._counts = RenderTarget(context.gpu, size)
        self.image = self._counts.picture.image
        self._projection = projection
        self._area = area
        self._phase = 0
        self._clear()

    @property
    def log_gain(self) -> list[float]:
        """For `density.glsl`."""
        return [math.log2(self._area / max(exposure, 1)) for exposure in self._exposure]

    def _clear(self) -> None:
        self._counts.paint(SHADERS / "zero.frag")
        self._exposure = [0.0] * _PHASES
        """For each row in eight, what the whole image would sum to if every row were like it."""

    def _plot_afresh(self, step: int) -> None:
        """A still has no afterglow, so it takes a long exposure. A window cannot wait for one."""
        if self._context.live:
            super()._plot_afresh(step)
            return
        self._clear()
        steps = min(groups(_BALLS_IN_A_STILL, self._balls.banks.count), _LONGEST_EXPOSURE)
        self._balls.render_frame(step, steps, self._added(steps))

    def _next_plot(self) -> Plot:
        self._phase = (self._phase + 1) % _PHASES
        self.image.bind_to_image(0)
        halve = self._context.gpu.kernel(SHADERS / "galton" / "halve.comp")
        halve.run(groups(self.image.width, 64), groups(self.image.height, _PHASES * 10), phase=self._phase)
        self._exposure[self._phase] /= 2
        return self._added(1)

    def _added(self, steps: int) -> Plot:
        count = self._balls.banks.count
        # A weight above 1 lets a lone ball fade by halves. Past 16 million balls it could overflow a pixel.
        weight = 16 if count < 1 << 24 else 1
        self._exposure = [exposure + count * weight * steps for exposure in self._exposure]
        return Plot("density", self.image, self._projection, weight)
