"""Where balls are kept: pairs of integer images, as many as it takes.

Images are bound by no storage block's limit, and llvmpipe reads them eight times as fast as a buffer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.dispatch_config import groups
from compute.driver import GpuError
from compute.gpu import Gpu
from compute.readback import read_image

WIDTH = 256
BYTES_PER_BALL = 20
BALLS_PER_BANK = WIDTH * 16_384  # every OpenGL 4.3 driver allows this height


@dataclass(frozen=True)
class Bank:
    """One pair of images that holds balls."""

    start: int
    count: int
    motions: moderngl.Texture
    notes: moderngl.Texture

    @cached_property
    def target(self) -> moderngl.Framebuffer:
        return self.motions.ctx.framebuffer([self.motions, self.notes])

    def bind(self) -> dict[str, int]:
        """Bind the images and return the uniforms that go with them."""
        self.motions.bind_to_image(0)
        self.notes.bind_to_image(1)
        return {"bank_start": self.start, "bank_count": self.count}


class Banks:
    """The storage of a board's balls."""

    def __init__(self, gpu: Gpu, per_bank: int = BALLS_PER_BANK) -> None:
        self._gpu = gpu
        self._per_bank = per_bank
        self._banks: list[Bank] = []
        self.count = 0

    def __iter__(self) -> Iterator[Bank]:
        return iter(self._banks)

    def resize(self, count: int) -> None:
        """Keep the first `count` balls; any new ones are undefined. On failure nothing has changed."""
        most = self._gpu.memory // BYTES_PER_BALL
        if count > most:
            raise GpuError(f"balls = {count:,} is more than this machine's graphics memory holds: at most {most:,}.")
        try:
            self._banks = [
                self._resized(index, min(self._per_bank, count - index * self._per_bank))
                for index in range(groups(count, self._per_bank))
            ]
        except GpuError as error:
            raise GpuError(f"balls = {count:,} is more than the GPU holds: {error}") from None
        self.count = count
        self._gpu.collect()

    def _resized(self, index: int, count: int) -> Bank:
        start = index * self._per_bank
        size = (WIDTH, groups(count, WIDTH))
        old = self._banks[index] if index < len(self._banks) else None
        if old and old.motions.size == size:
            return Bank(start, count, old.motions, old.notes)
        new = Bank(start, count, *(self._gpu.image(size, components, "i4", zeroed=False) for components in (4, 1)))
        if old:
            self._copy(old.motions, new.motions)
            self._copy(old.notes, new.notes)
        return new

    def _copy(self, source: moderngl.Texture, target: moderngl.Texture) -> None:
        row = WIDTH * source.components * 4
        whole = self._gpu.ctx.buffer(reserve=row * max(source.height, target.height))
        source.read_into(whole)
        target.write(whole)

    def read(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Rows of x, y, vx, vy, and each ball's packed age and note."""
        motions = [read_image(bank.motions).reshape(-1, 4)[: bank.count] for bank in self]
        return np.concatenate(motions), self.read_notes()

    def read_notes(self) -> NDArray[np.int32]:
        return np.concatenate([read_image(bank.notes).ravel()[: bank.count] for bank in self])

    def write(self, motions: NDArray[np.int32], notes: NDArray[np.int32]) -> None:
        self.resize(len(motions))
        for bank in self:
            for image, values in ((bank.motions, motions), (bank.notes, notes)):
                padded = np.zeros((image.height * WIDTH, *values.shape[1:]), np.int32)
                padded[: bank.count] = values[bank.start : bank.start + bank.count]
                image.write(padded)
