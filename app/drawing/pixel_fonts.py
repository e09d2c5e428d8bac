"""The pixel fonts, which cover Latin, Greek and Cyrillic."""

import gzip
import io
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

# Each font's cell.
SMALL = (6, 10)
LARGE = (10, 20)
Cell = tuple[int, int]
_DOTS = {".": (6,), ":": (2, 6)}
"""The small font draws each dot as a cross, which reads as a comma or a plus. These are the rows of square ones."""


@cache
def pixel_font(cell: Cell) -> ImageFont.FreeTypeFont:
    path = Path(__file__).parent / "faces" / f"{cell[0]}x{cell[1]}.pcf.gz"
    unpacked = io.BytesIO(gzip.decompress(path.read_bytes()))  # or FreeType would unpack it again for each glyph
    return ImageFont.truetype(unpacked, cell[1], layout_engine=ImageFont.Layout.BASIC)


@lru_cache(2048)
def _glyph(character: str, cell: Cell) -> Image.Image:
    mask = Image.new("1", cell)
    pen = ImageDraw.Draw(mask)
    if cell == SMALL and character in _DOTS:
        for row in _DOTS[character]:
            pen.rectangle((2, row, 3, row + 1), 1)
    else:
        pen.text((0, 0), character, 1, pixel_font(cell))
    return mask


@lru_cache(512)
def text_mask(text: str, cell: Cell = SMALL, scale: int = 1) -> Image.Image:
    """One line. The mask is shared, so leave it as it is."""
    mask = Image.new("1", (max(cell[0] * len(text), 1), cell[1]))
    for column, character in enumerate(text):
        mask.paste(_glyph(character, cell), (column * cell[0], 0))
    return mask.resize((mask.width * scale, mask.height * scale))
