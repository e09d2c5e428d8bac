"""How a preset is shown on a display."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from PIL import Image

from app.config.localized_text import Text
from app.config.params import FullscreenParams, Params
from app.drawing.geometry import Rect, Size, letterbox
from app.drawing.overlay import Card
from app.drawing.theme import Theme
from app.drawing.translator import Translator
from app.drawing.view import FrameTiming, Viewport, text_size
from app.postfx import vga_dither
from app.scenes.base import Scene
from app.shows.presets import Preset
from app.ui.access import reach_with, theme_with
from app.ui.caption_bar import Caption, caption_bar_for
from app.ui.ui_state import ChallengeProgress, UiState

LOW_REACH = 0.6
_LINES_IN_A_SCENE = 24
"""Words on a scene are no larger than lets its shorter side hold this many."""


@dataclass
class _LatestBand:
    """Every frame asks for the band, and wording it in each language takes a fiftieth of a frame."""

    key: object = None
    wording: tuple[Caption, Size, Theme, tuple[Caption, ...]] | None = None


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
    """Of the scene's picture, for a sketch that nobody sees."""
    coarse: bool = False
    ui_state: UiState = field(default_factory=UiState)
    guide_open: bool = False
    progress: ChallengeProgress | None = None
    brightness: float = 1
    crt: bool = False
    clean: bool = False
    """Whether every scene is drawn as if its parameter `clean` were set, and a pixel scene without its caption."""

    @property
    def theme(self) -> Theme:
        return theme_with(self.preset.theme, self.ui_state.access) if self.ui_state.access else self.preset.theme

    @property
    def reach(self) -> float:
        return reach_with(self.ui_state.reach, self.ui_state.access)

    @property
    def is_scene_out_of_reach(self) -> bool:
        """Whether the visitor must be able to play by the controls alone."""
        return self.reach <= LOW_REACH or "aloud" in self.ui_state.access

    def is_clean(self, params: Params) -> bool:
        return self.clean or (isinstance(params, FullscreenParams) and params.is_fullscreen and params.clean)

    def band(self, params: Params) -> Image.Image | None:
        """The title, the caption and the logo, for beneath the picture."""
        preset = self.preset
        has_words = preset.caption or preset.theme.logo or preset.theme.name
        if self.is_clean(params) or not (has_words or (preset.title and self.invitation is not None)):
            return None
        return caption_bar_for(*self._wording())

    def band_card(self, rect: Rect) -> Card:
        return _band_card(self._wording(), rect[:2])

    def caption(self, translator: Translator | None = None) -> Caption:
        """Where there are two languages at once, the second is the first of the others."""
        preset = self.preset
        translator = translator or replace(self.translator, words=preset.words, languages=preset.languages)
        title, text = translator.tr(preset.title), translator.tr(preset.caption)
        others = [language for language in preset.languages if language != translator.language]
        if not (preset.bilingual and others):
            return Caption(title, text)
        second = translator.in_language(others[0])
        titles = dict.fromkeys([title, second.tr(preset.title)])
        again = second.tr(preset.caption)
        return Caption("  \u00b7  ".join(titles), text, again="" if again == text else again)

    def room(self, params: Params) -> Size:
        """What the band leaves of the display. A world is laid out for this, whatever panels come and go."""
        band = self.band(params)
        return self.display[0], self.display[1] - (band.height if band else 0)

    @property
    def aspect(self) -> float:
        width, height = self.room(self.preset.params)
        return width / height

    def viewport(self, scene: Scene[Any], rect: Rect, has_story: bool = False) -> tuple[Viewport, Rect]:
        """What the scene's view is given to draw in this rectangle, and where its picture goes."""
        left, top, *_ = rect
        room = rect[2:]
        usual = text_size(self.display, replace(self.theme, text_size=1))
        viewport = Viewport(
            room,
            room,
            min(text_size(self.display, self.theme), max(min(room) // _LINES_IN_A_SCENE, usual)),
            self.theme,
            self.translator,
            self.frame,
            self.staff,
            self.ui_state.touching and not self.ui_state.controls,
            self.clean,
            frozenset(self.ui_state.controls),
            has_story,
        )
        if not scene.view.fills:
            x, y, width, height = letterbox(scene.view.natural_size, room)
            return viewport, (left + x, top + y, width, height)
        most = int(min(self.most_pixels, room[0] * room[1]))
        if vga_look(scene):
            # Whole pixels, which blend into no colour outside the palette. The last may hang over the edge.
            zoom = vga_dither.zoom_for(room, most)
            pixels = vga_dither.pixels_for(room, zoom)
            return replace(viewport, pixels=pixels), (left, top, pixels[0] * zoom, pixels[1] * zoom)
        shrink = math.sqrt(most / (room[0] * room[1]))
        pixels = max(round(room[0] * shrink), 1), max(round(room[1] * shrink), 1)
        return replace(viewport, pixels=pixels, coarse=self.coarse and scene.view.can_be_coarse), rect

    def _wording(self) -> tuple[Caption, Size, Theme, tuple[Caption, ...]]:
        """Every language's band is as high as the highest, so that the world keeps its shape when one is chosen."""
        preset = self.preset
        key = (preset, self.display, self.translator)
        if key != _latest.key or not _latest.wording:
            translator = replace(self.translator, words=preset.words, languages=preset.languages)
            others = tuple(self.caption(translator.in_language(language)) for language in preset.languages)
            _latest.key, _latest.wording = key, (self.caption(), self.display, preset.theme, others)
        return _latest.wording


@lru_cache(4)
def _band_card(wording: tuple[Caption, Size, Theme, tuple[Caption, ...]], at: tuple[int, int]) -> Card:
    return Card(caption_bar_for(*wording), at)


def vga_look(scene: Scene[Any]) -> str | None:
    params = scene.params
    return (
        params.look
        if isinstance(params, FullscreenParams) and params.is_fullscreen and params.look != "smooth"
        else None
    )
