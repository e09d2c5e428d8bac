"""The coordinates of touch events: where the field and the buttons lie in shares of the arcade's world.

Recordings hold such touches, so these never change. What is drawn, and where, is in `screens`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

WIDTH, HEIGHT = 240, 320
BUTTONS = ("action", "menu", "mode")
_MOST_HINTS = 6


class Box(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def middle(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


@dataclass(frozen=True)
class CabinetLayout:
    """The places of the field and the buttons, for touches."""

    size: tuple[int, int]
    corner: tuple[int, int]
    """Of the field."""
    field: tuple[int, int]
    hint_boxes: tuple[Box, ...] = ()

    def on_field(self, touch: tuple[float, float]) -> tuple[int, int]:
        return int(touch[0] * self.size[0]) - self.corner[0], int(touch[1] * self.size[1]) - self.corner[1]

    def place(self, x: float, y: float) -> tuple[float, float]:
        """From the field's pixels to shares of the world."""
        return (self.corner[0] + x) / self.size[0], (self.corner[1] + y) / self.size[1]

    def button_at(self, touch: tuple[float, float], controls: Iterable[str]) -> str | None:
        """The button under a touch. Each of a game's `controls` has the next box."""
        x, y = int(touch[0] * self.size[0]), int(touch[1] * self.size[1])
        for control, box in zip(controls, self.hint_boxes, strict=False):
            if control in BUTTONS and box.holds(x, y):
                return control
        return None


BANNER = Box(20, 134, WIDTH - 40, 52)
"""On the field."""
CABINET = CabinetLayout(
    size=(640, 360),
    corner=(200, 20),
    field=(WIDTH, HEIGHT),
    hint_boxes=tuple(Box(470, 94 + 40 * place, 166, 36) for place in range(_MOST_HINTS)),
)
UPRIGHT = CabinetLayout(
    size=(270, 480),
    corner=(15, 72),
    field=(WIDTH, HEIGHT),
    hint_boxes=tuple(Box(11 + 128 * (place % 2), 402 + 25 * (place // 2), 126, 25) for place in range(_MOST_HINTS)),
)
