"""Resamples a camera's frames onto a grid that lies square on the picture."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from app.camera.arrays import Frame, Light, Size, cell_centres, shrunk, size_of
from app.camera.geometry import Geometry

_WIDEST_STEP = 2.2
"""In a frame's pixels, between samples. A frame with more is halved first."""


class Sampler:
    """Takes `fineness` samples each way in every cell of a grid, from frames of one size. Beyond the frame is black."""

    def __init__(self, geometry: Geometry, grid: Size, frame: Size, fineness: int) -> None:
        self._grid = grid
        places = geometry.to_camera(cell_centres((grid[0] * fineness, grid[1] * fineness))).clip(-1, 2)
        step = np.median(np.linalg.norm(np.diff(places * frame, axis=1), axis=-1))
        self._halvings = []
        while step > _WIDEST_STEP:
            step, frame = step / 2, (max(frame[0] // 2, 1), max(frame[1] // 2, 1))
            self._halvings.append(frame)
        pixels = (places * frame - 0.5).astype(np.float32)
        is_inside = ((places >= 0) & (places <= 1)).all(axis=-1, keepdims=True)
        pixels = np.where(is_inside, pixels.clip(0, np.subtract(frame, 1)), -9).astype(np.float32)
        self._maps = cv2.convertMaps(pixels[..., 0], pixels[..., 1], cv2.CV_16SC2)

    def samples(self, frame: Frame) -> Frame:
        for size in self._halvings:
            frame = shrunk(frame, size)
        return cv2.remap(frame, *self._maps, cv2.INTER_LINEAR)

    def light(self, frame: Frame, curve: NDArray[Any]) -> Light:
        """`curve` is the light of each of the camera's 256 levels."""
        light = cv2.LUT(self.samples(frame), curve)
        return light if size_of(light) == self._grid else shrunk(light, self._grid)
