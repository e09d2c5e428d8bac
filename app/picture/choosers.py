"""The picker of exhibits, with a picture of each, and the list of languages."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from app.display.lettering import Lettering
from app.display.overlay import Card
from app.display.surface import Rect, Size
from app.display.theme import Theme
from app.display.view import Viewport
from app.picture.cards import between, panel, rounded
from app.picture.toolbar import round_button
from app.picture.visitor import Target, Visitor

_LEAST_TILE = 7
_MOST_TILE = 17
"""In sizes of ordinary words, across."""
_PICTURE_SHAPE = 16 / 9
_TITLE_LINES = 2


@dataclass(frozen=True)
class _Tile:
    words: str
    current: bool
    picture: Path | None = None


def chooser(viewport: Viewport, visitor: Visitor, room: Rect) -> tuple[list[Card], list[Target]]:
    """The one that is open, within `room`. A touch beside it closes it."""
    wording = viewport.wording
    size = viewport.text
    choices: list[tuple[str, str, int | str]]
    if visitor.chooser == "exhibits":
        tiles = [
            _Tile(wording.of(exhibit.title), place == visitor.place, exhibit.picture)
            for place, exhibit in enumerate(visitor.exhibits)
        ]
        choices = [(f"exhibit.{place}", "program", place) for place in range(len(tiles))]
    else:
        tiles = [_Tile(language.name, language == wording.language) for language in wording.languages]
        choices = [(f"language.{language.code}", "language", language.code) for language in wording.languages]
    pictured = visitor.chooser == "exhibits"
    side = round(3.4 * size)
    columns, rows, tile = _grid(len(tiles), room[2:], size, pictured)
    paged = columns * rows < len(tiles)
    if paged:
        columns, rows, tile = _grid(len(tiles), (room[2], room[3] - side), size, pictured)
    pages = math.ceil(len(tiles) / (columns * rows))
    first = visitor.page % pages * columns * rows
    shown = tuple(tiles[first : first + columns * rows])
    pad = size // 2
    width, height = columns * tile[0] + 2 * pad, rows * tile[1] + 2 * pad + side * paged
    spare = room[2] - width
    rect = (room[0] + (spare // 2 if pictured else spare), room[1] + (room[3] - height) // 2 * pictured, width, height)
    cards = [_card(shown, rect, columns, tile, size, viewport.theme, pictured)]
    targets = [Target("chooser", rect)]
    for number, (name, control, value) in enumerate(choices[first : first + len(shown)]):
        cell = (rect[0] + pad + number % columns * tile[0], rect[1] + pad + number // columns * tile[1], *tile)
        targets.append(Target(name, cell, control, value, chooser=""))
    for way, name in ((-1, "previous"), (1, "next")) if paged else ():
        cell = (rect[0] + width // 2 + (way - 1) * side // 2, rect[1] + height - side - pad // 2, side, side)
        cards.append(round_button(name, cell, round(0.88 * side), False, viewport.theme))
        targets.append(Target(f"page.{name}", cell, chooser=visitor.chooser, page=visitor.page + way))
    return cards, targets


@lru_cache(8)
def _grid(count: int, room: Size, size: int, pictured: bool) -> tuple[int, int, Size]:
    """The columns, the rows and a tile's size: the largest with which all fit, or else the least."""
    across, down = room[0] - size, room[1] - size
    if not pictured:
        tile = (min(9 * size, across), round(3.2 * size))
        rows = min(max(down // tile[1], 1), count)
        return min(math.ceil(count / rows), max(across // tile[0], 1)), rows, tile
    for width in range(_MOST_TILE * size, _LEAST_TILE * size - 1, -1):
        tile = (width, round((width - size) / _PICTURE_SHAPE) + round(3.1 * size))
        columns, rows = max(across // tile[0], 1), max(down // tile[1], 1)
        if columns * rows >= count and tile[0] <= across and tile[1] <= down:
            rows = math.ceil(count / columns)
            return math.ceil(count / rows), rows, tile
    return columns, rows, tile


@lru_cache(2)
def _card(
    tiles: tuple[_Tile, ...], rect: Rect, columns: int, tile: Size, size: int, theme: Theme, pictured: bool
) -> Card:
    image = panel(rect[2:], size, theme.panel)
    for number, each in enumerate(tiles):
        at = (size // 2 + number % columns * tile[0], size // 2 + number // columns * tile[1])
        image.paste(_tile_image(each, tile, size, theme, pictured), at)
    return Card(image, rect[:2])


@lru_cache(64)
def _tile_image(tile: _Tile, extent: Size, size: int, theme: Theme, pictured: bool) -> Image.Image:
    image = Image.new("RGBA", extent, theme.panel)
    gap = size // 5
    face = theme.accent if tile.current else between(theme.panel, theme.quiet, 0.14)
    image.paste((*face, 255), (gap, gap), rounded((extent[0] - 2 * gap, extent[1] - 2 * gap), size // 2))
    top = 0
    if pictured:
        shape = (extent[0] - size, round((extent[0] - size) / _PICTURE_SHAPE))
        image.paste(_picture(tile.picture, shape, theme), (size // 2, size // 2), rounded(shape, size // 3))
        top = shape[1] + size // 2 - gap
    lettering = Lettering(round(size * (0.85 if pictured else 1.1)), theme.font)
    while len(lines := lettering.wrap(tile.words, extent[0] - size)) > _TITLE_LINES and lettering.size > 6:
        lettering = Lettering(lettering.size - 1, theme.font)
    pieces = [[lettering.piece(line, theme.panel if tile.current else theme.text)] for line in lines[:_TITLE_LINES]]
    if pieces:
        words = lettering.block(pieces, face, centred=True)
        image.paste(words, ((extent[0] - words.width) // 2, (top + extent[1] - words.height) // 2))
    return image


def _picture(path: Path | None, size: Size, theme: Theme) -> Image.Image:
    """Plain until it has been made. Anybody may empty a cache."""
    if path:
        with suppress(OSError), Image.open(path) as picture:
            return ImageOps.fit(picture.convert("RGBA"), size, Image.Resampling.BICUBIC)
    return Image.new("RGBA", size, theme.background)
