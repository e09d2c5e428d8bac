"""The last passes: a picture, scaled onto a window or an image of any size, under the interface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
import numpy as np
from PIL import Image

from app.display.overlay import Card, Overlay
from app.display.surface import Rect, Size, Surface, intersection
from compute.gpu import Gpu
from compute.plan import groups
from shaders import SHADERS

_WIDEN = SHADERS / "present" / "widen.frag"
_HEIGHTEN = SHADERS / "present" / "heighten.frag"
REHEARSED_SIZE = (24, 3)
"""llvmpipe compiles a shader again for an image with a side that is a power of two, which a picture seldom has."""


@dataclass(frozen=True)
class Picture:
    """0x00RRGGBB on the GPU, with row 0 at the top. A texel may hold several pixels, so rows may be padded."""

    image: moderngl.Texture
    size: Size
    smooth: bool = False
    """Whether it is blended as it is enlarged. Otherwise its pixels stay square."""
    dimmed: bool = False
    """Whether a fade is in it already, as in the flash limiter's, which may have to hold a fade back."""

    def read(self) -> Image.Image:
        row_bytes = 4 * self.image.components * self.image.width
        return Image.frombuffer("RGB", self.size, self.image.read(), "raw", "BGRX", row_bytes, 1)


def _dimmed(colour: int, light: int) -> int:
    return int.from_bytes(bytes(level * light >> 8 for level in colour.to_bytes(3, "big")), "big")


def _axis(pixels: int, start: int, length: int, smooth: bool) -> dict[str, object]:
    """For `pixels` stretched over `length`. Unless `smooth`, only display pixels that straddle two are blended."""
    shrink = pixels / length
    steepness = 1 if smooth else max(1 / shrink, 1)
    return {
        "to_source": (shrink, (0.5 - start) * shrink - 0.5),
        "to_weight": (256 * steepness, 128.5 - 128 * steepness),
        "last": pixels - 1,
    }


class Presenter:
    """With `direct`, it draws on the window. Otherwise it draws a `Picture`."""

    def __init__(self, gpu: Gpu, direct: bool = False) -> None:
        self.crt = False
        self.surround = 0
        """The colour round a picture that does not fill the display."""
        self._gpu = gpu
        self._direct = direct
        self._lanes = 4 if gpu.software and not direct else 1
        self._targets: dict[str, tuple[moderngl.Texture, moderngl.Framebuffer]] = {}
        self._overlay: Overlay | None = None
        self._layout: object = None
        self._plain: object = None

    def draw(
        self, picture: Picture, surface: Surface, area: Rect, cards: Sequence[Card] = (), brightness: float = 1.0
    ) -> Picture:
        """Put the picture in `area` of the upright display. Unless `direct`, this returns the whole display."""
        untouched = not (self._direct or self.crt or cards or surface.rotation) and brightness == 1
        if untouched and surface.size == picture.size == area[2:]:
            return picture
        if cards and (not self._overlay or self._overlay.surface != surface):
            self._overlay = Overlay(self._gpu, surface, self._lanes)
        repainted = self._overlay.show(cards) if self._overlay else []
        patches = self._overlay.patches if self._overlay else []

        light = round(brightness * 256)
        surround = _dimmed(self.surround, light) if picture.dimmed else self.surround
        lines = Surface.showing(picture.size, surface.rotation).size[1]
        left, top, width, height = surface.rect_from_upright(area)
        texels = groups(surface.size[0], self._lanes)
        rows = self._widened(picture, surface, area, surround)

        image, target = self._target(surface.size)
        uniforms: dict[str, object] = {"brightness": 256 if picture.dimmed else light, "words_brightness": light}
        uniforms |= {"height": surface.size[1]}
        if self.crt:
            uniforms |= surface.axes(area[:2]) | {"area": area[2:], "lines": picture.size[1] / area[3]}
        plain = self._plain_row(texels, surround), _axis(1, 0, 1, smooth=False)
        strips = {
            (0, 0, texels, top): plain,
            (0, top, texels, height): (rows, _axis(lines, top, height, picture.smooth)),
            (0, top + height, texels, surface.size[1] - top - height): plain,
        }

        def fill(rects: list[Rect], words: bool) -> None:
            for strip, (source, axis) in strips.items():
                parts = [part for part in (intersection(rect, strip) for rect in rects) if part[2] and part[3]]
                if not parts:
                    continue
                heighten = self._gpu.fragment_pass(
                    _HEIGHTEN, LANES=self._lanes, CRT=self.crt, WORDS=words, DIRECT=self._direct
                )
                heighten.set(**uniforms, **axis)
                source.bind_to_image(0, write=False)
                for x, y, across, down in parts:
                    heighten.draw(target, (x, surface.size[1] - y - down if self._direct else y, across, down))

        # An image keeps its surround and the words there from frame to frame; a window's back buffer does not.
        layout = (surface, area, brightness, self.surround, self.crt)
        changing = (0, 0, texels, surface.size[1])
        if layout == self._layout and not self._direct:
            first = left // self._lanes
            changing = (first, top, groups(left + width, self._lanes) - first, height)
            patches = [intersection(patch, changing) for patch in patches]
            patches += [rect for rect in repainted if intersection(rect, changing) != rect]
        self._layout = layout
        fill([changing], words=False)
        if self._overlay:
            self._overlay.image.bind_to_image(1, write=False)
        fill(patches, words=True)
        return Picture(image, surface.size) if image else picture

    def rehearse(self) -> None:
        """Has the shaders for every scale compiled now, and not when a picture first takes one."""
        presenter = Presenter(self._gpu)
        for width in (6, 12, 21, 27):
            size = width, REHEARSED_SIZE[1]
            picture = Picture(self._gpu.image(size, 1, "u4"), size)
            presenter._widened(picture, Surface(REHEARSED_SIZE), (0, 0, *REHEARSED_SIZE), 0)

    def _widened(self, picture: Picture, surface: Surface, area: Rect, surround: int) -> moderngl.Texture:
        """The picture's rows, turned as the display is and as wide as it."""
        turned = Surface.showing(picture.size, surface.rotation)
        left, _, width, _ = surface.rect_from_upright(area)
        texels = groups(surface.size[0], self._lanes)
        is_as_wide = left == surface.rotation == 0 and width == picture.size[0] == texels * self._lanes
        if is_as_wide and self._lanes == 1:
            return picture.image
        rows, target = self._image("rows", (texels, turned.size[1]))
        if is_as_wide and picture.image.size == picture.size:
            rows.write(picture.image.read())  # the same bytes, several to a texel
            return rows
        picture.image.bind_to_image(0, write=False)
        shrink = turned.size[0] / width
        taps = 2 + math.ceil((self._lanes - 1) * shrink) if shrink <= 1 else 0
        widen = self._gpu.fragment_pass(_WIDEN, LANES=self._lanes, TAPS=taps)
        columns = _axis(turned.size[0], left, width, picture.smooth)
        widen.draw(target, (0, 0, rows.width, rows.height), surround=surround, **turned.axes(), **columns)
        return rows

    def _plain_row(self, texels: int, colour: int) -> moderngl.Texture:
        """Stretched, it is the surround above and below the picture."""
        row, _ = self._image("plain", (texels, 1))
        if self._plain != (texels, colour):
            self._plain = (texels, colour)
            row.write(np.full(texels * self._lanes, colour, np.uint32))
        return row

    def _target(self, size: Size) -> tuple[moderngl.Texture | None, moderngl.Framebuffer]:
        if self._direct:
            self._gpu.ctx.screen.scissor = (0, 0, *size)  # moderngl's stays at the window's first size
            return None, self._gpu.ctx.screen
        return self._image("display", (groups(size[0], self._lanes), size[1]))

    def _image(self, purpose: str, size: Size) -> tuple[moderngl.Texture, moderngl.Framebuffer]:
        if purpose not in self._targets or self._targets[purpose][0].size != size:
            image = self._gpu.image(size, self._lanes, "u4", zeroed=False)
            self._targets[purpose] = image, self._gpu.ctx.framebuffer(image)
        return self._targets[purpose]
