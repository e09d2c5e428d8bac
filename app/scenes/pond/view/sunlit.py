"""The pond in sunshine: a pebbled bed and koi, seen through the surface, with banks, rocks and lilies above it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from app.drawing.render_target import RenderTarget
from app.drawing.theme import Theme
from app.scenes.common.depth_map import GREYS
from app.scenes.common.mask import WET
from app.scenes.pond.view.depth_shading import DepthFields, blurred, field_of, outline, texture_of
from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.sprite_layer import LineSprite, SpriteLayer
from app.scenes.pond.view.sprites import PondSprites
from app.scenes.pond.view.surface_pass import SurfacePass
from app.scenes.pond.view.view_state import PondViewState
from compute.gpu import Gpu
from shaders import SHADERS

_SHADERS = SHADERS / "pond"
_MARGIN = 24
_LOOP_STEPS = 7200
"""The breeze and every tail make a whole number of turns in this time."""


class SunlitRenderer:
    """Draws sunlit water. Its shaders measure in cells of the usual grid, so that a finer one has the same pebbles."""

    def __init__(self, gpu: Gpu, view_state: PondViewState, framing: ScreenLayout, theme: Theme) -> None:
        self._gpu = gpu
        self._framing = framing
        self._theme = theme
        self._surface = SurfacePass(gpu, view_state.params.size, framing)
        self._under, self._over = (SpriteLayer(gpu, framing.room) for _ in range(2))
        self._places = _places(framing, view_state.params.fineness)
        self._bed: SpriteLayer
        self._cover: SpriteLayer

    def lay_ground(self, view_state: PondViewState) -> None:
        params = view_state.params
        self._bed, self._cover = _scenery(
            self._gpu, self._framing, params.fineness, params.size, view_state.ground.tobytes()
        )

    def draw(self, painting: RenderTarget, view_state: PondViewState, marks: Sequence[LineSprite]) -> None:
        room = self._framing.room
        time = view_state.step % _LOOP_STEPS / _LOOP_STEPS
        sprites = PondSprites(view_state, self._framing)
        self._surface.measure(view_state)
        self._under.copy(self._bed)
        self._under.mark(list(sprites.under_water()))
        if view_state.flock:
            view_state.flock.image.use(0)
            for shadow in (True, False):
                koi = self._gpu.sprites(_SHADERS / "koi.glsl", SHADOW=shadow, **self._surface.defines)
                koi.draw(self._under.target, view_state.flock.count, room=room, time=time, **self._places)
        self._over.copy(self._cover)
        self._over.mark([*sprites.above_water(self._theme), *marks])
        self._over.bind(1)
        self._under.bind(2)
        uniforms = {"time": time, "room": room, **self._places, **self._surface.uniforms}
        painting.paint(_SHADERS / "sunlit.frag", self._surface.defines, (0, 0, *room), **uniforms)


def _places(framing: ScreenLayout, fineness: float) -> dict[str, object]:
    return {"corner": tuple(place / fineness for place in framing.corner), "unit": fineness * framing.zoom}


@lru_cache(2)
def _scenery(
    gpu: Gpu, framing: ScreenLayout, fineness: float, size: tuple[int, int], ground: bytes
) -> tuple[SpriteLayer, SpriteLayer]:
    """The bed and the cover. They cost several frames to paint, so a show finds them again when it comes round."""
    stride = max(framing.stride, int(fineness))
    unit = fineness / stride
    relief = DepthFields(np.frombuffer(ground, np.uint8).reshape(size[::-1]), framing, stride, _MARGIN, "land")
    dry = relief.dry
    rock = field_of((relief.greys < WET) & (relief.greys % 2 == GREYS["rock"]))
    outlines = texture_of(gpu, outline(dry), blurred(relief.shallows, 3 * unit), outline(rock))
    masses = texture_of(
        gpu, blurred(dry, 6 * unit), blurred(dry, 24 * unit), blurred(rock, 3 * unit), blurred(rock, 9 * unit)
    )
    bed, cover = (SpriteLayer(gpu, framing.room) for _ in range(2))
    outlines.use(0)
    masses.use(1)
    both = gpu.ctx.framebuffer([bed.image, cover.image])
    gpu.fragment_pass(_SHADERS / "scenery.frag").draw(
        both, (0, 0, *both.size), relief=relief.rect, **_places(framing, fineness)
    )
    return bed, cover
