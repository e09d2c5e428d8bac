"""How many pixels each preset draws, where its picture fills the display."""

import math
import os
from dataclasses import replace
from typing import Any, Protocol

from app.drawing.geometry import Size
from app.quality.autosize import TARGET, AutoSize, FrameCost
from app.scenes.base import Scene, Sizing
from app.shows.presets import Preset
from app.ui.frame_options import FrameOptions
from app.ui.interface import Interface
from compute.gpu import Gpu

_LEAST_PIXELS = 70_000
_PIXELS_A_CORE = 120_000
"""What llvmpipe starts with."""


class Display(Protocol):
    """What is known of the window that frames are drawn for."""

    @property
    def size(self) -> Size: ...

    def frame_options(self, preset: Preset) -> FrameOptions: ...

    def aspect_of(self, preset: Preset) -> float: ...

    def presenting_seconds(self) -> float: ...

    def refresh_rate(self) -> float: ...


class PixelBudget:
    """Each preset's pixel count, for each size of display. It outlasts the scene."""

    def __init__(self, gpu: Gpu, display: Display) -> None:
        self._gpu = gpu
        self._display = display
        self._fits: dict[tuple[str, int], AutoSize] = {}

    def of(self, preset: Preset, rate: int) -> AutoSize:
        most = math.prod(self._display.size)
        if (preset.name, most) not in self._fits:
            usual = min(most, _PIXELS_A_CORE * (os.cpu_count() or 1)) if self._gpu.software else most
            sizing = Sizing("pixels", min(_LEAST_PIXELS, most), most, usual)
            # As if the whole frame went on pixels, so that growing never overshoots.
            self._fits[preset.name, most] = AutoSize(sizing, FrameCost(rate, 0, TARGET / rate / usual, most), usual)
        return self._fits[preset.name, most]

    def frame_options(self, preset: Preset, rate: int, pixels: int | None = None) -> FrameOptions:
        return replace(self._display.frame_options(preset), most_pixels=pixels or self.of(preset, rate).size)

    def draw_offscreen(self, scene: Scene[Any], preset: Preset, pixels: int | None = None) -> None:
        """Only the scene's own picture, to time it."""
        scene.view.draw(Interface(scene).arrange(self.frame_options(preset, scene.rate, pixels))[0])
