"""The edits that the page Show sends, and the text that they make of a show. What they leave alone stays as it is."""

import re
import tomllib
from collections.abc import Callable, MutableMapping
from itertools import groupby
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import Field

from app.config.localized_text import Text
from app.config.schema import Model
from app.console.show_text import ShowText, comments_in, entry_text, inline
from app.errors import UserError, unknown_name_message
from app.shows.days import parse_weekdays
from app.shows.presets import built_in_names
from app.shows.show import USUAL_INVITATION

LOGO_NAME = r"logo-[0-9a-f]{16}\.png"
_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_CODE = r"[A-Za-z0-9_@-]{2,40}"
_Short = Annotated[str, Field(max_length=200)]
_Versions = dict[Annotated[str, Field(pattern=f"^{_CODE}$")], str]
"""The new words, in each language that was edited."""


class EntryEdits(Model):
    """One exhibit: the place of an entry in the file, or else the name of a built-in preset to add."""

    source: int | str
    title: _Versions = Field(default_factory=dict)
    caption: _Versions = Field(default_factory=dict)
    enabled: bool | None = None
    dwell: int | None = None


class ShowEdits(Model):
    """A draft. Nothing in it can name a file, except a logo that Pegpond has named."""

    revision: str
    """Of the file that the page read."""
    entries: list[EntryEdits] = Field(max_length=500)
    invitation: _Versions = Field(default_factory=dict)
    languages: list[_Short] | None = None
    week: Annotated[list[_Short], Field(min_length=7, max_length=7)] | Literal["always"] | None = None
    dates: list[tuple[_Short, _Short]] | None = Field(default=None, max_length=400)
    theme: dict[Literal["base", "name", "background", "panel", "text", "quiet", "accent", "second"], _Short] = Field(
        default_factory=dict
    )
    """An empty value removes its key."""
    logo: str | None = Field(default=None, pattern=f"^({LOGO_NAME})?$")


def dates_in(hours: dict[str, Any]) -> list[tuple[str, str]]:
    """The rules of `[hours]` that are not for days of the week."""
    rules = [(_parts(key, weekdays=False), value) for key, value in hours.items()]
    return [(key, ", ".join(value) or "closed" if isinstance(value, list) else value) for key, value in rules if key]


def edited(text: str, edits: ShowEdits, first_language: str, words_of: Callable[[str, str], Text]) -> str:
    """`words_of` gives a preset's own title or caption."""
    parts = ShowText.parse(text)
    entries = [_edited_entry(parts.entries, each, edits, first_language, words_of) for each in edits.entries]
    document = tomlkit.parse(text if entries == parts.entries else str(ShowText(parts.rest, entries, parts.after)))
    before = tomllib.loads(text)
    if edits.languages is not None:
        for name in edits.languages:
            if name not in before.get("languages", ()) and not re.fullmatch(_CODE, name):
                raise UserError(f"{name!r} is not a language's code.")
        document["languages"] = edits.languages
    if edits.invitation:
        own = before.get("invitation")
        old = _versions(USUAL_INVITATION, "en") if own is None else _versions(own, first_language)
        _set_words(document, "invitation", old | edits.invitation, edits, first_language)
    for key, value in (edits.theme | ({} if edits.logo is None else {"logo": edits.logo})).items():
        if value:
            document.setdefault("theme", tomlkit.table())[key] = value
        elif key in document.get("theme", {}):
            del document["theme"][key]
    if edits.week is not None or edits.dates is not None:
        _set_hours(document.setdefault("hours", tomlkit.table()), before.get("hours", {}), edits)
    return _with_comments_of(str(ShowText(parts.rest, entries, parts.after)), tomlkit.dumps(document))


def _edited_entry(
    texts: list[str], entry: EntryEdits, edits: ShowEdits, first_language: str, words_of: Callable[[str, str], Text]
) -> str:
    if entry.source not in (*range(len(texts)), *built_in_names()):
        raise UserError(unknown_name_message("exhibit", entry.source, built_in_names(), "pegpond presets"))
    text = entry_text(entry.source) if isinstance(entry.source, str) else texts[entry.source]
    document = tomlkit.parse(text)
    table: Any = document["presets"][0]
    before = table.unwrap()
    for key, versions in (("title", entry.title), ("caption", entry.caption)):
        if versions:
            own = before.get(key)
            old = _versions(words_of(before["preset"], key), "en") if own is None else _versions(own, first_language)
            _set_words(table, key, old | versions, edits, first_language)
    for key, value in (("enabled", entry.enabled), ("dwell", entry.dwell)):
        if value is not None and value != before.get(key, key == "enabled" or None):
            table[key] = value
    return tomlkit.dumps(document)


def _versions(text: Text, code: str) -> dict[str, str]:
    return text if isinstance(text, dict) else {code: text} if text else {}


def _set_words(table: Any, key: str, versions: dict[str, str], edits: ShowEdits, first_language: str) -> None:
    """Words in the first language alone need no table."""
    first = edits.languages[0] if edits.languages else first_language
    if isinstance(table.get(key), MutableMapping):
        table[key].update({code: words for code, words in versions.items() if table[key].get(code) != words})
    else:
        table[key] = versions[first] if list(versions) == [first] else inline(versions)


def _parts(key: str, weekdays: bool) -> str:
    """Of a key such as "mon, dec-25": its days of the week, or its dates."""
    parts = [part for part in key.split(",") if bool(parse_weekdays(part.strip().lower())) == weekdays]
    return ",".join(parts).strip()


def _set_hours(table: Any, before: dict[str, Any], edits: ShowEdits) -> None:
    wanted: dict[str, Any] = {}
    if edits.week is None:
        wanted = {days: value for key, value in before.items() if (days := _parts(key, weekdays=True))}
    elif edits.week != "always":
        for spans, run in groupby(zip(_DAYS, edits.week, strict=True), key=lambda day: day[1]):
            first, *others = (day for day, _ in run)
            wanted["daily" if len(others) == 6 else "-".join([first, *others[-1:]])] = spans
    for key, value in dates_in(before) if edits.dates is None else edits.dates:
        if key in wanted:
            raise UserError(f"The hours list {key} twice.")
        wanted[key] = before[key] if key in before and (key, value) in dates_in(before) else value
    for key in before.keys() - wanted.keys():
        del table[key]
    table.update({key: value for key, value in wanted.items() if before.get(key) != value})


def _with_comments_of(before: str, after: str) -> str:
    """A comment goes when its line does, so those are kept at the end."""
    lost = [comment for comment in comments_in(before) if comment not in after]
    return "\n".join([after, *lost, ""]) if lost else after
