"""The pieces that the interface is made of: rounded panels, lines of words on them, sliders and the logo."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from app.config.images import read_image
from app.drawing.geometry import Size, letterbox
from app.drawing.palettes import Colour
from app.drawing.text import Line, TextStyle
from app.drawing.theme import Theme

_FINE = 4


@lru_cache(64)
def rounded(size: Size, radius: int) -> Image.Image:
    """An antialiased mask. It is shared, so leave it as it is."""
    radius = max(min(radius, min(size) // 2), 1)
    disc = Image.new("L", (2 * radius * _FINE,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
    disc = disc.reduce(_FINE)
    mask = Image.new("L", size, 255)
    for right in (0, 1):
        for bottom in (0, 1):
            corner = disc.crop((right * radius, bottom * radius, (right + 1) * radius, (bottom + 1) * radius))
            mask.paste(corner, (right * (size[0] - radius), bottom * (size[1] - radius)))
    return mask


def panel(size: Size, radius: int, colour: Colour) -> Image.Image:
    """Opaque, so that the contrast of words on it does not depend on the picture."""
    image = Image.new("RGBA", size, colour)
    image.putalpha(rounded(size, radius))
    return image


def on_panel(lines: Sequence[Line], lettering: TextStyle, theme: Theme, centred: bool = False) -> Image.Image:
    words = lettering.block(lines, theme.panel, centred=centred)
    across, down = round(lettering.size * 0.7), round(lettering.size * 0.3)
    image = panel((words.width + 2 * across, words.height + 2 * down), lettering.size // 2, theme.panel)
    image.paste(words, (across, down))
    return image


def between(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(start + (end - start) * share) for start, end in zip(one, other, strict=True))
    return red, green, blue


def draw_slider(
    image: Image.Image, box: tuple[int, int, int, int], position: float, colour: Colour, theme: Theme
) -> None:
    """`box` is its left, top, width and height."""
    left, top, width, height = box
    thickness = max(height // 3, 2)
    track_top = top + (height - thickness) // 2
    reach = round(position * (width - height))
    track = between(theme.panel, theme.quiet, 0.3)
    image.paste(track, (left, track_top), rounded((width, thickness), thickness))
    image.paste(
        colour, (left, track_top), rounded((width, thickness), thickness).crop((0, 0, reach + height // 2, thickness))
    )
    image.paste(colour, (left + reach, top), rounded((height, height), height))


@lru_cache(8)
def logo_image(path: Path, room: Size) -> Image.Image:
    """As large as fits, and never stretched."""
    logo = _logo(path)
    return logo.resize(letterbox(logo.size, room)[2:], Image.Resampling.LANCZOS)


@lru_cache(2)
def _logo(path: Path) -> Image.Image:
    return read_image(path, "logo")
