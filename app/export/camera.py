"""Pictures of a session, without a window."""

from PIL import Image

from app.config.presets import Preset
from app.display.layout import Label, arrange, natural_size
from app.display.presenter import Presenter, Size, Surface, read_picture
from app.loop.session import Session
from app.scenes.base import Frame


def label_of(preset: Preset) -> Label | None:
    return Label(preset.title, preset.caption) if preset.caption else None


class Camera:
    """With no `size`, a picture has the scene's own pixels, and its caption beneath."""

    def __init__(self, session: Session, size: Size | None = None) -> None:
        self.size = size
        self._session = session
        self._presenter = Presenter(session.gpu)

    def natural_size(self) -> Size:
        return natural_size(self._session.scene.screen.size, label_of(self._session.preset))

    def shoot(self) -> Image.Image:
        scene = self._session.scene
        scene.draw(Frame())
        scene.screen.compose()
        size = self.size or self.natural_size()
        layout = arrange(scene.screen.size, size, label_of(self._session.preset))
        panels = [layout.band] if layout.band and not layout.covers else []
        picture = read_picture(self._presenter.draw(scene.screen, Surface(size), layout.area, panels))
        self._session.gpu.collect()
        return picture
