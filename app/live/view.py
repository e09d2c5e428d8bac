"""What the window shows: a scene's picture, its caption and the overlays."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from app.config.files import replacing
from app.config.settings import DisplaySettings
from app.display.layout import Label, Layout, arrange
from app.display.overlay import Card
from app.display.palettes import vga16
from app.display.presenter import Presenter
from app.display.screen import Screen
from app.display.surface import Surface
from app.export.camera import COVER_SECONDS
from app.live.window import Window
from app.scenes.base import Frame, Scene
from compute.timing.clock import Clock


class View:
    """It keeps the last picture that it took, which can fade out after its scene has gone."""

    def __init__(self, window: Window, settings: DisplaySettings) -> None:
        self.presenter = Presenter(window.gpu, window.direct)
        self.presenter.crt = settings.crt
        self._window = window
        self._rotation = settings.rotation
        self._screen = Screen(window.gpu, (640, 480), vga16())
        self._screen.picture.image.write(bytes(4 * 640 * 480))
        self._label: Label | None = None
        self._fresh = True
        self._dressing: tuple[Sequence[Card], float] = ((), 1.0)

    @property
    def surface(self) -> Surface:
        width, height = self._window.size
        return Surface((max(width, 1), max(height, 1)), self._rotation)

    @property
    def layout(self) -> Layout:
        return arrange(self._screen.size, self.surface.upright, self._label)

    def touched(self) -> tuple[float, float] | None:
        """The pointer's place on the picture, if it is on it."""
        x, y = self.surface.to_upright(*self._window.pointer())
        left, top, width, height = self.layout.area
        place = (round((x - left) / width, 4), round((y - top) / height, 4))
        return place if all(0 <= part <= 1 for part in place) else None

    def take(self, scene: Scene[Any], label: Label | None, frame: Frame) -> None:
        scene.draw(frame)
        scene.screen.compose()
        self._screen, self._label = scene.screen, label
        self._fresh = scene.step <= COVER_SECONDS * scene.rate

    def present(self, overlays: Sequence[Card] = (), brightness: float = 1.0) -> None:
        self._dressing = overlays, brightness
        if all(self._window.size):
            layout = self.layout
            panels = [*self._band(layout), *overlays]
            self._window.prepare(
                self.presenter.draw(self._screen.picture, self.surface, layout.area, panels, brightness)
            )

    def blank(self) -> None:
        self._dressing = (), 0
        self._window.clear()

    def rehearse(self, scene: Scene[Any], label: Label | None) -> None:
        """Draw a scene without showing it, so that its shaders and its caption are ready."""
        kept = self._screen, self._label, self._fresh
        try:
            self.take(scene, label, Frame())
            self.present(*self._dressing)
            self._window.gpu.ctx.finish()
        finally:
            self._screen, self._label, self._fresh = kept

    def presenting_seconds(self) -> float:
        """At the window's present size. Without vsync the swap is a copy, and part of the cost."""

        def frame() -> None:
            self.present(*self._dressing)
            if not self._window.chain.vsync:
                self._window.chain.swap()

        return Clock(self._window.gpu).quickest(frame)

    def screenshot(self) -> Path:
        """Save the picture as it is shown, without overlays, under a new name in the current folder."""
        presenter, layout = Presenter(self._window.gpu), self.layout
        presenter.crt = self.presenter.crt
        upright = Surface(self.surface.upright)
        picture = presenter.draw(self._screen.picture, upright, layout.area, self._band(layout)).read()
        stem = f"pegpond-{time.strftime('%Y%m%d-%H%M%S')}"
        path = Path(f"{stem}-{len(list(Path().glob(f'{stem}-*.png'))) + 1}.png").resolve()
        with replacing(path, durable=False) as draft:
            picture.save(draft, compress_level=1)
        return path

    def _band(self, layout: Layout) -> list[Card]:
        return [layout.band] if layout.band and (self._fresh or not layout.covers) else []
