"""The band beneath the picture: a title, a caption and the logo."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from app.drawing.geometry import Size
from app.drawing.palettes import Colour
from app.drawing.text import Line, TextStyle, check_letters
from app.drawing.theme import Theme
from app.drawing.view import text_size
from app.errors import UserError
from app.ui.widgets import brand_image

_TITLE_SCALE = 1.35
_MOST_SHARE = 0.3
_LEAST_TEXT = 7
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caption:
    """The words of the caption bar."""

    title: str
    text: str
    again: str = ""
    """The text in a second language."""


@lru_cache(64)
def caption_bar_for(caption: Caption, display: Size, theme: Theme, others: tuple[Caption, ...] = ()) -> Image.Image:
    """It has room for the `others` too. Where it would crowd the picture out, its words are smaller."""
    try:
        for text in (caption.title, caption.text, caption.again):
            check_letters(text, theme.font, f"The caption of {caption.title!r}")
    except UserError as error:
        log.warning("%s", error)
    size, height = _size_and_height(others or (caption,), display, theme)
    width = display[0]
    logo = _logo(width, size, theme)
    room = _room(width, size, theme)
    beside = logo.width + size if logo else 0
    lines: list[Line] = [
        [lettering.piece(line, colour)] for lettering, line, colour in _lines(caption, room, size, theme)
    ]
    body = TextStyle(size, theme.font)
    words = body.block(lines, theme.panel, width=room, centred=True)
    image = Image.new("RGBA", (width, height), theme.panel)
    image.paste(words, (min((width - room) // 2, width - room - size - beside), max((height - words.height) // 2, 0)))
    if logo:
        image.alpha_composite(logo, (width - beside, max((height - logo.height) // 2, 0)))
    return image


@lru_cache(64)
def _size_and_height(captions: tuple[Caption, ...], display: Size, theme: Theme) -> tuple[int, int]:
    size = text_size(display, theme)
    while True:
        room = _room(display[0], size, theme)
        logo = _logo(display[0], size, theme)
        heights = [sum(lettering.height for lettering, _, _ in _lines(each, room, size, theme)) for each in captions]
        height = max(*heights, logo.height if logo else 0) + size // 2 * 2
        if height <= display[1] * _MOST_SHARE or size <= _LEAST_TEXT:
            return size, min(height, display[1] // 2)
        size = min(size - 1, round(size * 0.9))


def _lines(caption: Caption, room: int, size: int, theme: Theme) -> Iterator[tuple[TextStyle, str, Colour]]:
    body = TextStyle(size, theme.font)
    parts = (
        (_heading(size, theme), caption.title, theme.accent),
        (body, caption.text, theme.text),
        (body, caption.again, theme.quiet),
    )
    for lettering, text, colour in parts:
        yield from ((lettering, line, colour) for line in lettering.wrap(text, room))


def _heading(size: int, theme: Theme) -> TextStyle:
    return TextStyle(round(size * _TITLE_SCALE), theme.font, bold=True)


def _logo(width: int, size: int, theme: Theme) -> Image.Image | None:
    return brand_image(theme, (min(7 * size, width // 5), 3 * size))


def _room(width: int, size: int, theme: Theme) -> int:
    """For the words. On a wide display they stay in its middle, whatever stands beside them."""
    logo = _logo(width, size, theme)
    beside = logo.width + size if logo else 0
    return width - 2 * size - beside * (2 if width > 45 * size else 1)
