"""Panels of text at the display's own resolution."""

import io
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from app.config.files import naming
from app.display.fonts import LARGE, SMALL, Cell, pixel_font, text_mask
from app.display.palettes import Colour
from app.errors import UserError

PLAIN: Colour = (235, 240, 245)
ACCENT: Colour = (255, 214, 90)
QUIET: Colour = (130, 200, 255)
_BACKING = (8, 12, 22)
_LEAST_LEGIBLE = 11
_NO_CHARACTER = "\uffff"
_FROM_LEFT, _FROM_RIGHT = "\u200e", "\u200f"
"""Invisible marks that give a line its direction."""

Line = Sequence[tuple[str, Colour]]
"""Pieces of text, side by side. The first stands at the right if it runs from the right."""


def check_letters(text: str, font: Path | None, where: object) -> None:
    """Refuse text that would be drawn as empty boxes, or with its letters unjoined or backwards."""
    face = _face(font, 16) if font else pixel_font(LARGE)
    letters = [letter for letter in dict.fromkeys(_tidy(text)) if not letter.isspace() and not _invisible(letter)]
    shaped = [letter for letter in letters if _needs_shaping(letter)]
    lacking = [letter for letter in letters if _lacks(face, letter)]
    if lacking := lacking or ([] if font else shaped):
        raise UserError(
            f"{where}: {font.name if font else 'the built-in font'} cannot draw {' '.join(lacking[:8])}. "
            'Name a TrueType font that can, at the top of the show: font = "FILE.ttf"'
        )
    if shaped and face.layout_engine != ImageFont.Layout.RAQM:
        raise UserError(f"{where}: this script needs the FriBiDi library. On Debian, install libfribidi0.")


def runs_from_right(paragraph: str) -> bool:
    """By Unicode's rule: its first letter that has a direction decides."""
    directions = (unicodedata.bidirectional(letter) for letter in paragraph)
    return next((direction for direction in directions if direction in ("L", "R", "AL")), "L") != "L"


@lru_cache(256)
def words_mask(text: str, font: Path | None, cell: Cell, scale: int, room: int) -> Image.Image:
    """A line of a show's words for an indexed screen, cut to `room` pixels. `font` draws what the pixel font cannot."""
    text = " ".join(_tidy(text).splitlines())
    mask = _one_bit(text, font, cell, scale)
    while mask.width > room and text:
        text = text[:-1].rstrip()
        mask = _one_bit(f"{text}\u2026", font, cell, scale)
    return mask


def _one_bit(text: str, font: Path | None, cell: Cell, scale: int) -> Image.Image:
    visible = "".join(letter for letter in text if not _invisible(letter))
    pixels = pixel_font(cell)
    if not font or not any(_needs_shaping(letter) or _lacks(pixels, letter) for letter in visible.replace(" ", "")):
        return text_mask(visible, cell, scale)
    height = cell[1] * scale
    face = _face(font, max(height * 0.76, _LEAST_LEGIBLE))
    mask = Image.new("1", (max(round(face.getlength(text, "1")), 1), max(height, _LEAST_LEGIBLE + 4)))
    ImageDraw.Draw(mask).text((0, mask.height / 2), text, 1, face, anchor="lm")
    return mask


def _lacks(face: ImageFont.FreeTypeFont, letter: str) -> bool:
    return _outline(face, letter) == _outline(face, _NO_CHARACTER)


def _tidy(text: str) -> str:
    """Some editors save an accent apart from its letter."""
    return unicodedata.normalize("NFC", text).replace("\t", " ")


def _invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf"


def _needs_shaping(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL", "NSM")


@lru_cache(2048)
def _outline(face: ImageFont.FreeTypeFont, letter: str) -> bytes:
    return bytes(face.getmask(letter))


@lru_cache(8)
def _face(font: Path, size: float) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(io.BytesIO(_font_bytes(font)), size)
    except OSError:
        _font_bytes.cache_clear()
        raise UserError(f"{font}: this is not a TrueType or OpenType font.") from None


@lru_cache(2)
def _font_bytes(font: Path) -> bytes:
    """Kept in memory: FreeType maps a file, and would crash if that were overwritten or its drive pulled out."""
    with naming(font):
        return font.read_bytes()


class Lettering:
    """Lines `height` pixels tall, in a TrueType `font` or else the pixel font."""

    def __init__(self, height: int, font: Path | None = None) -> None:
        self.height = height
        self._cell = LARGE if height > 14 else SMALL
        self._font = _face(font, height * 0.76) if font else None

    def width(self, text: str) -> int:
        if self._font:
            return round(self._font.getlength(text))
        return round(len(text) * self._cell[0] * self.height / self._cell[1])

    def wrap(self, text: str, width: int) -> list[str]:
        """Into lines of about equal length, if that takes no more of them. Each keeps its paragraph's direction."""
        text = _tidy(text) if self._font else "".join(letter for letter in _tidy(text) if not _invisible(letter))
        lines = []
        for paragraph in text.strip().splitlines():
            full = self._broken(paragraph.strip(), width)
            even = self._broken(paragraph.strip(), min(self.width(paragraph) // len(full) + 4 * self.height, width))
            from_right = runs_from_right(paragraph)
            lines += [self.directed(line, from_right) for line in (even if len(even) == len(full) else full)]
        return lines

    def directed(self, text: str, from_right: bool) -> str:
        """So that it runs this way, whatever letter it starts with. The pixel font runs only from the left."""
        if not self._font or runs_from_right(text) == from_right:
            return text
        return (_FROM_RIGHT if from_right else _FROM_LEFT) + text

    def _broken(self, rest: str, width: int) -> list[str]:
        """At spaces, or anywhere in a script that has none."""
        lines = []
        while len(rest) > 1 and self.width(rest) > width:
            fits = max(bisect(range(1, len(rest)), width, key=lambda count: self.width(rest[:count])), 1)
            cut = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        return [*lines, rest]

    def panel(self, lines: Sequence[Line], width: int | None = None, opacity: int = 235) -> Image.Image:
        """With a `width`, lines are centred in it. Otherwise they start at the left, and the panel fits them."""
        margin = self.height // 3
        widths = [sum(self.width(text) for text, _ in line) for line in lines]
        size = (width or max(widths) + 4 * margin, len(lines) * self.height + 2 * margin)
        image = Image.new("RGBA", size, (*_BACKING, opacity))
        for row, (line, taken) in enumerate(zip(lines, widths, strict=True)):
            x = (width - taken) // 2 if width else 2 * margin
            for text, colour in reversed(line) if line and runs_from_right(line[0][0]) else line:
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
