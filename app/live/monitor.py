"""What the window shows: the compositor's picture, turned as the monitor is, and as fine as the machine can draw."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from app.config.settings import DisplaySettings
from app.display.overlay import Card
from app.display.surface import Surface
from app.live.window import Window
from app.loop.fitting import TARGET, Cost, Fit
from app.picture.compositor import Compositor
from app.picture.dissolve import Dissolve
from app.picture.showing import Showing
from app.scenes.base import Scene, Sizing
from app.shows.presets import Preset
from compute.timing.clock import Clock

_LEAST_PIXELS = 70_000
_PIXELS_A_CORE = 120_000
"""What llvmpipe starts with."""

Cards = Callable[[], Sequence[Card]]


class Monitor:
    def __init__(self, window: Window, settings: DisplaySettings, invitation: str | None = None) -> None:
        self.compositor = Compositor(window.gpu, window.direct)
        self.compositor.presenter.crt = settings.crt
        self.dissolve = Dissolve(window.gpu, self.compositor)
        self.dissolve.rehearse()
        self._window = window
        self._rotation = settings.rotation
        self._invitation = invitation
        self._details: dict[tuple[str, int], Fit] = {}

    @property
    def surface(self) -> Surface:
        width, height = self._window.size
        return Surface((max(width, 1), max(height, 1)), self._rotation)

    @property
    def pixel_range(self) -> Sizing:
        most = math.prod(self.surface.size)
        usual = min(most, _PIXELS_A_CORE * (os.cpu_count() or 1)) if self._window.gpu.software else most
        return Sizing("pixels", min(_LEAST_PIXELS, most), most, usual)

    def detail(self, preset: Preset, rate: int) -> Fit:
        """The pixels that a wall scene draws. The governor changes it, and it outlasts the scene."""
        key = preset.name, math.prod(self.surface.size)
        if key not in self._details:
            sizing = self.pixel_range
            # As if the whole frame went on pixels, so that growing never overshoots.
            self._details[key] = Fit(sizing, Cost(rate, 0, TARGET / rate / sizing.usual, sizing.most), sizing.usual)
        return self._details[key]

    def showing(self, preset: Preset, rate: int = 60) -> Showing:
        showing = Showing(preset, self.surface.upright, invitation=self._invitation)
        return replace(showing, most_pixels=self.detail(preset, rate).size)

    def aspect_of(self, preset: Preset) -> float:
        return Showing(preset, self.surface.upright, invitation=self._invitation).aspect

    def show(self, scene: Scene[Any], showing: Showing, seconds: float, cards: Cards, brightness: float) -> None:
        """`cards` are asked for once the picture is laid out."""
        if not all(self._window.size):
            self.dissolve.skip()
            return
        # A scene's first frame is its dearest, so its cards follow in the second.
        self.compositor.take(scene, showing, cards_too=not self.dissolve.is_beginning)
        mixed = self.dissolve.mix(showing.display, seconds, showing.most_pixels)
        self._window.prepare(self.compositor.present(self.surface, seconds, cards(), brightness, mixed))

    def draw_unseen(self, scene: Scene[Any], preset: Preset, most_pixels: int | None = None) -> None:
        """To time it."""
        showing = self.showing(preset, scene.rate)
        scene.view.draw(replace(showing, most_pixels=most_pixels or showing.most_pixels).laid_out(scene)[0])

    def presenting_seconds(self) -> float:
        """At the window's present size. Without vsync the swap is a copy, and part of the cost."""

        def frame() -> None:
            if all(self._window.size):
                self._window.prepare(self.compositor.present_again(self.surface))
            if not self._window.chain.vsync:
                self._window.chain.swap()

        return Clock(self._window.gpu).once(frame)
