"""The part of the self-check that draws: the palette pass and the scaling pass, against NumPy."""

import numpy as np

from app.display.palettes import vga256
from app.display.presenter import Presenter
from app.display.screen import Screen
from app.display.surface import Surface
from compute.gpu import Gpu
from compute.selfcheck.noise import pattern


def draws_right(gpu: Gpu) -> bool:
    for size, zoom in (((8, 6), 2), ((75, 33), 3)):
        indices = (pattern(size, 0) % 256).astype(np.uint8)
        screen = Screen(gpu, size, vga256())
        screen.canvas.image.frombytes(indices.tobytes())
        screen.compose()
        shown = (size[0] * zoom, size[1] * zoom)
        picture = np.asarray(Presenter(gpu).draw(screen.picture, Surface(shown), (0, 0, *shown)).read())
        if not np.array_equal(picture, vga256()[indices].repeat(zoom, 0).repeat(zoom, 1)):
            return False
    return True
