"""Finds room on the scene for each label, so that no words cover others."""

from collections.abc import Iterable, Iterator

from app.drawing.geometry import Rect, Size, intersection
from app.drawing.overlay import Card

_WAYS = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))


def rect_of(card: Card) -> Rect:
    return *card.at, *card.image.size


def overlap(one: Rect, other: Rect) -> int:
    """Their common area."""
    _, _, across, down = intersection(one, other)
    return across * down


def contains(rect: Rect, x: float, y: float) -> bool:
    return 0 <= x - rect[0] < rect[2] and 0 <= y - rect[1] < rect[3]


def around(size: Size, point: tuple[int, int], gap: int) -> Iterator[Rect]:
    """Places for something of this size beside a point, the nearest first."""
    width, height = size
    for distance in (gap, 2 * gap, 4 * gap, 7 * gap):
        for across, down in _WAYS:
            left = point[0] + across * distance + (across - 1) * width // 2
            yield left, point[1] + down * distance + (down - 1) * height // 2, width, height


class FreeSpace:
    """The parts of the scene's rectangle that no label has taken."""

    def __init__(self, room: Rect) -> None:
        self.room = room
        self.taken: list[Rect] = []
        self.kept_clear: list[Rect] = []
        """What labels point at."""

    def is_free(self, rect: Rect) -> bool:
        left, top, right, bottom = rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]
        return overlap(rect, self.room) == rect[2] * rect[3] and not any(
            x < right and left < x + width and y < bottom and top < y + height and width and height
            for x, y, width, height in (*self.taken, *self.kept_clear)
        )

    def first_free(self, places: Iterable[Rect]) -> Rect | None:
        return next(filter(self.is_free, places), None)
