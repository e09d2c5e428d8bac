"""The cross-fade from one scene's last picture to the next scene."""

import math
from dataclasses import replace
from typing import NamedTuple

from app.drawing.geometry import Rect, Size
from app.drawing.gpu_image import PRECOMPILED_SIZE, GpuImage
from app.drawing.render_target import RenderTarget
from compute.gpu import Gpu
from shaders import SHADERS

SECONDS = 0.5
_LONGEST_STRIDE = 0.1
"""So that a slow frame does not skip the fade."""
_WHOLE = 256


class Placed(NamedTuple):
    """A picture, its area of the display, and the colour round it."""

    picture: GpuImage
    area: Rect
    surround: int

    @property
    def fineness(self) -> float:
        """Its own pixels across one of the display's."""
        return self.picture.size[0] / self.area[2]


class CrossFade:
    """The cross-fade between two scenes.

    Mixes two scenes' pictures over the whole display, since they may differ in size and in place.
    """

    def __init__(self, gpu: Gpu) -> None:
        self.share = 1.0
        """Of the new scene."""
        self._gpu = gpu
        self._leaving: Placed | None = None
        self._shown: Placed | None = None
        self._sheets: tuple[RenderTarget, RenderTarget] | None = None

    def begin(self) -> bool:
        """Call it before the new scene draws, maybe on the old one's image. Says whether there was an old one."""
        if self._shown:
            picture = self._shown.picture
            kept = RenderTarget(self._gpu, picture.size)
            kept.copy(picture)
            self._leaving = self._shown._replace(picture=replace(picture, image=kept.picture.image))
            self.share = 0
        return self._shown is not None

    def precompile(self) -> None:
        """A driver finishes compiling a shader when it is first drawn with, which would delay the first switch."""
        black = GpuImage(self._gpu.image(PRECOMPILED_SIZE, 1, "u4"), PRECOMPILED_SIZE)
        self._draw(
            Placed(black, (0, 0, *black.size), 0), black.size, black, RenderTarget(self._gpu, black.size), _WHOLE
        )

    def skip(self) -> None:
        """Nothing is on the display, so there is nothing to fade from."""
        self.share = 1
        self._shown = None
        self._leaving = None

    def mix(self, arriving: Placed, display: Size, seconds: float, most_pixels: float) -> Placed:
        """What to show in this frame."""
        self.share = min(self.share + min(seconds, _LONGEST_STRIDE) / SECONDS, 1)
        if self._leaving:
            fineness = max(math.sqrt(most_pixels / math.prod(display)), self._leaving.fineness, arriving.fineness)
            width, height = (max(round(side * min(fineness, 1)), 1) for side in display)
            self._sheets = RenderTarget(self._gpu, (width, height)), RenderTarget(self._gpu, (width, height))
            self._draw(self._leaving, display, self._leaving.picture, self._sheets[0], _WHOLE)
            self._leaving = None
        if self.share == 1 or not self._sheets:
            self._sheets = None
            self._shown = arriving
        else:
            before, mixed = self._sheets
            self._draw(arriving, display, before.picture, mixed, round(self.share * _WHOLE))
            self._shown = Placed(mixed.picture, (0, 0, *display), arriving.surround)
        return self._shown

    def _draw(self, placed: Placed, display: Size, before: GpuImage, onto: RenderTarget, share: int) -> None:
        size = onto.picture.size
        scale = size[0] / display[0], size[1] / display[1]
        shrink = tuple(placed.picture.size[axis] / (placed.area[2 + axis] * scale[axis]) for axis in (0, 1))
        placed.picture.image.bind_to_image(0, write=False)
        before.image.bind_to_image(1, write=False)
        onto.paint(
            SHADERS / "crossfade.frag",
            start=(placed.area[0] * scale[0], placed.area[1] * scale[1]),
            shrink=shrink,
            size=placed.picture.size,
            steepness=1 if placed.picture.smooth else max(1 / shrink[0], 1),
            surround=placed.surround,
            share=share,
        )
