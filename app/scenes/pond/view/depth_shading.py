"""The ground as blurred fields. A shader cuts one at a half for a smooth outline, and reads its slope for shading."""

import math

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from app.drawing.geometry import Rect
from app.drawing.render_target import smoothed
from app.scenes.common.depth_map import GREYS, Ground
from app.scenes.common.mask import WET
from app.scenes.pond.view.screen_layout import ScreenLayout
from compute.gpu import Gpu

Field = NDArray[np.uint8]

_OUTLINE_BLUR = 1.9
_BLUR_REACH = 3
"""In radii."""


class DepthFields:
    """The ground that the picture shows, and `margin` samples round it. A sample is `stride` cells wide."""

    def __init__(
        self, ground: Ground, framing: ScreenLayout, stride: int, margin: int, surround: str, part: Rect | None = None
    ) -> None:
        """`part` is of the picture, in pixels."""
        greys = ground
        part = part or (0, 0, *framing.room)
        skipped = [int(pixels / framing.zoom / stride) for pixels in part[:2]]
        first = [
            math.floor(place) + (skip - margin) * stride for place, skip in zip(framing.corner, skipped, strict=True)
        ]
        for axis in (1, 0):
            count = math.ceil((part[axis] + part[axis + 2]) / framing.zoom / stride) - skipped[axis] + 2 * margin + 1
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
    first, last = _rows_near(field, radius)
    result = field.copy()
    if first < last:
        result[first:last] = np.asarray(Image.fromarray(field[first:last]).filter(ImageFilter.GaussianBlur(radius)))
    return result


def _rows_near(field: Field, radius: float) -> tuple[int, int]:
    rows = np.flatnonzero(field.any(axis=1))
    reach = math.ceil(_BLUR_REACH * radius)
    return (max(rows[0] - reach, 0), rows[-1] + reach + 1) if len(rows) else (0, 0)


def outline(field: Field) -> Field:
    """A wall or a slit that is so thin that a blur would wipe it out stays on its own side of a half."""
    soft = blurred(field)
    for along, result in ((field, soft), (field.T, soft.T)):
        middle = along[2:-2]
        thin = (middle != along[:-4]) & (middle != along[4:])
        result[2:-2][thin] = middle[thin] // 3 + 85
    return soft


def texture_of(gpu: Gpu, *fields: Field) -> moderngl.Texture:
    """Up to four fields, a channel each."""
    height, width = fields[0].shape
    channels = [*fields, *[fields[0]] * (4 - len(fields))]
    texture = gpu.image((width, height), 4, "f1", zeroed=False)
    texture.write(Image.merge("RGBA", [Image.fromarray(channel) for channel in channels]).tobytes())
    return smoothed(texture)
