"""A crowd as moving walls on the GPU."""

import numpy as np

from app.drawing.geometry import Size
from app.drawing.view import Box
from app.events import Place
from app.scenes.crowd import Crowd
from compute.bodies.field import CELL, BodyField
from compute.fix15 import ONE
from compute.gpu import Gpu


class BodyWalls:
    """A `BodyField` that follows a crowd. The world starts at `corner` in it and spans `world`, both in cells."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], world: Place, corner: Place = (0, 0)) -> None:
        self.size = size
        self.world = world
        self.corner = corner
        self._field = BodyField(gpu, size)
        self._scale = np.rint(np.tile(world, 2) * CELL).astype(np.int64)
        self._offset = np.rint(np.multiply((*corner, 0, 0), CELL)).astype(np.int64)
        self._made_for: object = None
        self._edges: bytes | None = None

    def field(self, crowd: Crowd, step: int) -> BodyField:
        """As this step begins. It is rasterised only if someone has moved."""
        if self._made_for != (crowd.people, step):
            self._made_for = crowd.people, step
            edges = (crowd.edges(step) * self._scale + ONE // 2) // ONE + self._offset
            if edges.tobytes() != self._edges:
                self._edges = edges.tobytes()
                self._field.rasterise(edges)
        return self._field

    def silhouette_uniforms(self, picture: Size, world_box: Box) -> dict[str, object]:
        """For `shaders/silhouette.glsl`, in a picture of so many pixels."""
        cells_a_share = np.divide(self.world, world_box[2:])
        return {
            "body_cells": self.size,
            "first_cell": tuple(self.corner - cells_a_share * world_box[:2]),
            "cells_a_pixel": tuple(cells_a_share / picture),
            "rim_width": max(min(picture) / 400, 1),
        }
