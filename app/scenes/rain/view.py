"""The rain's picture: glass beads at night, whose light falls on the air and on the people among them."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import moderngl

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.render_target import RenderTarget
from app.drawing.view import Box, View, Viewport
from app.scenes.rain.params import SKY
from compute.boids.grid import over
from compute.gpu import Gpu
from shaders import SHADERS

if TYPE_CHECKING:
    from app.scenes.rain.scene import BeadRain

_HERE = SHADERS / "rain"
_GLOW_CELLS = 34
"""Across a square picture."""
_NATURAL_PIXELS = 1280 * 720


class RainView(View):
    """The view of a rain of beads. Its world covers the picture, and stands on its lower edge."""

    draws_bodies = True
    can_be_coarse = True

    def __init__(self, gpu: Gpu, scene: "BeadRain") -> None:
        height = math.sqrt(_NATURAL_PIXELS / scene.params.aspect)
        self.natural_size = 2 * round(height * scene.params.aspect / 2), 2 * round(height / 2)
        self._gpu = gpu
        self._scene = scene
        self._size: Size | None = None

    def world_box(self, viewport: Viewport) -> Box:
        """A shape that is nearly the picture's is stretched to it."""
        wider = viewport.size[0] / viewport.size[1] / self._scene.params.aspect
        if abs(wider - 1) < 0.02:
            return 0, 0, 1, 1
        across, down = max(1 / wider, 1), max(wider, 1)
        return (1 - across) / 2, 1 - down, across, down

    def draw(self, viewport: Viewport) -> GpuImage:
        scene, gpu, size = self._scene, self._gpu, viewport.coarse_pixels
        if size != self._size:
            self._prepare(size)
        scene.body_walls.field(scene.crowd, scene.step).bind()
        box = self.world_box(viewport)
        zoom = tuple(box[2 + axis] * size[axis] / scene.params.size[axis] for axis in (0, 1))
        self._stamps.paint(SHADERS / "zero.frag").image.bind_to_image(1)
        self._light.paint(SHADERS / "zero.frag").image.bind_to_image(2)
        scene.beads.bind()
        gpu.kernel(_HERE / "beads.comp").run(
            *over(scene.beads.count),
            count=scene.beads.count,
            corner=(box[0] * size[0], box[1] * size[1] - SKY * zoom[1]),
            zoom=zoom,
            glows_a_pixel=1 / self._cell,
        )
        colours = viewport.theme.shades("background", "second") | {"daylight": float(viewport.theme.light)}
        gpu.fragment_pass(_HERE / "glow.frag").draw(
            self._glow_target,
            (0, 0, *self._glow_target.size),
            gain=(zoom[0] / self._cell) ** 2,
            rows=self._glow.height,
            **colours,
        )
        self._glow.bind_to_image(2, write=False)
        uniforms = scene.body_walls.silhouette_uniforms(size, box) | colours
        defines: dict[str, int | Path] = {
            "BODIES": bool(scene.crowd.people),
            "ON_A_FLOOR": bool(scene.crowd.people) and not scene.crowd.is_drawn,
        }
        return self._painting.paint(_HERE / "picture.frag", defines, None, glows_a_pixel=1 / self._cell, **uniforms)

    def _prepare(self, size: Size) -> None:
        gpu = self._gpu
        self._size = size
        self._cell = max(math.sqrt(math.prod(size)) / _GLOW_CELLS, 1)
        cells = math.ceil(size[0] / self._cell) + 2, math.ceil(size[1] / self._cell) + 2
        self._painting, self._stamps = RenderTarget(gpu, size), RenderTarget(gpu, size)
        self._light = RenderTarget(gpu, cells)
        self._glow = gpu.image(cells, 1, "u4", zeroed=False)
        self._glow_target: moderngl.Framebuffer = gpu.ctx.framebuffer(self._glow)
        gpu.collect()
