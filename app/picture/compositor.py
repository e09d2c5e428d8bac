"""Makes a whole display from a scene: its view, then its look, then the flash limiter, then the interface."""

from collections.abc import Sequence
from typing import Any

from app.display.overlay import Card
from app.display.presenter import Picture, Presenter
from app.display.surface import Rect, Size, Surface
from app.display.theme import packed
from app.display.view import View, Viewport
from app.events import Place
from app.picture import look
from app.picture.interface import Interface
from app.picture.limiter import FlashLimiter
from app.picture.showing import Showing, is_clean, vga_look
from app.picture.space import holds
from app.picture.visitor import Target
from app.scenes.base import Scene
from compute.gpu import Gpu


class Compositor:
    """It keeps the last picture that it took, which can fade out after its scene has gone."""

    def __init__(self, gpu: Gpu, direct: bool = False) -> None:
        self.presenter = Presenter(gpu, direct)
        self.area: Rect = (0, 0, 1, 1)
        self.viewport = Viewport((1, 1), (1, 1))
        self.targets: list[Target] = []
        self.words: list[Rect] = []
        """Where the interface has put them."""
        self._gpu = gpu
        self.picture = Picture(gpu.image((1, 1), 1, "u4"), (1, 1))
        self._cards: list[Card] = []
        self._presented = (self.picture, self.area, self._cards, 0.0)
        self._view: View | None = None
        self._interface: Interface | None = None
        self._look: look.VgaLook | None = None
        self._limiter = FlashLimiter(gpu)

    def rehearse(self) -> None:
        """Compiles what a later frame may suddenly need."""
        self.presenter.rehearse()
        FlashLimiter.rehearse(self._gpu)

    def take(self, scene: Scene[Any], showing: Showing, cards_too: bool = True) -> None:
        """Without `cards_too`, the last picture's cards stay."""
        vga = vga_look(scene)
        viewport, self.area = showing.laid_out(scene)
        picture = scene.view.draw(viewport)
        if vga:
            if not self._look or self._look.key != (vga, picture.size):
                self._look = look.VgaLook(self._gpu, vga, picture.size)
            picture = self._look.of(picture)
        self.picture = picture
        self._view = scene.view
        self.viewport = viewport
        self.presenter.surround = int(packed(viewport.theme.background))
        if not self._interface or self._interface.scene is not scene:
            self._interface = Interface(scene)
        if cards_too:
            cards = self._cards_of(self._interface, showing)
            self._cards = [look.card_in(vga, card) for card in cards] if vga else cards

    def _cards_of(self, interface: Interface, showing: Showing) -> list[Card]:
        params = interface.scene.params
        band = showing.band(params)
        cards = [band] if band else []
        self.targets = []
        if not is_clean(params):
            cards += interface.cards(showing, self.viewport, self.area, banded=bool(band))
            self.targets = interface.targets
            self.words = interface.space.taken
        return cards

    def present(
        self,
        surface: Surface,
        seconds: float | None = None,
        cards: Sequence[Card] = (),
        brightness: float = 1,
        instead: tuple[Picture, Rect] | None = None,
    ) -> Picture:
        """`seconds` have passed since the last picture. A still has none, and cannot flash.

        A cross-fade gives another picture, and its area, `instead` of what was taken.
        """
        picture, area = instead or (self.picture, self.area)
        if seconds is not None:
            width, height = surface.upright
            shares = area[0] / width, area[1] / height, area[2] / width, area[3] / height
            picture = self._limiter.limit(picture, seconds, brightness, shares)
        self._presented = (picture, area, [*self._cards, *cards], brightness)
        return self.present_again(surface)

    def present_again(self, surface: Surface) -> Picture:
        """The same once more, to time it. The flash limiter need not hear of that."""
        picture, area, cards, brightness = self._presented
        return self.presenter.draw(picture, surface, area, cards, brightness)

    def still(self, display: Size) -> Picture:
        """What was last taken, upright and undimmed, leaving the display as it is."""
        presenter = Presenter(self._gpu)
        presenter.crt = self.presenter.crt
        presenter.surround = self.presenter.surround
        return presenter.draw(self.picture, Surface(display), self.area, self._cards)

    def is_on_picture(self, x: float, y: float) -> bool:
        """In the upright display's pixels."""
        return holds(self.area, x, y) and y < self.viewport.size[1]

    def touch_at(self, x: float, y: float) -> Place:
        """From the upright display's pixels to the nearest place in the world."""
        left, top, width, height = self.area
        shares = (x - left) / width, (y - top) / height
        across, down = self._view.touch_at(self.viewport, *shares) if self._view else (0.5, 0.5)
        return round(across, 4), round(down, 4)
