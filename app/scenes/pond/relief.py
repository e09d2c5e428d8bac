"""The ground as blurred fields. A shader cuts one at a half for a smooth outline, and reads its slope for shading."""

import math

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from app.scenes.pond.framing import Framing
from app.scenes.pond.ground import GREYS, Ground
from app.scenes.pond.mask import WET
from compute.gpu import Gpu

Field = NDArray[np.uint8]

_OUTLINE_BLUR = 1.3
_THIN = 160
"""A blur that changes a sample by more than this is wiping out a wall or a slit."""


class Relief:
    """The ground that the picture shows, and `margin` samples round it. A sample is `stride` cells wide."""

    def __init__(self, ground: Ground, framing: Framing, stride: int, margin: int, surround: str) -> None:
        greys = ground
        first = [math.floor(place) - margin * stride for place in framing.corner]
        for axis in (1, 0):
            count = math.ceil(framing.room[axis] / framing.zoom / stride) + 2 * margin + 1
            cells = first[axis] + stride * np.arange(count) + stride // 2
            greys = greys.take(cells, 1 - axis, mode="clip")
            if framing.whole:
                beyond = (cells < framing.visible[axis]) | (cells >= framing.visible[axis] + framing.visible[axis + 2])
                np.moveaxis(greys, 1 - axis, 0)[beyond] = GREYS[surround]
        self.greys = greys
        self.dry = field_of(greys < WET)
        left, top = framing.pixel_of(*first)
        pixels = stride * framing.zoom
        self.rect = left, top, greys.shape[1] * pixels, greys.shape[0] * pixels
        """In the picture's pixels."""

    @property
    def shallows(self) -> Field:
        """0 in deep water and on dry ground, and 127 in a shape's shallows."""
        return ~self.greys & ~self.dry


def field_of(inside: NDArray[np.bool_]) -> Field:
    return inside.view(np.uint8) * np.uint8(255)


def blurred(field: Field, radius: float = _OUTLINE_BLUR) -> Field:
    """Most of a tank is open water, so this keeps to the rows that hold something."""
    rows = np.flatnonzero(field.any(axis=1))
    result = field.copy()
    if len(rows):
        reach = math.ceil(3 * radius)
        band = result[max(rows[0] - reach, 0) : rows[-1] + reach + 1]
        band[:] = np.asarray(Image.fromarray(band).filter(ImageFilter.GaussianBlur(radius)))
    return result


def outline(field: Field) -> Field:
    soft = blurred(field)
    thin = np.maximum(soft, field) - np.minimum(soft, field) > _THIN
    np.copyto(soft, field, where=thin)
    return soft


def texture_of(gpu: Gpu, *fields: Field) -> moderngl.Texture:
    """Up to four fields, a channel each."""
    height, width = fields[0].shape
    channels = [*fields, *[fields[0]] * (4 - len(fields))]
    texture = filtered(gpu, (width, height))
    texture.write(Image.merge("RGBA", [Image.fromarray(channel) for channel in channels]).tobytes())
    return texture


def filtered(gpu: Gpu, size: tuple[int, int]) -> moderngl.Texture:
    """Four bytes a texel, which a sampler blends."""
    texture = gpu.image(size, 4, "f1", zeroed=False)
    texture.filter = (moderngl.LINEAR, moderngl.LINEAR)
    texture.repeat_x = False
    texture.repeat_y = False
    return texture
