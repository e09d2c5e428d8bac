"""The frame pipeline: view, look, scaling under the interface, cross-fade, and last the flash limiter.

A window, a film, a still and a thumbnail all come from here, with a card or without. It ends in an upright image.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from app.drawing.doubler import Doubler
from app.drawing.geometry import Rect, Size
from app.drawing.gpu_image import GpuImage
from app.drawing.overlay import Card
from app.drawing.scaler import Scaler
from app.drawing.theme import packed
from app.drawing.view import Viewport
from app.events import Place
from app.postfx import vga_dither
from app.postfx.crossfade import CrossFade
from app.postfx.flash_limiter import FlashLimiter
from app.postfx.silhouettes import Silhouettes
from app.scenes.base import Scene
from app.ui.frame_options import FrameOptions, vga_look
from app.ui.interface import Interface
from app.ui.layout import ScreenLayout
from app.ui.placement import contains
from app.ui.ui_state import HitArea
from compute.gpu import Gpu

NoticeCards = Callable[[Viewport], Sequence[Card]]
"""Gives a window's own cards, once the picture is laid out."""


class Placed(NamedTuple):
    """A picture, its area of the display, and the colour round it."""

    picture: GpuImage
    area: Rect
    surround: int


class FramePipeline:
    """Draws the frames of one display. It remembers the last, for fades, for flashes and for touches."""

    def __init__(self, gpu: Gpu) -> None:
        self.crossfade = CrossFade(gpu)
        self.viewport = Viewport((1, 1), (1, 1))
        self.placed = Placed(GpuImage(gpu.image((1, 1), 1, "u4"), (1, 1)), (0, 0, 1, 1), 0)
        """The scene's own picture."""
        self.interface: Interface | None = None
        self._gpu = gpu
        self._look: vga_dither.VgaLook | None = None
        self._cards: list[Card] = []
        self._frame_options: FrameOptions
        self._notices: Sequence[Card] = ()
        self._doubler: Doubler | None = None
        self._silhouettes = Silhouettes(gpu)
        self._scaler = Scaler(gpu)
        self._limiter = FlashLimiter(gpu)

    @property
    def scene(self) -> Scene[Any] | None:
        """The one that was drawn last."""
        return self.interface.scene if self.interface else None

    @property
    def layout(self) -> ScreenLayout:
        return self.interface.layout if self.interface else ScreenLayout((0, 0, 1, 1), 1)

    @property
    def resolution(self) -> Size:
        """Of the coarsest part of the scene's picture."""
        return self.viewport.coarse_pixels if self.viewport.coarse else self.placed.picture.size

    @property
    def targets(self) -> list[HitArea]:
        return self.interface.targets if self.interface else []

    def draw(
        self,
        scene: Scene[Any],
        frame_options: FrameOptions,
        seconds: float | None = None,
        notices: NoticeCards = lambda _: (),
    ) -> GpuImage:
        """`seconds` have passed since the last frame. A still has none, and neither fades nor flashes."""
        if seconds is None:
            self.crossfade.skip()
        is_arriving = scene is not self.scene and self.crossfade.begin()
        if not self.interface or scene is not self.scene:
            self.interface = Interface(scene)
        self._draw_scene(scene, *self.interface.arrange(frame_options))
        if not (is_arriving and scene.context.live):  # a scene's first frame is its slowest, so its cards can wait
            cards = self.interface.cards(self.viewport, self.placed.area)
            vga = vga_look(scene)
            self._cards = [vga_dither.card_in(vga, card) for card in cards] if vga else cards
        self.crossfade.elapse(seconds or 0)
        self._frame_options = frame_options
        whole = replace(self.viewport, size=(frame_options.display[0], self.layout.scene[1] + self.layout.scene[3]))
        self._notices = notices(whole)
        picture = self.scale_again()
        return picture if seconds is None else self._limiter.limit(picture, seconds)

    def scale_again(self) -> GpuImage:
        """The last frame before the flash limiter. A window times this."""
        cards = [*self._cards, *self._notices]
        return self.crossfade.mix(_scaled(self._scaler, self._frame_options, self.placed, cards))

    def still(self) -> GpuImage:
        """The last frame with no notice and no fade, leaving the display as it is."""
        return _scaled(Scaler(self._gpu), replace(self._frame_options, brightness=1), self.placed, self._cards)

    def precompile_fade(self) -> None:
        CrossFade.precompile(self._gpu, self._scaler.lanes)

    def precompile(self) -> None:
        """Compiles what a later frame may suddenly need."""
        self._scaler.precompile()
        FlashLimiter.precompile(self._gpu, self._scaler.lanes)

    def is_on_picture(self, x: float, y: float) -> bool:
        """In the upright display's pixels."""
        return contains(self.placed.area, x, y) and contains(self.layout.scene, x, y)

    def touch_at(self, x: float, y: float) -> Place:
        """From the upright display's pixels to the nearest place in the world."""
        left, top, width, height = self.placed.area
        shares = (x - left) / width, (y - top) / height
        across, down = self.scene.view.touch_at(self.viewport, *shares) if self.scene else (0.5, 0.5)
        return round(across, 4), round(down, 4)

    def _draw_scene(self, scene: Scene[Any], viewport: Viewport, area: Rect) -> None:
        self.viewport = viewport
        picture = self._silhouettes.over(scene.view.draw(viewport), scene, viewport)
        if viewport.coarse and picture.size != viewport.pixels:
            if not self._doubler or self._doubler.painting.picture.size != viewport.pixels:
                self._doubler = Doubler(self._gpu, viewport.pixels, viewport.pixels[1])
            picture = self._doubler.draw(picture)
        if vga := vga_look(scene):
            if not self._look or self._look.key != (vga, picture.size):
                self._look = vga_dither.VgaLook(self._gpu, vga, picture.size)
            picture = self._look.of(picture)
        self.placed = Placed(picture, area, int(packed(self.viewport.theme.background)))


def _scaled(scaler: Scaler, frame_options: FrameOptions, placed: Placed, cards: Sequence[Card]) -> GpuImage:
    picture, area, surround = placed
    return scaler.draw(
        picture, frame_options.display, area, cards, surround, frame_options.brightness, frame_options.crt
    )
