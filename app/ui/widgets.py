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


def outlined(size: Size, radius: int, face: Colour, rim: Colour) -> Image.Image:
    image = panel(size, radius, rim)
    edge = max(radius // 6, 1)
    image.paste((*face, 255), (edge, edge), rounded((size[0] - 2 * edge, size[1] - 2 * edge), radius - edge))
    return image


def track_colour(theme: Theme) -> Colour:
    return between(theme.panel, theme.quiet, 0.8)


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
    thin = max(thickness // 2, 2)
    image.paste(track_colour(theme), (left, top + (height - thin) // 2), rounded((width, thin), thin))
    image.paste(
        colour, (left, track_top), rounded((width, thickness), thickness).crop((0, 0, reach + height // 2, thickness))
    )
    image.paste(colour, (left + reach, top), rounded((height, height), height))


@lru_cache(8)
def brand_image(theme: Theme, room: Size) -> Image.Image | None:
    """The theme's logo over its name, or whichever it has, as large as fits."""
    parts = []
    for_name = (room[1] // 3 if theme.logo else room[1]) * bool(theme.name)
    if theme.logo:
        parts.append(fitted_picture(theme.logo, (room[0], room[1] - for_name), "logo"))
    lettering, lines = TextStyle(room[1] // 3, theme.font, bold=True).fitted(theme.name, room[0], for_name)
    if lines:
        parts.append(lettering.block([[lettering.piece(line, theme.quiet)] for line in lines], None, centred=True))
    if not parts:
        return None
    image = Image.new("RGBA", (max(part.width for part in parts), sum(part.height for part in parts)))
    for part, top in zip(parts, (0, parts[0].height), strict=False):
        image.paste(part, ((image.width - part.width) // 2, top))
    return image


@lru_cache(8)
def fitted_picture(path: Path, room: Size, kind: str) -> Image.Image:
    """As large as fits, and never stretched."""
    picture = _picture(path, kind)
    return picture.resize(letterbox(picture.size, room)[2:], Image.Resampling.LANCZOS)


@lru_cache(4)
def _picture(path: Path, kind: str) -> Image.Image:
    return read_image(path, kind)
