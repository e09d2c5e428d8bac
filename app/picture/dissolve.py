"""The cross-fade from one scene's last picture to the next scene. It comes before the flash limiter."""

import math
from dataclasses import replace
from typing import NamedTuple

from app.display.presenter import REHEARSED_SIZE, Picture
from app.display.surface import Rect, Size
from app.picture.compositor import Compositor
from compute.gpu import Gpu
from shaders import SHADERS

SECONDS = 0.5
_LONGEST_STRIDE = 0.1
"""So that a slow frame does not skip the fade."""
_WHOLE = 256


class _Layer(NamedTuple):
    picture: Picture
    area: Rect
    surround: int

    @property
    def fineness(self) -> float:
        """Its own pixels across one of the display's."""
        return self.picture.size[0] / self.area[2]


class _Sheet:
    """The whole display, at some resolution."""

    def __init__(self, gpu: Gpu, size: Size) -> None:
        self.picture = Picture(gpu.image(size, 1, "u4", zeroed=False), size, smooth=True)
        self.target = gpu.ctx.framebuffer(self.picture.image)


class Dissolve:
    """The two pictures may differ in size and in place, so they are mixed over the whole display."""

    def __init__(self, gpu: Gpu, compositor: Compositor) -> None:
        self.share = 1.0
        """Of the new scene."""
        self._gpu = gpu
        self._compositor = compositor
        self._leaving: _Layer | None = None
        self._shown: _Layer | None = None
        self._sheets: tuple[_Sheet, _Sheet] | None = None

    def begin(self) -> None:
        """Before the compositor takes the new scene, which may draw on the old one's image."""
        shown = self._shown
        if shown:
            image = self._gpu.image(shown.picture.image.size, 1, "u4", zeroed=False)
            image.write(shown.picture.image.read())
            self._leaving = shown._replace(picture=replace(shown.picture, image=image))
            self.share = 0

    @property
    def is_beginning(self) -> bool:
        return self._leaving is not None

    def rehearse(self) -> None:
        """A driver finishes compiling a shader when it is first drawn with, which would delay the first switch."""
        before, onto, taken = (_Sheet(self._gpu, REHEARSED_SIZE) for _ in range(3))
        self._draw(_Layer(taken.picture, (0, 0, *REHEARSED_SIZE), 0), REHEARSED_SIZE, before, onto, _WHOLE)

    def skip(self) -> None:
        """Nothing is on the display, so there is nothing to fade from."""
        self.share = 1
        self._shown = None
        self._leaving = None

    def mix(self, display: Size, seconds: float, most_pixels: float = math.inf) -> tuple[Picture, Rect] | None:
        """Call it for each frame, after the compositor has taken it. During a fade, it gives what to show instead."""
        compositor = self._compositor
        arriving = _Layer(compositor.picture, compositor.area, compositor.presenter.surround)
        self.share = min(self.share + min(seconds, _LONGEST_STRIDE) / SECONDS, 1)
        if self._leaving:
            fineness = max(math.sqrt(most_pixels / math.prod(display)), self._leaving.fineness, arriving.fineness)
            width, height = (max(round(side * min(fineness, 1)), 1) for side in display)
            before = _Sheet(self._gpu, (width, height))
            mixed = _Sheet(self._gpu, (width, height))
            self._draw(self._leaving, display, mixed, before, _WHOLE)
            self._sheets = before, mixed
            self._leaving = None
        if self.share == 1 or not self._sheets:
            self._sheets = None
            self._shown = arriving
            return None
        before, mixed = self._sheets
        self._draw(arriving, display, before, mixed, round(self.share * _WHOLE))
        self._shown = _Layer(mixed.picture, (0, 0, *display), arriving.surround)
        return self._shown[:2]

    def _draw(self, layer: _Layer, display: Size, before: _Sheet, onto: _Sheet, share: int) -> None:
        size = onto.picture.size
        scale = size[0] / display[0], size[1] / display[1]
        shrink = tuple(layer.picture.size[axis] / (layer.area[2 + axis] * scale[axis]) for axis in (0, 1))
        layer.picture.image.bind_to_image(0, write=False)
        before.picture.image.bind_to_image(1, write=False)
        self._gpu.fragment_pass(SHADERS / "dissolve.frag").draw(
            onto.target,
            (0, 0, *size),
            start=(layer.area[0] * scale[0], layer.area[1] * scale[1]),
            shrink=shrink,
            size=layer.picture.size,
            steepness=1 if layer.picture.smooth else max(1 / shrink[0], 1),
            surround=layer.surround,
            share=share,
        )
