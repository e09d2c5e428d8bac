"""Parameters in words, from their declarations."""

from collections import defaultdict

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
    first_scene_of: dict[str, str] = {}
    for scene in SCENES:
        own, shared = [], defaultdict(list)
        for name, row in _rows(scene_class(scene).params_type()).items():
            if (first := first_scene_of.setdefault(row, scene)) == scene:
                own.append(row)
            else:
                shared[first].append(f"`{name}`")
        lines += ["", f"## {scene}"]
        if shared:
            lines += ["", *(f"As for [{first}](#{first}): {', '.join(names)}." for first, names in shared.items())]
        if own:
            lines += ["", "| Name | Default | Allowed | Knob label | Meaning |", "|---|---|---|---|---|", *own]
        if not (own or shared):
            lines += ["", "None."]
        lines += _for_guides(scene)
    return "\n".join(lines) + "\n"


def _rows(defaults: Params) -> dict[str, str]:
    """Each parameter's row in the reference."""
    dials, rows = defaults.dials(), {}
    for name, field in type(defaults).model_fields.items():
        default = f"`{text}`" if (text := _as_toml(defaults, name)) else "unset"
        limits = allowed(field).removeprefix("a number from ").replace("a whole number from", "whole,")
        label = dials[name].label if name in dials else ""
        rows[name] = f"| `{name}` | {default} | {limits} | {label} | {field.description} |"
    return rows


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
