"""Makes a whole display from a scene: its view, then its look, then the flash limiter, then the interface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from app.config.params import Params, WallParams
from app.display.overlay import Card
from app.display.presenter import Picture, Presenter
from app.display.surface import Rect, Size, Surface, letterbox
from app.display.theme import packed
from app.display.view import Frame, View, Viewport, text_size
from app.display.wording import Wording
from app.picture import look
from app.picture.band import Caption, band_for
from app.picture.interface import Interface
from app.picture.limiter import FlashLimiter
from app.scenes.base import Scene
from app.shows.presets import Preset
from compute.gpu import Gpu


@dataclass(frozen=True)
class Showing:
    """How a preset is to be shown."""

    preset: Preset
    display: Size
    wording: Wording = field(default_factory=Wording)
    invitation: str | None = None
    """An exhibit has one, if only an empty one, and shows a title even where there is no caption."""
    frame: Frame = field(default_factory=Frame)
    staff: bool = False
    most_pixels: float = math.inf

    def band(self, params: Params) -> Card | None:
        preset = self.preset
        has_words = preset.caption or (preset.title and self.invitation is not None)
        if not has_words or is_clean(params):
            return None
        return band_for(Caption(preset.title, preset.caption, self.invitation or ""), self.display, preset.theme)

    def room(self, params: Params) -> Size:
        """What the band leaves for the picture."""
        band = self.band(params)
        return self.display[0], band.at[1] if band else self.display[1]

    @property
    def aspect(self) -> float:
        width, height = self.room(self.preset.params)
        return width / height

    def laid_out(self, scene: Scene[Any]) -> tuple[Viewport, Rect]:
        """What the scene's view is given, and where its picture goes."""
        room = self.room(scene.params)
        theme = self.preset.theme
        viewport = Viewport(room, room, text_size(self.display, theme), theme, self.wording, self.frame, self.staff)
        if not scene.view.fills:
            return viewport, letterbox(scene.view.natural_size, room)
        most = int(min(self.most_pixels, room[0] * room[1]))
        if _vga_look(scene):
            # Whole pixels, which blend into no colour outside the palette. The last may hang over the edge.
            zoom = look.zoom_for(room, most)
            pixels = look.pixels_for(room, zoom)
            return replace(viewport, pixels=pixels), (0, 0, pixels[0] * zoom, pixels[1] * zoom)
        shrink = math.sqrt(most / (room[0] * room[1]))
        pixels = max(round(room[0] * shrink), 1), max(round(room[1] * shrink), 1)
        return replace(viewport, pixels=pixels), (0, 0, *room)


def _vga_look(scene: Scene[Any]) -> str | None:
    params = scene.params
    return params.look if isinstance(params, WallParams) and params.on_wall and params.look != "smooth" else None


def is_clean(params: Params) -> bool:
    return isinstance(params, WallParams) and params.on_wall and params.clean


class Compositor:
    """It keeps the last picture that it took, which can fade out after its scene has gone."""

    def __init__(self, gpu: Gpu, direct: bool = False) -> None:
        self.presenter = Presenter(gpu, direct)
        self.area: Rect = (0, 0, 1, 1)
        self.viewport = Viewport((1, 1), (1, 1))
        self._gpu = gpu
        self.picture = Picture(gpu.image((1, 1), 1, "u4"), (1, 1))
        self._cards: list[Card] = []
        self._view: View | None = None
        self._interface: Interface | None = None
        self._look: look.VgaLook | None = None
        self._limiter = FlashLimiter(gpu)

    def take(self, scene: Scene[Any], showing: Showing) -> None:
        params = scene.params
        view = scene.view
        vga = _vga_look(scene)
        viewport, self.area = showing.laid_out(scene)
        picture = view.draw(viewport)
        if vga:
            if not self._look or self._look.key != (vga, picture.size):
                self._look = look.VgaLook(self._gpu, vga, picture.size)
            picture = self._look.of(picture)
        if not self._interface or self._interface.scene is not scene:
            self._interface = Interface(scene)
        band = showing.band(params)
        cards = [band] if band else []
        if not is_clean(params):
            title = "" if band else showing.preset.title
            cards += self._interface.cards(viewport, self.area, title, logo=not band)
        self._cards = [look.card_in(vga, card) for card in cards] if vga else cards
        self.picture = picture
        self._view = view
        self.viewport = viewport
        self.presenter.surround = int(packed(viewport.theme.background))

    def present(
        self, surface: Surface, seconds: float | None = None, cards: Sequence[Card] = (), brightness: float = 1
    ) -> Picture:
        """`seconds` have passed since the last picture. A still has none, and cannot flash."""
        picture = self.picture if seconds is None else self._limiter.limit(self.picture, seconds, brightness)
        return self.presenter.draw(picture, surface, self.area, [*self._cards, *cards], brightness)

    def still(self, display: Size) -> Picture:
        """What was last taken, upright and undimmed, leaving the display as it is."""
        presenter = Presenter(self._gpu)
        presenter.crt = self.presenter.crt
        presenter.surround = self.presenter.surround
        return presenter.draw(self.picture, Surface(display), self.area, self._cards)

    def touch_at(self, x: float, y: float) -> tuple[float, float] | None:
        """From the upright display's pixels to a `Touch`'s place, if that is on the picture."""
        left, top, width, height = self.area
        shares = (x - left) / width, (y - top) / height
        on_picture = all(0 <= share <= 1 for share in shares) and y <= self.viewport.size[1]
        place = self._view.touch_at(self.viewport, *shares) if self._view and on_picture else None
        if place is None or not all(0 <= share <= 1 for share in place):
            return None
        return round(place[0], 4), round(place[1], 4)
