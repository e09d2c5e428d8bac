"""How a preset is shown on a display: the band's room, and the picture's."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from app.config.localized_text import Text
from app.config.params import FullscreenParams, Params
from app.drawing.geometry import Rect, Size, letterbox
from app.drawing.overlay import Card
from app.drawing.translator import Translator
from app.drawing.view import FrameTiming, Viewport, text_size
from app.postfx import vga_dither
from app.scenes.base import Scene
from app.shows.presets import Preset
from app.ui.caption_bar import Caption, caption_bar_for, has_room_for_aside
from app.ui.toolbar import toolbar_size
from app.ui.ui_state import ChallengeProgress, UiState


@dataclass
class _LatestBand:
    """Every frame asks for the band, and wording it in each language takes a fiftieth of a frame."""

    key: object = None
    band: Card | None = None
    has_invitation: bool = False


_latest = _LatestBand()


@dataclass(frozen=True)
class FrameOptions:
    """How a preset is to be shown."""

    preset: Preset
    display: Size
    translator: Translator = field(default_factory=Translator)
    invitation: Text | None = None
    """An exhibit has one, if only an empty one, and shows a title even where there is no caption."""
    frame: FrameTiming = field(default_factory=FrameTiming)
    staff: bool = False
    most_pixels: float = math.inf
    ui_state: UiState = field(default_factory=UiState)
    guide_open: bool = False
    progress: ChallengeProgress | None = None
    brightness: float = 1
    crt: bool = False
    clean: bool = False
    """Whether every scene is drawn as if its parameter `clean` were set, and a pixel scene without its caption."""

    def is_clean(self, params: Params) -> bool:
        return isinstance(params, FullscreenParams) and params.is_fullscreen and (self.clean or params.clean)

    def band(self, params: Params) -> Card | None:
        preset = self.preset
        has_words = preset.caption or (preset.title and self.invitation is not None)
        if not has_words or self.clean or self.is_clean(params):
            return None
        key = (preset, self.display, self.translator, self.invitation)
        if key != _latest.key:
            _latest.band, _latest.has_invitation = self._worded_band()
            _latest.key = key
        return _latest.band

    def invitation_apart(self, params: Params) -> str:
        """The invitation, where the band has no room for it."""
        is_in_band = self.band(params) and _latest.has_invitation
        return "" if is_in_band else self.translator.tr(self.invitation or "")

    def _worded_band(self) -> tuple[Card, bool]:
        preset = self.preset
        # Every language's band is as high as the highest, so that the world keeps its shape when one is chosen.
        translator = replace(self.translator, words=preset.words, languages=preset.languages)
        others = tuple(self._caption(translator.in_language(language)) for language in preset.languages)
        caption = replace(self._caption(translator), aside=translator.tr(self.invitation or ""))
        worded = caption, self.display, preset.theme, others
        return caption_bar_for(*worded), has_room_for_aside(*worded)

    def _caption(self, translator: Translator) -> Caption:
        """Where there are two languages at once, the second is the first of the others."""
        preset = self.preset
        title, text = translator.tr(preset.title), translator.tr(preset.caption)
        others = [language for language in preset.languages if language != translator.language]
        if not (preset.bilingual and others):
            return Caption(title, text)
        second = translator.in_language(others[0])
        titles = dict.fromkeys([title, second.tr(preset.title)])
        again = second.tr(preset.caption)
        return Caption("  \u00b7  ".join(titles), text, again="" if again == text else again)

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
        by_touch = self.ui_state.touching and not self.ui_state.controls
        viewport = Viewport(
            room,
            room,
            text_size(self.display, theme),
            theme,
            self.translator,
            self.frame,
            self.staff,
            by_touch,
            self.clean,
            frozenset(self.ui_state.controls),
        )
        if not scene.view.fills:
            return viewport, self._screen_area(scene.view.natural_size, room, viewport.text)
        most = int(min(self.most_pixels, room[0] * room[1]))
        if vga_look(scene):
            # Whole pixels, which blend into no colour outside the palette. The last may hang over the edge.
            zoom = vga_dither.zoom_for(room, most)
            pixels = vga_dither.pixels_for(room, zoom)
            return replace(viewport, pixels=pixels), (0, 0, pixels[0] * zoom, pixels[1] * zoom)
        shrink = math.sqrt(most / (room[0] * room[1]))
        pixels = max(round(room[0] * shrink), 1), max(round(room[1] * shrink), 1)
        return replace(viewport, pixels=pixels), (0, 0, *room)

    def _screen_area(self, screen: Size, room: Size, text: int) -> Rect:
        """A pixel scene makes way for the toolbar, which would cover its words."""
        area = letterbox(screen, room)
        width, height = toolbar_size(text)
        if not self.ui_state.touching or area[0] >= width:
            return area
        if self.ui_state.reach == 1 and height + area[3] <= room[1]:
            return area[0], max(area[1], height), *area[2:]
        return letterbox(screen, (max(room[0] - width, 1), room[1]))


def vga_look(scene: Scene[Any]) -> str | None:
    params = scene.params
    return (
        params.look
        if isinstance(params, FullscreenParams) and params.is_fullscreen and params.look != "smooth"
        else None
    )
