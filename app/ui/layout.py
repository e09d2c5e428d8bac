"""The screen's layout: a rectangle for each panel, and the rest for the scene. Nothing here draws."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from app.drawing.geometry import Rect, Size
from app.drawing.theme import Theme
from app.ui.panel_rows import TALLEST, RowStyle
from app.ui.story import Paragraph, height_of

LEAST_SCENE = 0.41
"""Of the display's area."""
PAGER = 2.9
_PAD, _GAP = 0.7, 0.55
_TOOLBAR, _BUTTON = 3.9, 4.6
_COLUMN, _LEAST_COLUMN = 15.5, 10
_LEAST_STORY = 9
_LEAST_TOUCHED = 2
"""A lower row is a figure, or the heading of the next."""
_STRIP, _INVITATION = 3.5, 4.6
"""In sizes of the panels' words."""
USUAL_BUTTONS = 9
_WIDE = 1.15
_GRAPHS = 0.27
_LEAST_SIZE = 6


@dataclass(frozen=True)
class ScreenLayout:
    """The rectangles of one frame, in the upright display's pixels. No two overlap."""

    scene: Rect
    size: int
    """Of the words in the panels."""
    caption: Rect | None = None
    figures: Rect | None = None
    invitation: Rect | None = None
    story: Rect | None = None
    controls: Rect | None = None
    picker: Rect | None = None
    toolbar: Rect | None = None
    graphs: Rect | None = None
    has_pager: bool = False
    """Whether the controls leave room for the buttons that turn pages."""

    @property
    def rects(self) -> dict[str, Rect]:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: rect for name, rect in values if isinstance(rect, tuple)}

    @property
    def panels(self) -> list[Rect]:
        return [rect for name, rect in self.rects.items() if name != "scene"]


@dataclass(frozen=True)
class Needs:
    """What the layout for a visitor must hold."""

    display: Size
    size: int
    theme: Theme
    from_right: bool
    reach: float
    buttons: int
    """In the toolbar. With none, nothing is touched, and pages turn by themselves."""
    rows: tuple[float, ...]
    """The height of each control."""
    stories: tuple[tuple[Paragraph, ...], ...]
    """Each that it may have to show, so that it stays as it is from one to the next."""
    graphs: Size | None
    """If the scene has any: its own shape."""
    picker: bool


def pad_of(size: int) -> int:
    return round(_PAD * size)


def inside(rect: Rect, size: int) -> Rect:
    pad = pad_of(size)
    return rect[0] + pad, rect[1] + pad, rect[2] - 2 * pad, rect[3] - 2 * pad


@lru_cache(64)
def flow(rows: tuple[float, ...], room: Rect, size: int, pager: bool) -> list[dict[int, Rect]]:
    """Rows in columns, page by page, each by its number. The pager is -1, at the foot of the last column."""
    left, top, width, height = room
    pad = pad_of(size)
    columns = max((width + 2 * pad) // round(_LEAST_COLUMN * size + 1.5 * pad), 1)
    if (width + 2 * pad) // round(_COLUMN * size) * height >= (sum(rows) + TALLEST * 2) * size * 1.3:
        columns = max((width + 2 * pad) // round(_COLUMN * size), 1)
    pitch = min((width + 2 * pad) // columns, round(1.2 * _COLUMN * size)) if columns > 1 else width + 2 * pad
    tall = round(PAGER * size)
    reserved = {-1: (left + (columns - 1) * pitch, top + height - tall, pitch - 2 * pad, tall)} if pager else {}
    pages = [dict(reserved)]
    column = y = 0
    for number, row in enumerate(rows):
        is_heading = row < _LEAST_TOUCHED <= min(rows[number + 1 : number + 2], default=0)
        needed = round(row * size)
        kept_together = needed + round(sum(rows[number + 1 : number + 2]) * size) * is_heading
        while y + kept_together > height - (tall + round(_GAP * size)) * (pager and column == columns - 1) and (
            y or column
        ):
            column, y = (column + 1) % columns, 0
            pages += [dict(reserved)] * (column == 0)
        pages[-1][number] = (left + column * pitch, top + y, pitch - 2 * pad, needed)
        y += needed + round(_GAP * size * (row >= _LEAST_TOUCHED))
    return pages


def toolbar_shape(display: Size, size: int, buttons: int) -> tuple[int, int]:
    """The size of its words, and its rows: two where one would leave large words small on a tall display."""
    width, height = display
    slots = max(buttons, USUAL_BUTTONS)
    rows = 2 if height > width and width / (_BUTTON * slots) < 0.7 * size else 1
    return max(min(size, int(width / (_BUTTON * math.ceil(slots / rows)))), _LEAST_SIZE), rows


def watching(
    display: Size, size: int, caption: int, figures: bool, inviting: bool, graphs: Size | None
) -> ScreenLayout:
    """With no visitor: from the foot, the invitation, a `caption` of that height, and a strip of figures."""
    width, floor = display
    size = max(min(size, floor // 30), _LEAST_SIZE)
    strips = {}
    figures &= width >= _LEAST_COLUMN * size
    heights = {"invitation": inviting * min(round(_INVITATION * size), floor // 8), "caption": caption}
    for name, height in (heights | {"figures": figures * round(_STRIP * size)}).items():
        if 0 < height < floor:
            floor -= height
            strips[name] = (0, floor, width, height)
    return _with_graphs(ScreenLayout((0, 0, width, floor), size, has_pager=False, **strips), graphs)


@lru_cache(8)
def playing(needs: Needs) -> ScreenLayout:
    """With a visitor: whichever arrangement has fewest pages. The words shrink only where none has room."""
    size = needs.size
    while not (found := list(_arrangements(needs, size))) and size > _LEAST_SIZE:
        size = min(size - 1, round(0.94 * size))
    if not found:
        return ScreenLayout((0, 0, *needs.display), size)
    layout = _with_graphs(min(found, key=lambda each: _pages(each, needs)), needs.graphs)
    return _mirrored(layout, needs.display[0]) if needs.from_right else layout


def _arrangements(needs: Needs, size: int) -> Iterator[ScreenLayout]:
    """The best first."""
    width, height = needs.display
    bar = round(_TOOLBAR * math.prod(toolbar_shape(needs.display, size, needs.buttons))) * bool(needs.buttons)
    floor = height - bar
    room = _Room(needs, size, floor, (bar and (0, floor, width, bar)) or None)
    is_wide = width >= _WIDE * height
    if needs.picker:
        found = _for_picker(room, is_wide and needs.reach > 0.75)
    elif is_wide:
        found = [*_in_a_column(room), *_along_the_foot(room, story_beside=True)]
    else:
        found = _along_the_foot(room, story_beside=False)
    yield from (layout for layout in found if math.prod(layout.scene[2:]) >= room.least_scene)


@dataclass(frozen=True)
class _Room:
    """The display above the toolbar, with words of one size."""

    needs: Needs
    size: int
    floor: int
    toolbar: Rect | None

    @property
    def width(self) -> int:
        return self.needs.display[0]

    @property
    def within_reach(self) -> int:
        """The height of it."""
        return self.floor - math.ceil((1 - self.needs.reach) * self.needs.display[1]) * bool(self.toolbar)

    @property
    def least_scene(self) -> float:
        return LEAST_SCENE * math.prod(self.needs.display) / (1 - _GRAPHS * bool(self.needs.graphs))

    def column(self, height: int) -> int:
        """The width of a panel beside a scene of this height, or 0 if there is no room."""
        width = min(round(_COLUMN * self.size), int(self.width - self.least_scene / max(height, 1)) - 1)
        return width if width >= _LEAST_COLUMN * self.size else 0

    def story_height(self, width: int) -> int:
        pad = pad_of(self.size)
        style = RowStyle(self.size, width - 2 * pad, self.needs.theme, self.needs.from_right)
        return max(height_of(story, style) for story in self.needs.stories) + 2 * pad

    def layout(self, scene: Rect, story: Rect, controls: Rect) -> Iterator[ScreenLayout]:
        """Unless a row or a line would not fit."""
        size, rows = self.size, self.needs.rows
        room = inside(controls, size)
        is_short = self.story_height(story[2]) > story[3]
        pager = bool(self.toolbar) and (is_short or len(flow(rows, room, size, False)) > 1)
        pages = flow(rows, room, size, pager)
        is_whole = all(
            rect[1] >= room[1] and _fits(rect, room, page.get(-1)) for page in pages for rect in page.values()
        )
        if is_whole and (not is_short or story[3] >= _LEAST_STORY * size):
            shown = controls if controls[3] else None
            yield ScreenLayout(scene, size, story=story, controls=shown, toolbar=self.toolbar, has_pager=pager)


def _fits(rect: Rect, room: Rect, pager: Rect | None) -> bool:
    foot = pager[1] if pager and rect != pager and rect[0] == pager[0] else room[1] + room[3]
    return rect[1] + rect[3] <= foot


def _heights(room: _Room, most: int) -> Sequence[int]:
    """Those that the controls might take, from none."""
    return [*range(0, most, room.size // 2 + 1), most] if most >= 0 else []


def _in_a_column(room: _Room) -> Iterator[ScreenLayout]:
    """The story over the controls, beside the scene."""
    width, floor = room.column(room.floor), room.floor
    if width:
        kept = min(room.story_height(width), round(0.4 * floor))
        for height in _heights(room, min(room.within_reach, floor - kept)):
            scene = (width, 0, room.width - width, floor)
            yield from room.layout(scene, (0, 0, width, floor - height), (0, floor - height, width, height))


def _along_the_foot(room: _Room, story_beside: bool) -> list[ScreenLayout]:
    """The controls in a strip, with the story beside the scene or beneath it."""
    found: list[ScreenLayout] = []
    for height in _heights(room, min(room.within_reach, room.floor // 2)):
        floor = room.floor - height
        controls = (0, floor, room.width, height)
        if not story_beside:
            tall = min(room.story_height(room.width), floor - math.ceil(room.least_scene / room.width))
            found += room.layout((0, 0, room.width, floor - tall), (0, floor - tall, room.width, tall), controls)
        elif width := room.column(floor):
            found += room.layout((width, 0, room.width - width, floor), (0, 0, width, floor), controls)
    return found


def _for_picker(room: _Room, is_beside: bool) -> list[ScreenLayout]:
    spare = 1 - room.least_scene / (room.width * room.floor)
    if is_beside:
        height, width = min(room.within_reach, room.floor), int(spare * room.width)
        scene = (width, 0, room.width - width, room.floor)
    else:
        height, width = min(room.within_reach, int(spare * room.floor)), room.width
        scene = (0, 0, room.width, room.floor - height)
    picker = (0, room.floor - height, width, height)
    is_roomy = min(width, height) >= 11 * room.size
    return [ScreenLayout(scene, room.size, picker=picker, toolbar=room.toolbar)] * is_roomy


def _pages(layout: ScreenLayout, needs: Needs) -> float:
    """Controls that are out of sight are worse than words that are."""
    if not layout.story:
        return 0
    size = layout.size
    controls = len(flow(needs.rows, inside(layout.controls, size), size, layout.has_pager)) if layout.controls else 1
    story = _Room(needs, size, 0, None).story_height(layout.story[2]) / layout.story[3]
    return 2 * controls + math.ceil(story)


def _with_graphs(layout: ScreenLayout, shape: Size | None) -> ScreenLayout:
    """Beneath the scene or beside it, whichever leaves it larger."""
    if not shape:
        return layout
    left, top, width, height = layout.scene
    across, down = int(_GRAPHS * width), min(int(_GRAPHS * height), width // 2)
    beneath = (left, top, width, height - down), (left, top + height - down, width, down)
    beside = (left, top, width - across, height), (left + width - across, top, across, height)
    scene, graphs = max(beneath, beside, key=lambda pair: min(pair[0][2] / shape[0], pair[0][3] / shape[1]))
    return replace(layout, scene=scene, graphs=graphs)


def _mirrored(layout: ScreenLayout, width: int) -> ScreenLayout:
    return replace(layout, **{name: (width - x - w, y, w, h) for name, (x, y, w, h) in layout.rects.items()})  # type: ignore[arg-type]
