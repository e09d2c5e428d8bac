"""The present settings, as the text of an ordinary preset."""

from typing import Any

import tomlkit

from app.config.model import VERSION
from app.config.params import Params
from app.shows.presets import Preset


def preset_text(preset: Preset, params: Params) -> str:
    """It stands by itself, so it stays the same when the preset that it came from is edited.

    An apparatus that has been changed keeps its world's shape. Otherwise each display chooses that afresh.
    """
    is_rebuilt = any(getattr(params, name) != getattr(preset.params, name) for name in params.apparatus)
    if not is_rebuilt:
        params = params.without_shape([name for name, where in preset.set_at.items() if where == preset.name])
    document = tomlkit.document()
    document.update({"version": VERSION, "scene": preset.scene})
    for key in ("title", "caption", "topic"):
        if getattr(preset, key):
            document[key] = _inline(getattr(preset, key))
    tables: dict[str, Any] = {"params": _set_values(params), "visitors": preset.visitors}
    if not is_rebuilt:
        for key, lesson in (("guide", preset.guide), ("challenge", preset.challenge)):
            tables[key] = lesson and lesson.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    tables["instrument"] = preset.instrument and preset.instrument.model_dump(mode="json", exclude_defaults=True)
    for key, table in tables.items():
        if table is not None:
            document[key] = {name: _inline(value) for name, value in table.items()}
    return tomlkit.dumps(document)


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
