"""The picker of exhibits, with a picture of each and in a long show a tab for each topic, and the list of languages."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.view import Viewport
from app.shows.topics import OTHERS, by_topic
from app.ui.toolbar import round_button
from app.ui.ui_state import HitArea, UiState
from app.ui.widgets import between, panel, rounded

_LEAST_TILE = 7
_MOST_TILE = 17
_TAB = 10
_WIDEST_TAB = 12
_LEAST_BELOW_TABS = 12
"""In sizes of ordinary words."""
_MOST_UNGROUPED = 24
_PICTURE_SHAPE = 16 / 9
_TITLE_LINES = 2


@dataclass(frozen=True)
class _Tile:
    words: str
    current: bool
    picture: Path | None = None


@dataclass(frozen=True)
class _Block:
    """Tiles in rows."""

    tiles: tuple[_Tile, ...]
    columns: int
    tile: Size
    pictured: bool
    corner: Size = (0, 0)
    """Within the card's margin."""

    def cells(self, card: Size, size: int) -> Iterator[Rect]:
        left, top = (card[axis] + self.corner[axis] + size // 2 for axis in (0, 1))
        for number in range(len(self.tiles)):
            row, column = divmod(number, self.columns)
            yield left + column * self.tile[0], top + row * self.tile[1], *self.tile


def picker(viewport: Viewport, ui_state: UiState, room: Rect) -> tuple[list[Card], list[HitArea]]:
    """The one that is open, within `room`. A touch beside it closes it."""
    size = viewport.text
    pictured = ui_state.picker == "exhibits"
    tiles, choices = _choices(viewport, ui_state)
    topics, tabs = _topics(viewport, ui_state, room[2:])
    groups = [places for _, places in topics] or [list(range(len(tiles)))]
    most = max(map(len, groups))
    above = _extent(tabs)[1] + size // 2 * bool(topics)
    side = round(3.4 * size)
    columns, rows, tile = _grid(most, (room[2], room[3] - above), size, pictured)
    paged = columns * rows < most
    if paged:
        columns, rows, tile = _grid(most, (room[2], room[3] - above - side), size, pictured)
    each = columns * rows
    pages = [
        (group, places[at : at + each]) for group, places in enumerate(groups) for at in range(0, len(places), each)
    ]
    opening = next((number for number, (_, places) in enumerate(pages) if topics and ui_state.place in places), 0)
    group, places = pages[(opening + ui_state.page) % len(pages)]

    inner = max(columns * tile[0], _extent(tabs)[0])
    pad = size // 2
    width, height = inner + 2 * pad, above + rows * tile[1] + 2 * pad + side * paged
    spare = room[2] - width
    rect = (room[0] + (spare // 2 if pictured else spare), room[1] + (room[3] - height) // 2 * pictured, width, height)
    corner = ((inner - columns * tile[0]) // 2, above)
    shown = _Block(tuple(tiles[place] for place in places), columns, tile, pictured, corner)
    headings = tuple(replace(tab, current=number == group) for number, tab in enumerate(tabs.tiles))
    tabs = replace(tabs, tiles=headings, tile=(inner // tabs.columns, tabs.tile[1]))
    cards = [_card((tabs, shown), rect, size, viewport.theme)]
    targets = [HitArea("chooser", rect)]
    for number, cell in enumerate(tabs.cells(rect[:2], size)):
        first = [group for group, _ in pages].index(number)
        targets.append(HitArea(f"topic.{number}", cell, picker=ui_state.picker, page=first - opening))
    for place, cell in zip(places, shown.cells(rect[:2], size), strict=True):
        name, control, value = choices[place]
        targets.append(HitArea(name, cell, control, value, picker=""))
    for way, name in ((-1, "previous"), (1, "next")) if paged else ():
        cell = (rect[0] + width // 2 + (way - 1) * side // 2, rect[1] + height - side - pad // 2, side, side)
        cards.append(round_button(name, cell, round(0.88 * side), False, viewport.theme))
        targets.append(HitArea(f"page.{name}", cell, picker=ui_state.picker, page=ui_state.page + way))
    return cards, targets


def _choices(viewport: Viewport, ui_state: UiState) -> tuple[list[_Tile], list[tuple[str, str, int | str]]]:
    """With each tile, its target's name, control and value."""
    translator = viewport.translator
    if ui_state.picker == "exhibits":
        tiles = [
            _Tile(translator.tr(exhibit.title), place == ui_state.place, exhibit.picture)
            for place, exhibit in enumerate(ui_state.exhibits)
        ]
        return tiles, [(f"exhibit.{place}", "program", place) for place in range(len(tiles))]
    tiles = [_Tile(language.name, language == translator.language) for language in translator.languages]
    return tiles, [(f"language.{language.code}", "language", language.code) for language in translator.languages]


def _topics(viewport: Viewport, ui_state: UiState, room: Size) -> tuple[list[tuple[str, list[int]]], _Block]:
    """Each topic's places in a long show, and a tab for each. There are none where they would crowd out pictures."""
    size = viewport.text
    none = _Block((), 1, (0, 0), False)
    if ui_state.picker != "exhibits" or len(ui_state.exhibits) <= _MOST_UNGROUPED:
        return [], none
    topics = by_topic(viewport.translator.tr(exhibit.topic or OTHERS) for exhibit in ui_state.exhibits)
    rows = math.ceil(len(topics) / max((room[0] - size) // (_TAB * size), 1))
    columns = math.ceil(len(topics) / rows)
    tile = (min(_WIDEST_TAB * size, (room[0] - size) // columns), round(3.2 * size))
    if len(topics) < 2 or rows * tile[1] > room[1] - _LEAST_BELOW_TABS * size:
        return [], none
    return list(topics.items()), _Block(tuple(_Tile(topic, False) for topic in topics), columns, tile, False)


def _extent(block: _Block) -> Size:
    return block.columns * block.tile[0], math.ceil(len(block.tiles) / block.columns) * block.tile[1]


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
def _card(blocks: tuple[_Block, ...], rect: Rect, size: int, theme: Theme) -> Card:
    image = panel(rect[2:], size, theme.panel)
    for block in blocks:
        for tile, cell in zip(block.tiles, block.cells((0, 0), size), strict=True):
            image.paste(_tile_image(tile, block.tile, size, theme, block.pictured), cell[:2])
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
    lettering = TextStyle(round(size * (0.85 if pictured else 1.1)), theme.font)
    while len(lines := lettering.wrap(tile.words, extent[0] - size)) > _TITLE_LINES and lettering.size > 6:
        lettering = TextStyle(lettering.size - 1, theme.font)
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
