"""A throwaway run of a preset. It leaves its shaders compiled, its art made, and its size and its pixels chosen."""

from statistics import median

from app.config.scores import Scores
from app.pipeline import FramePipeline
from app.quality.adaptive import AdaptiveQuality
from app.quality.autosize import TARGET
from app.quality.frame_rate import frame_rate, most_steps
from app.quality.governor import nearly_late
from app.scenes import scene_class
from app.scenes.base import SceneContext
from app.session.session import Session
from app.shows.presets import Preset
from app.sound.mixer import Mixer
from compute.timing.tasks import Task, timings
from compute.timing.timer import GpuTimer

_SKETCH_PIXELS = 5000
"""So few that a first drawing costs little besides its shaders."""
_UNTIMED = 0.0015
"""Seconds that the flash limiter, the cards and the devices add to a frame."""
_SURGE = 0.01
"""And that they can add now and then. A preset that has sized itself leaves that much only at 30 frames a second."""
_WORTH_TRYING = 0.001
"""Spare seconds. Fewer would buy few pixels, and a pond's finest scenery takes several frames to paint."""


def warm_up(preset: Preset, quality: AdaptiveQuality, is_showing: bool) -> Task[None]:
    shaped = preset.with_values(preset.params.for_aspect(quality.display.aspect_of(preset)), preset.name)
    yield
    fit = (yield from quality.sizes.fit(shaped)) if shaped.open_sizing else None
    context = SceneContext(quality.gpu, 0, Mixer(), Scores(), live=True)
    yield from scene_class(preset.scene).prepare(context, shaped.sized(quality.sizes.size_for).params)
    trial = Session(quality.gpu, preset, **quality.session_options())
    scene = trial.scene
    yield
    trial.apply("attract", 1)
    trial.advance(2, shown=True)
    yield
    if not is_showing:
        quality.pixels.draw_offscreen(scene, trial.preset, _SKETCH_PIXELS)
        yield
    budget = quality.pixels.of(trial.preset, scene.rate)
    has_room = fit and fit.can_shrink and (1 - TARGET) / scene.rate > _SURGE
    pixels = (yield from _pixels_that_hold(trial, quality)) if scene.view.fills and not has_room else budget.size
    quality.pixels.draw_offscreen(scene, trial.preset, pixels)
    yield
    FramePipeline(quality.gpu).draw(scene, quality.pixels.frame_options(trial.preset, scene.rate, pixels))
    budget.size = min(pixels, budget.size)
    scene.close()


def _pixels_that_hold(trial: Session, quality: AdaptiveQuality) -> Task[int]:
    """Without this, a first visit would run late for the many seconds that the governor takes to shed them."""
    scene, display = trial.scene, quality.display
    budget = quality.pixels.of(trial.preset, scene.rate)
    least, most = budget.sizing.least, budget.size
    if most <= least:
        return most

    def seconds_at(pixels: int) -> Task[float]:
        def frame() -> None:
            trial.advance(most_steps(scene.rate, display.refresh_rate()), shown=True)
            quality.pixels.draw_offscreen(scene, trial.preset, pixels)

        return median((yield from timings(lambda: GpuTimer(trial.gpu).once(frame))))

    presenting = min((yield from timings(display.presenting_seconds)))
    room = nearly_late(trial.gpu.software) / frame_rate(scene.rate, display.refresh_rate()) - presenting - _UNTIMED
    coarse = yield from seconds_at(least)
    if coarse > room - _WORTH_TRYING:
        return least
    fine = yield from seconds_at(most)
    return most if fine <= room else round(least + (most - least) * (room - coarse) / (fine - coarse))
