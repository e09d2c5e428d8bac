"""The rows of the controls panel. Each has a fixed height, so that nothing moves under a finger as words change."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from PIL import Image

from app.drawing.geometry import Rect
from app.drawing.palettes import Colour
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.ui.icons import icon
from app.ui.widgets import between, draw_slider, outlined

LINE = 1.35
"""Like every height here, it is in sizes of the words."""
TALLEST = 4.1
_SMALL = 0.8
_THUMB, _THIN_THUMB = 1.6, 0.62


@dataclass(frozen=True)
class RowStyle:
    """The size, width and theme of a panel's rows."""

    size: int
    """Of the words."""
    width: int
    theme: Theme
    from_right: bool

    def lettering(self, scale: float = 1, bold: bool = False) -> TextStyle:
        return TextStyle(max(round(self.size * scale), min(self.size, 11)), self.theme.font, bold)

    def stamp(self, image: Image.Image, mask: Image.Image, colour: Colour, x: int, y: int) -> None:
        """`x` is from the side at which reading starts."""
        image.paste((*colour, 255), (self.width - x - mask.width if self.from_right else x, y), mask)

    def write(
        self,
        image: Image.Image,
        text: str,
        box: Rect,
        colour: Colour,
        lettering: TextStyle,
        align: Literal["start", "centre", "end"] = "start",
    ) -> int:
        """As large as fits the box, and in the middle of its height. Returns the width that it took."""
        left, top, width, height = box
        lettering, lines = lettering.fitted(text, width, height)
        top += (height - len(lines) * lettering.height) // 2
        for number, line in enumerate(lines):
            mask = lettering.piece(line, colour).mask
            spare = (width - mask.width) * ("start", "centre", "end").index(align) // 2
            self.stamp(image, mask, colour, left + spare, top + number * lettering.height)
        return max(map(lettering.width, lines), default=0)


class Row(ABC):
    """The base class of a row in a panel."""

    @property
    @abstractmethod
    def height(self) -> float: ...

    @abstractmethod
    def draw(self, image: Image.Image, style: RowStyle) -> None: ...


@dataclass(frozen=True)
class FigureRow(Row):
    """A row with a label and perhaps a figure."""

    label: str
    figure: str = ""

    @property
    def height(self) -> float:
        return LINE

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        self._write(image, style, style.theme.quiet)

    def _write(self, image: Image.Image, style: RowStyle, colour: Colour) -> None:
        """The figure's room grows in whole steps, so that the label does not twitch with the digits."""
        line, half = round(LINE * style.size), style.width // 2
        box = (style.width - half, 0, half, line)
        taken = style.write(image, self.figure, box, style.theme.text, style.lettering(bold=True), "end")
        kept = -(-taken // style.size) * style.size + style.size // 3
        style.write(image, self.label, (0, 0, style.width - kept, line), colour, style.lettering())


@dataclass(frozen=True)
class GaugeRow(FigureRow):
    """A row that shows where a knob stands."""

    position: float = 0
    chosen: bool = False

    @property
    def height(self) -> float:
        return LINE + _THIN_THUMB + 0.15

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        self._write(image, style, theme.text)
        thumb = round(_THIN_THUMB * style.size)
        box = (0, image.height - thumb, style.width, thumb)
        draw_slider(image, box, self.position, theme.accent if self.chosen else theme.second, theme)


@dataclass(frozen=True)
class SliderRow(Row):
    """A slider, under its label and over its figure and the names of its ends."""

    label: str
    figure: str
    position: float
    ends: tuple[str, str]
    chosen: bool = False
    knob: str = ""
    """The name of the knob that turns it, if one is connected."""
    frame: int = 0

    @property
    def height(self) -> float:
        return TALLEST

    @staticmethod
    def thumb(size: int) -> int:
        return round(_THUMB * size)

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme, width = style.theme, style.width
        colour = theme.accent if self.chosen else theme.second
        line, thumb, small = round(LINE * style.size), self.thumb(style.size), style.lettering(_SMALL)
        bold, figure, kept = style.lettering(0.86, bold=True), self.figure, 0
        top, height = line + thumb, image.height - line - thumb
        if self.knob:
            kept = style.write(image, self.knob, (width - width // 3, 0, width // 3, line), theme.quiet, small, "end")
            kept += line + style.size // 4
            style.stamp(image, icon("knob", line, self.frame), colour, width - kept, 0)
        elif figure and 2 * max(map(small.width, self.ends)) > width - 4 * style.size:  # the ends need its room
            kept = style.write(image, figure, (width - width // 3, 0, width // 3, line), theme.text, bold, "end")
            figure, kept = "", max(kept, 3 * style.size) + style.size // 4
        style.write(image, self.label, (0, 0, width - kept, line), theme.text, style.lettering(bold=True))
        draw_slider(image, (0, line, width, thumb), self.position, colour, theme)
        taken = style.write(image, figure, (width // 4, top, width // 2, height), theme.text, bold, "centre")
        side = (width - max(taken, 3 * style.size * bool(taken)) - style.size) // 2
        first, last = self.ends[::-1] if style.from_right else self.ends  # a track runs from the left in any language
        style.write(image, first, (0, top, side, height), theme.quiet, small)
        style.write(image, last, (width - side, top, side, height), theme.quiet, small, "end")


@dataclass(frozen=True)
class ButtonBar(Row):
    """A row of buttons. Each has its words, an icon or none, and whether it is lit."""

    faces: tuple[tuple[str, str, bool], ...]

    @property
    def height(self) -> float:
        return 3.3 if any(picture for _, picture, _ in self.faces) else 2.9

    def cells(self, style: RowStyle) -> list[tuple[int, int]]:
        """The start and the width of each, in the order of reading."""
        gap = max(style.size // 4, 1)
        pitch = (style.width + gap) / len(self.faces)
        return [(round(number * pitch), round(pitch) - gap) for number in range(len(self.faces))]

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        for (words, picture, lit), (start, width) in zip(self.faces, self.cells(style), strict=True):
            face = theme.accent if lit else between(theme.panel, theme.second, 0.08)
            ink = theme.panel if lit else theme.text
            button = outlined((width, image.height), style.size // 2, face, theme.accent if lit else theme.second)
            image.alpha_composite(button, (style.width - start - width if style.from_right else start, 0))
            pad = max(style.size // 6, 2)
            top = round(1.9 * style.size) if picture else pad
            if picture:
                side = round(1.75 * style.size)
                style.stamp(image, icon(picture, side), ink, start + (width - side) // 2, pad + 1)
            box = (start + pad, top, width - 2 * pad, image.height - top - pad)
            style.write(image, words, box, ink, style.lettering(0.85 if picture else 1, bold=not picture), "centre")


@dataclass(frozen=True)
class HintRow(Row):
    """A picture of a control, its name, and what it does."""

    kind: str
    name: str
    does: str
    frame: int = 0

    @property
    def height(self) -> float:
        return 2.5

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        side = round(2.2 * style.size)
        style.stamp(image, icon(self.kind, side, self.frame), theme.accent, 0, (image.height - side) // 2)
        left, top = side + style.size // 2, round(1.1 * style.size)
        style.write(image, self.name, (left, 0, style.width - left, top), theme.quiet, style.lettering(_SMALL))
        style.write(
            image, self.does, (left, top, style.width - left, image.height - top), theme.text, style.lettering()
        )
