"""The last passes: a picture, scaled onto a window or an image of any size, under the interface."""

from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
from PIL import Image

from app.display.overlay import Card, Overlay
from app.display.surface import Rect, Size, Surface
from compute.gpu import Gpu
from compute.plan import groups
from shaders import SHADERS

_SHADERS = SHADERS / "present"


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

    def draw(
        self, picture: Picture, surface: Surface, area: Rect, cards: Sequence[Card] = (), brightness: float = 1.0
    ) -> Picture:
        """Put the picture in `area` of the upright display. Unless `direct`, this returns the whole display."""
        untouched = not (self._direct or self.crt or cards or surface.rotation) and brightness == 1
        if untouched and surface.size == picture.size == area[2:]:
            return picture
        if cards and (not self._overlay or self._overlay.surface != surface):
            self._overlay = Overlay(self._gpu, surface, self._lanes)
        if self._overlay:
            self._overlay.show(cards)
        rects = self._overlay.patches if self._overlay else []

        light = round(brightness * 256)
        surround = _dimmed(self.surround, light) if picture.dimmed else self.surround
        turned = Surface.showing(picture.size, surface.rotation)
        left, top, width, height = surface.rect_from_upright(area)
        texels = groups(surface.size[0], self._lanes)
        rows = picture.image
        if self._lanes > 1 or surface.rotation or (left, width, picture.size[0]) != (0, texels, texels):
            rows = self._widened(picture, turned, left, width, texels, surround)

        image, target = self._target(surface.size)
        uniforms = self._axis(turned.size[1], top, height, picture.smooth) | {"surround": surround}
        uniforms |= {"brightness": 256 if picture.dimmed else light, "words_brightness": light}
        uniforms |= surface.axes(area[:2]) | {"area": area[2:], "lines": picture.size[1] / area[3]}

        def fill(rect: Rect, words: bool) -> None:
            x, y, across, down = rect
            heighten = self._gpu.fragment_pass(
                _SHADERS / "heighten.frag", LANES=self._lanes, CRT=self.crt, WORDS=words, DIRECT=self._direct
            )
            y = surface.size[1] - y - down if self._direct else y
            if across > 0 and down > 0:
                heighten.draw(target, (x, y, across, down), height=surface.size[1], **uniforms)

        # An image keeps its surround from frame to frame; a window's back buffer does not.
        layout = (surface, area, set(rects), brightness, self.surround)
        first = left // self._lanes
        changing = (first, top, groups(left + width, self._lanes) - first, height)
        rows.bind_to_image(0, write=False)
        fill(changing if layout == self._layout and not self._direct else (0, 0, texels, surface.size[1]), words=False)
        self._layout = layout
        if self._overlay:
            self._overlay.image.bind_to_image(1, write=False)
        for rect in rects:
            fill(rect, words=True)
        return Picture(image, surface.size) if image else picture

    def _widened(
        self, picture: Picture, turned: Surface, left: int, width: int, texels: int, surround: int
    ) -> moderngl.Texture:
        rows, target = self._image("rows", (texels, turned.size[1]))
        picture.image.bind_to_image(0, write=False)
        widen = self._gpu.fragment_pass(_SHADERS / "widen.frag", LANES=self._lanes)
        columns = self._axis(turned.size[0], left, width, picture.smooth)
        widen.draw(target, (0, 0, rows.width, rows.height), surround=surround, **turned.axes(), **columns)
        return rows

    def _axis(self, pixels: int, start: int, length: int, smooth: bool) -> dict[str, object]:
        return {
            "start": start,
            "stop": start + length,
            "last": pixels - 1,
            "shrink": pixels / length,
            "steepness": 1 if smooth else max(length / pixels, 1),
        }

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
