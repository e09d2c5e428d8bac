"""The picker of exhibits, with a picture of each and in a long show a tab for each topic."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from app.config.localized_text import phrase
from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.text import TextStyle
from app.drawing.theme import Theme
from app.drawing.translator import Translator
from app.shows.topics import OTHERS, by_topic
from app.ui.panel_rows import ButtonBar
from app.ui.panels import PanelItem, Panels, target
from app.ui.ui_state import HitArea, UiState
from app.ui.widgets import between, outlined, rounded, track_colour

_LEAST_TILE = 7
_MOST_TILE = 17
_TAB = 10
_PAGER = 3.2
_WIDEST_TAB = 12
_LEAST_BELOW_TABS = 12
"""In sizes of ordinary words."""
_MOST_UNGROUPED = 24
_PICTURE_SHAPE = 16 / 9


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


def picker(panels: Panels, state: UiState, room: Rect, size: int) -> None:
    translator = panels.translator
    tiles = [
        _Tile(translator.tr(exhibit.title), place == state.place, exhibit.picture)
        for place, exhibit in enumerate(state.exhibits)
    ]
    topics, tabs = _topics(translator, state, room[2:], size)
    groups = [places for _, places in topics] or [list(range(len(tiles)))]
    most = max(map(len, groups))
    above = _extent(tabs)[1] + size // 2 * bool(topics)
    pager = round(_PAGER * size)
    columns, rows, tile = _grid(most, (room[2], room[3] - above), size)
    paged = columns * rows < most
    if paged:
        columns, rows, tile = _grid(most, (room[2], room[3] - above - pager), size)
    each = columns * rows
    pages = [
        (group, places[at : at + each]) for group, places in enumerate(groups) for at in range(0, len(places), each)
    ]
    opening = next((number for number, (_, places) in enumerate(pages) if topics and state.place in places), 0)
    turned = state.pages.get("picker", 0)
    group, places = pages[(opening + turned) % len(pages)]

    inner = room[2] - size
    spare = 0 if topics else (room[3] - size - pager * paged - rows * tile[1]) // 2
    corner = ((inner - columns * tile[0]) // 2, above + max(spare, 0))
    shown = _Block(tuple(tiles[place] for place in places), columns, tile, True, corner)
    headings = tuple(replace(tab, current=number == group) for number, tab in enumerate(tabs.tiles))
    tabs = replace(tabs, tiles=headings, tile=(inner // tabs.columns, tabs.tile[1]))
    panels.cards.append(_card((tabs, shown), room, size, panels.theme))
    for number, (tab, cell) in enumerate(zip(tabs.tiles, tabs.cells(room[:2], size), strict=True)):
        first = [group for group, _ in pages].index(number)
        panels.targets.append(HitArea(f"topic.{number}", cell, turns=("picker", first - opening), words=tab.words))
    for place, cell in zip(places, shown.cells(room[:2], size), strict=True):
        panels.targets.append(HitArea(f"exhibit.{place}", cell, "program", place, picker="", words=tiles[place].words))
    if paged:
        faces = tuple((translator.tr(words), "", False) for words in (phrase("Page before"), phrase("More")))
        ways = {"previous": -1, "next": 1}.items()
        turners = tuple(target(f"page.{name}", turns=("picker", turned + way)) for name, way in ways)
        width = min(inner, 16 * size)
        rect = (room[0] + (room[2] - width) // 2, room[1] + room[3] - pager, width, pager - size // 2)
        panels.place(PanelItem(ButtonBar(faces), turners), rect, size)


def _topics(
    translator: Translator, ui_state: UiState, room: Size, size: int
) -> tuple[list[tuple[str, list[int]]], _Block]:
    """Each topic's places in a long show, and a tab for each. There are none where they would crowd out pictures."""
    none = _Block((), 1, (0, 0), False)
    if len(ui_state.exhibits) <= _MOST_UNGROUPED:
        return [], none
    topics = by_topic(translator.tr(exhibit.topic or OTHERS) for exhibit in ui_state.exhibits)
    rows = math.ceil(len(topics) / max((room[0] - size) // (_TAB * size), 1))
    columns = math.ceil(len(topics) / rows)
    tile = (min(_WIDEST_TAB * size, (room[0] - size) // columns), round(3.2 * size))
    if len(topics) < 2 or rows * tile[1] > room[1] - _LEAST_BELOW_TABS * size:
        return [], none
    return list(topics.items()), _Block(tuple(_Tile(topic, False) for topic in topics), columns, tile, False)


def _extent(block: _Block) -> Size:
    return block.columns * block.tile[0], math.ceil(len(block.tiles) / block.columns) * block.tile[1]


@lru_cache(8)
def _grid(count: int, room: Size, size: int) -> tuple[int, int, Size]:
    """The columns, the rows and a tile's size: the largest with which all fit, or else the least."""
    across, down = room[0] - size, room[1] - size
    for width in range(_MOST_TILE * size, _LEAST_TILE * size - 1, -1):
        tile = (width, round((width - size) / _PICTURE_SHAPE) + round(3.1 * size))
        columns, rows = max(across // tile[0], 1), max(down // tile[1], 1)
        if columns * rows >= count and tile[0] <= across and tile[1] <= down:
            rows = math.ceil(count / columns)
            return math.ceil(count / rows), rows, tile
    return columns, rows, tile


@lru_cache(2)
def _card(blocks: tuple[_Block, ...], rect: Rect, size: int, theme: Theme) -> Card:
    image = Image.new("RGBA", rect[2:], theme.panel)
    for block in blocks:
        for tile, cell in zip(block.tiles, block.cells((0, 0), size), strict=True):
            image.paste(_tile_image(tile, block.tile, size, theme, block.pictured), cell[:2])
    return Card(image, rect[:2])


@lru_cache(64)
def _tile_image(tile: _Tile, extent: Size, size: int, theme: Theme, pictured: bool) -> Image.Image:
    image = Image.new("RGBA", extent, theme.panel)
    gap = size // 5
    face = theme.accent if tile.current else between(theme.panel, theme.quiet, 0.08)
    rim = theme.accent if tile.current else track_colour(theme)
    image.alpha_composite(outlined((extent[0] - 2 * gap, extent[1] - 2 * gap), size // 2, face, rim), (gap, gap))
    top = 0
    if pictured:
        shape = (extent[0] - size, round((extent[0] - size) / _PICTURE_SHAPE))
        image.paste(_picture(tile.picture, shape, theme), (size // 2, size // 2), rounded(shape, size // 3))
        top = shape[1] + size // 2 - gap
    lettering = TextStyle(round(size * (0.9 if pictured else 1.1)), theme.font)
    lettering, lines = lettering.fitted(tile.words, extent[0] - size, extent[1] - top - 2 * gap)
    pieces = [[lettering.piece(line, theme.panel if tile.current else theme.text)] for line in lines]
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
