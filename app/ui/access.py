"""The options behind the access button, and what they do to a theme and to the reach."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from app.config.localized_text import phrase
from app.drawing.theme import HIGH_CONTRAST, Theme

OPTIONS = {
    "text": phrase("Larger text"),
    "contrast": phrase("High contrast"),
    "lower": phrase("Lower the controls"),
    "aloud": phrase("Read aloud"),
}
_LARGER = 1.6
_LARGEST = 3
_LOWERED = 0.4


@lru_cache(8)
def theme_with(theme: Theme, options: frozenset[str]) -> Theme:
    if "contrast" in options:
        theme = replace(HIGH_CONTRAST, text_size=theme.text_size, font=theme.font, name=theme.name)
    if "text" in options:
        theme = replace(theme, text_size=min(max(theme.text_size, 1) * _LARGER, _LARGEST))
    return theme


def reach_with(reach: float, options: Collection[str]) -> float:
    return min(reach, _LOWERED) if "lower" in options else reach
