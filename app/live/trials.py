"""Throwaway runs of a preset. They leave its shaders compiled, its art made, and its size and its pixels chosen."""

from dataclasses import replace
from statistics import median

from app.config.scores import Scores
from app.live.governor import nearly_late
from app.live.monitor import Monitor
from app.loop.fitting import TARGET, Fitter, open_sizing, sized
from app.loop.rates import frame_rate, most_steps
from app.loop.session import Session
from app.picture.pipeline import FramePipeline
from app.scenes import scene_class
from app.scenes.base import Stage
from app.shows.presets import Preset
from app.sound.mixer import Mixer
from compute.timing.clock import Clock
from compute.timing.pieces import Pieces, timings

_SKETCH_PIXELS = 5000
"""So few that a first drawing costs little besides its shaders."""
_UNTIMED = 0.0015
"""Seconds that the flash limiter, the cards and the devices add to a frame."""
_SURGE = 0.01
"""And that they can add now and then. A preset that has sized itself leaves that much only at 30 frames a second."""
_WORTH_TRYING = 0.001
"""Spare seconds. Fewer would buy few pixels, and a pond's finest scenery takes several frames to paint."""


def pixels_tried(monitor: Monitor) -> list[int]:
    return [_SKETCH_PIXELS, monitor.pixel_range.least, monitor.pixel_range.usual]


def try_out(preset: Preset, fitter: Fitter, monitor: Monitor, is_showing: bool) -> Pieces[None]:
    gpu = fitter.gpu
    shaped = preset.with_values(preset.params.for_shape(monitor.aspect_of(preset)), preset.name)
    yield
    if open_sizing(shaped):
        yield from fitter.fit(shaped)
    stage = Stage(gpu, 0, Mixer(), Scores(), live=True)
    yield from scene_class(preset.scene).prepare(stage, sized(shaped, fitter)[0].params)
    trial = Session(gpu, preset, live=True, fitter=fitter, aspect_of=monitor.aspect_of)
    scene = trial.scene
    yield
    trial.apply("attract", 1)
    trial.advance(2, shown=True)
    yield
    if not is_showing:
        monitor.draw_unseen(scene, trial.preset, _SKETCH_PIXELS)
        yield
    detail = monitor.detail(trial.preset, scene.rate)
    has_room = trial.fit and trial.fit.can_shrink and (1 - TARGET) / scene.rate > _SURGE
    sheds_pixels = scene.view.fills and not has_room
    pixels = (yield from _pixels_that_hold(trial, fitter, monitor)) if sheds_pixels else detail.size
    monitor.draw_unseen(scene, trial.preset, pixels)
    yield
    FramePipeline(gpu).draw(scene, replace(monitor.showing(trial.preset, scene.rate), most_pixels=pixels))
    detail.size = min(pixels, detail.size)
    scene.leave()


def _pixels_that_hold(trial: Session, fitter: Fitter, monitor: Monitor) -> Pieces[int]:
    """Or a first visit would run late for the many seconds that the governor takes to shed them."""
    scene = trial.scene
    detail = monitor.detail(trial.preset, scene.rate)
    least = detail.sizing.least
    most = detail.size
    if most <= least:
        return most

    def seconds_at(pixels: int) -> Pieces[float]:
        def frame() -> None:
            trial.advance(most_steps(scene.rate, fitter.display_rate()), shown=True)
            monitor.draw_unseen(scene, trial.preset, pixels)

        return median((yield from timings(lambda: Clock(trial.gpu).once(frame))))

    presenting = min((yield from timings(fitter.presenting)))
    room = nearly_late(trial.gpu.software) / frame_rate(scene.rate, fitter.display_rate()) - presenting - _UNTIMED
    coarse = yield from seconds_at(least)
    if coarse > room - _WORTH_TRYING:
        return least
    fine = yield from seconds_at(most)
    return most if fine <= room else round(least + (most - least) * (room - coarse) / (fine - coarse))
