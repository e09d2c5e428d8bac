"""OSC's address patterns: `?`, `*`, `[1-4]`, `[!1]`, `{one,other}`, and `//` for any levels.

A regular expression would backtrack for minutes on some patterns, so this follows at once every place that
a pattern may have reached.
"""

import re
from collections.abc import Iterable

_WILDCARD = re.compile(r"[?*[{]|//")
_TOKEN = re.compile(r"//+|\*+|\[[^]/]*]|{[^}/]*}|\?|[^?*[{/]+|.", re.DOTALL)
_SPAN = re.compile(r"(.)(?:-(.))?", re.DOTALL)


def count_wildcards(address: str) -> int:
    return len(_WILDCARD.findall(address))


def matching(pattern: str, names: Iterable[str]) -> list[str]:
    tokens = _TOKEN.findall(pattern)
    return [name for name in names if _matches(tokens, name)]


def _matches(tokens: list[str], name: str) -> bool:
    places = {0}
    for token in tokens:
        places = {end for start in places for end in _ends(token, name, start)}
        if not places:
            return False
    return len(name) in places


def _ends(token: str, name: str, start: int) -> Iterable[int]:
    """Each place in `name` at which the token can end, if it begins at `start`."""
    rest = name[start:]
    part = rest.partition("/")[0]
    if token.startswith("//"):
        return [start + at + 1 for at, letter in enumerate(rest) if letter == "/" and not part]
    if token.startswith("*"):
        return range(start, start + len(part) + 1)
    if token == "?" or (token[0], token[-1]) == ("[", "]"):
        return [start + 1] if part and (token == "?" or _is_among(part[0], token[1:-1])) else []
    words = token[1:-1].split(",") if (token[0], token[-1]) == ("{", "}") else [token]
    return [start + len(word) for word in words if rest.startswith(word)]


def _is_among(letter: str, listed: str) -> bool:
    spans = _SPAN.findall(listed.removeprefix("!"))
    return any(first <= letter <= (last or first) for first, last in spans) != listed.startswith("!")
