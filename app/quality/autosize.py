"""How large a preset that sizes itself can be on this machine, found by timing throwaway copies of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.config.knob_ranges import clamp
from app.config.scores import Scores
from app.drawing.view import Viewport
from app.quality.frame_rate import frame_rate, most_steps
from app.scenes import scene_class
from app.scenes.base import Scene, SceneContext, Sizing
from app.shows.presets import Preset
from app.sound.mixer import Mixer
from compute.driver import GpuError
from compute.gpu import Gpu
from compute.timing.tasks import Task, run_to_end, timings
from compute.timing.timer import GpuTimer

TARGET = 0.65
"""Of a frame, for stepping, drawing and presenting. The rest absorbs the sound, the devices, cold caches and chance."""
_USUAL_PRESENTING = 0.002
_MOST_GROWTH = 8
_MOST_TRIES = 10


@dataclass(frozen=True)
class FrameCost:
    """The measured cost of a preset's frames.

    A frame takes `base` seconds at the least size, and `slope` more for each unit of work beyond that.
    """

    rate: int
    base: float
    slope: float
    most: int
    """The size that memory allows."""


@dataclass
class AutoSize:
    """One preset's size. It outlasts the scene, so that the preset comes back at the size that held."""

    sizing: Sizing
    cost: FrameCost
    size: int = 0

    @classmethod
    def of(cls, sizing: Sizing, cost: FrameCost, presenting: float, display_rate: float) -> "AutoSize":
        """The size at which the frames with the most steps take `TARGET` of their time."""
        fit = cls(sizing, cost)
        room = TARGET / frame_rate(cost.rate, display_rate) - presenting
        fit.size = fit.filling(sizing.least, room / most_steps(cost.rate, display_rate) - cost.base)
        return fit

    @property
    def can_shrink(self) -> bool:
        return self.size > self.sizing.least

    def scaled(self, size: int, factor: float) -> int:
        """The size that is `factor` times the work."""
        return self._size_of(size**self.sizing.power * factor)

    def filling(self, size: int, seconds: float) -> int:
        """The size whose frames take `seconds` longer."""
        return self._size_of(size**self.sizing.power + max(seconds, 0) / self.cost.slope)

    def _size_of(self, work: float) -> int:
        sizing = self.sizing
        size = int(min(float(f"{work ** (1 / sizing.power):.2g}"), self.cost.most))
        return max(size - size % sizing.unit, sizing.least)


def _at_natural_size(scene: Scene[Any], _preset: Preset) -> None:
    scene.view.draw(Viewport(scene.view.natural_size, scene.view.natural_size))


@dataclass
class AutoSizer:
    """Finds and remembers the size of each preset that leaves it to the machine."""

    gpu: Gpu
    draw: Callable[[Scene[Any], Preset], None] = _at_natural_size
    presenting: Callable[[], float] = lambda: _USUAL_PRESENTING
    """The seconds that it takes to put a finished picture on the display."""
    display_rate: Callable[[], float] = lambda: 0
    choose_stride: Callable[[Scene[Any], Preset], Task[int]] | None = None
    """Gives the steps in a frame. It first meets a preset at its least size."""
    _fits: dict[tuple[str, str], AutoSize] = field(default_factory=dict)

    def size_for(self, preset: Preset) -> int:
        return run_to_end(self.fit(preset)).size

    def fit(self, preset: Preset) -> Task[AutoSize]:
        """For a preset that leaves its size open. A timing is the best of a few, since chance only ever adds time."""
        kind = scene_class(preset.scene)
        sizing = kind.sizing
        assert sizing
        key = (kind.__name__, preset.params.model_dump_json())
        if key not in self._fits:
            presenting = min((yield from timings(self.presenting)))
            cost = yield from measure(sizing, lambda size: self._time(kind, preset, size), presenting)
            self._fits[key] = AutoSize.of(sizing, cost, presenting, self.display_rate())
            self.gpu.collect_scenes()
        return self._fits[key]

    def _time(self, kind: type[Scene[Any]], preset: Preset, size: int) -> Task[tuple[float, int]]:
        assert kind.sizing
        self.gpu.collect_scenes()
        context = SceneContext(self.gpu, 0, Mixer(), Scores(), live=True)
        params = preset.params.changed({kind.sizing.name: size}, kind.sizing.name)
        yield from kind.prepare(context, params)
        scene = kind.start(context, params)
        yield
        for _ in range(kind.sizing.warm_up):
            scene.advance(1, shown=False)
            yield

        stride = (yield from self.choose_stride(scene, preset)) if self.choose_stride else 1

        def frame() -> None:
            scene.advance(stride, shown=True)
            self.draw(scene, preset)

        return min((yield from timings(lambda: GpuTimer(self.gpu).once(frame)))), scene.rate // stride


def measure(sizing: Sizing, timed: Callable[[int], Task[tuple[float, int]]], presenting: float) -> Task[FrameCost]:
    """Grow until a frame is nearly full. Caches make small sizes cheap, so a slope taken there would overshoot.

    `timed` gives a size's seconds a frame, and its frames a second.
    """
    least = sizing.least**sizing.power
    base, rate = yield from timed(sizing.least)
    size, slope, most = sizing.least, base / least, sizing.most
    for _ in range(_MOST_TRIES):
        # Where even the least size is too slow, a slope is still needed for when the machine is less busy.
        room = max(TARGET / rate - presenting - base, 0.25 / rate)
        work = size**sizing.power
        wanted = clamp(least + room / slope, 2 * work, _MOST_GROWTH * work)
        larger = min(round(wanted ** (1 / sizing.power)), most)
        if larger <= size:
            break
        try:
            seconds, _ = yield from timed(larger)
        except GpuError:
            most = size
            break
        size, base = larger, min(base, seconds)
        slope = sizing.later * max(seconds - base, 0.01 / rate) / (size**sizing.power - least)
        if sizing.later * (seconds - base) > 0.6 * room:
            break
    return FrameCost(rate, base, slope, most)
