"""Words that a user writes: once, or as a table with an entry for each language."""

import re
from collections.abc import Iterator
from functools import partial

from pydantic import BeforeValidator

from app.config.schema import short_repr

Text = str | dict[str, str]
_CODE = re.compile(
    r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:\.utf-?8)?(@[a-z]{1,20})?", re.IGNORECASE | re.ASCII
)


def phrase(english: str) -> str:
    """Marks words for the catalogues. A literal that goes straight to `Translator.tr` needs no mark."""
    return english


def language_code(written: str) -> str:
    """In gettext's spelling: "PT-br" gives "pt_BR", and "sr@Latin" gives "sr@latin"."""
    found = _CODE.fullmatch(written.strip())
    if not found:
        raise ValueError(f'unknown language {short_repr(written)}. Write a code such as "es" or "pt_BR".')
    language, script, region, modifier = found.groups(default="")
    return "_".join(filter(None, [language.lower(), script.title(), region.upper()])) + modifier.lower()


def at_most(letters: int) -> BeforeValidator:
    """For `Annotated[Text, at_most(100)]`."""
    return BeforeValidator(partial(_checked, letters))


def versions(text: Text) -> Iterator[str]:
    yield from [text] if isinstance(text, str) else text.values()


def _checked(letters: int, text: object) -> Text:
    if isinstance(text, dict):
        return {language_code(str(code)): _plain(letters, version, f"{code}: ") for code, version in text.items()}
    return _plain(letters, text, "")


def _plain(letters: int, text: object, where: str) -> str:
    if not isinstance(text, str):
        table = "" if where else ', or a table such as { en = "Waves", es = "Ondas" }'
        raise ValueError(f"{where}should be text in quotes{table}, not {short_repr(text)}")
    if len(text) > letters:
        raise ValueError(f"{where}should have at most {letters} characters, not {short_repr(text)}")
    return text
