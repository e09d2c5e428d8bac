"""A throwaway run of a preset. It leaves its shaders compiled, its art made, and its size and its detail chosen."""

from app.config.scores import Scores
from app.pipeline import FramePipeline
from app.quality.adaptive import AdaptiveQuality
from app.scenes import scene_class
from app.scenes.base import SceneContext
from app.session.session import Session
from app.shows.presets import Preset
from app.sound.mixer import Mixer
from compute.timing.tasks import Task

_SKETCH_PIXELS = 5000
"""So few that a first drawing costs little besides its shaders."""


def warm_up(preset: Preset, quality: AdaptiveQuality, is_showing: bool) -> Task[None]:
    shaped = preset.with_values(preset.params.for_aspect(quality.display.aspect_of(preset)), preset.name)
    yield
    if shaped.open_sizing:
        yield from quality.sizes.fit(shaped)
    context = SceneContext(quality.gpu, 0, Mixer(), Scores(), live=True)
    yield from scene_class(preset.scene).prepare(context, shaped.sized(quality.sizes.size_for).params)
    trial = Session(quality.gpu, preset, **quality.session_options())
    scene = trial.scene
    yield
    trial.apply("attract", 1)
    trial.advance(2, shown=True)
    yield
    if not is_showing:
        quality.draw_offscreen(scene, trial.preset, most_pixels=_SKETCH_PIXELS)
        yield
    yield from quality.choose_detail(scene, trial.preset)
    quality.draw_offscreen(scene, trial.preset)
    yield
    FramePipeline(quality.gpu).draw(scene, quality.frame_options(scene, trial.preset))
    scene.close()
