"""The band beneath the picture: a title, a caption and the logo."""

import logging
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image

from app.display.lettering import Lettering, Line, check_letters
from app.display.overlay import Card
from app.display.surface import Size
from app.display.theme import Theme
from app.display.view import text_size
from app.errors import UserError
from app.picture.cards import logo_image

_TITLE_SCALE = 1.35
_MOST_SHARE = 0.3
_LEAST_TEXT = 7
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caption:
    title: str
    text: str
    aside: str = ""
    """Follows the title, where there is room."""


@lru_cache(64)
def band_for(caption: Caption, display: Size, theme: Theme) -> Card:
    """Its height does not depend on the aside. Where it would crowd the picture out, its words are smaller."""
    try:
        check_letters(caption.title + caption.text, theme.font, f"The caption of {caption.title!r}")
    except UserError as error:
        log.warning("%s", error)
    size = text_size(display, theme)
    image = _lettered(caption, display[0], size, theme)
    while image.height > display[1] * _MOST_SHARE and size > _LEAST_TEXT:
        size = min(size - 1, round(size * 0.9))
        image = _lettered(caption, display[0], size, theme)
    image = image.crop((0, 0, image.width, min(image.height, display[1] // 2)))
    return Card(image, (0, display[1] - image.height))


def _lettered(caption: Caption, width: int, size: int, theme: Theme) -> Image.Image:
    heading = Lettering(round(size * _TITLE_SCALE), theme.font, bold=True)
    body = Lettering(size, theme.font)
    logo = logo_image(theme.logo, (min(7 * size, width // 5), 3 * size)) if theme.logo else None
    beside = logo.width + size if logo else 0
    room = width - 2 * size - beside * (2 if width > 45 * size else 1)
    lines: list[Line] = [[heading.piece(line, theme.accent)] for line in heading.wrap(caption.title, room)]
    aside = [body.piece(f"     {line}", theme.second) for line in body.wrap(caption.aside, width * 2)[:1]]
    if lines and sum(piece.width for piece in [*lines[-1], *aside]) <= room:
        lines[-1] = [*lines[-1], *aside]
    lines += [[body.piece(line, theme.text)] for line in body.wrap(caption.text, room)]
    words = body.block(lines, theme.panel, width=room, centred=True)
    margin = size // 2
    image = Image.new("RGBA", (width, max(words.height, logo.height if logo else 0) + 2 * margin), theme.panel)
    image.paste(words, (min((width - room) // 2, width - room - size - beside), (image.height - words.height) // 2))
    if logo:
        image.alpha_composite(logo, (width - beside, (image.height - logo.height) // 2))
    return image
