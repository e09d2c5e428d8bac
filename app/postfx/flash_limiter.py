"""The flash limiter, which keeps the whole display within WCAG 2.3.1. docs/flashing.md gives the method."""

import numpy as np

from app.drawing.geometry import Rect
from app.drawing.gpu_image import PRECOMPILED_SIZE, GpuImage
from app.drawing.render_target import RenderTarget
from compute.counters import Counters
from compute.gpu import Gpu
from compute.readback import read_bytes
from shaders import SHADERS

_MEASURE = SHADERS / "limiter" / "measure.comp"
_JUDGE = SHADERS / "limiter" / "judge.comp"
_SHARE = SHADERS / "limiter" / "share.comp"
_BLEND = SHADERS / "limiter" / "blend.frag"
_CELLS = 30
_CORNERS = _CELLS + 1
# As the shaders lay them out.
_MEMORY_SLOTS = 30
_COUNTS_BYTES = _CELLS**2 * 16
_FINDINGS_BYTES = _COUNTS_BYTES + _CELLS * 4
_CORNERS_BYTES = _CORNERS**2 * 12
_WATCH_SECONDS = 1.1
"""After the last alarm. By then the meters of what is asked for and of what is shown remember the same."""
_LONGEST_SECONDS = 10.0
_ROUNDING_STRIDE = 159
"""The golden ratio of 256, so that any few roundings in a row are evenly spread."""


class _Memory:
    """A meter's record of the last second."""

    def __init__(self, gpu: Gpu) -> None:
        self.image = gpu.image((_CELLS, _CELLS * _MEMORY_SLOTS), 4, "f4")
        self.frame = gpu.ctx.framebuffer(self.image)


class FlashLimiter:
    """The flash limiter.

    Limits a series of pictures. It only samples a calm one, and keeps each from just before one could offend.
    """

    def __init__(self, gpu: Gpu, blends_always: bool = False) -> None:
        """With `blends_always`, software too blends every picture that it watches, as a card does."""
        self._gpu = gpu
        self._is_prompt = gpu.software and not blends_always
        """Whether a meter's findings can be read at once, at no cost."""
        self._alarm = Counters(gpu, 1, lag=0 if gpu.software else 1)
        self._warning = 1 if gpu.software else 2
        """In pictures. A picture can only be held if the one before it was kept."""
        self._asked = _Memory(gpu)
        self._shown = _Memory(gpu)
        self._findings = gpu.ctx.buffer(bytes(_FINDINGS_BYTES))
        self._corners = gpu.ctx.buffer(bytes(_CORNERS_BYTES))
        self._new_shares = gpu.ctx.buffer(bytes(_CELLS**2 * 16))
        self._shares = gpu.image((_CELLS, _CELLS), 4, "f4")
        self._needs = gpu.image((_CELLS, _CELLS), 1, "f4")
        self._before: RenderTarget | None = None
        self._spare: RenderTarget | None = None
        self._is_first = True
        self._watch_left = 0.0
        self._rounding = 0
        self._may_have_acted = False
        """Since it began to watch."""

    def limit(self, picture: GpuImage, seconds: float) -> GpuImage:
        """`seconds` have passed since the last picture, which had as many lanes."""
        seconds = min(seconds, _LONGEST_SECONDS)
        self._alarm.begin(2)
        self._findings.bind_to_storage_buffer(1)
        self._needs.bind_to_image(4)
        self._meter(self._asked, picture, seconds)
        self._is_first = False
        self._rounding = (self._rounding + _ROUNDING_STRIDE) % 256
        if self._before:
            self._share(seconds, hold=False)
            self._may_have_acted |= not self._is_prompt or any(read_bytes(self._findings)[_COUNTS_BYTES:])
            if self._may_have_acted:
                picture = self._blend(self._before.picture, picture, seconds)
            else:
                self._keep(picture)
        self._alarm.end()

        self._watch_left = _WATCH_SECONDS if self._alarm.take(0) else self._watch_left - seconds
        if self._watch_left <= 0:
            self._before = self._spare = None
        elif not self._before:
            self._may_have_acted = False
            self._corners.write(bytes(_CORNERS_BYTES))
            self._keep(picture)
        return picture

    @classmethod
    def precompile(cls, gpu: Gpu, lanes: int) -> None:
        """Has the shaders that blend compiled now, and not in the middle of the first flashes."""
        limiter = cls(gpu, blends_always=True)
        limiter._watch_left = _WATCH_SECONDS
        for _ in range(2):
            limiter.limit(GpuImage(gpu.image(PRECOMPILED_SIZE, lanes, "u4"), PRECOMPILED_SIZE), 0)

    def _keep(self, picture: GpuImage) -> None:
        """Until a window offends, what is shown is what was asked for, and the second meter would agree."""
        self._gpu.copy(self._shown.frame, self._asked.frame)
        self._next_painting(picture).copy(picture)

    def _blend(self, before: GpuImage, picture: GpuImage, seconds: float) -> GpuImage:
        """Try the slowed picture, hold what would still offend, and remember what was really shown."""
        scale = before.image.width / picture.image.width, before.image.height / picture.image.height
        uniforms: dict[str, object] = {"before_scale": scale, "rounding": self._rounding}
        before.image.bind_to_image(1, write=False)
        self._meter(self._shown, picture, seconds, trial=uniforms)
        self._share(seconds, hold=True)
        painting = self._next_painting(picture)
        slowed = self._slowed_part(picture) if self._is_prompt else None
        if slowed:
            painting.copy(picture)
        shown = painting.paint(_BLEND, {"CELLS": _CELLS, "LANES": picture.lanes}, slowed, size=picture.size, **uniforms)
        self._meter(self._shown, shown, seconds)
        return shown

    def _slowed_part(self, picture: GpuImage) -> Rect:
        """In texels. llvmpipe copies the rest twenty times as fast as it would blend it."""
        shares = np.frombuffer(read_bytes(self._new_shares), np.float32).reshape(_CELLS, _CELLS, 4)
        cells = np.argwhere(shares.min(axis=2) < 1)[:, ::-1]
        if not len(cells):
            return 0, 0, 1, 1
        left, top = np.maximum(cells.min(axis=0) * picture.image.size // _CELLS - 1, 0).tolist()
        right, bottom = ((cells.max(axis=0) + 1) * picture.image.size // _CELLS + 2).tolist()
        return left, top, right - left, bottom - top

    def _meter(
        self, memory: _Memory, picture: GpuImage, seconds: float, trial: dict[str, object] | None = None
    ) -> None:
        """A `trial` gives the uniforms of a blend, which is measured in place of the picture."""
        picture.image.bind_to_image(0, write=False)
        memory.image.bind_to_image(3)
        timing = {"seconds": seconds, "warning": self._warning}
        measure = self._gpu.kernel(_MEASURE, CELLS=_CELLS, LANES=picture.lanes, TRIAL=bool(trial))
        measure.run(1, _CELLS, size=picture.size, is_first=self._is_first, **timing, **(trial or {}))
        self._gpu.kernel(_JUDGE, CELLS=_CELLS, TRIAL=bool(trial)).run(**timing)

    def _share(self, seconds: float, hold: bool) -> None:
        self._corners.bind_to_storage_buffer(3)
        self._new_shares.bind_to_storage_buffer(4)
        self._gpu.kernel(_SHARE, CELLS=_CELLS, HOLD=hold).run(1, _CORNERS, seconds=seconds)
        self._shares.write(self._new_shares)
        self._shares.bind_to_image(2, write=False)

    def _next_painting(self, like: GpuImage) -> RenderTarget:
        """For what is shown now, which becomes the picture before."""
        fits = self._spare and self._spare.picture.size == like.size
        painting = self._spare if self._spare and fits else RenderTarget(self._gpu, like.size, like.lanes)
        self._spare, self._before = self._before, painting
        return painting
