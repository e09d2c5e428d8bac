"""Panels of text at the display's own resolution."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from app.display.fonts import LARGE, SMALL, text_mask
from app.display.palettes import Colour
from app.errors import UserError

PLAIN: Colour = (235, 240, 245)
ACCENT: Colour = (255, 214, 90)
_BACKING = (8, 12, 22)

Line = Sequence[tuple[str, Colour]]
"""Pieces of text, side by side."""


class Lettering:
    """Lines `height` pixels tall, in a TrueType `font` or else the pixel font."""

    def __init__(self, height: int, font: Path | None = None) -> None:
        self.height = height
        self._cell = LARGE if height > 14 else SMALL
        try:
            self._font = ImageFont.truetype(font, height * 0.8) if font else None
        except OSError:
            raise UserError(f"{font}: this is not a TrueType or OpenType font that can be read.") from None

    def width(self, text: str) -> int:
        if self._font:
            return round(self._font.getlength(text))
        return round(len(text) * self._cell[0] * self.height / self._cell[1])

    def wrap(self, text: str, width: int) -> list[str]:
        """Break at spaces, or anywhere in a script that has none."""
        lines = []
        for rest in text.splitlines():
            while len(rest) > 1 and self.width(rest) > width:
                fits = next(count for count in range(1, len(rest)) if self.width(rest[: count + 1]) > width)
                cut = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip()
            lines.append(rest)
        return lines

    def panel(self, lines: Sequence[Line], width: int | None = None, opacity: int = 235) -> Image.Image:
        """With a `width`, lines are centred in it. Otherwise they start at the left, and the panel fits them."""
        margin = self.height // 3
        widths = [sum(self.width(text) for text, _ in line) for line in lines]
        size = (width or max(widths) + 4 * margin, len(lines) * self.height + 2 * margin)
        image = Image.new("RGBA", size, (*_BACKING, opacity))
        for row, (line, taken) in enumerate(zip(lines, widths, strict=True)):
            x = (width - taken) // 2 if width else 2 * margin
            for text, colour in line:
                image.paste((*colour, 255), (x, margin + row * self.height), self._mask(text))
                x += self.width(text)
        return image

    def _mask(self, text: str) -> Image.Image:
        size = (max(self.width(text), 1), self.height)
        if self._font:
            mask = Image.new("L", size)
            ImageDraw.Draw(mask).text((0, self.height / 2), text, 255, self._font, anchor="lm")
            return mask
        mask = text_mask(text, self._cell).convert("L")
        if mask.size == size:
            return mask
        return mask.resize((mask.width * 3, mask.height * 3), Image.Resampling.NEAREST).resize(
            size, Image.Resampling.BOX
        )
