"""A translucent sheet that sprites are blended into, and that the last pass reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.drawing.geometry import Size
from app.drawing.render_target import bind_as_words
from compute.gpu import Gpu
from shaders import SHADERS


class LineSprite(NamedTuple):
    """A line with round ends, in pixels."""

    start: tuple[float, float]
    end: tuple[float, float]
    radius: float
    colour: tuple[float, ...]
    opacity: float = 1
    blur: float = 0
    roundness: float = 0
    """At 1 it is lit as a solid thing."""
    is_jet: bool = False
    """A jet that flies to the right, within `radius` of `start`."""


class SpriteLayer:
    """A translucent layer of sprites.

    Its colours are premultiplied. Shaders write blue first, so that a texel read as a word is 0xAARRGGBB.
    """

    def __init__(self, gpu: Gpu, size: Size) -> None:
        self._gpu = gpu
        self.image = gpu.image(size, 4, "f1", zeroed=False)
        self.target = gpu.ctx.framebuffer(self.image)

    def copy(self, other: "SpriteLayer") -> None:
        self._gpu.copy(self.target, other.target)

    def clear(self) -> None:
        self._gpu.driver.clear(self.target, (0, 0, *self.target.size), opacity=0)

    def mark(self, marks: Sequence[LineSprite]) -> None:
        if not marks:
            return
        rows = [
            (*mark.start, *mark.end, *mark.colour, mark.opacity, mark.radius, mark.blur, mark.roundness, mark.is_jet)
            for mark in marks
        ]
        table = self._gpu.image((3, len(rows)), 4, "f4", zeroed=False)
        table.write(np.array(rows, np.float32))
        table.use(0)
        program = self._gpu.sprites(SHADERS / "pond" / "marks.glsl", JETS=any(mark.is_jet for mark in marks))
        program.draw(self.target, len(rows), room=self.image.size)

    def bind(self, binding: int) -> None:
        bind_as_words(self.image, binding)
