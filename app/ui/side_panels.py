"""The cards at the picture's side: one of controls and figures, and one that tells the challenge and the guide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.theme import Theme
from app.ui.panel_rows import ButtonBar, Row, RowStyle, SliderRow
from app.ui.placement import FreeSpace
from app.ui.ui_state import HitArea
from app.ui.widgets import panel

_WIDTH = 14
_NARROW_WIDTH = 11
_LEAST_WIDTH = 9
"""In sizes of the words."""
_MOST_SHARE = 0.75
"""Of the display's width."""
_LEAST_SIZE = 7


@dataclass(frozen=True)
class PanelItem:
    """A row of a side panel, and what a touch on it sends."""

    row: Row
    control: str = ""
    """What a touch on it works."""
    value: float | None = None
    commands: tuple[str, ...] = ()
    """For a row of `ButtonBar`."""


@dataclass(frozen=True)
class _Flow:
    """Rows in columns. Their rects are from the card's corner."""

    size: Size
    rects: list[Rect]


def side_cards(
    controls: Sequence[PanelItem],
    story: Sequence[PanelItem],
    style: RowStyle,
    space: FreeSpace,
    heights: tuple[int, int],
    marker: Rect | None,
) -> tuple[list[Card], list[HitArea]]:
    """`heights` are the top of a visitor's reach, and the floor. The words are as large as lets both cards fit.

    The story keeps off the challenge's `marker`. The controls stay where they are.
    """
    for size, spreading in _attempts(style.size, space):
        usual = _WIDTH if style.touching or story else _NARROW_WIDTH
        fitted = replace(style, size=size, width=_width(size, space, usual))
        placed = _place(controls, story, fitted, space, heights, marker, spreading)
        if placed is not None:
            break
    cards: list[Card] = []
    targets: list[HitArea] = []
    for items, flow, rect in placed or ():
        space.taken.append(rect)
        cards.append(_backdrop(rect, fitted.size, fitted.theme))
        targets.append(HitArea("card", rect))
        for item, (x, y, width, height) in zip(items, flow.rects, strict=True):
            at = (rect[0] + x, rect[1] + y)
            cards.append(_row_card(item.row, fitted, at))
            if item.control and fitted.touching:
                targets.append(_target(item, (*at, width, height), fitted))
            if isinstance(item.row, ButtonBar):
                for command, (left, across) in zip(item.commands, item.row.cells(fitted), strict=True):
                    targets.append(HitArea(command, (at[0] + left, at[1], across, height), "command", command))
    return cards, targets


def _attempts(size: int, space: FreeSpace) -> Iterator[tuple[int, bool]]:
    """Sizes of the words, and whether the cards may spread into the picture. Smaller words are the lesser ill."""
    if not space.art:
        yield from ((round(size * share), False) for share in (1, 0.92, 0.85))
    while size > _LEAST_SIZE:
        yield size, True
        size = min(size - 1, round(size * 0.92))
    yield size, True


def _margin(size: int) -> int:
    return round(0.7 * size)


def _width(size: int, space: FreeSpace, usual: int) -> int:
    """Beside a pixel scene it narrows to the surround, where that leaves enough."""
    beside = space.art[0] - 7 * _margin(size) // 2 if space.art else 0
    if beside >= _LEAST_WIDTH * size:
        return min(beside, usual * size)
    return min(usual * size, max(round(0.42 * space.room[0]) - 3 * _margin(size), round(_LEAST_WIDTH * size)))


def _place(
    controls: Sequence[PanelItem],
    story: Sequence[PanelItem],
    style: RowStyle,
    space: FreeSpace,
    heights: tuple[int, int],
    marker: Rect | None,
    spreading: bool,
) -> list[tuple[Sequence[PanelItem], _Flow, Rect]] | None:
    margin = _margin(style.size)
    highest = heights[0]
    floor = heights[1] - margin
    trial = FreeSpace(space.room, space.art)
    trial.taken = list(space.taken)
    placed = []
    corners = [(margin, margin)]
    if controls:
        top = max(highest, margin)
        above_art = space.art[1] - margin if space.art else 0
        flows = [_flow(controls, style, bottom - top) for bottom in (floor, above_art) if bottom > top]
        fitting = {(margin, top, *flow.size): flow for flow in flows if flow.size[0] <= _MOST_SHARE * space.room[0]}
        rect = trial.best(fitting)
        if not rect:
            return None
        trial.taken.append(rect)
        placed.append((controls, fitting[rect], rect))
        beside = rect[0] + rect[2] + margin
        corners += [(margin, rect[1] + rect[3] + margin), *[(beside, margin)] * spreading]
        if highest and space.room[1] > space.room[0]:
            corners.insert(0, (beside, top))
    if story:
        flow = _flow(story, style, floor - margin)
        if space.art:
            corners.append((margin, space.art[1] + space.art[3] + margin))
        if marker:
            trial.taken.append(marker)
            corners += [(margin, marker[1] + marker[3]), *[(marker[0] + marker[2], floor - flow.size[1])] * spreading]
        rect = trial.best((*corner, *flow.size) for corner in corners)
        if not rect:
            return None
        placed.append((story, flow, rect))
    return placed


def _flow(items: Sequence[PanelItem], style: RowStyle, most_height: int) -> _Flow:
    pad = _margin(style.size)
    gap = round(style.size * (0.6 if style.touching else 0.35))
    are_buttons = [isinstance(item.row, ButtonBar) for item in items]
    gaps = [max(style.size // 5, 1) if all(pair) else gap for pair in pairwise([*are_buttons, False])]
    rects = list(_in_columns([item.row.height(style) for item in items], style.width, most_height, pad, gaps))
    return _Flow((rects[-1][0] + style.width + pad, max(y + height for _, y, _, height in rects) + pad), rects)


def _in_columns(heights: Sequence[int], width: int, most_height: int, pad: int, gaps: Sequence[int]) -> Iterator[Rect]:
    x, y = pad, pad
    for height, gap in zip(heights, gaps, strict=True):
        if y > pad and y + height + pad > most_height:
            x, y = x + width + 2 * pad, pad
        yield x, y, width, height
        y += height + gap


def _target(item: PanelItem, rect: Rect, style: RowStyle) -> HitArea:
    x, y, width, height = rect
    slack = style.size // 4
    roomy = (x - 2 * slack, y - slack, width + 4 * slack, height + 2 * slack)
    if not isinstance(item.row, SliderRow):
        return HitArea(item.control, roomy, item.control, item.value)
    half = SliderRow.thumb(style) // 2
    return HitArea(item.control, roomy, item.control, track=(x + half, x + width - half))


@lru_cache(8)
def _backdrop(rect: Rect, size: int, theme: Theme) -> Card:
    return Card(panel(rect[2:], size // 2, theme.panel), rect[:2])


@lru_cache(128)
def _row_card(row: Row, style: RowStyle, at: tuple[int, int]) -> Card:
    image = Image.new("RGBA", (style.width, max(row.height(style), 1)), style.theme.panel)
    row.draw(image, style)
    return Card(image, at)
