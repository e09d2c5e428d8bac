"""The OpenGL context, its limits, and the shaders compiled for it."""

import sys
from pathlib import Path
from typing import Any, TypeVar

import moderngl
import numpy as np
import psutil
from numpy.typing import NDArray

from compute.loader import Define, load
from compute.programs import Kernel, Pass

_Program = TypeVar("_Program", Kernel, Pass)


class GpuError(Exception):
    """This machine's graphics cannot do what was asked."""


def unsupported(detail: str) -> GpuError:
    if sys.platform == "darwin":
        return GpuError("macOS has no OpenGL compute shaders. Pegpond runs on Linux and Windows.")
    return GpuError(
        f"Pegpond needs desktop OpenGL 4.3, which this driver does not offer ({detail}). Update the graphics driver. "
        "OpenGL ES, as on the Raspberry Pi, is not enough. On Linux, LIBGL_ALWAYS_SOFTWARE=1 runs it on the processor."
    )


def groups(items: int, per_group: int) -> int:
    return -(-items // per_group)


class Gpu:
    """GL objects are freed by `collect` once nothing refers to them, so their owners need no `close`."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        ctx.gc_mode = "context_gc"
        self.name: str = ctx.info["GL_RENDERER"]
        self.software = "llvmpipe" in self.name
        self.max_side: int = ctx.info["GL_MAX_TEXTURE_SIZE"]
        # Core OpenGL cannot ask for a card's memory, and drivers spill into the system's before they refuse.
        self.memory = psutil.virtual_memory().total // 2
        self.programs: dict[object, Any] = {}

    @classmethod
    def headless(cls) -> "Gpu":
        backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            return cls(moderngl.create_context(require=430, standalone=True, **backend))
        except Exception as error:  # glcontext raises the bare class
            raise unsupported(str(error)) from error

    def kernel(self, path: Path, **defines: Define) -> Kernel:
        return self._compiled(Kernel, path, defines)

    def fragment_pass(self, path: Path, **defines: Define) -> Pass:
        return self._compiled(Pass, path, defines)

    def _compiled(self, kind: type[_Program], path: Path, defines: dict[str, Define]) -> _Program:
        key = (path, *defines.items())
        if key not in self.programs:
            self.programs[key] = kind(self.ctx, load(path, defines))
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

    def check_fits(self, length: int, what: str) -> None:
        if length > self.memory:
            raise GpuError(
                f"{what} needs {length >> 20:,} MiB; the limit on this machine is {self.memory >> 20:,} MiB."
            )

    def collect(self) -> None:
        self.ctx.gc()


def read_image(image: moderngl.Texture) -> NDArray[Any]:
    """An integer image as `[y, x, component]`. This waits for the GPU."""
    return np.frombuffer(image.read(), image.dtype).reshape(image.height, image.width, image.components)
