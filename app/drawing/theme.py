"""The colours, font and logo of everything but the pixel scenes' own art."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from app.drawing.palettes import Colour

Role = Literal["background", "panel", "text", "quiet", "accent", "second"]
LEAST_CONTRAST = 4.5
"""WCAG's level AA."""


@dataclass(frozen=True)
class Theme:
    """The colours, font and logo of a show."""

    background: Colour
    panel: Colour
    """Behind words."""
    text: Colour
    quiet: Colour
    accent: Colour
    second: Colour
    ramp: tuple[Colour, ...]
    """From none to most. The built-in ramps change steadily in lightness, so they read without colour vision."""
    waves: tuple[Colour, ...]
    """From trough to crest."""
    text_size: float = 1
    font: Path | None = None
    logo: Path | None = None
    name: str = ""
    """The museum's."""

    def colour(self, role: Role) -> Colour:
        colour: Colour = getattr(self, role)
        return colour

    def shade(self, role: Role) -> tuple[float, ...]:
        """For a shader: each channel from 0 to 1."""
        return tuple(channel / 255 for channel in self.colour(role))

    def shades(self, *roles: Role) -> dict[str, object]:
        """Uniforms that are named for their roles."""
        return {role: self.shade(role) for role in roles}

    @property
    def light(self) -> bool:
        return luminance(self.background) > 0.3


THEMES = {
    "dark": Theme(
        background=(18, 28, 50),
        panel=(30, 44, 72),
        text=(244, 246, 251),
        quiet=(176, 190, 214),
        accent=(255, 200, 87),
        second=(100, 204, 245),
        ramp=((18, 28, 50), (62, 44, 128), (150, 52, 140), (232, 96, 76), (255, 186, 70), (255, 252, 226)),
        waves=((6, 22, 58), (14, 62, 122), (26, 112, 172), (96, 186, 222), (226, 248, 255)),
    ),
    "light": Theme(
        background=(238, 235, 227),
        panel=(255, 255, 255),
        text=(24, 33, 50),
        quiet=(76, 88, 110),
        accent=(166, 70, 0),
        second=(10, 96, 150),
        ramp=((238, 235, 227), (246, 200, 110), (228, 124, 60), (170, 52, 100), (84, 30, 116), (22, 16, 60)),
        waves=((24, 84, 150), (78, 146, 200), (146, 198, 228), (206, 232, 244), (255, 255, 255)),
    ),
}
HIGH_CONTRAST = Theme(
    background=(0, 0, 0),
    panel=(0, 0, 0),
    text=(255, 255, 255),
    quiet=(255, 255, 255),
    accent=(255, 230, 0),
    second=(0, 235, 255),
    ramp=((0, 0, 0), (90, 40, 200), (255, 60, 120), (255, 230, 0), (255, 255, 255)),
    waves=((0, 0, 0), (0, 10, 50), (0, 80, 170), (190, 240, 255), (255, 255, 255)),
)


def luminance(colour: Colour) -> float:
    """WCAG's relative luminance."""
    levels = np.array(colour) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return float(linear @ (0.2126, 0.7152, 0.0722))


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def spread(stops: tuple[Colour, ...], length: int) -> NDArray[np.uint8]:
    """`length` colours through evenly spaced `stops`, as `[place, channel]`."""
    places = np.linspace(0, len(stops) - 1, length)
    channels = [np.interp(places, range(len(stops)), channel) for channel in zip(*stops, strict=True)]
    return np.asarray(np.rint(np.stack(channels, axis=1)), np.uint8)


def packed(colours: NDArray[np.uint8] | Colour) -> NDArray[np.uint32]:
    """As 0x00RRGGBB."""
    return np.asarray(np.asarray(colours, np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32))
