"""Every English phrase that Pegpond can show a visitor, found where it is marked and in the built-in files."""

import io
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from babel.messages.extract import extract_python

from hw_bridge.controls import CONTROLS
from presets import PRESETS

_APP = Path(__file__).parents[1]
_MARKS = {"phrase": None, "tr": None}
"""For Babel: the functions whose first argument is a phrase."""
_TOML_KEYS = ("title", "caption", "topic", "text", "done")


def phrases(parts: Callable[[str], bool] = lambda part: True) -> dict[str, str]:
    """Those of these parts, such as "scenes/pond/params" or "presets/pong", each with the first that has it."""
    first: dict[str, str] = {}
    for words, part in _every_use():
        if parts(part):
            first.setdefault(words, part)
    return first


def in_source(source: bytes) -> list[str]:
    calls: Iterable[tuple[Any, ...]] = extract_python(io.BytesIO(source), _MARKS, (), {})
    firsts = (arguments[0] if isinstance(arguments, tuple) else arguments for _, _, arguments, _ in calls)
    return [words for words in firsts if isinstance(words, str)]


@cache
def _every_use() -> list[tuple[str, str]]:
    found = [(control.usual_name, "controls") for control in CONTROLS.values()]
    for path in sorted(_APP.rglob("*.py")):
        source = path.read_bytes()
        if any(f"{mark}(".encode() in source for mark in ("phrase", ".tr")):
            found += [(words, path.relative_to(_APP).with_suffix("").as_posix()) for words in in_source(source)]
    for path in sorted(PRESETS.rglob("*.toml")):
        found += [(words, f"presets/{path.stem}") for words in _in_table(tomllib.loads(path.read_text("utf-8")))]
    for path in sorted(_APP.glob("scenes/dive/levels/*.txt")):
        found += [(name, "scenes/dive/levels") for name in re.findall("^name: (.+)", path.read_text("utf-8"), re.M)]
    return [(words, part) for words, part in found if any(map(str.isalpha, re.sub(r"\{\w+\}", "", words)))]


def _in_table(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from _in_table(item, inner)
    elif isinstance(value, list):
        for item in value:
            yield from _in_table(item)
    elif key in _TOML_KEYS:
        yield value
