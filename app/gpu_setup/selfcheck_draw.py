"""The part of the self-check that draws: the palette and scaling passes, against NumPy, and the flash limiter."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from app.drawing.gpu_image import GpuImage
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.palettes import vga256
from app.drawing.scaler import Scaler
from app.postfx.flash_limiter import FlashLimiter
from compute.gpu import Gpu
from compute.selfcheck.noise import pattern

_STROBE_SIZE = (72, 45)
_STROBE_FRAMES = 30
_MOST_TRANSITIONS = 6
_TRANSITION = 0.1
"""Of relative luminance."""


def first_wrong_picture(gpu: Gpu) -> str | None:
    return "a picture" if not _scales_right(gpu) else None if _holds_a_strobe(gpu) else "the flash limiter"


def _scales_right(gpu: Gpu) -> bool:
    for size, zoom in (((8, 6), 2), ((75, 33), 3)):
        indices = (pattern(size, 0) % 256).astype(np.uint8)
        screen = IndexedScreen(gpu, size, vga256())
        screen.canvas.image.frombytes(indices.tobytes())
        screen.compose()
        shown = (size[0] * zoom, size[1] * zoom)
        picture = np.asarray(Scaler(gpu).draw(screen.picture, shown, (0, 0, *shown)).read())
        if not np.array_equal(picture, vga256()[indices].repeat(zoom, 0).repeat(zoom, 1)):
            return False
    return True


def _holds_a_strobe(gpu: Gpu) -> bool:
    """For half a second, the upper half strobes at 30 Hz. Its first flash must pass, and the lower half stay free."""
    scaler, limiter = Scaler(gpu), FlashLimiter(gpu)
    picture = GpuImage(gpu.image(_STROBE_SIZE, 1, "u4"), _STROBE_SIZE)
    words = np.full(_STROBE_SIZE[::-1], 0xFFFFFF, np.uint32)
    levels = []

    def limited() -> NDArray[np.uint8]:
        return np.asarray(limiter.limit(scaler.draw(picture, picture.size, (0, 0, *picture.size)), 1 / 60).read())

    for frame in range(_STROBE_FRAMES):
        words[: len(words) // 2] = 0xFFFFFF * (frame % 2)
        picture.image.write(words)
        shown = limited()
        if (shown[len(words) // 2 :] != 255).any():
            return False
        levels.append((shown[: len(words) // 2] / 255) ** 2.2)
    transitions = np.sum([abs(after - before) >= _TRANSITION for before, after in pairwise(levels)], axis=0)
    picture.image.write(np.zeros_like(words))
    is_frozen = limited()[-1].any()
    return bool(transitions.min() >= 2 and transitions.max() <= _MOST_TRANSITIONS and not is_frozen)
