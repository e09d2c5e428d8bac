"""All text: measured, wrapped, shaped and drawn at the display's own resolution."""

import io
import math
import sys
import unicodedata
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

from app.config.files import os_errors_as_user_errors
from app.drawing.palettes import Colour
from app.drawing.pixel_fonts import LARGE, SMALL, Cell, pixel_font, text_mask
from app.errors import UserError

_LINE_HEIGHT = 1.3
_BASELINE = 0.76
_LEAST_LEGIBLE = 11
_LEAST_FITTED = 5
_NO_CHARACTER = "\uffff"
_FROM_LEFT, _FROM_RIGHT = "\u200e", "\u200f"
"""Invisible marks that give a line its direction."""


def check_letters(text: str, font: Path | None, where: object) -> None:
    """Refuse text that would be drawn as empty boxes, or with its letters unjoined or backwards."""
    face = _face(font, 16)
    letters = _letters(text)
    shaped = any(map(_needs_shaping, letters))
    if not _covering(text, font, 16, bold=False) and (shaped or not _covers(pixel_font(LARGE), letters)):
        lacking = [letter for letter in letters if _lacks(face, letter)]
        raise UserError(
            f"{where}: {font.name if font else 'the built-in font'} cannot draw {' '.join(lacking[:8])}. "
            'Name a TrueType font that can, at the top of the show: font = "FILE.ttf"'
        )
    if shaped and face.layout_engine != ImageFont.Layout.RAQM:
        advice = (
            "Put fribidi-0.dll beside python.exe." if sys.platform == "win32" else "On Debian, install libfribidi0."
        )
        raise UserError(f"{where}: this script needs the FriBiDi library. {advice}")


def runs_from_right(paragraph: str) -> bool:
    """By Unicode's rule: its first letter that has a direction decides."""
    directions = (unicodedata.bidirectional(letter) for letter in paragraph)
    return next((direction for direction in directions if direction in ("L", "R", "AL")), "L") != "L"


@lru_cache(256)
def words_mask(text: str, font: Path | None, cell: Cell, scale: int, room: int) -> Image.Image:
    """A line of a show's words for an indexed screen. `font` draws what the pixel font cannot.

    Where it is wider than `room` pixels it is made smaller, and at the smallest it is cut short.
    """
    text = " ".join(_tidy(text).splitlines())
    mask = one_bit_mask(text, font, cell, scale)
    if mask.width > room and (cell, scale) != (SMALL, 1):
        return words_mask(text, font, cell if scale > 1 else SMALL, max(scale - 1, 1), room)
    while mask.width > room and text:
        text = text[:-1].rstrip()
        mask = one_bit_mask(f"{text}\u2026", font, cell, scale)
    return mask


@lru_cache(128)
def wrapped_in_cells(text: str, font: Path | None, cell: Cell, room: int) -> tuple[str, ...]:
    """For an indexed screen: lines of at most `room` pixels."""
    text = " ".join(_tidy(text).split())
    return tuple(_broken(text, room, lambda line: one_bit_mask(line, font, cell, 1).width)) if text else ()


def _broken(rest: str, width: int, measure: Callable[[str], int]) -> list[str]:
    """At spaces, or anywhere in a script that has none."""
    lines = []
    while len(rest) > 1 and measure(rest) > width:
        fits = max(bisect(range(1, len(rest)), width, key=lambda count: measure(rest[:count])), 1)
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if space > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return [*lines, rest]


def one_bit_mask(text: str, font: Path | None, cell: Cell, scale: int) -> Image.Image:
    visible = "".join(letter for letter in text if not _invisible(letter))
    letters = _letters(text)
    height = cell[1] * scale
    fits_the_art = _covers(pixel_font(cell), letters) and not any(map(_needs_shaping, letters))
    face = None if fits_the_art else _covering(text, font, max(height * 0.76, _LEAST_LEGIBLE), bold=False)
    if not face:
        return text_mask(visible, cell, scale)
    mask = Image.new("1", (max(round(face.getlength(text, "1")), 1), max(height, _LEAST_LEGIBLE + 4)))
    ImageDraw.Draw(mask).text((0, mask.height / 2), text, 1, face, anchor="lm")
    return mask


def _letters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(_tidy(text)) if not letter.isspace() and not _invisible(letter)]


@lru_cache(1024)
def _covering(text: str, font: Path | None, size: float, bold: bool) -> ImageFont.FreeTypeFont | None:
    """The show's font if it has every letter, or else the built-in one if that has."""
    for choice in dict.fromkeys([font, None]):
        if _covers(_face(choice, 16), _letters(text)):
            return _face(choice, size, bold)
    return None


def _covers(face: ImageFont.FreeTypeFont, letters: list[str]) -> bool:
    return not any(_lacks(face, letter) for letter in letters)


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


@lru_cache(32)
def _face(font: Path | None, size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    if font is None:
        return ImageFont.truetype(io.BytesIO(_fira_go(bold)), size)
    try:
        return ImageFont.truetype(io.BytesIO(_font_bytes(font)), size)
    except OSError:
        _font_bytes.cache_clear()
        raise UserError(f"{font}: this is not a TrueType or OpenType font.") from None


@cache
def _fira_go(bold: bool) -> bytes:
    """It has Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Thai and Georgian."""
    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


@lru_cache(2)
def _font_bytes(font: Path) -> bytes:
    """Kept in memory: FreeType maps a file, and would crash if that were overwritten or its drive pulled out."""
    with os_errors_as_user_errors(font):
        return font.read_bytes()


@dataclass(frozen=True)
class TextRun:
    """Words in one size and colour."""

    mask: Image.Image
    colour: Colour
    from_right: bool

    @property
    def width(self) -> int:
        return self.mask.width

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        image.paste((*self.colour, 255), (x, y), self.mask)


Line = Sequence[TextRun]
"""Side by side. The first stands at the right if it runs from the right."""


@dataclass(frozen=True)
class TextStyle:
    """A font at one size, which measures, wraps and draws text.

    `size` is in pixels. Symbols that no outline font here has are drawn in the pixel font.
    """

    size: int
    font: Path | None = None
    bold: bool = False

    @property
    def height(self) -> int:
        return round(self.size * _LINE_HEIGHT)

    def width(self, text: str) -> int:
        return _width(self, text)

    def piece(self, text: str, colour: Colour) -> TextRun:
        return TextRun(_mask(self, text), colour, runs_from_right(text))

    def block(
        self, lines: Sequence[Line], backing: Colour | None, width: int | None = None, centred: bool = False
    ) -> Image.Image:
        """Lines one above another, on a colour or on nothing."""
        widths = [sum(piece.width for piece in line) for line in lines]
        heights = [max((piece.mask.height for piece in line), default=self.height) for line in lines]
        clear = (*lines[0][0].colour, 0) if backing is None else (*backing, 255)
        image = Image.new("RGBA", (max(width or max(widths), 1), sum(heights)), clear)
        y = 0
        for line, taken, height in zip(lines, widths, heights, strict=True):
            x = (image.width - taken) // 2 if centred else 0
            for piece in reversed(line) if line and line[0].from_right else line:
                piece.draw(image, x, y + round((height - piece.mask.height) * _BASELINE))
                x += piece.width
            y += height
        return image

    def wrap(self, text: str, width: int, even: bool = True) -> list[str]:
        """`even` lines are about equally long, if that takes no more. Each keeps its paragraph's direction."""
        return list(_wrapped(self, text, width, even))

    def fitted(self, text: str, width: int, height: int) -> "tuple[TextStyle, tuple[str, ...]]":
        """The largest style, up to this one, in which it fits a box with no word broken, and its lines."""
        return _fitted(self, text, width, height)

    def directed(self, text: str, from_right: bool) -> str:
        """So that it runs this way, whatever letter it starts with."""
        if runs_from_right(text) == from_right:
            return text
        return (_FROM_RIGHT if from_right else _FROM_LEFT) + text


@lru_cache(1024)
def _width(lettering: TextStyle, text: str) -> int:
    face = _covering(text, lettering.font, lettering.size, lettering.bold)
    return math.ceil(face.getlength(text)) if face else len(text) * LARGE[0] * lettering.height // LARGE[1]


@lru_cache(512)
def _wrapped(lettering: TextStyle, text: str, width: int, evenly: bool) -> tuple[str, ...]:
    lines = []
    for paragraph in _tidy(text).strip().splitlines():
        full = _broken(paragraph.strip(), width, lettering.width)
        share = lettering.width(paragraph) // len(full) + 4 * lettering.size
        even = _broken(paragraph.strip(), share, lettering.width) if evenly and share < width else full
        from_right = runs_from_right(paragraph)
        lines += [lettering.directed(line, from_right) for line in (even if len(even) == len(full) else full)]
    return tuple(lines)


@lru_cache(512)
def _fitted(lettering: TextStyle, text: str, width: int, height: int) -> tuple[TextStyle, tuple[str, ...]]:
    while True:
        if lettering.size <= _LEAST_FITTED or all(lettering.width(word) <= width for word in text.split()):
            lines = _wrapped(lettering, text, max(width, 1), True)
            if lettering.size <= _LEAST_FITTED or len(lines) * lettering.height <= height:
                return lettering, lines
        lettering = replace(lettering, size=min(lettering.size - 1, round(0.94 * lettering.size)))


@lru_cache(512)
def _mask(lettering: TextStyle, text: str) -> Image.Image:
    size = (max(lettering.width(text), 1), lettering.height)
    face = _covering(text, lettering.font, lettering.size, lettering.bold)
    if not face:
        return text_mask(text, LARGE).convert("L").resize(size, Image.Resampling.BILINEAR)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).text((0, round(lettering.height * _BASELINE)), text, 255, face, anchor="ls")
    return mask
