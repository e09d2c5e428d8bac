"""Adaptive quality: less work while frames run late, and more again afterwards."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any, Protocol

from app.quality.autosize import AutoSizer
from app.quality.detail import Detail, DetailGovernor, details_of, room_for
from app.quality.frame_rate import frame_rate, most_steps
from app.quality.governor import Governor
from app.quality.pacer import Pacer
from app.scenes.base import Scene
from app.session.session import Session
from app.shows.presets import Preset
from app.ui.frame_options import FrameOptions
from app.ui.interface import Interface
from compute.gpu import Gpu
from compute.timing.tasks import Task, run_to_end, timings
from compute.timing.timer import GpuTimer

_UNTIMED = 0.0015
"""Seconds that the flash limiter, the cards and the devices add to a frame."""
_ROOM_AT_LEAST_SIZE = 0.5
"""Of a frame, for a preset that sizes itself and wants the rest."""
_WORTH_TIMING = 1.3
"""Times the room. Painting scenery for a detail that is sure to fail would make the show stutter for nothing."""


class Display(Protocol):
    """What is known of the window that frames are drawn for."""

    def frame_options(self, preset: Preset) -> FrameOptions: ...

    def aspect_of(self, preset: Preset) -> float: ...

    def presenting_seconds(self) -> float: ...

    def refresh_rate(self) -> float: ...


class AdaptiveQuality:
    """A window's sizes and details, which outlast their scenes.

    A preset that sizes itself changes its size. Any other, or one at its least size, changes its detail.
    """

    def __init__(self, gpu: Gpu, display: Display, keeps_pixels: bool = False) -> None:
        self.gpu = gpu
        self.display = display
        choose = partial(self.choose_detail, most_room=_ROOM_AT_LEAST_SIZE)
        self.sizes = AutoSizer(gpu, self.draw_offscreen, display.presenting_seconds, display.refresh_rate, choose)
        self._keeps_pixels = keeps_pixels
        self._size_governor: Governor | None = None
        self._detail_governors: dict[str, DetailGovernor] = defaultdict(DetailGovernor)

    def session_options(self) -> dict[str, Any]:
        """For a `Session` that plays on this display."""
        return {"live": True, "size_for": self.sizes.size_for, "aspect_of": self.display.aspect_of}

    def detail(self, scene: Scene[Any], preset: Preset) -> Detail:
        return self._detail_governors[preset.name].among(details_of(scene, self._keeps_pixels))

    def frame_options(self, scene: Scene[Any], preset: Preset) -> FrameOptions:
        return replace(self.display.frame_options(preset), coarse=self.detail(scene, preset).coarse)

    def draw_offscreen(self, scene: Scene[Any], preset: Preset, **changes: Any) -> None:
        """Only the scene's own picture, to time it."""
        scene.view.draw(Interface(scene).arrange(replace(self.frame_options(scene, preset), **changes))[0])

    def choose_detail(self, scene: Scene[Any], preset: Preset, most_room: float = math.inf) -> Task[int]:
        """Times a throwaway scene, from its cheapest detail up, and returns the stride. A card starts with the best."""
        governor, details = self._detail_governors[preset.name], details_of(scene, self._keeps_pixels)
        if self.gpu.software and not governor.chosen and details[1:]:
            presenting = min((yield from timings(self.display.presenting_seconds))) + _UNTIMED
            best, full_load = details[-1], 0.0
            for detail in reversed(details):
                room = min(room_for(detail, details, catches_up=True), most_room)
                if full_load * detail.cost < _WORTH_TIMING * room:
                    load = yield from self._load(scene, preset, detail, presenting)
                    best, full_load = detail if load <= room else best, load / detail.cost
            governor.chosen = best
        return self.detail(scene, preset).stride

    def start_scene(self, session: Session) -> None:
        fit = run_to_end(self.sizes.fit(session.unsized)) if session.unsized else None
        self._size_governor = Governor(fit, self.gpu.software) if fit else None

    def adapt(self, session: Session, pacer: Pacer, late: bool, resize: Callable[[int], None]) -> bool:
        """Judge the frame that has just ended, and say whether anything was changed."""
        governor = self._size_governor if session.self_sized else None
        detail_governor, size = self._detail_governors[session.preset.name], None
        # Frames and pixels that were given up come back before the size does.
        if governor and (governor.fit.can_shrink or not detail_governor.has_room):
            name = governor.fit.sizing.name
            governor.note(pacer, late)
            if size := governor.verdict(getattr(session.scene.params, name)):
                resize(size)
                governor.fit.size = getattr(session.scene.preset_params, name)
                if governor.fit.size != size:  # refused, for want of memory
                    self._size_governor = None
        if governor and governor.fit.can_shrink:
            return bool(size)
        return detail_governor.judge(pacer, details_of(session.scene, self._keeps_pixels)) or bool(size)

    def _load(self, scene: Scene[Any], preset: Preset, detail: Detail, presenting: float) -> Task[float]:
        rates = scene.rate // detail.stride, self.display.refresh_rate()

        def frame() -> None:
            scene.advance(detail.stride * most_steps(*rates), shown=True)
            self.draw_offscreen(scene, preset, coarse=detail.coarse)

        return (median((yield from timings(lambda: GpuTimer(self.gpu).once(frame)))) + presenting) * frame_rate(*rates)
