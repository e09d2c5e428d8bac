"""Whole frames, as a window makes them: step, view, flash limiter, scaling and words."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from app.config.knob_ranges import clamp
from app.drawing.geometry import Size
from app.errors import USER_ERRORS
from app.export.offscreen import OffscreenRenderer
from app.quality.autosize import AutoSizer
from app.session.session import Session
from app.shows.presets import Preset, load_preset
from compute.timing.timer import GpuTimer

SMALL = (640, 480)
LARGE = (1920, 1080)
_WARM_UP_BUDGETS = 16
"""How long a preset plays before it is timed, in the budgets of the clock that times it."""
_TRIES = 8


class RunningPreset:
    """A preset that has been playing itself for a while."""

    def __init__(self, clock: GpuTimer, preset: Preset, warm_up: int | None = None) -> None:
        self.session = Session(clock.gpu, preset, live=True, size_for=AutoSizer(clock.gpu).size_for)
        self._camera = OffscreenRenderer(self.session)
        self.session.apply("attract", 1)
        usual = round(_WARM_UP_BUDGETS * clock.budget * self.session.scene.rate)
        self.session.advance(usual if warm_up is None else warm_up, shown=False)

    def frame(self, size: Size) -> None:
        self.session.advance(1, shown=True)
        self._camera.render_frame(size, 1 / self.session.scene.rate)
        self.session.gpu.collect()


@dataclass(frozen=True)
class PresetTimes:
    """The timings of one preset."""

    preset: str
    rate: int
    frame_ms_640x480: float
    frame_ms_1920x1080: float
    switch_ms: float
    """To start it afresh and finish its first frame, with its shaders compiled."""


def preset_times(clock: GpuTimer, name: str) -> PresetTimes:
    playing = RunningPreset(clock, load_preset(name))
    small, large = (1e3 * clock.typical(partial(playing.frame, size)) for size in (SMALL, LARGE))

    def switch() -> None:
        playing.session.start(playing.session.preset)
        playing.frame(SMALL)

    return PresetTimes(name, playing.session.scene.rate, small, large, 1e3 * clock.typical(switch))


@dataclass(frozen=True)
class OriginalRecord:
    """What an original held, and the preset that follows it."""

    what: str
    original: int
    original_fps: int
    preset: str
    values: Callable[[int], dict[str, Any]]
    warm_up: int


def _grid(cells: int) -> dict[str, Any]:
    height = round(math.sqrt(cells * 3 / 4))
    return {"width": cells // height, "height": height, "substeps": 1}


RECORDS = (
    OriginalRecord("rp2040 balls", 5_050, 30, "galton-rp2040", lambda balls: {"balls": balls}, 140),
    OriginalRecord("rp2350 balls", 16_900, 60, "galton-rp2350", lambda balls: {"balls": balls}, 280),
    OriginalRecord("pond cells", 85 * 85, 30, "pond", _grid, 10),
)


@dataclass(frozen=True)
class Capacity:
    """The most balls or cells that this machine holds, beside the original's record."""

    what: str
    at_60_fps: int
    original: int
    original_fps: int


def capacity(clock: GpuTimer, record: OriginalRecord) -> Capacity:
    """The largest size that was seen to take under a sixtieth of a second a frame, at 640x480."""
    preset = load_preset(record.preset)
    held = 0
    size = record.original
    last_size = 0
    last_load = 0.0
    for _ in range(_TRIES):
        try:
            load = 60 * _frame_seconds(clock, preset.with_values(record.values(size), "bench"), record.warm_up)
        except USER_ERRORS:
            break
        finally:
            clock.gpu.collect()
        held = max(held, size) if load < 1 else held
        if 0.95 < load < 1:
            break
        slope = max((load - last_load) / (size - last_size), 0.1 * load / size)
        last_size = size
        last_load = load
        estimate = clamp(size + (0.975 - load) / slope, size / 4, size * 20)
        size = int(float(f"{estimate:.3g}"))
        if size == last_size:
            break
    return Capacity(record.what, held, record.original, record.original_fps)


def _frame_seconds(clock: GpuTimer, preset: Preset, warm_up: int) -> float:
    playing = RunningPreset(clock, preset, warm_up)
    return clock.typical(lambda: playing.frame(SMALL))
