"""A show's text, cut at its entries, so that each can move with its comments. tomlkit edits the parts."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import tomlkit

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]''', re.DOTALL
)


@dataclass
class ShowText:
    """The text of each entry, as a `[[presets]]` table, and all the rest."""

    rest: str
    entries: list[str]
    after: str = ""
    """Tables that follow the first entry. `rest` has those before it."""

    @classmethod
    def parse(cls, text: str) -> "ShowText":
        """It must be valid TOML. Entries that stand in a list become tables."""
        parts = cls("", [])
        waiting = ""  # comments and blank lines, which belong with whatever follows them
        is_at_top = True
        is_in_entry = False
        for statement in _statements(text if text.endswith("\n") else f"{text}\n"):
            if not statement.strip() or statement.lstrip().startswith("#"):
                waiting += statement
                continue
            table = tomllib.loads(statement)
            if statement.lstrip().startswith("["):
                begins = table.get("presets") == [{}]
                if begins and is_at_top and not parts.rest:
                    heading, gap, waiting = waiting.rpartition("\n\n")  # a comment that stands apart is the file's
                    parts.rest = heading + gap
                parts.entries += [""] * begins
                is_in_entry, is_at_top = "presets" in table, False
            elif is_at_top and "presets" in table:
                parts.rest += waiting
                parts.entries, waiting = _as_tables(statement, table["presets"]), ""
                continue
            if is_in_entry:
                parts.entries[-1] += waiting + statement
            elif parts.entries and not is_at_top:
                parts.after += waiting + statement
            else:
                parts.rest += waiting + statement
            waiting = ""
        parts.after += waiting
        return parts

    def __str__(self) -> str:
        parts = (part.strip("\n") for part in (self.rest, *self.entries, self.after))
        return "\n\n".join(filter(None, parts)) + "\n"


def entry_text(entry: str | dict[str, Any]) -> str:
    table = {"preset": entry} if isinstance(entry, str) else entry
    return "[[presets]]\n" + tomlkit.dumps({key: inline(value) for key, value in table.items()})


def inline(value: Any) -> Any:
    """So that a table stays on its key's line."""
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token[0] == "#"]


def _statements(text: str) -> Iterator[str]:
    """Lines, except that a list or a string may run over several."""
    ends, depth = [0], 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            ends.append(token.end())
    return (text[start:end] for start, end in pairwise(ends))


def _as_tables(statement: str, entries: list[Any]) -> list[str]:
    """A comment goes with the entry on its line, or else with the next."""
    comments = [""] * len(entries)
    depth = begun = 0
    is_after_entry = False
    for token in (found[0] for found in _TOKEN.finditer(statement)):
        if token[0] == "#" and entries:
            comments[min(begun - is_after_entry, len(entries) - 1)] += f"{token}\n"
        elif token == "\n":
            is_after_entry = depth > 1
        elif depth == 1 and token != "]":
            begun, is_after_entry = begun + 1, True
        depth += (token in ("[", "{")) - (token in ("]", "}"))
    return [comment + entry_text(entry) for comment, entry in zip(comments, entries, strict=True)]
