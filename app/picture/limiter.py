"""Keeps every picture within WCAG 2.3.1. docs/flashing.md gives the rule and the method."""

import numpy as np
from numpy.typing import NDArray

from app.display.presenter import REHEARSED_SIZE, Picture
from app.display.surface import Size
from app.display.view import Box
from compute.gpu import Gpu
from compute.tally import Tally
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
_WHOLE = (0.0, 0.0, 1.0, 1.0)


def _regridded(data: bytes, layers: int, places: NDArray[np.float64], box: Box) -> bytes:
    """Square grids whose entries stand at `places`, cropped to `box`. Beyond their edge, the edge's entries hold."""
    grids = np.frombuffer(data, np.uint8).reshape(layers, len(places), len(places), -1)
    columns, rows = (np.abs(np.subtract.outer(box[axis] + box[2 + axis] * places, places)).argmin(1) for axis in (0, 1))
    return np.asarray(grids.take(rows, 1).take(columns, 2)).tobytes()


class _Memory:
    """A meter's record of the last second."""

    def __init__(self, gpu: Gpu) -> None:
        self.image = gpu.image((_CELLS, _CELLS * _MEMORY_SLOTS), 4, "f4")
        self.frame = gpu.ctx.framebuffer(self.image)


class _Canvas:
    """A limited picture, and a finer copy for the next one to blend with."""

    def __init__(self, gpu: Gpu, size: Size) -> None:
        self.size = size
        self.image = gpu.image(size, 1, "u4", zeroed=False)
        self.fine = gpu.image(size, 2, "u4", zeroed=False)
        self.target = gpu.ctx.framebuffer([self.image, self.fine])


class FlashLimiter:
    """It only samples a calm picture. From just before one could offend, it draws each picture itself."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        late = 0 if gpu.software else 1
        self._alarm = Tally(gpu, 1, lag=late)
        self._warning = late + 1
        """In pictures. A picture can only be held if the one before it was kept."""
        self._asked = _Memory(gpu)
        self._shown = _Memory(gpu)
        self._findings = gpu.ctx.buffer(bytes(_FINDINGS_BYTES))
        self._corners = gpu.ctx.buffer(bytes(_CORNERS_BYTES))
        self._shares = gpu.image((_CORNERS, _CORNERS), 1, "f4")
        self._needs = gpu.image((_CELLS, _CELLS), 1, "f4")
        self._before: _Canvas | None = None
        self._spare: _Canvas | None = None
        self._is_first = True
        self._watch_left = 0.0
        self._is_prompt = not late
        """Whether a meter's findings can be read at once, at no cost."""
        self._may_have_acted = False
        """Since it began to watch."""
        self._area = _WHOLE

    def limit(self, picture: Picture, seconds: float, brightness: float = 1, area: Box = _WHOLE) -> Picture:
        """`seconds` have passed since the last picture, and this one is to be dimmed to `brightness` for a fade.

        `area` is where it goes on the display.
        """
        moved = self._move_to(area)
        seconds = min(seconds, _LONGEST_SECONDS)
        uniforms: dict[str, object] = {"size": picture.size, "brightness": round(brightness * 256)}
        self._alarm.begin(2)
        self._findings.bind_to_storage_buffer(1)
        self._needs.bind_to_image(4)
        picture.image.bind_to_image(0, write=False)
        self._meter(self._asked, seconds, uniforms)
        self._is_first = False
        if self._before:
            self._shares.bind_to_image(2)
            self._corners.bind_to_storage_buffer(3)
            self._share(seconds, hold=False)
            self._may_have_acted |= not self._is_prompt or any(self._findings.read(offset=_COUNTS_BYTES))
            if self._may_have_acted:
                self._blend(self._before, picture.size, moved, seconds, uniforms)
            else:
                self._keep(picture.size, uniforms)
        self._alarm.end()

        self._watch_left = _WATCH_SECONDS if self._alarm.take(0) else self._watch_left - seconds
        if self._watch_left <= 0:
            self._before = None
            self._spare = None
            return picture
        canvas = self._before or self._start_watching(picture.size, uniforms)
        return Picture(canvas.image, picture.size, picture.smooth, dimmed=True)

    @classmethod
    def rehearse(cls, gpu: Gpu) -> None:
        """Has the shaders that blend compiled now, and not in the middle of the first flashes."""
        limiter = cls(gpu)
        limiter._watch_left = _WATCH_SECONDS
        limiter._is_prompt = False
        for _ in range(2):
            limiter.limit(Picture(gpu.image(REHEARSED_SIZE, 1, "u4"), REHEARSED_SIZE), 0)

    def _move_to(self, area: Box) -> Box:
        """What is remembered stays with its place on the display. Gives the area in shares of the last picture."""
        if area == self._area:
            return _WHOLE
        left, top, width, height = self._area
        box = (area[0] - left) / width, (area[1] - top) / height, area[2] / width, area[3] / height
        self._area = area
        centres = (np.arange(_CELLS) + 0.5) / _CELLS
        for memory in (self._asked, self._shown):
            memory.image.write(_regridded(memory.image.read(), _MEMORY_SLOTS, centres, box))
        self._corners.write(_regridded(self._corners.read(), 1, np.linspace(0, 1, _CORNERS), box))
        return box

    def _start_watching(self, size: Size, uniforms: dict[str, object]) -> _Canvas:
        self._may_have_acted = False
        self._corners.clear()
        return self._keep(size, uniforms)

    def _keep(self, size: Size, uniforms: dict[str, object]) -> _Canvas:
        """Until a window offends, what is shown is what was asked for, and the second meter would agree."""
        self._gpu.ctx.copy_framebuffer(self._shown.frame, self._asked.frame)
        return self._draw(size, uniforms, blended=False)

    def _blend(self, before: _Canvas, size: Size, moved: Box, seconds: float, uniforms: dict[str, object]) -> None:
        """Try the slowed picture, hold what would still offend, and remember what was really shown."""
        uniforms = uniforms | {
            "before_start": (moved[0] * before.size[0], moved[1] * before.size[1]),
            "before_scale": (moved[2] * before.size[0] / size[0], moved[3] * before.size[1] / size[1]),
            "before_size": before.size,
        }
        before.fine.bind_to_image(1, write=False)
        self._meter(self._shown, seconds, uniforms, trial=True)
        self._share(seconds, hold=True)
        self._draw(size, uniforms, blended=True).image.bind_to_image(0, write=False)
        self._meter(self._shown, seconds, uniforms | {"brightness": 256})

    def _meter(self, memory: _Memory, seconds: float, uniforms: dict[str, object], trial: bool = False) -> None:
        memory.image.bind_to_image(3)
        measure = self._gpu.kernel(_MEASURE, CELLS=_CELLS, TRIAL=trial)
        measure.run(1, _CELLS, seconds=seconds, warning=self._warning, is_first=self._is_first, **uniforms)
        judge = self._gpu.kernel(_JUDGE, CELLS=_CELLS, TRIAL=trial)
        judge.run(seconds=seconds, warning=self._warning)

    def _share(self, seconds: float, hold: bool) -> None:
        self._gpu.kernel(_SHARE, CELLS=_CELLS, HOLD=hold).run(1, _CORNERS, seconds=seconds)

    def _draw(self, size: Size, uniforms: dict[str, object], blended: bool) -> _Canvas:
        canvas = self._spare if self._spare and self._spare.size == size else _Canvas(self._gpu, size)
        blend = self._gpu.fragment_pass(_BLEND, CELLS=_CELLS, COPY=not blended)
        blend.draw(canvas.target, (0, 0, *size), **uniforms)
        self._spare = self._before
        self._before = canvas
        return canvas
