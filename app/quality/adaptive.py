"""Adaptive quality: less work while frames run late, and more again afterwards."""

from collections.abc import Callable
from typing import Any

from app.quality.autosize import AutoSizer
from app.quality.governor import Governor
from app.quality.pacer import Pacer
from app.quality.pixel_budget import Display, PixelBudget
from app.session.session import Session
from compute.gpu import Gpu
from compute.timing.tasks import run_to_end


class AdaptiveQuality:
    """A window's sizes and pixel counts. A preset that sizes itself changes its size. Any other, or one at its least
    size, changes its pixels."""

    def __init__(self, gpu: Gpu, display: Display) -> None:
        self.gpu = gpu
        self.display = display
        self.pixels = PixelBudget(gpu, display)
        self.sizes = AutoSizer(gpu, self.pixels.draw_offscreen, display.presenting_seconds, display.refresh_rate)
        self._size_governor: Governor | None = None
        self._pixel_governor: Governor | None = None

    def session_options(self) -> dict[str, Any]:
        """For a `Session` that plays on this display."""
        return {"live": True, "size_for": self.sizes.size_for, "aspect_of": self.display.aspect_of}

    def start_scene(self, session: Session) -> None:
        fit = run_to_end(self.sizes.fit(session.unsized)) if session.unsized else None
        self._size_governor = Governor(fit, self.gpu.software) if fit else None

    def adapt(self, session: Session, pacer: Pacer, late: bool, resize: Callable[[int], None]) -> bool:
        """Judge the frame that has just ended, and say whether anything was changed."""
        governor = self._size_governor if session.self_sized else None
        size = None
        if governor:
            name = governor.fit.sizing.name
            governor.note(pacer, late)
            if size := governor.verdict(getattr(session.scene.params, name)):
                resize(size)
                governor.fit.size = getattr(session.scene.preset_params, name)
                if governor.fit.size != size:  # refused, for want of memory
                    self._size_governor = None
        if session.scene.view.fills and not (governor and governor.fit.can_shrink):
            return self._adapt_pixels(session, pacer, late) or bool(size)
        return bool(size)

    def _adapt_pixels(self, session: Session, pacer: Pacer, late: bool) -> bool:
        budget = self.pixels.of(session.preset, session.scene.rate)
        if not self._pixel_governor or self._pixel_governor.fit is not budget:
            self._pixel_governor = Governor(budget, self.gpu.software)
        self._pixel_governor.note(pacer, late)
        if pixels := self._pixel_governor.verdict(budget.size):
            budget.size = pixels
        return bool(pixels)
