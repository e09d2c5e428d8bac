"""People's silhouettes, over the picture of a scene that does not draw them itself."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.render_target import RenderTarget
from app.drawing.view import Box, Viewport
from app.scenes.base import Scene
from app.scenes.body_walls import BodyWalls
from compute.gpu import Gpu
from shaders import SHADERS

_CELLS = 130
"""Across a square picture."""


class Silhouettes:
    """Draws a crowd over a picture. It uses the scene's own walls, if it has any."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._painting: RenderTarget | None = None
        self._walls: tuple[object, BodyWalls] | None = None

    def over(self, picture: GpuImage, scene: Scene[Any], viewport: Viewport) -> GpuImage:
        if scene.view.draws_bodies or not (scene.crowd.is_drawn or (scene.crowd.people and scene.lights_bodies)):
            return picture
        if not self._painting or self._painting.picture.size != picture.size:
            self._painting = RenderTarget(self._gpu, picture.size)
        box = scene.view.world_box(viewport)
        walls = scene.body_walls or self._own_walls(picture.size, box)
        walls.field(scene.crowd, scene.step).bind()
        picture.image.bind_to_image(0, write=False)
        uniforms = walls.silhouette_uniforms(picture.size, box) | viewport.theme.shades("background", "second")
        defines: dict[str, int | Path] = {"ON_A_FLOOR": not scene.crowd.is_drawn}
        return replace(
            self._painting.paint(SHADERS / "silhouettes.frag", defines, None, **uniforms), smooth=picture.smooth
        )

    def _own_walls(self, size: Size, box: Box) -> BodyWalls:
        if not self._walls or self._walls[0] != (size, box):
            across, down = (side * _CELLS / math.sqrt(math.prod(size)) for side in size)
            world, corner = (box[2] * across, box[3] * down), (box[0] * across, box[1] * down)
            self._walls = (size, box), BodyWalls(self._gpu, (math.ceil(across), math.ceil(down)), world, corner)
        return self._walls[1]
