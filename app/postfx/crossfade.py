"""The cross-fade from one scene's last frame to the next scene."""

from app.drawing.gpu_image import PRECOMPILED_SIZE, GpuImage
from app.drawing.render_target import RenderTarget
from compute.gpu import Gpu
from shaders import SHADERS

SECONDS = 0.5
_LONGEST_STRIDE = 0.1
"""So that a slow frame does not skip the fade."""
_WHOLE = 256
_SHADER = SHADERS / "crossfade.frag"


class CrossFade:
    """The cross-fade between two scenes, over the whole display. A change of the display's size ends it."""

    def __init__(self, gpu: Gpu) -> None:
        self.share = 1.0
        """Of the new scene."""
        self._gpu = gpu
        self._shown: GpuImage | None = None
        self._sheets: tuple[RenderTarget, RenderTarget] | None = None

    def begin(self) -> bool:
        """Call it before the new scene draws, maybe on the old one's image. Says whether there was an old one."""
        if self._shown:
            size, lanes = self._shown.size, self._shown.lanes
            if not self._sheets or self._sheets[0].picture.size != size:
                self._sheets = RenderTarget(self._gpu, size, lanes), RenderTarget(self._gpu, size, lanes)
            self._sheets[0].copy(self._shown)
            self.share = 0
        return self._shown is not None

    @classmethod
    def precompile(cls, gpu: Gpu, lanes: int) -> None:
        """A driver finishes compiling a shader when it is first drawn with, which would delay the first switch."""
        fade = cls(gpu)
        width, height = PRECOMPILED_SIZE
        black = fade.mix(GpuImage(gpu.image(PRECOMPILED_SIZE, lanes, "u4"), (width * lanes, height)))
        fade.begin()
        fade.mix(black)

    def skip(self) -> None:
        """Nothing is on the display, so there is nothing to fade from."""
        self.share = 1
        self._shown = None

    def elapse(self, seconds: float) -> None:
        self.share = min(self.share + min(seconds, _LONGEST_STRIDE) / SECONDS, 1)

    def mix(self, arriving: GpuImage) -> GpuImage:
        """What to show in this frame."""
        if self.share == 1 or not self._sheets or self._sheets[0].picture.size != arriving.size:
            self.share = 1
            self._shown = arriving
            return arriving
        before, mixed = self._sheets
        arriving.image.bind_to_image(0, write=False)
        before.picture.image.bind_to_image(1, write=False)
        self._shown = mixed.paint(_SHADER, {"LANES": arriving.lanes}, share=round(self.share * _WHOLE))
        return self._shown
