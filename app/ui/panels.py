"""Draws the panels that the layout has placed, and says what a touch on each part sends."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from PIL import Image

from app.config.localized_text import phrase
from app.drawing.geometry import Rect
from app.drawing.overlay import Card
from app.drawing.palettes import Colour
from app.drawing.theme import Theme
from app.drawing.translator import Translator
from app.ui.layout import ScreenLayout, flow, inside
from app.ui.panel_rows import ButtonBar, Row, RowStyle, SliderRow
from app.ui.story import Line, Meter, Paragraph, draw_line, pages_of
from app.ui.ui_state import HitArea

_PAGERS = {"story": phrase("Read on"), "controls": phrase("More controls")}


@dataclass(frozen=True)
class PanelItem:
    """A row, and the target of each of its buttons or of its slider. They get their rectangles when it is placed."""

    row: Row
    targets: tuple[HitArea, ...] = ()


def target(name: str, control: str = "", value: object = None, **more: object) -> HitArea:
    return replace(HitArea(name, (0, 0, 0, 0), control, value), **more)  # type: ignore[arg-type]


@dataclass
class Panels:
    """The cards and the targets of one frame's panels. The later lie over the earlier."""

    theme: Theme
    translator: Translator
    cards: list[Card] = field(default_factory=list)
    targets: list[HitArea] = field(default_factory=list)

    def style(self, size: int, width: int) -> RowStyle:
        return RowStyle(size, width, self.theme, self.translator.language.from_right)

    def fill(self, rect: Rect) -> None:
        self.cards.append(_backdrop(rect, self.theme.panel))

    def place(self, item: PanelItem, rect: Rect, size: int) -> None:
        left, top, width, height = rect
        style = self.style(size, width)
        row = item.row
        self.cards.append(_row_card(row, style, rect))
        if isinstance(row, ButtonBar):
            for each, (words, _, _), (start, across) in zip(item.targets, row.faces, row.cells(style), strict=False):
                x = left + (width - start - across if style.from_right else start)
                self.targets.append(replace(each, rect=(x, top, across, height), words=each.words or words))
        elif isinstance(row, SliderRow):
            half = row.thumb(size) // 2
            track = (left + half, left + width - half)
            side = f", {row.ends[row.position > 0.5]}" * (abs(row.position - 0.5) > 0.1)
            words = f"{row.label}: {row.figure or self.translator.number(round(100 * row.position))}{side}"
            self.targets += (
                replace(each, rect=rect, track=track, position=row.position, words=words) for each in item.targets
            )

    def add_figures(self, items: Sequence[PanelItem], layout: ScreenLayout) -> None:
        """As many as fit the strip."""
        assert layout.figures
        left, top, width, height = layout.figures
        size = layout.size
        room = (left + size, top + size // 3, width - 2 * size, height - size // 2)
        self._add_page(items, flow(tuple(item.row.height for item in items), room, size, False)[0], room, size)

    def add_story_and_controls(
        self,
        story: tuple[Paragraph, ...],
        meter: Meter,
        items: Sequence[PanelItem],
        layout: ScreenLayout,
        turned: dict[str, int],
    ) -> None:
        """`turned` says how often each has had its page turned."""
        assert layout.story
        size = layout.size
        left, top, width, height = inside(layout.story, size)
        style = self.style(size, width)
        pages = pages_of(story, style, height)
        for line in pages[turned["story"] % len(pages)]:
            is_meter = line.part and line.part.kind == "meter"
            self.cards.append(_line_card(line, meter if is_meter else Meter(), style, (left, top)))
            top += line.height
        if not layout.controls:
            return
        room = inside(layout.controls, size)
        heights = tuple(item.row.height for item in items)
        sheets = flow(heights, room, size, layout.has_pager)
        counts = {"story": len(pages), "controls": len(sheets)}
        paged = [name for name, count in counts.items() if count > 1]
        number = self.translator.number
        faces = tuple(
            (f"{self.translator.tr(_PAGERS[name])} {number(turned[name] % counts[name] + 1)}/{counts[name]}", "", False)
            for name in paged
        )
        turners = tuple(target(f"more.{name}", turns=(name, turned[name] + 1)) for name in paged)
        sheet = {place: rect for place, rect in sheets[turned["controls"] % len(sheets)].items() if place >= 0 or paged}
        self._add_page([*items, PanelItem(ButtonBar(faces), turners)], sheet, room, size)

    def _add_page(self, items: Sequence[PanelItem], page: dict[int, Rect], room: Rect, size: int) -> None:
        for number in sorted(page, key=lambda number: number < 0):
            left, top, width, height = page[number]
            if self.translator.language.from_right:
                left = 2 * room[0] + room[2] - left - width
            self.place(items[number], (left, top, width, height), size)


@lru_cache(16)
def _backdrop(rect: Rect, colour: Colour) -> Card:
    return Card(Image.new("RGBA", rect[2:], colour), rect[:2])


@lru_cache(128)
def _row_card(row: Row, style: RowStyle, rect: Rect) -> Card:
    image = Image.new("RGBA", rect[2:], style.theme.panel)
    row.draw(image, style)
    return Card(image, rect[:2])


@lru_cache(128)
def _line_card(line: Line, meter: Meter, style: RowStyle, at: tuple[int, int]) -> Card:
    return Card(draw_line(line, meter, style), at)
