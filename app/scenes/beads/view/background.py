"""What does not move on a machine, painted once for each pane as if it stood upright."""

import math
from collections.abc import Mapping
from functools import lru_cache

import moderngl
import numpy as np
from numpy.typing import NDArray

from app.drawing.render_target import smoothed
from app.scenes.beads.geometry import Geometry
from app.scenes.beads.scaled_geometry import ScaledGeometry
from app.scenes.beads.view.layout import FRAME, Pane
from app.scenes.common.depth_map import filled
from compute.beads.walls import outline
from compute.gpu import Gpu
from shaders import SHADERS

SHADOW = 0.035
"""Beyond the frame, as a share of the machine's longer side."""
_FURTHEST = 40
_BORDER = 2


@lru_cache(4)
def _clearances(blueprint: Geometry) -> NDArray[np.float32]:
    """For each cell and a border round them, how far it is from a wall's face: less than 0 within the wall."""
    width, height = (side + 2 * _BORDER for side in blueprint.size)
    rings = [[(x, y) for x, y in (ring / 2 + _BORDER).tolist()] for ring in blueprint.outlines]
    squares = np.full((height, width), _FURTHEST**2, np.float32)
    for (x0, y0), (x1, y1), _ in (side for ring in rings for side in outline(ring)):
        left, top = (max(int(min(ends)) - _FURTHEST, 0) for ends in ((x0, x1), (y0, y1)))
        near = squares[top : int(max(y0, y1)) + _FURTHEST, left : int(max(x0, x1)) + _FURTHEST]
        xs = np.arange(near.shape[1], dtype=np.float32) + (left + 0.5 - x0)
        ys = np.arange(near.shape[0], dtype=np.float32)[:, None] + (top + 0.5 - y0)
        across, down = x1 - x0, y1 - y0
        part = ((xs * across + ys * down) / max(across * across + down * down, 1e-6)).clip(0, 1)
        np.minimum(near, (xs - part * across) ** 2 + (ys - part * down) ** 2, out=near)
    return np.asarray(np.where(filled(rings, 0, height, width), 1, -1) * np.sqrt(squares), np.float32)


def clearance_image(gpu: Gpu, blueprint: Geometry) -> moderngl.Texture:
    clearances = _clearances(blueprint)
    image = smoothed(gpu.image((clearances.shape[1], clearances.shape[0]), 1, "f4", zeroed=False))
    image.write(clearances)
    return image


def painted_plate(
    gpu: Gpu, machine: ScaledGeometry, pane: Pane, fine: int, theme: Mapping[str, object]
) -> moderngl.Texture:
    """With `fine` texels to a pixel, and the pane's focus at its middle. The clearances must be at texture unit 1."""
    border = (FRAME + SHADOW) * max(machine.size)
    halves = [pane.radius + 2 if pane.radius else (side / 2 + border) * pane.zoom for side in machine.size]
    size = (2 * fine * math.ceil(halves[0]), 2 * fine * math.ceil(halves[1]))
    plate = smoothed(gpu.image(size, 4, "f1", zeroed=False))
    gpu.fragment_pass(SHADERS / "beads" / "plate.frag").draw(
        gpu.ctx.framebuffer(plate),
        (0, 0, *size),
        corner=tuple(np.subtract(pane.focus, np.divide(size, 2 * fine * pane.zoom))),
        fine=fine,
        zoom=pane.zoom,
        size=machine.size,
        cell=machine.cell,
        border=_BORDER,
        frame=FRAME * max(machine.size),
        shadow=SHADOW * max(machine.size),
        gate=machine.gate,
        bins=machine.blueprint.bins,
        bins_y=machine.bins_y,
        rod=machine.rod_radius,
        glassy=machine.blueprint.kind == "hourglass",
        **theme,
    )
    return plate
