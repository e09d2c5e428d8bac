"""Parameters in words, from their declarations."""

import tomlkit
from pydantic.fields import FieldInfo

from app.config.model import number_range
from app.config.params import choices
from app.config.presets import Preset


def allowed(field: FieldInfo) -> str:
    return number_range(field) or ", ".join(tomlkit.item(choice).as_string() for choice in choices(field))


def template(preset: Preset) -> str:
    """A preset file that extends `preset`, with each parameter's present value ready to uncomment."""
    lines = [tomlkit.dumps({"extends": preset.name, "title": preset.title}), "[params]"]
    values = preset.params.model_dump(mode="json", exclude_none=True)
    for name, field in type(preset.params).model_fields.items():
        limits = f" ({text})" if (text := allowed(field)) else ""
        holder = tomlkit.inline_table()
        holder.update({name: values[name]} if name in values else {})
        value = holder.as_string().strip("{}") or f"{name} is unset"
        lines += [f"## {field.description}{limits}", f"# {value}", ""]
    return "\n".join(lines)
