"""Text and shapes in palette indices. Index 0 is transparent."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw

from app.drawing.pixel_fonts import SMALL, Cell, text_mask
from app.drawing.text import words_mask

Align = Literal["left", "centre", "right"]


@lru_cache(64)
def circle_mask(radius: int, filled: bool = True) -> Image.Image:
    """A midpoint circle, `2 * radius + 1` across."""
    mask = Image.new("1", (2 * radius + 1,) * 2)
    pen = ImageDraw.Draw(mask)
    x, y = radius, 0
    error = 1 - radius
    while x >= y:
        for across, down in ((x, y), (x, -y), (y, x), (y, -x)):
            ends = [(radius - across, radius + down), (radius + across, radius + down)]
            if filled:
                pen.line(ends, 1)
            else:
                pen.point(ends, 1)
        y += 1
        if error >= 0:
            x -= 1
            error -= 2 * x
        error += 2 * y + 1
    return mask


class Canvas:
    """An image of palette indices, drawn on with Pillow."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._image = Image.new("P", size)
        self._pen = ImageDraw.Draw(self._image)
        self.touched = True
        """Whether it may have changed since the screen last took it."""

    @property
    def image(self) -> Image.Image:
        self.touched = True
        return self._image

    @property
    def pen(self) -> ImageDraw.ImageDraw:
        """Pillow's lines, polygons and the rest."""
        self.touched = True
        return self._pen

    def clear(self, colour: int = 0) -> None:
        self.box(0, 0, *self.size, colour)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if width > 0 and height > 0:
            self.image.paste(colour, (x, y, x + width, y + height))

    def outline(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.pen.rectangle((x, y, x + width - 1, y + height - 1), outline=colour)

    def circle(self, x: int, y: int, radius: int, colour: int, filled: bool = True) -> None:
        self.image.paste(colour, (x - radius, y - radius), circle_mask(radius, filled))

    def text(
        self, x: int, y: int, text: str, colour: int, align: Align = "left", cell: Cell = SMALL, scale: int = 1
    ) -> None:
        """One line, with its top at `y`."""
        self.stamp_text(x, y, text_mask(text, cell, scale), colour, align)

    def words(
        self,
        x: int,
        y: int,
        text: str,
        colour: int,
        font: Path | None,
        room: int,
        align: Align = "left",
        cell: Cell = SMALL,
        scale: int = 1,
    ) -> None:
        """A line of words in any script. It takes a smaller size, and is then cut short, to fit `room`."""
        mask = words_mask(text, font, cell, scale, room)
        self.stamp_text(x, y - (mask.height - cell[1] * scale) // 2, mask, colour, align)

    def stamp_text(self, x: int, y: int, mask: Image.Image, colour: int, align: Align) -> None:
        shift = {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
        self.image.paste(colour, (x - shift, y), mask)
