"""The pond in sunshine: a pebbled bed and koi, seen through the surface, with banks, rocks and lilies above it."""

from functools import lru_cache

import numpy as np

from app.drawing.render_target import Painting
from app.drawing.theme import Theme
from app.scenes.common.depth_map import GREYS
from app.scenes.common.mask import WET
from app.scenes.pond.view.depth_shading import Relief, blurred, field_of, outline, texture_of
from app.scenes.pond.view.screen_layout import Framing
from app.scenes.pond.view.sprite_layer import Layer
from app.scenes.pond.view.sprites import Marks
from app.scenes.pond.view.surface_pass import Surface
from app.scenes.pond.view.view_state import PondViewState
from compute.gpu import Gpu
from shaders import SHADERS

_SHADERS = SHADERS / "pond"
_MARGIN = 24
_LOOP_STEPS = 7200
"""The breeze and every tail make a whole number of turns in this time."""


class SunlitRenderer:
    """Its shaders measure in cells of the usual grid, so that a finer one has the same pebbles."""

    def __init__(self, gpu: Gpu, sight: PondViewState, framing: Framing, theme: Theme) -> None:
        self._gpu = gpu
        self._framing = framing
        self._theme = theme
        self._surface = Surface(gpu, sight.params.size, framing)
        self._under, self._over = (Layer(gpu, framing.room) for _ in range(2))
        self._places = _places(framing, sight.params.fineness)
        self._bed: Layer
        self._cover: Layer

    def lay_ground(self, sight: PondViewState) -> None:
        params = sight.params
        self._bed, self._cover = _scenery(
            self._gpu, self._framing, params.fineness, params.size, sight.ground.tobytes()
        )

    def draw(self, painting: Painting, sight: PondViewState) -> None:
        room = self._framing.room
        time = sight.step % _LOOP_STEPS / _LOOP_STEPS
        marks = Marks(sight, self._framing)
        self._surface.measure(sight)
        self._under.copy(self._bed)
        self._under.mark(list(marks.under_water()))
        if sight.flock:
            sight.flock.image.use(0)
            for shadow in (True, False):
                koi = self._gpu.sprites(_SHADERS / "koi.glsl", SHADOW=shadow, **self._surface.defines)
                koi.draw(self._under.target, sight.flock.count, room=room, time=time, **self._places)
        self._over.copy(self._cover)
        self._over.mark(list(marks.above_water(self._theme)))
        self._over.bind(1)
        self._under.bind(2)
        uniforms = {"time": time, "room": room, **self._places, **self._surface.uniforms}
        painting.paint(_SHADERS / "sunlit.frag", self._surface.defines, (0, 0, *room), **uniforms)


def _places(framing: Framing, fineness: float) -> dict[str, object]:
    return {"corner": tuple(place / fineness for place in framing.corner), "unit": fineness * framing.zoom}


@lru_cache(2)
def _scenery(gpu: Gpu, framing: Framing, fineness: float, size: tuple[int, int], ground: bytes) -> tuple[Layer, Layer]:
    """The bed and the cover. They cost several frames to paint, so a show finds them again when it comes round."""
    stride = max(framing.stride, int(fineness))
    unit = fineness / stride
    relief = Relief(np.frombuffer(ground, np.uint8).reshape(size[::-1]), framing, stride, _MARGIN, "land")
    dry = relief.dry
    rock = field_of((relief.greys < WET) & (relief.greys % 2 == GREYS["rock"]))
    outlines = texture_of(gpu, outline(dry), blurred(relief.shallows, 3 * unit), outline(rock))
    masses = texture_of(
        gpu, blurred(dry, 6 * unit), blurred(dry, 24 * unit), blurred(rock, 3 * unit), blurred(rock, 9 * unit)
    )
    bed, cover = (Layer(gpu, framing.room) for _ in range(2))
    outlines.use(0)
    masses.use(1)
    both = gpu.ctx.framebuffer([bed.image, cover.image])
    gpu.fragment_pass(_SHADERS / "scenery.frag").draw(
        both, (0, 0, *both.size), relief=relief.rect, **_places(framing, fineness)
    )
    return bed, cover
