"""A language: its catalogue, its own name and its way of writing numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.numbers import format_decimal

from app.config.files import is_readable, read_text
from app.config.localized_text import language_code, phrase
from app.errors import UserError
from app.languages.catalogue import parse_catalogue

CATALOGUES = Path(__file__).parent
OWN_NAME = phrase("English")
"""A catalogue gives its language's own name for this."""
_SCRIPTS = {"latin": "_Latn", "cyrillic": "_Cyrl", "arabic": "_Arab", "devanagari": "_Deva"}
"""What gettext writes after an @, in Babel's spelling."""


@dataclass(frozen=True)
class Language:
    """A language and its catalogue."""

    code: str
    catalogue: Mapping[str, str] = field(default_factory=dict, hash=False)
    file: Path | None = None
    """A museum's own catalogue, which lies over any built-in one."""

    @property
    def base(self) -> str:
        return base_of(self.code)

    @property
    def stored(self) -> str:
        """What `load_language` finds it by."""
        return str(self.file or self.code)

    @cached_property
    def name(self) -> str:
        locale = locale_of(self.code)
        known = locale and locale.get_language_name()
        return self.catalogue.get(OWN_NAME) or (known[0].upper() + known[1:] if known else self.code)

    @cached_property
    def from_right(self) -> bool:
        locale = locale_of(self.code)
        return bool(locale and locale.text_direction == "rtl")

    def number(self, value: float, decimals: int = 0) -> str:
        return _number(value, decimals, self.code)


ENGLISH = Language("en")


@lru_cache(1024)
def _number(value: float, decimals: int, code: str) -> str:
    pattern = f"#,##0.{'0' * decimals}".rstrip(".")
    # Few fonts have the narrow space that French groups its digits with.
    return format_decimal(value, pattern, locale_of(code) or "en").replace("\u202f", "\u00a0")


def base_of(code: str) -> str:
    """The language alone: "pt" of "pt_BR", and "sr" of "sr@latin"."""
    return re.split("[_@]", code)[0]


@cache
def locale_of(code: str) -> Locale | None:
    plain, _, modifier = code.partition("@")
    base = base_of(code)
    try:
        return Locale.parse(base + _SCRIPTS.get(modifier, "") + plain.removeprefix(base))
    except (UnknownLocaleError, ValueError):
        return None


def built_in_languages() -> list[str]:
    return ["en", *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def load_language(name: str, folder: Path, where: object) -> Language:
    """`name` is a code, whose catalogue may lie in `folder`, or the path of a catalogue that is named for its code."""
    is_path = name.lower().endswith(".po")
    try:
        code = language_code(Path(name).stem if is_path else name)
    except ValueError as error:
        raise UserError(f"{where}: {error}") from None
    own = folder / (name if is_path else f"{code}.po")
    catalogue = built_in_catalogue(base_of(code))
    if is_path or is_readable(own):
        return Language(code, catalogue | _entries(read_text(own), own), own.resolve())
    if not locale_of(code):
        raise UserError(
            f"{where}: unknown language {name!r}. Built in: {', '.join(built_in_languages())}. "
            f"To add one, put its catalogue beside the show: pegpond words {code} --show FILE"
        )
    return Language(code, catalogue)


@cache
def built_in_catalogue(code: str) -> dict[str, str]:
    path = CATALOGUES / f"{code}.po"
    return _entries(path.read_text("utf-8"), path) if path.exists() else {}


@lru_cache(16)
def _entries(text: str, path: Path) -> dict[str, str]:
    return {english: entry.translation for english, entry in parse_catalogue(text, path).items() if entry.translation}
