"""The picture of the staff's panel on the glass."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from app.drawing.geometry import Rect, Size
from app.drawing.overlay import Card
from app.drawing.palettes import Colour
from app.drawing.text import TextStyle
from app.drawing.theme import THEMES
from app.ui.widgets import outlined

Face = tuple[str, str]
"""A button's name and words."""
_THEME = THEMES["dark"]
"""Not the show's, whose colours or font may be the very trouble."""


class GlassCard(NamedTuple):
    """The panel's card, and where each of its buttons is on the display."""

    card: Card
    targets: dict[str, Rect]


@lru_cache(2)
def glass_card(rows: tuple[str | tuple[Face, ...], ...], display: Size) -> GlassCard:
    """Each row is a heading or some buttons. It stands in the middle."""
    unit = max(min(display) // 11, 16)
    gap = unit // 5
    width, height = 7 * unit, len(rows) * (unit + gap) + 3 * gap
    left, top = (display[0] - width) // 2, (display[1] - height) // 2
    image = outlined((width, height), 2 * gap, _THEME.background, _THEME.quiet)
    targets = {}
    for number, row in enumerate(rows):
        y = 2 * gap + number * (unit + gap)
        if isinstance(row, str):
            _write(image, row, (0, y, width, unit), TextStyle(unit // 2, bold=True), _THEME.accent)
            continue
        across = (width - 3 * gap) // len(row)
        for place, (name, words) in enumerate(row):
            x, size = 2 * gap + place * across, (across - gap, unit)
            image.alpha_composite(outlined(size, gap, _THEME.panel, _THEME.quiet), (x, y))
            _write(image, words, (x, y, *size), TextStyle(round(0.38 * unit)), _THEME.text)
            targets[name] = (left + x, top + y, *size)
    return GlassCard(Card(image, (left, top)), targets)


def _write(image: Image.Image, words: str, rect: Rect, lettering: TextStyle, colour: Colour) -> None:
    run = lettering.piece(words, colour)
    run.draw(image, rect[0] + (rect[2] - run.width) // 2, rect[1] + (rect[3] - lettering.height) // 2)
