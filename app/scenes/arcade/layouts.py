"""Where the field and the drawn controls stand on the screen. Touches are read against it, so it affects the state."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

WIDTH, HEIGHT = 240, 320
BUTTONS = ("action", "menu", "mode")
_MOST_HINTS = 6


class Box(NamedTuple):
    """A rectangle of the arcade's screen."""

    left: int
    top: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


@dataclass(frozen=True)
class CabinetLayout:
    """The places of the field and the drawn controls."""

    size: tuple[int, int]
    corner: tuple[int, int]
    """Of the field."""
    field: tuple[int, int]
    hint_boxes: tuple[Box, ...] = ()

    def on_field(self, touch: tuple[float, float]) -> tuple[int, int]:
        return int(touch[0] * self.size[0]) - self.corner[0], int(touch[1] * self.size[1]) - self.corner[1]

    def place(self, x: float, y: float) -> tuple[float, float]:
        """From the field's pixels to shares of the screen."""
        return (self.corner[0] + x) / self.size[0], (self.corner[1] + y) / self.size[1]

    def button_at(self, touch: tuple[float, float], controls: Iterable[str]) -> str | None:
        """The drawn button under a touch. Its name and its hint are part of it."""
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
