"""The OpenGL context, its limits, and the shaders compiled for it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import moderngl
import psutil

from compute.dispatch_config import CARD_CANDIDATES, SOFTWARE_CANDIDATES, first_plan, groups
from compute.driver import Driver, GpuError
from compute.glsl import Define, load
from compute.programs import MOST_GROUPS, Kernel, PartialPass, Pass, SpriteProgram

_Program = TypeVar("_Program", bound=Kernel | Pass | SpriteProgram)
_LEAST_CARD_MEMORY = 512 << 20
"""A GPU that has less borrows the system's."""


def is_software(renderer: str) -> bool:
    return "llvmpipe" in renderer


class Gpu:
    """An OpenGL context. `collect` frees GL objects that nothing refers to, so their owners need no `close`."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        ctx.gc_mode = "context_gc"
        self.name: str = ctx.info["GL_RENDERER"]
        self.version: str = ctx.info["GL_VERSION"]
        self.driver = ctx.extra = Driver(ctx)
        self.software = is_software(self.name)
        self.candidates = SOFTWARE_CANDIDATES if self.software else CARD_CANDIDATES
        self.plan = first_plan(self.candidates)
        """Kernels read it at each dispatch, so it may change at any time."""
        self.max_side: int = ctx.info["GL_MAX_TEXTURE_SIZE"]
        # Drivers spill into the system's memory before they refuse, and crawl. A quarter is left for pictures.
        own = self.driver.card_memory()
        self.memory = max(own * 3 // 4, _LEAST_CARD_MEMORY) if own else psutil.virtual_memory().total // 2
        self.programs: dict[object, Any] = {}
        self._hoists = self.name.startswith("llvmpipe")
        """Zink on lavapipe is software too, but has its own way with uniforms."""
        self._queued = 0.0

    def kernel(self, path: Path, **defines: Define) -> Kernel:
        return self.program(Kernel, path, defines)

    def fragment_pass(self, path: Path, **defines: Define) -> Pass:
        return self.program(Pass, path, defines)

    def partial_pass(self, path: Path, **defines: Define) -> PartialPass:
        return self.program(PartialPass, path, defines)

    def sprites(self, path: Path, **defines: Define) -> SpriteProgram:
        return self.program(SpriteProgram, path, defines)

    def program(self, kind: type[_Program], path: Path, defines: dict[str, Define]) -> _Program:
        key = (path, *defines.items(), ("kind", kind))
        if key not in self.programs:
            try:
                source = load(path, defines)
            except OSError as error:
                cause = f"{error.filename}: {error.strerror}."
                raise GpuError(f"{cause} This is one of Pegpond's own shaders: install it again.") from None
            self.programs[key] = kind(self.ctx, source, hoisted=self._hoists)
        program: _Program = self.programs[key]
        return program

    def image(self, size: tuple[int, int], components: int, dtype: str, zeroed: bool = True) -> moderngl.Texture:
        """A texture for `imageLoad` and `imageStore`; `dtype` is moderngl's, such as "i4"."""
        if max(size) > self.max_side:
            raise GpuError(f"{size[0]}x{size[1]} is past this GPU's limit of {self.max_side} a side.")
        length = size[0] * size[1] * components * int(dtype[-1])
        self.check_fits(length, f"A {size[0]}x{size[1]} image")
        image = self.ctx.texture(size, components, bytes(length) if zeroed else None, dtype=dtype)
        if self.ctx.error == "GL_OUT_OF_MEMORY":
            raise GpuError(f"{self.name} is out of memory.")
        image.filter = (moderngl.NEAREST, moderngl.NEAREST)
        return image

    def copy(self, target: moderngl.Framebuffer, source: moderngl.Framebuffer) -> None:
        """The whole of one to another of the same size. The scissor of whichever target is in use clips a blit."""
        target.scissor = (0, 0, *target.size)
        target.use()
        self.ctx.copy_framebuffer(target, source)

    def check_fits(self, length: int, what: str) -> None:
        if length > self.memory:
            raise GpuError(
                f"{what} needs {length >> 20:,} MiB; the limit on this machine is {self.memory >> 20:,} MiB."
            )

    @contextmanager
    def planned(self, **changes: Any) -> Iterator[None]:
        """Another plan, for a while."""
        plan = self.plan
        self.plan = replace(plan, **changes)
        try:
            yield
        finally:
            self.plan = plan

    def slices(self, items: int, work_each: int, most_work: int) -> Iterator[tuple[int, int]]:
        """The first item and the count for each dispatch, so that none does more than `most_work`, or else one item.

        A driver times a batch of dispatches as one job, so this also ends the job whenever it has that much work.
        """
        most_items = min(max(most_work // max(work_each, 1), 1), MOST_GROUPS)
        even = groups(items, max(groups(items, most_items), 1))
        for first in range(0, items, max(even, 1)):
            count = min(even, items - first)
            share = count * work_each / most_work
            if self._queued + share > 1:
                self.driver.flush()
                self._queued = 0
            self._queued += share
            yield first, count

    def finish(self) -> None:
        """Wait for the GPU."""
        self.driver.finish()
        self._queued = 0

    def collect(self) -> None:
        self.ctx.gc()

    def collect_scenes(self) -> None:
        """Slower, but it also frees scenes that have been left, which refer to themselves through their views."""
        gc.collect()
        self.collect()
