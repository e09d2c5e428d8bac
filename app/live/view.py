"""What the window shows: the scene's picture, its caption and the overlays."""

import time
from collections.abc import Sequence
from pathlib import Path

from app.config.files import replacing
from app.display.layout import Layout, arrange
from app.display.presenter import Panel, Presenter, Surface, read_picture
from app.export.camera import label_of
from app.live.settings import DisplaySettings
from app.live.window import Window
from app.loop.session import Session
from app.scenes.base import Frame

_COVER_SECONDS = 5


class View:
    def __init__(self, window: Window, session: Session, settings: DisplaySettings) -> None:
        self.presenter = Presenter(window.gpu, window.direct)
        self.presenter.crt = settings.crt
        self._window = window
        self._session = session
        self._rotation = settings.rotation

    @property
    def surface(self) -> Surface:
        width, height = self._window.size
        return Surface((max(width, 1), max(height, 1)), self._rotation)

    @property
    def layout(self) -> Layout:
        return arrange(self._session.scene.screen.size, self.surface.upright, label_of(self._session.preset))

    def touched(self) -> tuple[float, float] | None:
        """The pointer's place on the picture, if it is on it."""
        x, y = self.surface.to_upright(*self._window.pointer())
        left, top, width, height = self.layout.area
        place = (round((x - left) / width, 4), round((y - top) / height, 4))
        return place if all(0 <= part <= 1 for part in place) else None

    def draw(self, frame: Frame, overlays: Sequence[Panel], brightness: float = 1.0) -> None:
        scene = self._session.scene
        scene.draw(frame)
        scene.screen.compose()
        layout = self.layout
        panels = [*self._band(layout), *overlays]
        self._window.prepare(self.presenter.draw(scene.screen, self.surface, layout.area, panels, brightness))

    def screenshot(self) -> Path:
        """Save the picture as it is shown, without overlays, under a new name in the current folder."""
        presenter, layout = Presenter(self._window.gpu), self.layout
        presenter.crt = self.presenter.crt
        screen, upright = self._session.scene.screen, Surface(self.surface.upright)
        picture = read_picture(presenter.draw(screen, upright, layout.area, self._band(layout)))
        stem = f"pegpond-{time.strftime('%Y%m%d-%H%M%S')}"
        path = Path(f"{stem}-{len(list(Path().glob(f'{stem}-*.png'))) + 1}.png").resolve()
        with replacing(path, durable=False) as draft:
            picture.save(draft, compress_level=1)
        return path

    def _band(self, layout: Layout) -> list[Panel]:
        scene = self._session.scene
        hidden = layout.covers and scene.step > _COVER_SECONDS * scene.rate
        return [layout.band] if layout.band and not hidden else []
