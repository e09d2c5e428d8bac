"""The passes that scale a scene's picture onto the upright display, under the interface."""

import math
from collections.abc import Sequence

import moderngl
import numpy as np

from app.drawing.geometry import Rect, Size, intersection
from app.drawing.gpu_image import PRECOMPILED_SIZE, GpuImage
from app.drawing.overlay import Card, Overlay
from app.drawing.render_target import RenderTarget
from compute.dispatch_config import groups
from compute.gpu import Gpu
from shaders import SHADERS

_WIDEN = SHADERS / "present" / "widen.frag"
_HEIGHTEN = SHADERS / "present" / "heighten.frag"


def _axis(pixels: int, start: int, length: int, smooth: bool) -> dict[str, object]:
    """For `pixels` stretched over `length`. Unless `smooth`, only display pixels that straddle two are blended."""
    shrink = pixels / length
    steepness = 1 if smooth else max(1 / shrink, 1)
    return {
        "to_source": (shrink, (0.5 - start) * shrink - 0.5),
        "to_weight": (256 * steepness, 128.5 - 128 * steepness),
        "last": pixels - 1,
    }


class Scaler:
    """Draws the whole upright display, from a picture and the cards over it."""

    def __init__(self, gpu: Gpu) -> None:
        self.lanes = 4 if gpu.software else 1
        """The pixels in each texel of what it draws."""
        self._gpu = gpu
        self._paintings: dict[str, RenderTarget] = {}
        self._overlay: Overlay | None = None
        self._layout: object = None
        self._plain: object = None
        self._passage = gpu.ctx.buffer(reserve=4)

    def draw(
        self,
        picture: GpuImage,
        display: Size,
        area: Rect,
        cards: Sequence[Card] = (),
        surround: int = 0,
        brightness: float = 1,
        crt: bool = False,
    ) -> GpuImage:
        """The picture goes in `area`, and the colour `surround` round it."""
        is_unscaled = picture.size == area[2:]
        is_unaltered = is_unscaled and brightness == 1 and not crt
        if is_unaltered and area == (0, 0, *display) and self.lanes == 1 and not cards:
            return picture
        if not self._overlay or self._overlay.display != display:
            self._overlay = Overlay(self._gpu, display, self.lanes)
        repainted = self._overlay.show(cards)
        patches = self._overlay.patches

        left, top, width, height = area
        drawn = self._painting("display", display)
        texels = drawn.target.width
        uniforms: dict[str, object] = {"brightness": round(brightness * 256), "corner": area[:2], "area": area[2:]}
        if crt:
            uniforms["lines"] = picture.size[1] / height
        strips: dict[Rect, tuple[moderngl.Texture, dict[str, object]]]
        if is_unscaled:
            strips = {(0, 0, texels, display[1]): (picture.image, {"surround": surround})}
        else:
            rows = self._widened(picture, display[0], area, surround)
            plain = self._plain_row(display[0], surround), _axis(1, 0, 1, smooth=False)
            strips = {
                (0, 0, texels, top): plain,
                (0, top, texels, height): (rows, _axis(picture.size[1], top, height, picture.smooth)),
                (0, top + height, texels, display[1] - top - height): plain,
            }

        def fill(rects: list[Rect], words: bool) -> None:
            for strip, (source, axis) in strips.items():
                parts = [part for part in (intersection(rect, strip) for rect in rects) if part[2] and part[3]]
                if not parts:
                    continue
                heighten = self._gpu.fragment_pass(
                    _HEIGHTEN, LANES=self.lanes, UNSCALED=is_unscaled, CRT=crt, WORDS=words
                )
                heighten.set(**uniforms, **axis)
                source.bind_to_image(0, write=False)
                for part in parts:
                    heighten.draw(drawn.target, part)

        # The surround, and the words on it, stay from frame to frame.
        layout = (display, area, brightness, surround, crt, is_unscaled)
        changing = (0, 0, texels, display[1])
        if layout == self._layout:
            first = left // self.lanes
            changing = (first, top, groups(left + width, self.lanes) - first, height)
            patches = [intersection(patch, changing) for patch in patches]
            patches += [rect for rect in repainted if intersection(rect, changing) != rect]
        self._layout = layout
        fill(self._copy(picture, area, changing) if is_unaltered and self.lanes > 1 else [changing], words=False)
        self._overlay.image.bind_to_image(1, write=False)
        fill(patches, words=True)
        return drawn.picture

    def precompile(self) -> None:
        """Has the shaders for every scale compiled now, and not when a picture first takes one."""
        scaler = Scaler(self._gpu)
        for width in (6, 12, 21, 27):
            size = width, PRECOMPILED_SIZE[1]
            scaler._widened(
                GpuImage(self._gpu.image(size, 1, "u4"), size), PRECOMPILED_SIZE[0], (0, 0, *PRECOMPILED_SIZE), 0
            )

    def _widened(self, picture: GpuImage, display_width: int, area: Rect, surround: int) -> moderngl.Texture:
        """The picture's rows, as wide as the display."""
        left, _, width, _ = area
        picture.image.bind_to_image(0, write=False)
        shrink = picture.size[0] / width
        taps = 2 + math.ceil((self.lanes - 1) * shrink) if shrink <= 1 else 0
        columns = _axis(picture.size[0], left, width, picture.smooth)
        rows = self._painting("rows", (display_width, picture.size[1]))
        return rows.paint(_WIDEN, {"LANES": self.lanes, "TAPS": taps}, None, surround=surround, **columns).image

    def _copy(self, picture: GpuImage, area: Rect, wanted: Rect) -> list[Rect]:
        """Copies the picture to the texels that it fills, which is far faster. Returns the rest of `wanted`."""
        first = groups(area[0], self.lanes)
        filled = intersection((first, area[1], (area[0] + area[2]) // self.lanes - first, area[3]), wanted)
        left, top, width, height = filled
        if not (width and height):
            return [wanted]
        if self._passage.size != 4 * self.lanes * width * height:
            self._passage.orphan(4 * self.lanes * width * height)
        pixels = (left * self.lanes - area[0], top - area[1], width * self.lanes, height)
        self._gpu.ctx.framebuffer(picture.image).read_into(self._passage, pixels, 1, dtype="u4")
        self._paintings["display"].picture.image.write(self._passage, filled)
        x, y, across, down = wanted
        return [
            (x, y, across, top - y),
            (x, top, left - x, height),
            (left + width, top, x + across - left - width, height),
            (x, top + height, across, y + down - top - height),
        ]

    def _plain_row(self, width: int, colour: int) -> moderngl.Texture:
        """Stretched, it is the surround above and below the picture."""
        row = self._painting("plain", (width, 1)).picture.image
        if self._plain != (width, colour):
            self._plain = (width, colour)
            row.write(np.full(row.width * self.lanes, colour, np.uint32))
        return row

    def _painting(self, purpose: str, size: Size) -> RenderTarget:
        if purpose not in self._paintings or self._paintings[purpose].picture.size != size:
            self._paintings[purpose] = RenderTarget(self._gpu, size, self.lanes)
        return self._paintings[purpose]
