"""The kinds of row that the side cards are made of. Each is measured first, and drawn only when it changes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from PIL import Image

from app.drawing.palettes import Colour
from app.drawing.text import TextStyle
from app.drawing.theme import Role, Theme
from app.ui.icons import icon
from app.ui.widgets import between, draw_slider, rounded

_MOST_STARS = 3


@dataclass(frozen=True)
class RowStyle:
    """The size, width and theme of a panel's rows."""

    size: int
    """Of the words."""
    width: int
    theme: Theme
    from_right: bool
    touching: bool

    @property
    def plain(self) -> TextStyle:
        return TextStyle(self.size, self.theme.font)

    @property
    def bold(self) -> TextStyle:
        return TextStyle(self.size, self.theme.font, bold=True)

    @property
    def small(self) -> TextStyle:
        return TextStyle(max(round(self.size * 0.8), min(self.size, 11)), self.theme.font)

    @property
    def icon(self) -> int:
        return round(self.size * 2.2)

    @property
    def indent(self) -> int:
        """Of words beside an icon."""
        return self.icon + self.size // 2

    def stamp(self, image: Image.Image, mask: Image.Image, colour: Colour, x: int, y: int) -> None:
        """`x` is from the side at which reading starts."""
        image.paste((*colour, 255), (self.width - x - mask.width if self.from_right else x, y), mask)

    def write(self, image: Image.Image, lettering: TextStyle, lines: list[str], role: Role, x: int, y: int) -> int:
        """Returns the y beneath them."""
        colour = self.theme.colour(role)
        for number, line in enumerate(lines):
            self.stamp(image, lettering.piece(line, colour).mask, colour, x, y + number * lettering.height)
        return y + len(lines) * lettering.height


class Row(ABC):
    """The protocol of a row in a side panel."""

    @abstractmethod
    def height(self, style: RowStyle) -> int: ...

    @abstractmethod
    def draw(self, image: Image.Image, style: RowStyle) -> None: ...


@dataclass(frozen=True)
class TextRow(Row):
    """A row of wrapped words."""

    text: str
    heading: bool = False

    def height(self, style: RowStyle) -> int:
        return len(self._lettering(style).wrap(self.text, style.width, even=False)) * style.plain.height

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        lettering = self._lettering(style)
        lines = lettering.wrap(self.text, style.width, even=False)
        style.write(image, lettering, lines, "accent" if self.heading else "text", 0, 0)

    def _lettering(self, style: RowStyle) -> TextStyle:
        return style.bold if self.heading else style.plain


@dataclass(frozen=True)
class FigureRow(Row):
    """A row with a label and a figure."""

    label: str
    figure: str

    def height(self, style: RowStyle) -> int:
        return max(len(self._lines(style, 0)), 1) * style.plain.height

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        self._write(image, style, 0, 0, "quiet")

    def _lines(self, style: RowStyle, indent: int) -> list[str]:
        """The figure's room grows in whole steps, so that the label does not twitch with the digits."""
        kept = -(-style.bold.width(self.figure) // style.size) * style.size + style.size // 3
        return style.plain.wrap(self.label, max(style.width - indent - kept, style.size))

    def _write(self, image: Image.Image, style: RowStyle, x: int, y: int, role: Role) -> int:
        figure = style.bold.piece(self.figure, style.theme.text)
        style.stamp(image, figure.mask, figure.colour, style.width - figure.width, y)
        return style.write(image, style.plain, self._lines(style, x) or [""], role, x, y)


@dataclass(frozen=True)
class SliderRow(FigureRow):
    """A row with a slider."""

    position: float = 0
    chosen: bool = False
    knob: str = ""
    """The name of the knob that turns it, if one is connected."""
    frame: int = 0

    def height(self, style: RowStyle) -> int:
        indent = self._indent(style)
        name = len(style.small.wrap(self.knob, style.width - indent)) * style.small.height
        words = max(len(self._lines(style, indent)), 1) * style.plain.height
        return max(name + words, style.icon * bool(self.knob)) + self.thumb(style) + style.size // 6

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        colour = theme.accent if self.chosen else theme.second
        indent = self._indent(style)
        y = style.write(image, style.small, style.small.wrap(self.knob, style.width - indent), "quiet", indent, 0)
        self._write(image, style, indent, y, "text")
        if self.knob:
            style.stamp(image, icon("knob", style.icon, self.frame), colour, 0, 0)
        thumb = self.thumb(style)
        draw_slider(image, (0, image.height - thumb, style.width, thumb), self.position, colour, theme)

    @staticmethod
    def thumb(style: RowStyle) -> int:
        return round(style.size * (1.7 if style.touching else 0.62))

    def _indent(self, style: RowStyle) -> int:
        return style.indent if self.knob else 0


@dataclass(frozen=True)
class ButtonRow(Row):
    """A row with one button."""

    text: str
    pressed: bool = False

    def height(self, style: RowStyle) -> int:
        return max(len(self._lines(style)) * style.bold.height + style.size, round(2.9 * style.size))

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        image.paste((*theme.second, 255), mask=rounded(image.size, style.size))
        edge = max(style.size // 10, 1)
        inside = rounded((image.width - 2 * edge, image.height - 2 * edge), style.size - edge)
        image.paste(
            (*(theme.second if self.pressed else between(theme.panel, theme.second, 0.12)), 255), (edge, edge), inside
        )
        lines = self._lines(style)
        top = (image.height - len(lines) * style.bold.height) // 2
        for number, line in enumerate(lines):
            piece = style.bold.piece(line, theme.panel if self.pressed else theme.text)
            piece.draw(image, (image.width - piece.width) // 2, top + number * style.bold.height)

    def _lines(self, style: RowStyle) -> list[str]:
        return style.bold.wrap(self.text, style.width - style.size)


@dataclass(frozen=True)
class ButtonBar(Row):
    """A row of buttons. Side by side. Each has its words, an icon or none, and whether it is lit."""

    faces: tuple[tuple[str, str, bool], ...]

    def height(self, style: RowStyle) -> int:
        return round((3.1 if any(picture for _, picture, _ in self.faces) else 2.3) * style.size)

    def cells(self, style: RowStyle) -> list[tuple[int, int]]:
        """The left and the width of each."""
        gap = max(style.size // 5, 1)
        pitch = (style.width + gap) / len(self.faces)
        cells = [(round(number * pitch), round(pitch) - gap) for number in range(len(self.faces))]
        return cells[::-1] if style.from_right else cells

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        for (words, picture, lit), (left, width) in zip(self.faces, self.cells(style), strict=True):
            face = theme.accent if lit else between(theme.panel, theme.second, 0.18)
            ink = theme.panel if lit else theme.text
            image.paste((*face, 255), (left, 0), rounded((width, image.height), style.size // 2))
            top = 0
            if picture:
                top = round(1.9 * style.size)
                image.paste((*ink, 255), (left + (width - top) // 2, style.size // 8), icon(picture, top))
            lettering = TextStyle(round(style.size * 0.68) if picture else style.size, theme.font, bold=not picture)
            room = width - max(style.size // 5, 2)
            lines = [words]
            while max(map(lettering.width, lines), default=0) > room and lettering.size > 6:
                lettering = replace(lettering, size=lettering.size - 1)
                if not picture and lettering.size < 0.85 * style.size and " " in words:
                    lines = _halved(words)
            y = (top + image.height - len(lines) * lettering.height) // 2
            for number, line in enumerate(lines):
                piece = lettering.piece(line, ink)
                piece.draw(image, left + (width - piece.width) // 2, y + number * lettering.height)


def _halved(words: str) -> list[str]:
    spaces = [place for place, letter in enumerate(words) if letter == " "]
    middle = min(spaces, key=lambda place: abs(2 * place - len(words)))
    return [words[:middle], words[middle + 1 :]]


@dataclass(frozen=True)
class HintRow(Row):
    """A picture of a control, its name, and what it does."""

    kind: str
    name: str
    does: str
    frame: int = 0

    def height(self, style: RowStyle) -> int:
        name, does = self._lines(style)
        return max(len(name) * style.small.height + len(does) * style.plain.height, style.icon)

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        name, does = self._lines(style)
        style.stamp(image, icon(self.kind, style.icon, self.frame), style.theme.accent, 0, 0)
        y = style.write(image, style.small, name, "quiet", style.indent, 0)
        style.write(image, style.plain, does, "text", style.indent, y)

    def _lines(self, style: RowStyle) -> tuple[list[str], list[str]]:
        room = style.width - style.indent
        return style.small.wrap(self.name, room), style.plain.wrap(self.does, room, even=False)


@dataclass(frozen=True)
class MeterRow(Row):
    """How far a challenge has come, and a star for each time that it was met."""

    share: float
    stars: int
    count: str = ""

    def height(self, style: RowStyle) -> int:
        return round(1.4 * style.size)

    def draw(self, image: Image.Image, style: RowStyle) -> None:
        theme = style.theme
        side = image.height
        stars = min(self.stars, _MOST_STARS)
        count = style.bold.piece(self.count and f" {self.count}", theme.text)
        length = max(style.width - side * (stars + 1) - count.width - side // 4, side)
        thickness = max(side // 2, 2)
        faint = between(theme.panel, theme.quiet, 0.3)
        top = (side - thickness) // 2
        style.stamp(image, rounded((length, thickness), thickness), faint, 0, top)
        if self.share:
            filled = max(round(self.share * length), thickness)
            style.stamp(image, rounded((filled, thickness), thickness), theme.accent, 0, top)
        style.stamp(image, count.mask, theme.text, length, 0)
        for star in range(stars + 1):
            colour = theme.accent if star else faint
            style.stamp(image, icon("challenge", side), colour, style.width - side * (star + 1), 0)
