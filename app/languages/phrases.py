"""Every English phrase that Pegpond can show a visitor, found in its declarations and its built-in files."""

import ast
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from hw_bridge.controls import CONTROLS
from presets import PRESETS

_APP = Path(__file__).parents[1]
_CALLS = ("phrase", "of", "Gesture")
"""Their first argument is a phrase."""
_KEYWORDS = ("label", "names")
_DECLARATIONS = ("actions", "readouts", "endings", "title", "tagline", "about", "about_by_touch")
_TOML_KEYS = ("title", "caption", "topic", "text", "done")


@cache
def phrases() -> dict[str, str]:
    """Each with the part of Pegpond that it is first found in."""
    found = [(control.usual_name, "controls") for control in CONTROLS.values()]
    for path in sorted(_APP.rglob("*.py")):
        part = path.relative_to(_APP).with_suffix("").as_posix()
        found += [(words, part) for words in in_source(path.read_text("utf-8"), declares=part.startswith("scenes"))]
    for path in sorted(PRESETS.rglob("*.toml")):
        found += [(words, f"presets/{path.stem}") for words in _in_table(tomllib.loads(path.read_text("utf-8")))]
    for path in sorted(_APP.glob("scenes/dive/levels/*.txt")):
        found += [(name, "scenes/dive/levels") for name in re.findall("^name: (.+)", path.read_text("utf-8"), re.M)]
    first: dict[str, str] = {}
    for words, part in found:
        if any(map(str.isalpha, re.sub(r"\{\w+\}", "", words))):
            first.setdefault(words, part)
    return first


def in_source(source: str, declares: bool) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]) if name in _CALLS:
                yield from _literals(first)
            case ast.Call(ast.Name("Tool"), [_, face, *_]):
                yield from _literals(face)
            case ast.keyword(name, value) if name in _KEYWORDS:
                yield from _literals(value)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value) if declares:
                yield from _literals(value) if name in _DECLARATIONS else ()


def _literals(node: ast.expr | None) -> Iterator[str]:
    match node:
        case ast.Constant(str() as words):
            yield words
        case ast.IfExp(_, one, other):
            yield from _literals(one)
            yield from _literals(other)
        case ast.Dict(_, values):
            for value in values:
                yield from _literals(value)


def _in_table(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from _in_table(item, inner)
    elif isinstance(value, list):
        for item in value:
            yield from _in_table(item)
    elif key in _TOML_KEYS:
        yield value
