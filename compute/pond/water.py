"""A grid of heights on the GPU: updating it, striking it and reading it back."""

import math
from pathlib import Path
from typing import Literal, get_args

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.bodies.field import BodyField
from compute.dispatch_config import groups
from compute.driver import GpuError
from compute.fix15 import ONE, fix
from compute.glsl import Define
from compute.gpu import Gpu
from compute.pond.medium import Medium, Part
from compute.readback import Pending, read_image, request

Rule = Literal["stable", "rp2040"]
Shape = Literal["pyramid", "round", "ring", "crater"]
Heights = NDArray[np.int32]

UNIT: dict[Rule, int] = {"stable": ONE * 1024, "rp2040": ONE}
"""A height of 1."""
HIGHEST = (1 << 27) - 1
INTENSITY_UNIT = 1 << 24
BYTES_PER_CELL = 24
WIDEST_STRIKE = 1024
LONGEST_SIDE = 32_768  # past this a strike's offsets overflow
BODY_CELL = 4
"""The cells across one of a `BodyField`'s."""
_HERE = Path(__file__).parent


class Water:
    """A grid of wave heights on the GPU. It is all dry until `pour` or `set_medium`.

    In `reversible` water no update loses anything. Heights wrap round at their limit, and so that they seldom reach
    it, strikes pile up to a height of 1 at most.
    """

    def __init__(self, gpu: Gpu, size: tuple[int, int], rule: Rule = "stable", reversible: bool = False) -> None:
        longest = min(gpu.max_side, LONGEST_SIDE)
        if max(size) > longest:
            raise GpuError(f"width x height = {size[0]}x{size[1]} is past this GPU's limit of {longest:,} a side.")
        gpu.check_fits(size[0] * size[1] * BYTES_PER_CELL, f"width x height = {size[0]}x{size[1]}")
        self.size = size
        self.rule = rule
        self.reversible = reversible
        self._gpu = gpu
        self._texels = (groups(size[0], 4), size[1])
        self.now, self.before, self.medium_image, self.intensity = (gpu.image(self._texels, 4, "i4") for _ in range(4))
        self._spare = tuple(gpu.image(self._texels, 4, "i4", zeroed=False) for _ in range(2))
        self._slopes: moderngl.Texture | None = None
        self._targets: dict[int, moderngl.Framebuffer] = {}

    @property
    def images(self) -> dict[str, moderngl.Texture]:
        """All of its state, by the names that snapshots use. An update exchanges them."""
        return {"height": self.now, "before": self.before, "intensity": self.intensity}

    def set_medium(self, medium: Medium, corner: tuple[int, int] = (0, 0)) -> None:
        """Of the whole grid, or of a part from this cell, as for `write`."""
        self.write(self.medium_image, medium, corner)
        self._patch("drain.comp", (*corner, corner[0] + medium.shape[1] - 1, corner[1] + len(medium) - 1), {})

    def pour(self, medium: Medium) -> None:
        """The same for the whole of a new grid, which is flat and so has nothing to drain."""
        self.write(self.medium_image, medium)

    def set_slopes(self, slopes: Medium | None, corner: tuple[int, int] = (0, 0)) -> None:
        """With these, as for `write`, waves grow in the shallows. With None, updates take no time over that."""
        if slopes is None:
            self._slopes = None
        else:
            self._slopes = self._slopes or self._gpu.image(self._texels, 4, "i4")
            self.write(self._slopes, slopes, corner)

    def reverse(self) -> None:
        """With no drag, the updates that follow undo those that went before, bit for bit."""
        self.now, self.before = self.before, self.now

    def update(self, updates: int) -> None:
        rule: dict[str, Define] = {"RULE": _HERE / f"{self.rule}.glsl", "SHOALING": self._slopes is not None}
        if self.rule == "stable":
            rule["REVERSIBLE"] = self.reversible
        if self._gpu.plan.waves.drawn:
            self._draw_updates(updates, rule)
        else:
            self._dispatch_updates(updates, rule)

    def _draw_updates(self, updates: int, rule: dict[str, Define]) -> None:
        """No watchdog times llvmpipe, so each is one pass."""
        update = self._gpu.fragment_pass(_HERE / "update.frag", **rule)
        for _ in range(updates):
            new, unused = self._spare
            if new.glo not in self._targets:
                self._targets[new.glo] = self._gpu.ctx.framebuffer(new)
            self._bind()
            update.draw(self._targets[new.glo], (0, 0, *self._texels))
            self._spare = self.before, unused
            self.before = self.now
            self.now = new

    def _dispatch_updates(self, updates: int, rule: dict[str, Define]) -> None:
        plan = self._gpu.plan
        division = plan.waves
        depth = division.depth
        while updates:
            while depth > updates:
                depth //= 2
            kernel = self._gpu.kernel(
                _HERE / "update.comp",
                **rule,
                DEPTH=depth,
                SPAN=division.span,
                GROUP=division.group,
                SHARING=division.sharing,
            )
            across, rows = division.strips(self.size, depth)
            strips_a_group = 1 if division.sharing else division.group
            work_groups = groups(across * groups(self.size[1], rows), strips_a_group)
            work_each = 4 * division.span * division.group * (rows + 2 * depth) * depth
            self._bind(*self._spare)
            for first, count in self._gpu.slices(work_groups, work_each, plan.most_cell_updates):
                kernel.run(count, first_strip=first * strips_a_group, strips_across=across, rows=rows)
            new_now, new_before = self._spare
            self._spare = (self.before, self.now if depth > 1 else new_before)
            self.before = new_before if depth > 1 else self.now
            self.now = new_now
            updates -= depth

    def strike(self, x: float, y: float, strength: float, radius: float = 5, shape: Shape = "pyramid") -> None:
        """Lift the water and let it go. `rp2040` has one shape and size."""
        if self.rule == "stable":
            self._stamp((x, y), (x, y), strength, radius, shape, pushes=False)
            return
        # The original keeps the strength and each terrace's height in a float32.
        terraces = [float(np.float32(level / 5 * float(np.float32(strength)))) * ONE for level in range(5, -1, -1)]
        parts = [(math.floor(terrace), int(terrace % 1 > 0)) for terrace in terraces]
        area = (x - 5, y - 5, x + 5, y + 5)
        self._patch("strike_rp2040.comp", area, {}, centre=(round(x), round(y)), terraces=parts)

    def push(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        strength: float,
        radius: float,
        tapered: bool = False,
    ) -> None:
        """Add to the water's velocity along a line, as a wave maker does. A `tapered` one fades out at its ends."""
        self._stamp(start, end, strength, radius, "round", pushes=True, tapered=tapered)

    def hold(self, bodies: BodyField) -> None:
        """Level the water under them. Done every few updates, that makes walls of them."""
        self._meet(bodies, wading=False)

    def wade(self, bodies: BodyField, idle: float, stir: float) -> None:
        """Push it along their outlines by `idle`, and by up to `stir` more where they move. Each is under 0.015."""
        self._meet(bodies, wading=True, idle=round(idle * UNIT["stable"]), stir=round(stir * UNIT["stable"]))

    def average(self, updates_a_radian: float) -> None:
        """Bring `intensity` a sixteenth of the way up to date, for waves of this period."""
        self._patch("average.comp", (0, 0, *self.size), {}, updates_a_radian=fix(updates_a_radian / 64))

    def drain(self) -> None:
        self._patch("drain.comp", (0, 0, *self.size), {})

    def flatten(self) -> None:
        for image in (self.now, self.before, self.intensity):
            image.write(bytes(16 * image.width * image.height))

    def read(self, image: moderngl.Texture) -> Heights:
        """`now`, `before` or `intensity`, as `[y, x]`."""
        return np.ascontiguousarray(read_image(image).reshape(self.size[1], -1)[:, : self.size[0]])

    def request(self, image: moderngl.Texture, part: Part) -> Pending[Heights]:
        rows, columns = part
        first = columns.start // 4
        texels = request(image, (first, rows.start, groups(columns.stop, 4) - first, rows.stop - rows.start))
        return lambda: texels().reshape(rows.stop - rows.start, -1)[
            :, columns.start - 4 * first : columns.stop - 4 * first
        ]

    def write(self, image: moderngl.Texture, cells: Heights, corner: tuple[int, int] = (0, 0)) -> None:
        """A part starts at a multiple of four cells across, and ends at one or at the grid's edge."""
        padding = -cells.shape[1] % 4
        texels = np.ascontiguousarray(np.pad(cells, ((0, 0), (0, padding))) if padding else cells, np.int32)
        image.write(texels, viewport=(corner[0] // 4, corner[1], texels.shape[1] // 4, len(texels)))

    def _meet(self, bodies: BodyField, wading: bool, **pushes: int) -> None:
        self._bind(self.intensity)
        bodies.bind()
        kernel = self._gpu.kernel(_HERE / "bodies.comp", WADING=wading)
        across, bands = (groups(side, 8) for side in bodies.size)
        for first, count in self._gpu.slices(bands, across * (8 * BODY_CELL) ** 2, self._gpu.plan.most_cell_updates):
            kernel.run(across, count, corner=(0, 8 * first), body_cells=bodies.size, **pushes)

    def _stamp(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        strength: float,
        radius: float,
        shape: Shape,
        pushes: bool,
        tapered: bool = False,
    ) -> None:
        x0, y0 = start
        x1, y1 = end
        radius = min(max(radius, 1), WIDEST_STRIKE)
        length = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
        self._patch(
            "strike.comp",
            (min(x0, x1) - radius, min(y0, y1) - radius, max(x0, x1) + radius, max(y0, y1) + radius),
            {"SHAPE": get_args(Shape).index(shape), "TAPERED": tapered},
            centre=(round((x0 + x1) * 8), round((y0 + y1) * 8)),
            direction=(round((x1 - x0) / length * 4096), round((y1 - y0) / length * 4096)) if length else (4096, 0),
            half_length=round(length * 8),
            radius=round(radius * 16),
            strength=round(min(max(strength * UNIT["stable"], -HIGHEST), HIGHEST)),
            highest=UNIT["stable"] if self.reversible else HIGHEST,
            pushes=pushes,
        )

    def _patch(self, name: str, area: tuple[float, ...], defines: dict[str, Define], **uniforms: object) -> None:
        """`area` is the left, top, right and bottom cells, which may lie off the grid."""
        left = max(math.floor(area[0]), 0) // 4
        top = max(math.floor(area[1]), 0)
        right = min(math.ceil(area[2]), self.size[0] - 1) // 4
        bottom = min(math.ceil(area[3]), self.size[1] - 1)
        if left <= right and top <= bottom:
            self._bind(self.intensity)
            kernel = self._gpu.kernel(_HERE / name, **defines)
            across = groups(right + 1 - left, 8)
            bands = groups(bottom + 1 - top, 8)
            for first, count in self._gpu.slices(bands, across * 4 * 8 * 8, self._gpu.plan.most_cell_updates):
                kernel.run(across, count, corner=(left, top + 8 * first), **uniforms)

    def _bind(self, *more: moderngl.Texture) -> None:
        for binding, image in enumerate((self.now, self.before, self.medium_image, *more)):
            image.bind_to_image(binding)
        if self._slopes:
            self._slopes.bind_to_image(5)
