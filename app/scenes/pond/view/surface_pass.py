"""The water's surface, measured once for each cell so that each pixel need only interpolate."""

from app.scenes.pond.view.screen_layout import ScreenLayout
from app.scenes.pond.view.view_state import PondViewState
from compute.dispatch_config import groups
from compute.glsl import Define
from compute.gpu import Gpu
from shaders import SHADERS

_SHADER = SHADERS / "pond" / "measure.frag"
_USUAL_WAVELENGTH = 18
_FINE_FROM = 1.8
"""Pixels in a cell. Past this a picture is worth more work: the corners of a straight blend would show."""


class SurfacePass:
    """The pass that measures the water's slope and curvature.

    `shaders/pond/surface.glsl` reads it, given `defines` and `uniforms`.
    """

    def __init__(self, gpu: Gpu, grid: tuple[int, int], framing: ScreenLayout) -> None:
        self._gpu = gpu
        self._stride = framing.stride
        width, height = (groups(side, self._stride) for side in grid)
        texels = groups(width, 4)
        self._fours = gpu.image((texels, height), 4, "i4", zeroed=False)
        self._target = gpu.ctx.framebuffer(self._fours)
        self._passage = gpu.ctx.buffer(reserve=16 * texels * height)
        self._image = gpu.image((4 * texels, height), 1, "i4", zeroed=False)
        self.defines: dict[str, Define] = {"FINE": framing.zoom > _FINE_FROM}
        self.uniforms = {
            "first_sample": tuple((place - 0.5) / self._stride for place in framing.corner),
            "samples_a_pixel": 1 / (framing.zoom * self._stride),
        }

    def measure(self, view_state: PondViewState) -> None:
        """It is left bound."""
        params = view_state.params
        averaged = params.view == "intensity"
        sunlit = params.view == "water"
        (view_state.water.intensity if averaged else view_state.water.now).bind_to_image(1, write=False)
        if params.is_night:
            view_state.water.intensity.bind_to_image(2, write=False)
        measure = self._gpu.fragment_pass(
            _SHADER, STRIDE=self._stride, SUNLIT=sunlit, AVERAGED=averaged, NIGHT=params.is_night
        )
        length_unit = (params.fineness if sunlit else params.wavelength / _USUAL_WAVELENGTH) / self._stride
        measure.draw(self._target, (0, 0, *self._target.size), gain=view_state.gain, length_unit=length_unit)
        # The same bytes, a sample to a texel. They stay on the GPU, and this is quicker than storing them one by one.
        self._fours.read_into(self._passage)
        self._image.write(self._passage)
        self._image.bind_to_image(0, write=False)
