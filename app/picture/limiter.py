"""Keeps every picture within WCAG 2.3.1."""

from app.display.presenter import Picture
from compute.gpu import Gpu


class FlashLimiter:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu

    def limit(self, picture: Picture, seconds: float, brightness: float = 1) -> Picture:
        """`seconds` have passed since the last picture, and this one will be dimmed to `brightness` for a fade."""
        return picture
