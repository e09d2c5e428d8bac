"""Parameters in words, from their declarations."""

import tomlkit
from pydantic.fields import FieldInfo

from app.config.params import Params, choices
from app.config.schema import number_range
from app.scenes import SCENES, scene_class
from app.shows.presets import built_in_names, load_preset


def allowed(field: FieldInfo) -> str:
    return number_range(field) or ", ".join(tomlkit.item(choice).as_string() for choice in choices(field))


def template(source: str) -> str:
    """A preset file that extends `source`, with each parameter's present value ready to uncomment."""
    preset = load_preset(source)
    lines = [tomlkit.dumps({"extends": source, "title": preset.title}), "[params]"]
    for name, field in type(preset.params).model_fields.items():
        limits = f" ({text})" if (text := allowed(field)) else ""
        value = f"{name} = {text}" if (text := _as_toml(preset.params, name)) else f"{name} is unset"
        lines += [f"## {field.description}{limits}", f"# {value}", ""]
    return "\n".join(lines)


def page() -> str:
    """The text of docs/parameters.md."""
    lines = [
        "# Parameters",
        "",
        "Set these in a preset's `[params]`, with `--set name=value`, or by typing that at the running program.",
        "One with a knob label can also be turned by `param.NAME` and by a MIDI controller's bank of knobs.",
        "Landmarks and gauges are for [guides and challenges](challenges.md).",
        "`scripts/docs` writes this page from the declarations.",
    ]
    for scene in SCENES:
        defaults = scene_class(scene).params_type()
        lines += ["", f"## {scene}", ""]
        if not (fields := type(defaults).model_fields):
            lines.append("None.")
            continue
        lines += ["| Name | Default | Allowed | Knob label | Meaning |", "|---|---|---|---|---|"]
        dials = defaults.dials()
        for name, field in fields.items():
            default = f"`{text}`" if (text := _as_toml(defaults, name)) else "unset"
            label = dials[name].label if name in dials else ""
            lines.append(f"| `{name}` | {default} | {allowed(field)} | {label} | {field.description} |")
        lines += _for_guides(scene)
    return "\n".join(lines) + "\n"


def _for_guides(scene: str) -> list[str]:
    """What the built-in presets of a scene have between them."""
    kind = scene_class(scene)
    presets = [preset for preset in map(load_preset, built_in_names()) if preset.scene == scene]
    landmarks = {name: about for preset in presets for name, about in kind.landmarks(preset.params).items()}
    gauges = {name: gauge.about for preset in presets for name, gauge in kind.gauges(preset.params).items()}
    lines = []
    for heading, table in (("Landmark", landmarks), ("Gauge", gauges)):
        if table:
            lines += [
                "",
                f"| {heading} | Is |",
                "|---|---|",
                *(f"| `{name}` | {about} |" for name, about in table.items()),
            ]
    return lines


def _as_toml(params: Params, name: str) -> str:
    holder = tomlkit.inline_table()
    holder.update(params.model_dump(mode="json", include={name}, exclude_none=True))
    return holder.as_string()[1:-1].partition("=")[2].strip()
