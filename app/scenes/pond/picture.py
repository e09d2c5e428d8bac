"""The pond on the screen: the water above, its slice beneath, and marks over both."""

import moderngl
import numpy as np
from PIL import Image, ImageFilter

from app.display.screen import Layer, Screen
from app.scenes.pond.ground import GREYS, Ground
from app.scenes.pond.looks import palette
from app.scenes.pond.marks import Marks
from app.scenes.pond.mask import WET
from app.scenes.pond.sight import Sight
from app.scenes.pond.tank import AMPLITUDE
from compute.gpu import Gpu
from compute.plan import groups
from compute.pond.water import UNIT, Water
from shaders import SHADERS

_SHADERS = SHADERS / "pond"
_LEAST, _MOST = 320, (3840, 2160)
_ROWS_A_THREAD = 24
_SAFE_HERTZ = 2.9


class Picture:
    """A pixel is a cell, unless the grid is too small for lettering or larger than any display."""

    def __init__(self, gpu: Gpu, water: Water) -> None:
        self._gpu, self._water = gpu, water
        zoom = groups(_LEAST, max(water.size))
        stride = max(groups(side, most) for side, most in zip(water.size, _MOST, strict=True))
        self._scaling = {"ZOOM": zoom, "STRIDE": stride}
        self._samples = (groups(water.size[0], stride), groups(water.size[1], stride))
        self._top = width, height = (self._samples[0] * zoom, self._samples[1] * zoom)
        self._band = max(round(min(width * 0.075, height * 0.16)), 32)
        self.screen = Screen(gpu, (width, height + self._band), palette("water"))
        self._marks = Marks(self.screen.canvas, self._top, zoom / stride)
        self._cover = gpu.image(self.screen.size, 1, "u1", zeroed=False)
        self._bed = gpu.image(self._top, 1, "u2", zeroed=False)
        self._surface = gpu.image(self._samples, 1, "u4", zeroed=False)
        self._painted: tuple[Ground, bool] | None = None
        self._fish: moderngl.Texture | None = None
        self._frame = 0

    def cell_at(self, x: float, y: float) -> tuple[float, float]:
        return x * self.screen.size[0] / self._marks.scale, y * self.screen.size[1] / self._marks.scale

    def draw(self, sight: Sight) -> None:
        params, ground, water = sight.params, sight.ground, self._water
        sunlit, averaged = params.view == "water", params.view == "intensity"
        fineness, gain = params.fineness * self._marks.scale, params.gain / (AMPLITUDE * UNIT["stable"])
        if not self._painted or self._painted[0] is not ground or self._painted[1] != sunlit:
            self._paint(ground, sunlit, fineness)
            self._painted = (ground, sunlit)
        for binding, image in enumerate((water.now, water.intensity, self._cover, self._bed, self._surface)):
            image.bind_to_image(binding)
        self._gpu.kernel(_SHADERS / "slice.comp", **self._scaling).run(
            groups(self._top[0], 64),
            cursor=params.row,
            top=self._top[1],
            gain=gain,
            waves=not averaged,
            envelope=params.averaged,
        )
        if sunlit:
            self.screen.layer = self._sunlit(sight, fineness, gain)
        else:
            images = [self._cover, self._bed, water.intensity if averaged else water.now]
            uniforms = {"gain": gain, "averaged": averaged}
            self.screen.layer = Layer(_SHADERS / "plain.glsl", images, uniforms, self._scaling)
        self.screen.palette = palette("gentle" if params.view == "waves" and _flickers(sight) else params.view)
        self._marks.draw(sight)

    def _sunlit(self, sight: Sight, fineness: float, gain: float) -> Layer:
        self._gpu.kernel(_SHADERS / "surface.comp", ROWS=_ROWS_A_THREAD, **self._scaling).run(
            groups(self._samples[0], 4 * 32),
            groups(self._samples[1], _ROWS_A_THREAD),
            gain=gain,
            fineness=sight.params.fineness / self._scaling["STRIDE"],
        )
        images, uniforms = [self._cover, self._bed, self._surface], {"fineness": fineness}
        if flock := sight.flock:
            self._frame = self._frame % 0xFFFF + 1
            if not self._fish or self._frame == 1:
                self._fish = self._gpu.image(self._top, 1, "u4")
            flock.image.bind_to_image(0)
            self._fish.bind_to_image(1)
            uniforms["frame"] = self._frame
            self._gpu.kernel(_SHADERS / "koi.comp").run(flock.count, beat=sight.step % 40 / 40, **uniforms)
            images.append(self._fish)
        return Layer(_SHADERS / "sunlit.glsl", images, uniforms, {"ZOOM": self._scaling["ZOOM"], "FISH": bool(flock)})

    def _paint(self, ground: Ground, sunlit: bool, fineness: float) -> None:
        """The bed, and what stands above the water."""
        greys = Image.fromarray(ground).resize(self._top, Image.Resampling.NEAREST)
        if sunlit:
            dry = Image.fromarray(np.asarray(greys) < WET).convert("L")
            blurs = [dry.filter(ImageFilter.GaussianBlur(radius * fineness)) for radius in (2.5, 7, 26)]
            greys = Image.merge("RGBA", [greys, *blurs])
        relief = self._gpu.image(self._top, len(greys.getbands()), "u1", zeroed=False)
        relief.write(greys.tobytes())
        for binding, image in enumerate((relief, self._cover, self._bed)):
            image.bind_to_image(binding)
        kernel = self._gpu.kernel(_SHADERS / "scenery.comp", SUNLIT=sunlit, WET=WET, ROCK_GREY=GREYS["rock"])
        kernel.run(groups(self._top[0], 8), groups(self._top[1], 8), fineness=fineness)


def _flickers(sight: Sight) -> bool:
    """Whether waves would pass a point fast enough to count as flashing. A shaken tank makes waves of every period."""
    params = sight.params
    hertz = 60 * params.updates * params.speed / params.wavelength if params.sources else 0
    return sight.shaken or hertz > _SAFE_HERTZ
