"""The present settings, as the text of an ordinary preset."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import tomlkit

from app.config.files import read_text
from app.config.params import Params
from app.config.schema import VERSION
from app.errors import UserError
from app.scenes import scene_class
from app.shows.presets import Preset, load_preset


def preset_text(preset: Preset, params: Params, shape: Collection[str] = ()) -> str:
    """It stands by itself, so it stays the same when the preset that it came from is edited.

    `shape` names the values that the display chose. Only an apparatus that has been changed keeps them.
    """
    is_rebuilt = _is_rebuilt(preset, params)
    if not is_rebuilt:
        params = params.without_aspect(shape)
    document = tomlkit.document()
    document.update({"version": VERSION, "scene": preset.scene})
    for key in ("title", "caption", "topic"):
        if getattr(preset, key):
            document[key] = _inline(getattr(preset, key))
    tables: dict[str, Any] = {"params": _set_values(params), "visitors": preset.visitors}
    for key in () if is_rebuilt else ("guide", "challenge"):
        if _applies(preset, key, params):
            tables[key] = getattr(preset, key).model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    tables["instrument"] = preset.instrument and preset.instrument.model_dump(mode="json", exclude_defaults=True)
    for key, table in tables.items():
        if table is not None:
            document[key] = {name: _inline(value) for name, value in table.items()}
    return tomlkit.dumps(document)


def updated_text(path: Path, params: Params, shape: Collection[str]) -> str | None:
    """That preset's file with these values in it, and its comments and all else kept. None if that cannot be done."""
    try:
        preset = load_preset(str(path))
    except UserError:
        return None
    if type(preset.params) is not type(params):
        return None
    if not _is_rebuilt(preset, params):
        params = params.without_aspect(shape)
    differing = params.values([name for name, value in params if value != getattr(preset.params, name)])
    document = tomlkit.parse(read_text(path))
    table = document.setdefault("params", tomlkit.table())
    for name, value in differing.items():
        if value is not None:
            table[name] = _inline(value)
        elif name in table:
            del table[name]
        else:
            return None  # it comes from a preset that this one extends, and TOML cannot say "none"
    for key in ("guide", "challenge"):
        if key in document and not _applies(preset, key, params):
            del document[key]
    return tomlkit.dumps(document)


def _is_rebuilt(preset: Preset, params: Params) -> bool:
    return any(getattr(params, name) != getattr(preset.params, name) for name in params.apparatus)


def _applies(preset: Preset, key: str, params: Params) -> bool:
    """Whether its guide or its challenge does. A file with one that does not would be refused."""
    lesson = getattr(preset, key)
    try:
        return bool(lesson) and lesson.check(scene_class(preset.scene), params, key) is None
    except UserError:
        return False


def _set_values(params: Params) -> dict[str, Any]:
    """Those that differ from their defaults, some of which follow from other values."""
    blank = type(params)()
    differing = {name for name, value in params if value != getattr(blank, name)}
    values = params.model_dump(mode="json", include=differing, exclude_defaults=True, exclude_none=True)
    reopened = type(params).model_validate(values)
    differing = {name for name, value in params if value != getattr(reopened, name)}
    return values | params.model_dump(mode="json", include=differing, exclude_none=True)


def _inline(value: Any) -> Any:
    """A list of tables has one on each line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items() if inner is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend([_inline(item) for item in value])
        return array.multiline(any(isinstance(item, dict) for item in value))
    return value
