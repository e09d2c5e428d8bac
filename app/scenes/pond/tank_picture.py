"""The ripple tank: height or intensity in the theme's colours, with its walls and shallows."""

from app.display.painting import Painting
from app.display.theme import Theme, packed, spread
from app.scenes.pond.framing import Framing
from app.scenes.pond.layer import Layer
from app.scenes.pond.marks import Marks
from app.scenes.pond.relief import Relief, blurred, outline, texture_of
from app.scenes.pond.sight import PondSight
from app.scenes.pond.surface import Surface
from compute.gpu import Gpu
from shaders import SHADERS

_SHADERS = SHADERS / "pond"
_SHADES = 512
_MARGIN = 6


class TankPicture:
    def __init__(self, gpu: Gpu, sight: PondSight, framing: Framing, theme: Theme) -> None:
        self._gpu = gpu
        self._framing = framing
        self._theme = theme
        self._surface = Surface(gpu, sight.params.size, framing)
        self._cover = Layer(gpu, framing.room)
        self._over = Layer(gpu, framing.room)
        self._ramp = gpu.image((_SHADES, 1), 1, "u4", zeroed=False)
        self._ramp.write(packed(spread(theme.waves if sight.params.view == "waves" else theme.ramp, _SHADES)))

    def lay_ground(self, sight: PondSight) -> None:
        framing = self._framing
        theme = self._theme
        relief = Relief(sight.ground, framing, framing.stride, _MARGIN, "water")
        texture_of(self._gpu, outline(relief.dry), blurred(relief.shallows)).use(0)
        # A knob may move the walls on every frame, so open water is cleared and not painted.
        top, bottom = (0, framing.room[1]) if framing.whole else relief.rows_with_ground
        self._cover.target.clear()
        self._gpu.fragment_pass(_SHADERS / "walls.frag", WHOLE=framing.whole).draw(
            self._cover.target,
            (0, top, framing.room[0], bottom - top),
            relief=relief.rect,
            bounds=framing.bounds,
            sample_width=framing.zoom * framing.stride,
            **{role: theme.shade(role) for role in ("background", "quiet", "text", "accent")},
        )

    def draw(self, painting: Painting, sight: PondSight) -> None:
        self._surface.measure(sight)
        self._over.copy(self._cover)
        self._over.mark(list(Marks(sight, self._framing).above_water(self._theme)))
        self._over.bind(1)
        self._ramp.bind_to_image(2, write=False)
        room = (0, 0, *self._framing.room)
        defines = self._surface.defines | {"SHADES": _SHADES, "AVERAGED": sight.params.view == "intensity"}
        painting.paint(_SHADERS / "tank.frag", defines, room, **self._surface.uniforms)
