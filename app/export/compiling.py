"""The process that draws presets once, so that the driver's cache has their shaders. See `app.live.compiler`."""

from contextlib import suppress

from app.display.surface import Size
from app.errors import MISTAKES, explaining
from app.graphics.choice import Graphics
from app.loop.fitting import open_sizing
from app.loop.session import Session
from app.picture.pipeline import FramePipeline
from app.picture.showing import Showing
from app.processes import errand
from app.scenes.pond.params import PondParams
from app.shows.presets import Preset, StoredPreset
from compute.gpu import Gpu

_NICENESS = 8
"""Presets cannot be prepared until this ends, so it must not starve on a busy machine."""
_HEAD_START = 32
_STEPS = 8


def draw(gpu: Gpu, preset: Preset, display: Size, pixel_counts: list[int]) -> None:
    """A preset that sizes itself may use other shaders when it is small."""
    if isinstance(preset.params, PondParams) and preset.params.head_start:
        preset = preset.with_values({"head_start": _HEAD_START}, preset.name)
    sizing = open_sizing(preset)
    for values in [{sizing.name: sizing.least}, {sizing.name: sizing.usual}] if sizing else [{}]:
        sized = preset.with_values(values, preset.name)
        session = Session(gpu, sized, live=True, aspect_of=lambda each: Showing(each, display).aspect)
        session.apply("attract", 1)
        session.advance(_STEPS, shown=True)
        for pixels in pixel_counts:
            FramePipeline(gpu).draw(session.scene, Showing(session.preset, display, most_pixels=pixels))
        gpu.finish()


def main() -> None:
    renderer, (width, height), pixel_counts, presets = errand(_NICENESS)
    gpu = Graphics(wanted=renderer).gpu
    FramePipeline(gpu).rehearse()
    for stored in presets:
        with suppress(*MISTAKES):
            draw(gpu, StoredPreset.parse(stored, "preset").resolve("preset"), (width, height), pixel_counts)


if __name__ == "__main__":
    with explaining():
        main()
