"""What stands on the scene: its labels, the guide's, a challenge's marker and its celebration, and the hand."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw

from app.config.knob_ranges import clamp
from app.drawing.geometry import Rect
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.view import Label, Viewport
from app.events import Place
from app.scenes.base import Scene
from app.scenes.fingers import Gesture
from app.ui.frame_options import FrameOptions
from app.ui.icons import FINGERTIP, GOLD, INK, WHITE, ring, sticker
from app.ui.placement import FreeSpace, around, contains, rect_of
from app.ui.ui_state import HitArea
from app.ui.widgets import on_panel, rounded

Point = tuple[int, int]
_GESTURE_SECONDS = 4
_STROKE_SECONDS = 2
_BURST_SECONDS = 1.4
_SPARKS = 12
_RING_PARTS = 24


class Annotations:
    """One frame's cards over the scene. Each label avoids the others, and whatever any of them points at."""

    def __init__(self, scene: Scene[Any], options: FrameOptions, viewport: Viewport, area: Rect, room: Rect) -> None:
        """The picture is in `area`, and the layout has given the scene `room`."""
        self.space = FreeSpace(room)
        self.marker: Point | None = None
        self.things: list[HitArea] = []
        """While reading aloud: what can be dragged."""
        self.pins: dict[str, Point] = {}
        """Where the guide's labels point, by their words, while it is open or being read aloud."""
        self.pin_labels: list[Rect] = []
        self._scene = scene
        self._options = options
        self._viewport = viewport
        self._area = area
        marked = list(self._challenge())
        self._locate()
        self.cards = [*self._labels(), *self._pins(), *marked, *self._hand()]

    def _pixel(self, shares: Place) -> Point:
        left, top, width, height = self._area
        return round(left + shares[0] * width), round(top + shares[1] * height)

    def _challenge(self) -> Iterator[Card]:
        """The marker's ring fills while the aim is met."""
        progress, size = self._options.progress, self._viewport.text
        marked = self._scene.view.locate(self._viewport, progress.at) if progress and progress.at else None
        if progress and marked:
            self.marker = self._pixel(marked)
            card = _marker(progress.challenge.marker, round(progress.share * _RING_PARTS), self.marker, size)
            self.space.taken.append(rect_of(card))
            yield card
        if progress and progress.celebrated is not None:
            yield from _celebration(progress.celebrated, self._pixel(marked or (0.5, 0.45)), size)

    def _locate(self) -> None:
        options, viewport, view = self._options, self._viewport, self._scene.view
        is_aloud = "aloud" in options.ui_state.access
        guide = options.preset.guide if options.guide_open or is_aloud else None
        for pin in guide.labels if guide else ():
            found = view.locate(viewport, pin.at)
            if found and contains(self.space.room, *self._pixel(found)):
                self.pins[viewport.translator.tr(pin.text)] = self._pixel(found)
        size = viewport.text
        for number, (name, at) in enumerate(self._scene.draggables() if is_aloud else ()):
            x, y = self._pixel(view.shown_at(viewport, at))
            rect = (x - size, y - size, 2 * size, 2 * size)
            self.things.append(HitArea(f"thing.{number}", rect, words=viewport.translator.tr(name)))

    def _labels(self) -> Iterator[Card]:
        viewport = self._viewport
        for label in self._scene.view.labels(viewport):
            card = _scene_label(label, self._area, viewport.text, viewport.theme)
            if self.space.is_free(rect_of(card)) or not label.yields:
                self.space.taken.append(rect_of(card))
                yield card

    def _pins(self) -> Iterator[Card]:
        """Each is a label with a line to its place, unless there is no room near that."""
        size, theme = self._viewport.text, self._viewport.theme
        pins = self.pins if self._options.guide_open else {}
        self.space.kept_clear += [(x - size // 2, y - size // 2, size, size) for x, y in pins.values()]
        for words, at in pins.items():
            if rect := self.space.first_free(around(_label(words, size, theme).size, at, size)):
                self.space.taken.append(rect)
                self.pin_labels.append(rect)
                yield from _pinned(words, at, rect, size, theme)

    def _hand(self) -> Iterator[Card]:
        """It shows the one thing that the words ask for. In attract mode it shows each gesture in turn."""
        scene, options, size = self._scene, self._options, self._viewport.text
        state, progress = options.ui_state, options.progress
        if state.cursor:
            yield from _hand_at((round(state.cursor[0]), round(state.cursor[1])), 0, size)
            return
        is_wanted = state.shown_gestures and not (scene.fingers or options.guide_open or state.focus)
        is_wanted &= scene.attract or not options.is_scene_out_of_reach
        gestures = scene.gestures() if is_wanted and not (progress and progress.challenge.by) else ()
        if gestures:
            turn, seconds = divmod(scene.step / scene.rate, _GESTURE_SECONDS)
            gesture = gestures[int(turn) % len(gestures) if scene.attract else 0]
            places = (scene.view.shown_at(self._viewport, at) for at in (gesture.at, gesture.to or gesture.at))
            start, end = map(self._pixel, places)
            yield from _moving_hand(gesture, start, end, seconds, size)


@lru_cache(2)
def focus_ring(rect: Rect, size: int, theme: Theme) -> Card:
    """In two colours, so that it shows on anything."""
    edge = max(size // 8, 2)
    image = Image.new("RGBA", (rect[2] + 4 * edge, rect[3] + 4 * edge))
    for inset, colour in enumerate(((*theme.text, 255), (*theme.panel, 255), (0, 0, 0, 0))):
        shape = rounded((image.width - 2 * inset * edge, image.height - 2 * inset * edge), size // 2 + edge)
        image.paste(colour, (inset * edge,) * 2, shape)
    return Card(image, (rect[0] - 2 * edge, rect[1] - 2 * edge))


def _celebration(seconds: float, at: Point, size: int) -> Iterator[Card]:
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


def _moving_hand(gesture: Gesture, start: Point, end: Point, seconds: float, size: int) -> Iterator[Card]:
    """It comes down, does the gesture and lifts."""
    share = seconds % _STROKE_SECONDS / _STROKE_SECONDS
    down, up = (0.25, 0.5) if gesture.kind in ("tap", "swipe") else (0.2, 0.85)
    along = clamp((share - down) / (up - down), 0, 1)
    eased = along * along if gesture.kind == "swipe" else along * along * (3 - 2 * along)
    x, y = (round(start[axis] + (end[axis] - start[axis]) * eased) for axis in (0, 1))
    return _hand_at((x, y), round(size * clamp(max(down - share, share - up) / 0.15, 0, 1)), size)


def _hand_at(at: Point, lift: int, size: int) -> Iterator[Card]:
    (x, y), side = at, 4 * size
    if not lift:
        yield _placed("ring", 2 * size, (x - size, y - size))
    yield _placed("hand", side, (x - round(FINGERTIP[0] * side) + lift // 2, y - round(FINGERTIP[1] * side) + lift))


@lru_cache(256)
def _scene_label(label: Label, area: Rect, size: int, theme: Theme) -> Card:
    lettering = TextStyle(max(round(size * label.scale), 6), theme.font)
    lines = [[lettering.piece(label.text, theme.colour(label.colour))]]
    image = on_panel(lines, lettering, theme) if label.backed else lettering.block(lines, None)
    x = label.at[0] - image.width * ("left", "centre", "right").index(label.align) // 2
    y = min(label.at[1] - image.height // 2, area[3] - image.height)
    return Card(image, (area[0] + max(min(x, area[2] - image.width), 0), area[1] + y))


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
def _pinned(words: str, at: Point, rect: Rect, size: int, theme: Theme) -> tuple[Card, Card]:
    inset = size // 3
    across = round(clamp(at[0], rect[0] + inset, rect[0] + rect[2] - inset)) - at[0]
    down = round(clamp(at[1], rect[1] + inset, rect[1] + rect[3] - inset)) - at[1]
    corner = (at[0] + min(across, 0) - size // 2, at[1] + min(down, 0) - size // 2)
    return Card(_leader(across, down, size), corner), Card(_label(words, size, theme), rect[:2])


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
