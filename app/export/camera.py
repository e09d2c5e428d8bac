"""Pictures of a session, without a window."""

from pathlib import Path

import moderngl
from PIL import Image

from app.config.presets import Preset
from app.display.layout import Label, arrange, natural_size
from app.display.presenter import Presenter, Size, Surface, read_picture
from app.loop.session import Session
from app.scenes.base import Frame


def label_of(preset: Preset, font: Path | None = None) -> Label | None:
    return Label(preset.title, preset.caption, font) if preset.caption else None


class Camera:
    """With no `size`, a picture has the scene's own pixels, and its caption beneath."""

    def __init__(self, session: Session, size: Size | None = None) -> None:
        self.size = size
        self._session = session
        self._presenter = Presenter(session.gpu)

    def natural_size(self) -> Size:
        return natural_size(self._session.scene.screen.size, label_of(self._session.preset))

    def expose(self, size: Size) -> moderngl.Framebuffer:
        """Draw the picture, and leave it on the GPU."""
        scene = self._session.scene
        scene.draw(Frame())
        scene.screen.compose()
        layout = arrange(scene.screen.size, size, label_of(self._session.preset))
        panels = [layout.band] if layout.band and not layout.covers else []
        return self._presenter.draw(scene.screen, Surface(size), layout.area, panels)

    def shoot(self) -> Image.Image:
        picture = read_picture(self.expose(self.size or self.natural_size()))
        self._session.gpu.collect()
        return picture
