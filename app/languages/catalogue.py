"""The reader of gettext catalogues. Babel's takes a line with a missing quote as it comes, and drops letters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from babel.messages.pofile import unescape

from app.errors import UserError

CHARSET = re.compile(r"(?<=charset=)[\w.:-]+", re.IGNORECASE)
_LINE = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\[[0-9]{1,2}\])?|(?=\"))\s*(.*)")
_STRING = re.compile(r'"(?:[^"\\]|\\[\\"abfnrtv])*+"')
_OPENING = ("msgctxt", "msgid")


@dataclass
class Entry:
    """One entry of a catalogue."""

    line: int
    is_fuzzy: bool
    parts: dict[str, list[str]] = field(default_factory=dict)
    """The strings after each keyword."""

    def text(self, keyword: str) -> str:
        return "".join(self.parts.get(keyword, ()))

    @property
    def translation(self) -> str:
        """As in gettext, one that is marked fuzzy is not used."""
        return "" if self.is_fuzzy or not self.text("msgstr").strip() else self.text("msgstr")

    @property
    def is_whole(self) -> bool:
        return any(keyword.startswith("msgstr") for keyword in self.parts)

    def may_go_on_with(self, keyword: str) -> bool:
        if keyword in self.parts or keyword == "msgctxt":
            return not self.parts
        if keyword == "msgid":
            return not self.is_whole
        if keyword.startswith("msgstr["):
            return "msgid_plural" in self.parts
        return list(self.parts)[-1:] == ["msgid"]


def parse_catalogue(text: str, path: Path) -> dict[str, Entry]:
    """The entries by their English. A slip is refused by its line."""
    lines = text.split("\n")
    entries: dict[tuple[str, str], Entry] = {}
    for entry in _entries(lines, path):
        first = entries.setdefault((entry.text("msgctxt"), entry.text("msgid")), entry)
        if not entry.is_whole:
            raise _slip(path, lines, entry.line, "this entry has no msgstr")
        if first is not entry:
            raise _slip(path, lines, entry.line, f"line {first.line} has this entry already. Delete one of them")
    header = entries.pop(("", ""), None)
    charset = header and CHARSET.search(header.text("msgstr"))
    if charset and charset[0].upper() not in ("UTF-8", "UTF8", "CHARSET") and not text.isascii():
        number = next((number for number, line in enumerate(lines, 1) if CHARSET.search(line)), 1)
        raise _slip(path, lines, number, "the file is in UTF-8, so write charset=UTF-8")
    return {english: entry for (_, english), entry in entries.items()}


def _entries(lines: list[str], path: Path) -> Iterator[Entry]:
    entry: Entry | None = None
    strings: list[str] | None = None
    is_fuzzy = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#"):
            is_fuzzy = not line.startswith("#~") and (is_fuzzy or (line.startswith("#,") and "fuzzy" in line))
            strings = None
        if not line or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line)
        if not found:
            raise _slip(path, lines, number, "this is not a catalogue's line")
        keyword, string = found.groups()
        if not _STRING.fullmatch(string):
            advice = r"put the words between two straight quotes, and write \" or \\ for a quote or a backslash"
            raise _slip(path, lines, number, advice)
        if keyword in _OPENING and not (entry and entry.may_go_on_with(keyword)):
            yield from [entry] if entry else ()
            entry = Entry(number, is_fuzzy)
            is_fuzzy = False
        if keyword:
            strings = entry.parts.setdefault(keyword, []) if entry and entry.may_go_on_with(keyword) else None
        if strings is None:
            raise _slip(path, lines, number, "this is out of place. An entry is one msgid, and then one msgstr")
        strings.append(unescape(string))
    yield from [entry] if entry else ()


def _slip(path: Path, lines: list[str], number: int, cause: str) -> UserError:
    return UserError(f"{path}, line {number}: {cause}: {lines[number - 1].strip()[:200]}")
