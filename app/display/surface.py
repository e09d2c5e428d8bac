"""Sizes and rectangles, and how an upright picture stands on a display that is turned."""

from dataclasses import dataclass

Size = tuple[int, int]
Rect = tuple[int, int, int, int]
"""Left, top, width, height."""


def letterbox(picture: Size, room: Size) -> Rect:
    scale = min(room[0] / picture[0], room[1] / picture[1])
    width, height = (max(round(side * scale), 1) for side in picture)
    return (room[0] - width) // 2, (room[1] - height) // 2, width, height


def intersection(one: Rect, other: Rect) -> Rect:
    """Where they do not meet, it has no width or no height."""
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[0] + one[2], other[0] + other[2]), min(one[1] + one[3], other[1] + other[3])
    return left, top, max(right - left, 0), max(bottom - top, 0)


@dataclass(frozen=True)
class Surface:
    """A framebuffer's size, and how the picture stands on it."""

    size: Size
    rotation: int = 0
    """Degrees clockwise."""

    @classmethod
    def showing(cls, upright: Size, rotation: int) -> "Surface":
        return cls(cls(upright, rotation).upright, rotation)

    @property
    def upright(self) -> Size:
        return (self.size[1], self.size[0]) if self.rotation % 180 else self.size

    def to_upright(self, x: float, y: float) -> tuple[float, float]:
        width, height = self.size
        return {0: (x, y), 90: (y, width - x), 180: (width - x, height - y), 270: (height - y, x)}[self.rotation]

    def rect_to_upright(self, rect: Rect) -> Rect:
        x0, y0 = self.to_upright(rect[0], rect[1])
        x1, y1 = self.to_upright(rect[0] + rect[2], rect[1] + rect[3])
        return int(min(x0, x1)), int(min(y0, y1)), int(abs(x1 - x0)), int(abs(y1 - y0))

    def rect_from_upright(self, rect: Rect) -> Rect:
        return Surface(self.upright, -self.rotation % 360).rect_to_upright(rect)

    def axes(self, corner: tuple[int, int] = (0, 0)) -> dict[str, object]:
        """Uniforms that take a framebuffer's pixel to the upright one, counted from `corner`."""

        def upright(x: int, y: int) -> list[int]:
            return [round(place - 0.5) for place in self.to_upright(x + 0.5, y + 0.5)]

        x, y = upright(0, 0)
        right, down = upright(1, 0), upright(0, 1)
        return {
            "origin": (x - corner[0], y - corner[1]),
            "x_axis": (right[0] - x, right[1] - y),
            "y_axis": (down[0] - x, down[1] - y),
        }
