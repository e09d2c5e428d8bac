"""What the window shows: the pipeline's frames, as fine as the machine can draw."""

import math
import os
from dataclasses import replace
from typing import Any

from app.config.settings import DisplaySettings
from app.display.output import OutputTransform
from app.display.picture import Picture
from app.display.scaler import Scaler
from app.live.window import Window
from app.loop.fitting import TARGET, Cost, Fit
from app.picture.pipeline import FramePipeline, Notices
from app.picture.showing import Showing
from app.scenes.base import Scene, Sizing
from app.shows.presets import Preset
from compute.timing.clock import Clock

_LEAST_PIXELS = 70_000
_PIXELS_A_CORE = 120_000
"""What llvmpipe starts with."""


class Monitor:
    def __init__(self, window: Window, settings: DisplaySettings, invitation: str | None = None) -> None:
        self.pipeline = FramePipeline(window.gpu)
        self.pipeline.crossfade.rehearse()
        self.crt = settings.crt
        self._shown: Picture | None = None
        self._window = window
        self._rotation = settings.rotation
        self._invitation = invitation
        self._details: dict[tuple[str, int], Fit] = {}

    @property
    def transform(self) -> OutputTransform:
        width, height = self._window.size
        return OutputTransform((max(width, 1), max(height, 1)), self._rotation)

    @property
    def pixel_range(self) -> Sizing:
        most = math.prod(self.transform.size)
        usual = min(most, _PIXELS_A_CORE * (os.cpu_count() or 1)) if self._window.gpu.software else most
        return Sizing("pixels", min(_LEAST_PIXELS, most), most, usual)

    def detail(self, preset: Preset, rate: int) -> Fit:
        """The pixels that a wall scene draws. The governor changes it, and it outlasts the scene."""
        key = preset.name, math.prod(self.transform.size)
        if key not in self._details:
            sizing = self.pixel_range
            # As if the whole frame went on pixels, so that growing never overshoots.
            self._details[key] = Fit(sizing, Cost(rate, 0, TARGET / rate / sizing.usual, sizing.most), sizing.usual)
        return self._details[key]

    def showing(self, preset: Preset, rate: int = 60) -> Showing:
        most = self.detail(preset, rate).size
        return Showing(preset, self.transform.upright, invitation=self._invitation, most_pixels=most, crt=self.crt)

    def aspect_of(self, preset: Preset) -> float:
        return Showing(preset, self.transform.upright, invitation=self._invitation).aspect

    def show(self, scene: Scene[Any], showing: Showing, seconds: float, notices: Notices = lambda _: ()) -> None:
        if all(self._window.size):
            self._shown = self.pipeline.draw(scene, showing, seconds, notices)
            self._window.present(self._shown, self.transform)
        else:
            self.pipeline.crossfade.skip()

    def draw_unseen(self, scene: Scene[Any], preset: Preset, most_pixels: int | None = None) -> None:
        """To time it."""
        showing = self.showing(preset, scene.rate)
        scene.view.draw(replace(showing, most_pixels=most_pixels or showing.most_pixels).laid_out(scene)[0])

    def presenting_seconds(self) -> float:
        """At the window's present size. Without vsync the swap is a copy, and part of the cost."""
        window, transform = self._window, self.transform
        if not self._shown or self._shown.size != transform.upright:
            self._shown = Scaler(window.gpu).draw(self.pipeline.placed.picture, transform.upright, (0, 0, 1, 1))
        shown = self._shown

        def frame() -> None:
            if self.pipeline.scene:
                self.pipeline.scale_again()
            if all(window.size):
                window.present(shown, transform)
            if not window.chain.vsync:
                window.chain.swap()

        return Clock(window.gpu).once(frame)
