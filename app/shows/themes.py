"""A show's `[theme]`: one of the built-in themes, with changes."""

import logging
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import numpy as np
from PIL import Image, ImageColor
from pydantic import AfterValidator, Field

from app.config.asset import Asset
from app.config.images import read_image
from app.config.schema import Model, UserPath, short_repr
from app.drawing.palettes import Colour
from app.drawing.text import check_letters
from app.drawing.theme import LEAST_CONTRAST, THEMES, Role, Theme, contrast
from app.errors import UserError

_RAMPS = ("ramp", "waves")
_LEAST_LOGO_CONTRAST = 2
log = logging.getLogger(__name__)


def _colour(text: str) -> str:
    """As "#rrggbb". Brand guides often leave the # out."""
    text = text.strip()
    try:
        red, green, blue = ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text)[:3]
    except ValueError:
        raise ValueError(f'{short_repr(text)} is not a colour. Write one such as "#1e2c48" or "navy".') from None
    return f"#{red:02x}{green:02x}{blue:02x}"


_Colour = Annotated[str, Field(max_length=40), AfterValidator(_colour)]
_Ramp = Annotated[list[_Colour], Field(min_length=2, max_length=16)]


class ThemeTable(Model):
    """A show's `[theme]`."""

    base: Literal["dark", "light"] = "dark"
    background: _Colour | None = None
    panel: _Colour | None = None
    text: _Colour | None = None
    quiet: _Colour | None = None
    accent: _Colour | None = None
    second: _Colour | None = None
    ramp: _Ramp | None = None
    waves: _Ramp | None = None
    text_size: float = Field(default=1, ge=0.5, le=3)
    font: UserPath | None = None
    logo: UserPath | None = None
    name: str = Field(default="", max_length=60)

    @classmethod
    def describing(cls, theme: Theme) -> dict[str, Any] | None:
        """For a recording or a snapshot. The usual theme needs no words."""
        if theme == THEMES["dark"]:
            return None
        written = partial(str.format, "#{:02x}{:02x}{:02x}")
        return {
            **{role: written(*theme.colour(role)) for role in get_args(Role)},
            **{name: [written(*colour) for colour in getattr(theme, name)] for name in _RAMPS},
            **{name: str(path) for name, path in (("font", theme.font), ("logo", theme.logo)) if path},
            **({"name": theme.name} if theme.name else {}),
            "text_size": theme.text_size,
        }

    def colours(self) -> Theme:
        """The theme without its files."""
        changes: dict[str, Any] = {role: _rgb(getattr(self, role)) for role in get_args(Role) if getattr(self, role)}
        changes |= {name: tuple(map(_rgb, getattr(self, name))) for name in _RAMPS if getattr(self, name)}
        theme = replace(THEMES[self.base], text_size=self.text_size, name=self.name, **changes)
        if self.background and not self.ramp:  # so that no density at all is the background
            theme = replace(theme, ramp=(theme.background, *theme.ramp[1:]))
        return theme

    def as_far_as_it_loads(self) -> Theme:
        """No state depends on a font or a logo, so a recording plays without them."""
        files: dict[str, Any] = {}
        for name, load in (("font", load_font), ("logo", load_picture)):
            try:
                files[name] = load(getattr(self, name), f"The {name}")
            except UserError as error:
                log.warning("%s It is left out.", error)
        return replace(self.colours(), **files)


def load_font(path: Path | None, where: str) -> Path | None:
    try:
        font = Asset.load(path) if path else None
        check_letters("", font, where)
    except UserError as error:
        raise UserError(f"{where}: {error}") from None
    return font


def load_picture(path: Path | None, where: str, kind: str = "logo") -> Path | None:
    if not path:
        return None
    try:
        picture = Asset.load(path)
        read_image(picture, kind)
    except UserError as error:
        raise UserError(f"{where}: {error}") from None
    return picture


def faint_words(theme: Theme) -> list[str]:
    """A line for each colour of words that is hard to read on the panels or the background."""
    fronts: tuple[Role, ...] = ("text", "quiet", "accent", "second")
    backs: tuple[Role, ...] = ("panel", "background")
    ratios = {(front, back): contrast(theme.colour(front), theme.colour(back)) for front in fronts for back in backs}
    return [
        f"theme.{front} on theme.{back} has a contrast of {ratio:.1f}. WCAG AA asks for {LEAST_CONTRAST}."
        for (front, back), ratio in ratios.items()
        if ratio < LEAST_CONTRAST
    ]


def faint_logo(theme: Theme) -> list[str]:
    """A line, if next to none of the logo stands out from the band."""
    if not theme.logo:
        return []
    logo = read_image(theme.logo, "logo").resize((48, 48), Image.Resampling.NEAREST)
    shown = Image.alpha_composite(Image.new("RGBA", logo.size, theme.panel), logo)
    colours = np.asarray(shown)[..., :3].reshape(-1, 3).tolist()
    clear = sum(contrast(colour, theme.panel) >= _LEAST_LOGO_CONTRAST for colour in colours)
    return [] if clear > len(colours) / 100 else ["theme.logo can hardly be seen on theme.panel."]


def _rgb(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue
