"""The frame pipeline: view, look, cross-fade, scaling under the interface, and last the flash limiter.

A window, a film, a still and a thumbnail all come from here, with a card or without. It ends in an upright image.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from app.drawing.gpu_image import Picture
from app.drawing.overlay import Card
from app.drawing.scaler import Scaler
from app.drawing.theme import packed
from app.drawing.view import Viewport
from app.events import Place
from app.postfx import vga_dither
from app.postfx.crossfade import CrossFade, Placed
from app.postfx.flash_limiter import FlashLimiter
from app.scenes.base import Scene
from app.ui.frame_options import Showing, vga_look
from app.ui.interface import Interface
from app.ui.placement import holds
from app.ui.ui_state import Target
from compute.gpu import Gpu

Notices = Callable[[Viewport], Sequence[Card]]
"""Gives a window's own cards, once the picture is laid out."""


class FramePipeline:
    """Draws the frames of one display. It remembers the last, for fades, for flashes and for touches."""

    def __init__(self, gpu: Gpu) -> None:
        self.crossfade = CrossFade(gpu)
        self.viewport = Viewport((1, 1), (1, 1))
        self.placed = Placed(Picture(gpu.image((1, 1), 1, "u4"), (1, 1)), (0, 0, 1, 1), 0)
        """The scene's own picture."""
        self.interface: Interface | None = None
        self._gpu = gpu
        self._look: vga_dither.VgaLook | None = None
        self._cards: list[Card] = []
        self._showing: Showing
        self._scaling: tuple[Placed, Sequence[Card]]
        self._scaler = Scaler(gpu)
        self._limiter = FlashLimiter(gpu)

    @property
    def scene(self) -> Scene[Any] | None:
        """The one that was drawn last."""
        return self.interface.scene if self.interface else None

    @property
    def targets(self) -> list[Target]:
        return self.interface.targets if self.interface else []

    def draw(
        self, scene: Scene[Any], showing: Showing, seconds: float | None = None, notices: Notices = lambda _: ()
    ) -> Picture:
        """`seconds` have passed since the last frame. A still has none, and neither fades nor flashes."""
        if seconds is None:
            self.crossfade.skip()
        is_arriving = scene is not self.scene and self.crossfade.begin()
        if not self.interface or scene is not self.scene:
            self.interface = Interface(scene)
        self._draw_scene(scene, showing)
        if not (is_arriving and scene.stage.live):  # a scene's first frame is its slowest, so its cards can wait
            cards = self.interface.cards(showing, self.viewport, self.placed.area)
            vga = vga_look(scene)
            self._cards = [vga_dither.card_in(vga, card) for card in cards] if vga else cards
        placed = self.crossfade.mix(self.placed, showing.display, seconds or 0, showing.most_pixels)
        self._showing = showing
        self._scaling = placed, [*self._cards, *notices(self.viewport)]
        picture = self.scale_again()
        return picture if seconds is None else self._limiter.limit(picture, seconds)

    def scale_again(self) -> Picture:
        """The last frame before the flash limiter. A window times this."""
        return _scaled(self._scaler, self._showing, *self._scaling)

    def still(self) -> Picture:
        """The last frame with no notice and no fade, leaving the display as it is."""
        return _scaled(Scaler(self._gpu), replace(self._showing, brightness=1), self.placed, self._cards)

    def rehearse(self) -> None:
        """Compiles what a later frame may suddenly need."""
        self._scaler.rehearse()
        FlashLimiter.rehearse(self._gpu, self._scaler.lanes)

    def is_on_picture(self, x: float, y: float) -> bool:
        """In the upright display's pixels."""
        return holds(self.placed.area, x, y) and y < self.viewport.size[1]

    def touch_at(self, x: float, y: float) -> Place:
        """From the upright display's pixels to the nearest place in the world."""
        left, top, width, height = self.placed.area
        shares = (x - left) / width, (y - top) / height
        across, down = self.scene.view.touch_at(self.viewport, *shares) if self.scene else (0.5, 0.5)
        return round(across, 4), round(down, 4)

    def _draw_scene(self, scene: Scene[Any], showing: Showing) -> None:
        self.viewport, area = showing.laid_out(scene)
        picture = scene.view.draw(self.viewport)
        if vga := vga_look(scene):
            if not self._look or self._look.key != (vga, picture.size):
                self._look = vga_dither.VgaLook(self._gpu, vga, picture.size)
            picture = self._look.of(picture)
        self.placed = Placed(picture, area, int(packed(self.viewport.theme.background)))


def _scaled(scaler: Scaler, showing: Showing, placed: Placed, cards: Sequence[Card]) -> Picture:
    picture, area, surround = placed
    return scaler.draw(picture, showing.display, area, cards, surround, showing.brightness, showing.crt)
