"""What can be set on a rain of beads."""

import math
from typing import Any

from app.config.knob_ranges import clamp
from app.config.localized_text import phrase
from app.config.params import FullscreenParams, param

SKY = 6
"""Diameters above the picture, in which beads start."""
_CELLAR = 3
"""And below it, from which they go."""
_AREA_A_BEAD = 3.2
"""Of the picture, in square diameters."""


class RainParams(FullscreenParams):
    """The parameters of a rain of beads."""

    beads: int = param(3600, "How many. The more there are, the smaller they are.", 500, 100_000)
    aspect: float = param(
        16 / 9, "The picture's width over its height. Unless it is set, it suits the display.", 0.2, 8
    )
    rain: float = param(0.5, "From none to a downpour.", 0, 1, label=phrase("Rain"), step=0.05, figure=False)
    wind: float = param(0, "To the left or to the right.", -1, 1, label=phrase("Wind"), step=0.1, figure=False)
    bounciness: float = param(
        0.45,
        "Twice the share of its speed that a bead keeps when it meets a body.",
        0,
        0.9,
        label=phrase("Bounciness"),
        ends=(phrase("Like clay"), phrase("Like rubber")),
        step=0.05,
    )

    def for_aspect(self, aspect: float) -> dict[str, Any]:
        return {} if "aspect" in self.model_fields_set else {"aspect": round(clamp(aspect, 0.2, 8), 2)}

    @property
    def size(self) -> tuple[int, int]:
        """Of the picture, in diameters."""
        height = math.sqrt(self.beads * _AREA_A_BEAD / self.aspect)
        return round(height * self.aspect), round(height)

    @property
    def world(self) -> tuple[int, int]:
        """With what is out of sight."""
        width, height = self.size
        return width, height + SKY + _CELLAR
