"""The water's surface, measured once for each cell so that each pixel need only interpolate."""

from app.scenes.pond.framing import Framing
from app.scenes.pond.sight import PondSight
from compute.gpu import Gpu
from compute.loader import Define
from compute.plan import groups
from shaders import SHADERS

_ROWS_A_THREAD = 24
_CURVED_FROM = 2.5
"""Pixels in a cell. Past this, the corners of a straight blend would show."""


class Surface:
    """`shaders/pond/surface.glsl` reads it, given `defines` and `uniforms`."""

    def __init__(self, gpu: Gpu, grid: tuple[int, int], framing: Framing) -> None:
        self._gpu = gpu
        self._stride = framing.stride
        self._image = gpu.image((groups(grid[0], self._stride), groups(grid[1], self._stride)), 1, "u4", zeroed=False)
        self.defines: dict[str, Define] = {"CURVED": framing.zoom > _CURVED_FROM}
        self.uniforms = {
            "first_sample": tuple((place - 0.5) / self._stride for place in framing.corner),
            "samples_a_pixel": 1 / (framing.zoom * self._stride),
        }

    def measure(self, sight: PondSight) -> None:
        """It is left bound."""
        params = sight.params
        averaged = params.view == "intensity"
        sunlit = params.view == "water"
        (sight.water.intensity if averaged else sight.water.now).bind_to_image(1, write=False)
        self._image.bind_to_image(0)
        kernel = self._gpu.kernel(
            SHADERS / "pond" / "surface.comp", ROWS=_ROWS_A_THREAD, STRIDE=self._stride, SUNLIT=sunlit, AVERAGED=averaged
        )
        kernel.run(
            groups(self._image.width, 4 * 32),
            groups(self._image.height, _ROWS_A_THREAD),
            gain=sight.gain,
            length_unit=(params.fineness if sunlit else params.wavelength / 18) / self._stride,
        )
