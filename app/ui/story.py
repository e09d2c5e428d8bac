"""The panel of words: the title, one thing to do, and the caption or the guide. It is broken into lines and pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image

from app.drawing.text import TextStyle
from app.drawing.theme import Role
from app.ui.icons import icon
from app.ui.panel_rows import RowStyle
from app.ui.widgets import between, fitted_picture, rounded, track_colour

Kind = Literal["title", "heading", "text", "quiet", "task heading", "task", "meter", "photo"]
_LETTERING: dict[Kind, tuple[float, bool, Role]] = {
    "title": (1.35, True, "accent"),
    "heading": (1, True, "second"),
    "text": (1, False, "text"),
    "quiet": (1, False, "quiet"),
    "task heading": (0.9, True, "accent"),
    "task": (1.08, False, "text"),
}
"""The scale, whether it is bold, and the colour."""
_IN_THE_BOX = ("task heading", "task", "meter")
_GAP, _INSET, _METER, _PHOTO = 0.7, 0.6, 1.7, 9
"""In sizes of the words."""
_MOST_STARS = 3


@dataclass(frozen=True)
class Paragraph:
    """A part of the story."""

    kind: Kind
    text: str = ""
    photo: Path | None = None


@dataclass(frozen=True)
class Meter:
    """How far a challenge has come, with a star for each time that it was met; or the time that is left."""

    share: float = 0
    stars: int | None = None
    count: str = ""


@dataclass(frozen=True)
class Line:
    """A line of a paragraph, or a gap."""

    height: int
    part: Paragraph | None = None
    is_boxed: bool = False


Page = tuple[Line, ...]


def height_of(story: tuple[Paragraph, ...], style: RowStyle) -> int:
    return sum(line.height for block in _blocks(story, style, _PHOTO * style.size) for line in block)


@lru_cache(16)
def pages_of(story: tuple[Paragraph, ...], style: RowStyle, height: int) -> tuple[Page, ...]:
    """A block that does not fit starts a page, unless it is longer than one."""
    pages: list[list[Line]] = [[]]
    for block in _blocks(story, style, min(_PHOTO * style.size, height)):
        whole = sum(line.height for line in block)
        for number, line in enumerate(block):
            wanted = whole if number == 0 and whole <= height and len(pages[-1]) > 2 else line.height
            if pages[-1] and sum(each.height for each in pages[-1]) + wanted > height:
                if not line.part and number:
                    continue
                pages.append([])
            if line.part or pages[-1] or line.is_boxed:
                pages[-1].append(line)
    return tuple(tuple(page) for page in pages if any(line.part for line in page)) or ((),)


@lru_cache(64)
def _blocks(story: tuple[Paragraph, ...], style: RowStyle, photo_height: int) -> Sequence[Page]:
    """The lines that belong together, each group after a gap."""
    inset = Line(round(_INSET * style.size / 2), is_boxed=True)
    blocks: list[list[Line]] = []
    before = None
    for paragraph in story:
        is_boxed = paragraph.kind in _IN_THE_BOX
        if is_boxed and before in _IN_THE_BOX:
            blocks[-1].pop()
        elif before != "heading":
            blocks.append([*[Line(round(_GAP * style.size))] * bool(blocks), *[inset] * is_boxed])
        blocks[-1] += [*_lines(paragraph, style, photo_height), *[inset] * is_boxed]
        before = paragraph.kind
    return [tuple(block) for block in blocks]


def _lines(paragraph: Paragraph, style: RowStyle, photo_height: int) -> Iterator[Line]:
    is_boxed = paragraph.kind in _IN_THE_BOX
    if paragraph.photo:
        yield Line(fitted_picture(paragraph.photo, (style.width, photo_height), "photo").height, paragraph)
    elif paragraph.kind == "meter":
        yield Line(round(_METER * style.size), paragraph, is_boxed)
    else:
        lettering = _lettering(paragraph.kind, style)
        for line in lettering.wrap(paragraph.text, style.width - 2 * _inset(style) * is_boxed, even=False):
            yield Line(lettering.height, Paragraph(paragraph.kind, line), is_boxed)


def _inset(style: RowStyle) -> int:
    return round(_INSET * style.size)


def _lettering(kind: Kind, style: RowStyle) -> TextStyle:
    """A title is no larger than the other words where few of those fit on a line."""
    scale, bold, _ = _LETTERING[kind]
    return style.lettering(scale if style.width > 12 * style.size else min(scale, 1), bold)


def draw_line(line: Line, meter: Meter, style: RowStyle) -> Image.Image:
    theme = style.theme
    back = between(theme.panel, theme.accent, 0.1) if line.is_boxed else theme.panel
    image = Image.new("RGBA", (style.width, max(line.height, 1)), back)
    if line.is_boxed:
        style.stamp(image, Image.new("L", (max(style.size // 7, 2), image.height), 255), theme.accent, 0, 0)
    match line.part:
        case Paragraph(photo=Path() as photo):
            picture = fitted_picture(photo, image.size, "photo")
            image.alpha_composite(picture, ((image.width - picture.width) // 2, 0))
        case Paragraph("meter"):
            _draw_meter(image, meter, style)
        case Paragraph(kind, text):
            colour = theme.colour(_LETTERING[kind][2])
            mask = _lettering(kind, style).piece(text, colour).mask
            style.stamp(image, mask, colour, _inset(style) * line.is_boxed, 0)
    return image


def _draw_meter(image: Image.Image, meter: Meter, style: RowStyle) -> None:
    theme = style.theme
    start, side = _inset(style), round(1.3 * style.size)
    top = (image.height - side) // 2
    stars = 0 if meter.stars is None else min(meter.stars + 1, _MOST_STARS)
    count = style.lettering(bold=True).piece(meter.count and f" {meter.count} ", theme.text)
    length = max(style.width - 2 * start - side * stars - count.width - side // 4, side)
    for share, colour, thickness in ((1, track_colour(theme), side // 5), (meter.share, theme.accent, side // 2)):
        if share:
            thickness = max(thickness, 2)
            bar = rounded((max(round(share * length), thickness), thickness), thickness)
            style.stamp(image, bar, colour, start, top + (side - thickness) // 2)
    style.stamp(image, count.mask, theme.text, start + length, top)
    for star in range(stars):
        colour = theme.accent if star < (meter.stars or 0) else track_colour(theme)
        style.stamp(image, icon("challenge", side), colour, style.width - start - side * (stars - star), top)
