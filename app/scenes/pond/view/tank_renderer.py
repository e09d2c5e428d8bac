"""The ripple tank: height or intensity in the theme's colours, with its walls and shallows."""

import math
from collections.abc import Iterator, Sequence

from app.drawing.geometry import Rect
from app.drawing.render_target import RenderTarget
from app.drawing.theme import Theme, packed, spread
from app.scenes.common.depth_map import WALL_OF_GREY, Ground
from app.scenes.pond.view.depth_shading import DepthFields, Field, blurred, field_of, outline, texture_of
from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.sprite_layer import LineSprite, SpriteLayer
from app.scenes.pond.view.sprites import PondSprites
from app.scenes.pond.view.surface_pass import SurfacePass
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water.terrain import difference
from compute.gpu import Gpu
from compute.pond.medium import WALLS
from shaders import SHADERS

_SHADERS = SHADERS / "pond"
_SHADES = 512
_NIGHT = (
    (4, 6, 34),
    (16, 84, 200),
    (24, 196, 245),
    (110, 140, 255),
    (205, 95, 255),
    (255, 84, 170),
    (255, 150, 80),
    (255, 220, 110),
    (255, 250, 210),
)
"""From calm water to the strongest waves."""
_MARGIN = 8
_INLAND = 6
"""Cells over which a coast's beach gives way to grass."""


class TankRenderer:
    """Draws heights or intensity as colours."""

    def __init__(self, gpu: Gpu, view_state: PondViewState, framing: ScreenLayout, theme: Theme) -> None:
        self._gpu = gpu
        self._framing = framing
        self._theme = theme
        self._surface = SurfacePass(gpu, view_state.params.size, framing)
        self._cover = SpriteLayer(gpu, framing.room)
        self._laid: Ground | None = None
        self._over = SpriteLayer(gpu, framing.room)
        self._ramp = gpu.image((_SHADES, 1), 1, "u4", zeroed=False)
        colours = theme.waves if view_state.params.view == "waves" else theme.ramp
        self._ramp.write(packed(spread(_NIGHT if view_state.params.is_night else colours, _SHADES)))

    def lay_ground(self, view_state: PondViewState) -> None:
        """A finger or a knob may move the walls on every frame, so only what has changed is painted."""
        framing = self._framing
        theme = self._theme
        is_coast = view_state.params.scenery == "coast"
        part = (0, 0, *framing.room) if is_coast else self._changed(view_state.ground)
        self._laid = view_state.ground
        if not part:
            return
        relief = DepthFields(view_state.ground, framing, framing.stride, _MARGIN, "water", part)
        kinds = WALL_OF_GREY.take(relief.greys)
        walls: Iterator[Field] = (blurred(field_of(kinds == WALLS.index(wall))) for wall in WALLS[1:])
        if is_coast:
            walls = iter([blurred(relief.dry, _INLAND / framing.stride)])
        texture_of(self._gpu, outline(relief.dry), blurred(relief.shallows), *walls).use(0)
        self._gpu.fragment_pass(_SHADERS / "walls.frag", WHOLE=framing.whole, COAST=is_coast).draw(
            self._cover.target,
            part,
            border=max(0.002 * sum(framing.room), 1),
            relief=relief.rect,
            bounds=framing.bounds,
            sample_width=framing.zoom * framing.stride,
            **theme.shades("background", "quiet", "text", "accent"),
        )

    def _changed(self, ground: Ground) -> Rect | None:
        """In pixels."""
        framing = self._framing
        if self._laid is None:
            return 0, 0, *framing.room
        cells = difference(self._laid, ground)
        if not cells:
            return None
        rows, columns = cells
        reach = _MARGIN * framing.stride
        left, top = (max(math.floor(pixel), 0) for pixel in framing.pixel_of(columns.start - reach, rows.start - reach))
        right, bottom = map(
            min, map(math.ceil, framing.pixel_of(columns.stop + reach, rows.stop + reach)), framing.room
        )
        return (left, top, right - left, bottom - top) if left < right and top < bottom else None

    def draw(self, painting: RenderTarget, view_state: PondViewState, marks: Sequence[LineSprite]) -> None:
        self._surface.measure(view_state)
        self._over.copy(self._cover)
        self._over.mark([*PondSprites(view_state, self._framing).above_water(self._theme), *marks])
        self._over.bind(1)
        self._ramp.bind_to_image(2, write=False)
        room = (0, 0, *self._framing.room)
        defines = self._surface.defines | {"SHADES": _SHADES}
        if view_state.params.is_night:
            painting.paint(_SHADERS / "night.frag", defines, room, **self._surface.uniforms)
        else:
            defines["AVERAGED"] = view_state.params.view == "intensity"
            painting.paint(_SHADERS / "tank.frag", defines, room, **self._surface.uniforms)
