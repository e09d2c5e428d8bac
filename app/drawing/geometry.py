"""Sizes and rectangles."""

Size = tuple[int, int]
Rect = tuple[int, int, int, int]
"""Left, top, width, height."""


def letterbox(picture: Size, room: Size) -> Rect:
    scale = min(room[0] / picture[0], room[1] / picture[1])
    width, height = (max(round(side * scale), 1) for side in picture)
    return (room[0] - width) // 2, (room[1] - height) // 2, width, height


def halved(size: Size) -> Size:
    """Rounded up."""
    return (size[0] + 1) // 2, (size[1] + 1) // 2


def intersection(one: Rect, other: Rect) -> Rect:
    """Where they do not meet, it has no width or no height."""
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[0] + one[2], other[0] + other[2]), min(one[1] + one[3], other[1] + other[3])
    return left, top, max(right - left, 0), max(bottom - top, 0)
