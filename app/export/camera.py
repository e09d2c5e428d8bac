"""Pictures of a session, without a window."""

import logging
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from PIL import Image

from app.display.layout import Label, arrange, natural_size
from app.display.presenter import Picture, Presenter
from app.display.surface import Size, Surface, letterbox
from app.loop.session import Session
from app.scenes.base import Frame
from app.shows.presets import Preset

COVER_SECONDS = 5
"""For how long a new scene's caption lies over the picture, where there is no room beneath."""
log = logging.getLogger(__name__)


def label_of(preset: Preset, font: Path | None = None) -> Label | None:
    return Label(preset.title, preset.caption, font) if preset.caption else None


def _label(preset: Preset) -> Label | None:
    return label_of(preset, _if_present(preset.font) if preset.font and preset.caption else None)


@lru_cache(16)
def _if_present(font: Path) -> Path | None:
    """No state depends on a font, so a recording plays without it."""
    if font.is_file():
        return font
    log.warning("%s: this font is missing, so captions are in the built-in one.", font)
    return None


class Camera:
    """With no `size`, a picture has the scene's own pixels, and its caption beneath.

    In a `replay`, a caption that has no room at that `size` is shown as a window shows it.
    """

    def __init__(self, session: Session, size: Size | None = None, replay: bool = False) -> None:
        self.size = size
        self._size_given = size is not None
        self._replay = replay
        self._session = session
        self._presenter = Presenter(session.gpu)

    def natural_size(self, later: Iterable[Preset] = ()) -> Size:
        """With room for the captions of `later` presets too."""
        labels = {_label(preset) for preset in (self._session.preset, *later)}
        return max(natural_size(self._session.scene.screen.size, label) for label in labels)

    def expose(self, size: Size) -> Picture:
        """Draw the picture, and leave it on the GPU."""
        scene = self._session.scene
        scene.draw(Frame())
        scene.screen.compose()
        layout = arrange(scene.screen.size, size, _label(self._session.preset))
        area = layout.area
        panels = [layout.band] if layout.band else []
        if layout.band and layout.covers:
            room = size[1] - layout.band.image.height
            if not self._size_given and room > 0:  # a film's later scene, taller than its first
                area = letterbox(scene.screen.size, (size[0], room))
            elif not (self._replay and scene.step <= COVER_SECONDS * scene.rate):
                panels = []
        return self._presenter.draw(scene.screen.picture, Surface(size), area, panels)

    def shoot(self) -> Image.Image:
        picture = self.expose(self.size or self.natural_size()).read()
        self._session.gpu.collect()
        return picture
