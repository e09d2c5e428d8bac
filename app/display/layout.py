"""Where the picture and its caption stand on a display."""

import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from app.display.lettering import ACCENT, PLAIN, QUIET, Lettering, Line, check_letters
from app.display.overlay import Card
from app.display.surface import Rect, Size, letterbox
from app.errors import UserError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Label:
    title: str
    caption: str
    font: Path | None = None
    aside: str = ""
    """Follows the title, where there is room."""


@dataclass(frozen=True)
class Layout:
    area: Rect
    band: Card | None = None
    covers: bool = False
    """The display is too small for both, so the band lies over the picture."""


def line_height(display: Size) -> int:
    return 10 if display[0] < 480 else max(20, min(display) // 36)


@lru_cache(64)
def arrange(picture: Size, display: Size, label: Label | None) -> Layout:
    """A label gets a band of its own beneath the picture, unless that would leave too few pixels to show it whole."""
    whole = letterbox(picture, display)
    if label is None:
        return Layout(whole)
    try:
        check_letters(label.title + label.caption, label.font, f"The caption of {label.title!r}")
    except UserError as error:
        log.warning("%s", error)
    lettering = Lettering(line_height(display), label.font)
    room = display[0] - lettering.height
    lines: list[Line] = [[(line, ACCENT)] for line in lettering.wrap(label.title, room)]
    if lines and label.aside and lettering.width(f"{lines[-1][0][0]}    {label.aside}") <= room:
        for aside in lettering.wrap(label.aside, room):
            lines[-1] = [*lines[-1], ("    ", QUIET), (aside, QUIET)]
    lines += [[(line, PLAIN)] for line in lettering.wrap(label.caption, room)]
    image = lettering.panel(lines, display[0])
    left = display[1] - image.height
    band = Card(image, (0, left))
    if left < min(picture[1], whole[3] * 0.85):
        return Layout(whole, band, covers=True)
    return Layout(letterbox(picture, (display[0], left)), band)


def natural_size(picture: Size, label: Label | None) -> Size:
    """The picture pixel for pixel, with its band beneath."""
    band = arrange(picture, picture, label).band
    return picture[0], picture[1] + (band.image.height if band else 0)
