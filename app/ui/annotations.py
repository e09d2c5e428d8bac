"""What stands on the live picture: the guide's labels, a challenge's marker and its celebration, and the hand."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from app.config.knob_ranges import clamp
from app.drawing.geometry import Rect
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.scenes.fingers import Gesture
from app.ui.icons import FINGERTIP, GOLD, INK, WHITE, ring, sticker
from app.ui.placement import FreeSpace, around
from app.ui.ui_state import ChallengeProgress
from app.ui.widgets import on_panel

Point = tuple[int, int]
GESTURE_SECONDS = 4
_STROKE_SECONDS = 2
_BURST_SECONDS = 1.4
_SPARKS = 12
_RING_PARTS = 24


def marker(progress: ChallengeProgress, at: Point, size: int) -> Card:
    """Its ring fills while the aim is met."""
    return _marker(progress.challenge.marker, round(progress.share * _RING_PARTS), at, size)


def celebration(seconds: float, at: Point, size: int) -> Iterator[Card]:
    """Stars that fly out and shrink. They are too small a part of the display to count as a flash."""
    share = seconds / _BURST_SECONDS
    if share >= 1:
        return
    reach = 6 * size * (1 - (1 - share) ** 3)
    for spark in range(_SPARKS):
        angle = math.tau * spark / _SPARKS
        far = reach * (1 if spark % 2 else 0.62)
        side = max(round(size * min(math.ceil(6 * (1 - share)), 3) / 2), 2)
        x, y = at[0] + far * math.cos(angle), at[1] + far * math.sin(angle) + 2 * size * share * share
        yield Card(sticker("star", side), (round(x - side / 2), round(y - side / 2)))


def pin(words: str, at: Point, size: int, theme: Theme, space: FreeSpace) -> Iterator[Card]:
    """A label with a line to its place, unless the place is covered or there is no room near it."""
    label = _label(words, size, theme)
    dot = size // 2
    if not space.is_free((at[0], at[1], 1, 1)):
        return
    space.taken.append((at[0] - dot, at[1] - dot, 2 * dot, 2 * dot))
    rect = space.first_free(around(label.size, at, size))
    if rect:
        space.taken.append(rect)
        yield from _pinned(words, at, rect, size, theme)


def hand(
    gesture: Gesture, words: str, ends: tuple[Point, Point], seconds: float, size: int, theme: Theme, space: FreeSpace
) -> Iterator[Card]:
    """It comes down, does the gesture and lifts."""
    (x0, y0), (x1, y1) = ends
    side = 4 * size
    share = seconds % _STROKE_SECONDS / _STROKE_SECONDS
    down, up = (0.25, 0.5) if gesture.kind in ("tap", "swipe") else (0.2, 0.85)
    along = clamp((share - down) / (up - down), 0, 1)
    eased = along * along if gesture.kind == "swipe" else along * along * (3 - 2 * along)
    x, y = round(x0 + (x1 - x0) * eased), round(y0 + (y1 - y0) * eased)
    lift = round(size * clamp(max(down - share, share - up) / 0.15, 0, 1))
    tip = round(FINGERTIP[0] * side), round(FINGERTIP[1] * side)
    swept = (min(x0, x1) - tip[0], min(y0, y1) - size, abs(x1 - x0) + side + size, abs(y1 - y0) + side + 2 * size)
    if not lift:
        yield _placed("ring", 2 * size, (x - size, y - size))
    yield _placed("hand", side, (x - tip[0] + lift // 2, y - tip[1] + lift))
    label = _label(words, size, theme)
    left, top, width, height = swept
    middle = left + (width - label.width) // 2
    places = [(middle, top + height), (left + width, y0), (left - label.width, y0), (middle, top - label.height)]
    rect = space.first_free((*place, *label.size) for place in places) if words else None
    if rect:
        space.taken.append(rect)
        yield _label_card(words, rect[:2], size, theme)


@lru_cache(8)
def _placed(name: str, side: int, at: Point) -> Card:
    return Card(ring(side, 10, GOLD) if name == "ring" else sticker(name, side), at)


@lru_cache(4)
def _marker(kind: str, parts: int, at: Point, size: int) -> Card:
    side = 4 * size
    image = ring(side, 3, WHITE).copy()
    if parts:
        image.alpha_composite(ring(side, 9, GOLD, parts / _RING_PARTS))
    if kind != "ring":
        inner = sticker(kind, round(side * 0.66))
        image.alpha_composite(inner, ((side - inner.width) // 2, (side - inner.width) // 2 - size // 8))
    return Card(image, (at[0] - side // 2, at[1] - side // 2))


@lru_cache(32)
def _label(words: str, size: int, theme: Theme) -> Image.Image:
    lettering = TextStyle(size, theme.font)
    lines = [[lettering.piece(line, theme.text)] for line in lettering.wrap(words, 12 * size) or [""]]
    return on_panel(lines, lettering, theme, centred=True)


@lru_cache(32)
def _label_card(words: str, at: Point, size: int, theme: Theme) -> Card:
    return Card(_label(words, size, theme), at)


@lru_cache(32)
def _pinned(words: str, at: Point, rect: Rect, size: int, theme: Theme) -> tuple[Card, Card]:
    inset = size // 3
    across = round(clamp(at[0], rect[0] + inset, rect[0] + rect[2] - inset)) - at[0]
    down = round(clamp(at[1], rect[1] + inset, rect[1] + rect[3] - inset)) - at[1]
    corner = (at[0] + min(across, 0) - size // 2, at[1] + min(down, 0) - size // 2)
    return Card(_leader(across, down, size), corner), _label_card(words, rect[:2], size, theme)


@lru_cache(32)
def _leader(across: int, down: int, size: int) -> Image.Image:
    """A dot, and a line from it."""
    fine = 3
    image = Image.new("RGBA", ((abs(across) + size) * fine, (abs(down) + size) * fine), (*INK, 0))
    x, y = (max(-across, 0) + size // 2) * fine, (max(-down, 0) + size // 2) * fine
    pen = ImageDraw.Draw(image)
    for colour, grow in ((INK, 0.08), (WHITE, 0)):
        pen.line((x, y, x + across * fine, y + down * fine), colour, max(round((0.11 + 2 * grow) * size * fine), 1))
        pen.circle((x, y), (0.3 + grow) * size * fine, colour)
    return image.reduce(fine)
