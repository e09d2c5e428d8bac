"""A preset: a scene, values for its parameters, and the words that go with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from app.config.dials import Rotary
from app.config.files import is_readable, read_toml
from app.config.model import VERSION, Model
from app.config.params import Params, unused_among
from app.config.sources import Digest
from app.display.theme import THEMES, Theme
from app.errors import UserError, unknown
from app.scenes import SCENES, scene_class
from app.shows.themes import ThemeTable
from presets import PRESETS

Visitors = dict[str, tuple[float, float] | Literal[True]]
"""The parameters that controls may change, each over a range or over all of its own."""

_ADDED = {
    ("galton", name): {"firmware_bins": True, "screen": "original"} for name in ("galton-rp2040", "galton-rp2350")
}
"""Values that a built-in preset sets and that files stored by version 0.1.0 lack, by scene and name."""


class Changes(Model):
    """What a preset's file, or a show's entry, lays over the preset that it starts from."""

    title: str | None = Field(None, max_length=100)
    caption: str | None = Field(None, max_length=500)
    params: dict[str, Any] = Field(default_factory=dict)
    visitors: Visitors | None = None


class _PresetFile(Changes):
    version: int = Field(VERSION, ge=1, le=VERSION)
    scene: str | None = None
    extends: str | None = None


class StoredPreset(Changes):
    """A preset inside a recording or a snapshot, with every value spelt out."""

    name: str
    scene: str
    theme: dict[str, Any] | None = Field(None, exclude_if=lambda theme: theme is None)
    words: dict[str, str] = Field(default_factory=dict, exclude_if=lambda words: not words)

    def resolve(self, where: object) -> "Preset":
        blank = _blank(self.name, self.scene, where).with_values(_ADDED.get((self.scene, self.name), {}), where)
        return replace(self.dress(blank.overlaid(self, where, None), where), set_at={})

    def dress(self, preset: "Preset", where: object) -> "Preset":
        """That preset, with this one's words and theme."""
        theme = ThemeTable.parse(self.theme or {}, where, within="theme").as_far_as_it_loads()
        return replace(preset, title=self.title or "", caption=self.caption or "", theme=theme, words=self.words)


@dataclass(frozen=True)
class Preset:
    name: str
    scene: str
    params: Params
    title: str = ""
    caption: str = ""
    visitors: Visitors | None = None
    files: tuple[Path, ...] = ()
    """Its own file, then those that it extends."""
    theme: Theme = THEMES["dark"]
    words: Mapping[str, str] = field(default_factory=dict)
    """The theme and the words are those of the show that it plays in."""
    digests: tuple[Digest, ...] = ()
    """Of the files that its parameters name, so that it is another preset once its mask is repainted."""
    set_at: Mapping[str, object] = field(default_factory=dict, compare=False)
    """Where the user set each parameter."""

    def overlaid(self, changes: Changes, where: object, folder: Path | None, within: str = "") -> "Preset":
        params = self.params.extended(changes.params, where, folder, f"{within}params")
        _check_visitors(changes.visitors or {}, params, f"{where}: {within}visitors")
        words = {key: value for key in ("title", "caption", "visitors") if (value := getattr(changes, key)) is not None}
        place = f"{where}: {within}params"
        return replace(self._with_params(params, dict.fromkeys(changes.params, place)), **words)

    def with_values(self, values: Mapping[str, Any], where: object) -> "Preset":
        return self._with_params(self.params.extended(values, where, None), dict.fromkeys(values, where))

    def _with_params(self, params: Params, set_at: Mapping[str, object]) -> "Preset":
        return replace(self, params=params, digests=params.digests(), set_at={**self.set_at, **set_at})

    def stored(self) -> StoredPreset:
        words: dict[str, Any] = {key: getattr(self, key) for key in ("name", "scene", "title", "caption", "visitors")}
        return StoredPreset(
            params=self.params.values(), theme=ThemeTable.describing(self.theme), words=dict(self.words), **words
        )


def unused_values(presets: Iterable[Preset]) -> list[str]:
    """A line for each value that the user set in these presets, and that has no effect."""
    return list(dict.fromkeys(line for preset in presets for line in unused_among(preset.params, preset.set_at)))


def built_in_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def load_preset(name: str, folder: Path | None = None, where: object = None, _seen: tuple[Path, ...] = ()) -> Preset:
    """`name` is a built-in preset, or a path from `folder`. `where` is the file that asks for it."""
    path = _locate(name, folder or Path(), where)
    if path.resolve() in _seen:
        raise UserError(f"{where}: extends: {name} goes round in a circle.")
    if "presets" in (table := read_toml(path)):
        raise UserError(f"{path}: this is a show, not a preset. Play it with: pegpond run --show FILE")
    file = _PresetFile.parse(table, path)
    if file.extends is not None and file.scene is None:
        base = load_preset(file.extends, path.parent, path, (*_seen, path.resolve()))
    elif file.scene is not None and file.extends is None:
        base = _blank(path.stem, file.scene, path)
    else:
        raise UserError(f'{path}: give either scene = "..." ({", ".join(SCENES)}) or extends = "PRESET".')
    preset = replace(base.overlaid(file, path, path.parent), name=path.stem, files=(path.resolve(), *base.files))
    return replace(preset, set_at={}) if name in built_in_names() else preset


def _locate(name: str, folder: Path, where: object) -> Path:
    if name in built_in_names():
        return PRESETS / f"{name}.toml"
    path = folder / name
    if path.suffix or Path(name).name != name or is_readable(path):
        return path
    raise UserError(f"{where or 'PRESET'}: {unknown('preset', name, built_in_names())} Or give a .toml file's path.")


def _blank(name: str, scene: str, where: object) -> Preset:
    if scene not in SCENES:
        raise UserError(f"{where}: scene: {unknown('scene', scene, SCENES)}")
    return Preset(name, scene, scene_class(scene).declared())


def _check_visitors(visitors: Visitors, params: Params, where: str) -> None:
    dials = params.dials()
    for name, span in visitors.items():
        if name not in dials:
            raise UserError(f"{where}: {unknown('parameter', name, dials)}")
        if span is True:
            continue
        if not isinstance(dial := dials[name], Rotary):
            raise UserError(f"{where}.{name}: this is not a number, so it takes no range. Write {name} = true.")
        if not dial.ends[0] <= span[0] <= span[1] <= dial.ends[1]:
            raise UserError(f"{where}.{name}: give [lowest, highest] within {dial.ends[0]:,} to {dial.ends[1]:,}.")
