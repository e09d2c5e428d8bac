"""Words as a visitor reads them: in their language, or the show's own. They must not reach a scene's state."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from app.config.knob_ranges import KnobRange, NumericRange
from app.config.localized_text import Text, phrase
from app.languages.language import ENGLISH, Language

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_FOR_LEAVING = ("menu", "next", "previous")


@dataclass(frozen=True)
class Translator:
    """Translates phrases and formats numbers for one visitor."""

    words: Mapping[str, Text] = field(default_factory=dict)
    """In place of Pegpond's phrases. One that is not a table is for the first language."""
    names: Mapping[str, Text] = field(default_factory=dict)
    """What the panel calls each control. Empty unless the show says."""
    show_hints: Mapping[str, Text] = field(default_factory=dict)
    preset_hints: Mapping[str, Text] = field(default_factory=dict)
    languages: tuple[Language, ...] = (ENGLISH,)
    code: str = ""
    """Of the language that is being read. Unset, the first."""

    @property
    def language(self) -> Language:
        return next((language for language in self.languages if language.code == self.code), self.languages[0])

    def in_language(self, language: Language) -> "Translator":
        return replace(self, code=language.code)

    def translation(self, text: Text) -> str | None:
        """None where nobody has put it into this language."""
        language = self.language
        if not isinstance(text, str):
            written = text.get(language.code, text.get(language.base))
            return self.translation(text["en"]) if written is None and "en" in text else written
        own = self.words.get(text, {})
        if isinstance(own, str):
            own = {self.languages[0].code: own}
        return own.get(language.code, own.get(language.base, language.catalogue.get(text)))

    def tr(self, text: Text, **values: str) -> str:
        """`values` fill its {placeholders}."""
        words = self.translation(text)
        if words is None:
            words = text if isinstance(text, str) else text.get(self.languages[0].code, next(iter(text.values()), ""))
        return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), words) if values else words

    def number(self, value: float, decimals: int = 0) -> str:
        return self.language.number(value, decimals)

    def with_decimal_sign(self, figure: str) -> str:
        """A figure such as "1.2k"."""
        return figure.replace(".", self.number(0, 1)[1:-1]) if "." in figure else figure

    def setting(self, dial: KnobRange, value: object) -> str:
        """A parameter's value."""
        if isinstance(value, bool):
            return self.tr(phrase("On") if value else phrase("Off"))
        if not isinstance(dial, NumericRange):
            return self.tr(dial.names.get(str(value), str(value)))
        return self.number(value, dial.decimals) if dial.figure and isinstance(value, int | float) else ""

    def name(self, control: str, usual: str) -> str:
        return self.tr(self.names.get(control) or usual)

    def hints(self, declared: Mapping[str, str], in_other_game: bool) -> dict[str, str]:
        """A scene's hints in the show's words. While it is `in_other_game`, a preset gives only the ways out."""
        kept = {
            control: hint for control, hint in self.preset_hints.items() if not in_other_game or control in _FOR_LEAVING
        }
        return {control: self.tr(hint) for control, hint in {**declared, **self.show_hints, **kept}.items()}
