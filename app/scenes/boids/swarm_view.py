"""A murmuration: glowing streaks against a dusk sky, and the hawk that they part round."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from app.drawing.bloom import Bloom, ramp_image
from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.palettes import Colour
from app.drawing.render_target import RenderTarget
from app.drawing.theme import Theme, spread
from app.drawing.view import Box, View, Viewport
from compute.boids.flock import Flock
from compute.gpu import Gpu
from shaders import SHADERS

_HERE = SHADERS / "boids"
_LONGEST_STREAK = 1 / 42
"""Of the side of a square with the picture's area."""
_SHORTEST_STREAK = 2
"""In pixels. Birds that would be shorter are points."""
_SLENDERNESS = 5
_HAWK_SIZE = 1 / 22
_HAWK_REACH = 1.4
"""Of its size, with its ring."""
_STEPS_A_WINGBEAT = 26
_LEAST_SHOWN = 0.9


@dataclass(frozen=True)
class Hawk:
    """A predator, as the view draws it."""

    at: tuple[float, float]
    """In shares of the world."""
    heading: tuple[float, float]
    """Of any length."""


@dataclass(frozen=True)
class SwarmViewState:
    """What the view reads of a swarm."""

    flock: Flock
    hawks: Sequence[Hawk]
    step: int
    clean: bool


class SwarmView(View):
    """The view of a swarm that fills the display."""

    can_be_coarse = True

    def __init__(self, gpu: Gpu, view_state: Callable[[], SwarmViewState], natural_size: Size) -> None:
        self.natural_size = natural_size
        self._gpu = gpu
        self._view_state = view_state
        self._prepared_for: object = None

    def draw(self, viewport: Viewport) -> GpuImage:
        view_state = self._view_state()
        view_state = replace(view_state, clean=view_state.clean or viewport.clean)
        size = viewport.coarse_pixels
        theme = viewport.theme
        if self._prepared_for != (size, theme):
            self._prepare(size, theme)
            self._prepared_for = (size, theme)
        gain = self._plot(view_state.flock, size)
        bloom = self._bloom.spread(_HERE / "swarm_light.glsl", gain=gain)
        self._sky.picture.image.bind_to_image(0, write=False)
        self._hues.bind_to_image(2, write=False)
        uniforms = bloom | theme.shades("background", "text") | {"gain": gain, "daylight": float(theme.light)}
        self._painting.paint(_HERE / "swarm.frag", {"HAWK": False}, None, **uniforms)
        for hawk in view_state.hawks:
            self._paint_hawk(hawk, view_state, size, uniforms)
        return self._painting.picture

    def world_box(self, viewport: Viewport) -> Box:
        across, down = _world_shown(self._view_state().flock, viewport.pixels)
        return 0.5 - 0.5 / across, 0.5 - 0.5 / down, 1 / across, 1 / down

    def _prepare(self, size: Size, theme: Theme) -> None:
        gpu = self._gpu
        self._painting = RenderTarget(gpu, size)
        self._birds = RenderTarget(gpu, size)
        self._bloom = Bloom(gpu, size, theme.ramp)
        self._hues = ramp_image(gpu, (theme.second, _along_ramp(theme, 0.52), _along_ramp(theme, 0.8)))
        self._sky = RenderTarget(gpu, size)
        ramp_image(gpu, theme.ramp).bind_to_image(7, write=False)
        self._sky.paint(
            _HERE / "swarm_sky.frag",
            picture_size=size,
            daylight=float(theme.light),
            background=theme.shade("background"),
            second=theme.shade("second"),
        )
        gpu.collect()

    def _paint_hawk(self, hawk: Hawk, view_state: SwarmViewState, size: Size, uniforms: dict[str, object]) -> None:
        """Its part of the picture is painted again, which spares every other pixel the cost of its outline."""
        shown = _world_shown(view_state.flock, size)
        x, y = ((0.5 + (hawk.at[axis] - 0.5) / shown[axis]) * size[axis] for axis in (0, 1))
        angle = math.atan2(hawk.heading[1], hawk.heading[0])
        hawk_size = _HAWK_SIZE * math.sqrt(size[0] * size[1])
        reach = math.ceil(_HAWK_REACH * hawk_size) + 1
        self._painting.paint(
            _HERE / "swarm.frag",
            {"HAWK": True},
            (round(x) - reach, round(y) - reach, 2 * reach, 2 * reach),
            hawk=(x, y),
            hawk_heading=(math.cos(angle), math.sin(angle)),
            hawk_size=hawk_size,
            wingbeat=math.sin(math.tau * view_state.step / _STEPS_A_WINGBEAT),
            ringed=not view_state.clean,
            **uniforms,
        )

    def _plot(self, flock: Flock, size: Size) -> float:
        """Returns the gain that keeps a flock of any size about as bright."""
        area = size[0] * size[1]
        crowding = max(flock.count, 1) / area
        length = min(1.15 / math.sqrt(crowding), _LONGEST_STREAK * math.sqrt(area))
        streaks = length >= _SHORTEST_STREAK
        width = max(length / _SLENDERNESS, 1)
        # A pixel sums to 16 bits, so each of a great crowd must weigh less.
        weight = min(max(64 / crowding, 4), 128)
        shown = _world_shown(flock, size)
        zoom = size[0] / (shown[0] * flock.rules.width)
        self._birds.paint(SHADERS / "zero.frag").image.bind_to_image(1)
        flock.image.bind_to_image(0)
        self._gpu.kernel(_HERE / "swarm_plot.comp", STREAKS=streaks).run(
            *flock.groups,
            count=flock.count,
            zoom=zoom,
            corner=((size[0] - zoom * flock.rules.width) / 2, (size[1] - zoom * flock.rules.height) / 2),
            streak=(length, width),
            weight=weight,
        )
        ink = crowding * (0.4 * length * width if streaks else 1)
        return min(0.3 / ink, 2.4) / weight


def _world_shown(flock: Flock, size: Size) -> tuple[float, float]:
    """The shares of the world's width and height that are in the picture, without stretching. Only its margins,
    in which birds turn back, are cropped; beyond that the picture shows more sky."""
    wider = (size[0] / size[1]) / (flock.rules.width / flock.rules.height)
    further = max(_LEAST_SHOWN / min(wider, 1 / wider), 1)
    return further * min(wider, 1), further * min(1 / wider, 1)


def _along_ramp(theme: Theme, share: float) -> Colour:
    red, green, blue = spread(theme.ramp, 101)[round(100 * share)].tolist()
    return red, green, blue
