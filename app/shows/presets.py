"""A preset: a scene, values for its parameters, and the words that go with it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from app.config.file_tracking import Digest, track_file
from app.config.files import is_readable, read_toml
from app.config.knob_ranges import NumericRange
from app.config.localized_text import Text, at_most
from app.config.params import Params, Visitors, unused_among
from app.config.schema import VERSION, Model
from app.drawing.text import check_letters
from app.drawing.theme import THEMES, Theme
from app.drawing.translator import Translator
from app.errors import UserError, unknown_name_message
from app.languages.language import ENGLISH, Language, load_language
from app.scenes import SCENES, scene_class
from app.scenes.base import Sizing
from app.shows.control_bindings import Instrument, StoredInstrument
from app.shows.guide import BY_CONTROLS, Challenge, Guide
from app.shows.themes import ThemeTable, load_picture
from presets import PRESETS

_End = float | str
"""Of a range as it is written. Text is a number with its unit."""

_V1_MIGRATIONS = {
    ("galton", name): {"firmware_bins": True, "screen": "original"} for name in ("galton-rp2040", "galton-rp2350")
}
"""Values that a built-in preset sets and that files stored by version 0.1.0 lack, by scene and name."""
_BEFORE_SCALING: dict[str, dict[str, Any]] = {
    "beads": {"longest_run": None, "stout_pegs": False, "black_below": 32},
    "boids": {"tuned_for": None, "multitouch": False},
    **{scene: {"multitouch": False} for scene in ("arcade", "etch", "snake", "bricks", "pong")},
    "treasure-dive": {"one_tap": False},
    "galton": {"glass": False},
    "pond": {"shoaling": False, "collect_first": False, "black_below": 32},
}
"""Parameters that files stored up to version 0.2.0 lack, with the values that play as those did."""
_LESSONS = ("guide", "challenge")
_LONGEST_CHAIN = 50
log = logging.getLogger(__name__)


def _absent(value: object) -> bool:
    return not value


class Overrides(Model):
    """What a preset's file, or a show's entry, lays over the preset that it starts from."""

    title: Annotated[Text, at_most(100)] | None = None
    caption: Annotated[Text, at_most(500)] | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    visitors: dict[str, tuple[_End, _End] | Literal[True]] | None = None
    guide: Guide | None = Field(None, exclude_if=_absent)
    challenge: Challenge | None = Field(None, exclude_if=_absent)
    instrument: Instrument | None = Field(None, exclude_if=_absent)

    @field_validator(*_LESSONS, "instrument", mode="before")
    @classmethod
    def _false_is_none(cls, table: object) -> object:
        return None if table is False else table


class _PresetFile(Overrides):
    version: int = Field(VERSION, ge=1, le=VERSION)
    scene: str | None = None
    extends: str | None = None
    topic: Annotated[Text, at_most(100)] | None = None


class StoredPreset(Overrides):
    """A preset inside a recording or a snapshot, with every value spelt out."""

    name: str
    scene: str
    instrument: StoredInstrument | None = Field(None, exclude_if=_absent)
    theme: dict[str, Any] | None = Field(None, exclude_if=_absent)
    words: dict[str, Text] = Field(default_factory=dict, exclude_if=_absent)
    languages: list[str] = Field(default_factory=list, exclude_if=_absent)
    bilingual: bool = Field(False, exclude_if=_absent)

    def resolve(self, where: object) -> "Preset":
        lacking = _V1_MIGRATIONS.get((self.scene, self.name), {}) | _BEFORE_SCALING.get(self.scene, {})
        blank = _blank(self.name, self.scene, where).with_values(lacking, where)
        return replace(self.apply_style(blank.with_overrides(self, where, None), where), set_at={})

    def apply_style(self, preset: "Preset", where: object) -> "Preset":
        """That preset, with this one's words and theme."""
        theme = ThemeTable.parse(self.theme or {}, where, within="theme").as_far_as_it_loads()
        return replace(
            preset,
            title=self.title or "",
            caption=self.caption or "",
            theme=theme,
            words=self.words,
            languages=tuple(self._languages_that_load(where)) or (ENGLISH,),
            bilingual=self.bilingual,
        )

    def _languages_that_load(self, where: object) -> Iterator[Language]:
        """No state depends on a catalogue, so a recording plays without it."""
        for name in self.languages:
            try:
                yield load_language(name, PRESETS, where)
            except UserError as error:
                log.warning("%s That language is left out.", error)


@dataclass(frozen=True)
class Preset:
    """A preset that has been loaded."""

    name: str
    scene: str
    params: Params
    title: Text = ""
    caption: Text = ""
    topic: Text = ""
    """What `pegpond presets` and the picker group it under."""
    visitors: Visitors | None = None
    files: tuple[Path, ...] = ()
    """Its own file, then those that it extends."""
    theme: Theme = THEMES["dark"]
    words: Mapping[str, Text] = field(default_factory=dict)
    languages: tuple[Language, ...] = (ENGLISH,)
    bilingual: bool = False
    """These four are those of the show that it plays in."""
    guide: Guide | None = None
    challenge: Challenge | None = None
    instrument: Instrument | None = None
    photo: Path | None = None
    """The guide's."""
    digests: tuple[Digest, ...] = ()
    """Of the files that its parameters name, so that it is another preset once its mask is repainted."""
    set_at: Mapping[str, object] = field(default_factory=dict, compare=False)
    """Where the user set each parameter, and the instrument."""

    def with_overrides(
        self, changes: Overrides, where: object, folder: Path | None, within: str = "", _seen: tuple[Path, ...] = ()
    ) -> "Preset":
        params = self.params.extended(changes.params, where, folder, f"{within}params")
        words = {key: value for key in ("title", "caption") if (value := getattr(changes, key)) is not None}
        if changes.visitors is not None:
            words["visitors"] = _read_visitors(changes.visitors, params, f"{where}: {within}visitors")
        set_at = dict.fromkeys(changes.params, f"{where}: {within}params")
        rebuilt = any(getattr(params, name) != getattr(self.params, name) for name in params.apparatus)
        for key in _LESSONS:
            lesson = getattr(changes, key)
            if lesson and not isinstance(changes, StoredPreset):  # whose values may have been typed since
                lesson.check(scene_class(self.scene), params, f"{where}: {within}{key}")
            if rebuilt or key in changes.model_fields_set:
                words[key] = lesson
        if "guide" in words:
            words |= _with_photo(changes, folder, f"{where}: {within}guide.photo")

        def open_preset(name: str) -> tuple[str, Params]:
            other = load_preset(name, folder, where, _seen)
            return other.scene, other.params

        if "instrument" in changes.model_fields_set:
            instrument = changes.instrument
            kind = scene_class(self.scene)
            if instrument and isinstance(changes, StoredPreset):
                instrument.check_stored(kind, f"{where}: instrument")
            elif instrument:
                instrument = instrument.fitted(self.scene, kind, params, open_preset, f"{where}: {within}instrument")
            words["instrument"] = instrument
            set_at["instrument"] = f"{where}: {within}instrument"
        return replace(self._with_params(params, set_at), **words)

    @property
    def translator(self) -> Translator:
        return Translator(self.words, languages=self.languages)

    def starting_in(self, name: str) -> "Preset":
        """For `--language`: with that one first. Words that are not tables stay with the one that was."""
        known = {language.code: language for language in self.languages}
        asked = known.get(name) or load_language(name, Path(), "--language")
        if not asked.file:
            asked = known.get(asked.code, asked)
        check_catalogue(asked, self.theme.font)
        first = self.languages[0].code
        words = {key: {first: text} if isinstance(text, str) else text for key, text in self.words.items()}
        known.pop(asked.code, None)
        return replace(self, languages=(asked, *known.values()), words=words)

    def for_exhibit(self) -> "Preset":
        """Unless it has `visitors` of its own, they may move only what the experiment is about."""
        preset = self.with_values(values, self.name) if (values := self.params.for_exhibit()) else self
        limits = self.params.visitor_limits()
        if self.visitors is not None or limits is None or self.instrument:
            return preset
        by = self.challenge and self.challenge.by
        solving: Visitors = {by: True} if by and by not in BY_CONTROLS else {}
        return replace(preset, visitors=solving | limits)

    @property
    def open_sizing(self) -> Sizing | None:
        """If it leaves its size to the machine."""
        sizing = scene_class(self.scene).sizing
        return sizing if sizing and getattr(self.params, sizing.name) is None else None

    def sized(self, size_for: Callable[["Preset"], int] | None = None) -> "Preset":
        """With a size that it leaves open filled in: by `size_for`, or else with its scene's usual one."""
        sizing = self.open_sizing
        if not sizing:
            return self
        size = size_for(self) if size_for else sizing.usual
        return replace(self, params=self.params.changed({sizing.name: size}, self.name))

    @property
    def open_challenge(self) -> Challenge | None:
        """Unless `visitors` locks what it is solved by, or a typed value has taken that or its gauge away."""
        challenge = self.challenge
        if not challenge or challenge.gauge not in scene_class(self.scene).gauges(self.params):
            return None
        is_locked = challenge.by and self.visitors is not None and challenge.by not in (*self.visitors, *BY_CONTROLS)
        return None if is_locked or challenge.by in self.params.unused() else challenge

    def texts(self) -> Iterator[tuple[str, Text]]:
        """Each with its key."""
        yield "title", self.title
        yield "caption", self.caption
        for lesson in (self.guide, self.challenge):
            yield from lesson.texts() if lesson else ()

    def with_values(self, values: Mapping[str, Any], where: object) -> "Preset":
        return self._with_params(self.params.extended(values, where, None), dict.fromkeys(values, where))

    def _with_params(self, params: Params, set_at: Mapping[str, object]) -> "Preset":
        return replace(self, params=params, digests=params.digests(), set_at={**self.set_at, **set_at})

    def stored(self) -> StoredPreset:
        keys = ("name", "scene", "title", "caption", "visitors", "bilingual", "instrument", *_LESSONS)
        kept: dict[str, Any] = {key: getattr(self, key) for key in keys}
        return StoredPreset(
            params=self.params.values(),
            theme=ThemeTable.describing(self.theme),
            words=dict(self.words),
            languages=[] if self.languages == (ENGLISH,) else [language.stored for language in self.languages],
            **kept,
        )


def _with_photo(changes: Overrides, folder: Path | None, where: str) -> dict[str, Any]:
    """The guide, with its photo's whole path, and that photo. A recording plays without one that has gone."""
    guide = changes.guide
    if not (guide and guide.photo):
        return {"photo": None}
    path = (folder or Path.cwd()) / Path(guide.photo).expanduser()
    track_file(path)
    try:
        photo = load_picture(path.resolve(), where, "photo")
    except UserError as error:
        if not isinstance(changes, StoredPreset):
            raise
        log.warning("%s It is left out.", error)
        photo = None
    return {"photo": photo, "guide": guide.model_copy(update={"photo": str(path.resolve())})}


def check_catalogue(language: Language, font: Path | None) -> None:
    check_letters(language.name, font, f"The name of the language {language.code}")
    for english, words in language.catalogue.items() if language.file else ():
        check_letters(words, font, f"{language.file}: {english!r}")


def unused_values(presets: Iterable[Preset]) -> list[str]:
    """A line for each value, or binding, that the user set in these presets, and that has no effect."""
    lines = []
    for preset in presets:
        lines += unused_among(preset.params, preset.set_at)
        if preset.instrument and "instrument" in preset.set_at:
            lines += preset.instrument.idle_bindings(preset.params, preset.visitors, preset.set_at["instrument"])
    return list(dict.fromkeys(lines))


def built_in_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def is_built_in(file: Path) -> bool:
    return file.is_relative_to(PRESETS.resolve())


def load_preset(name: str, folder: Path | None = None, where: object = None, _seen: tuple[Path, ...] = ()) -> Preset:
    """`name` is a built-in preset, or a path from `folder`. `where` is the file that asks for it."""
    path = _locate(name, folder or Path(), where)
    table = read_toml(path)
    if path.resolve() in _seen:
        raise UserError(f"{where}: extends or morph: {name} goes round in a circle.")
    if len(_seen) > _LONGEST_CHAIN:
        raise UserError(f"{_seen[0]}: extends or morph: it passes the limit of {_LONGEST_CHAIN} presets.")
    seen = (*_seen, path.resolve())
    if "presets" in table:
        raise UserError(f"{path}: this is a show, not a preset. Play it with: pegpond run --show FILE")
    file = _PresetFile.parse(table, path)
    if file.extends is not None and file.scene is None:
        base = load_preset(file.extends, path.parent, path, seen)
    elif file.scene is not None and file.extends is None:
        base = _blank(path.stem, file.scene, path)
    else:
        raise UserError(
            f'{path}: give either scene = "..." ({", ".join(SCENES)}) or extends = "PRESET". '
            'A show has presets = ["PRESET", ...] instead.'
        )
    preset = base.with_overrides(file, path, path.parent, _seen=seen)
    preset = replace(preset, name=path.stem, files=(path.resolve(), *base.files))
    preset = preset if file.topic is None else replace(preset, topic=file.topic)
    return replace(preset, set_at={}) if name in built_in_names() else preset


def _locate(name: str, folder: Path, where: object) -> Path:
    if name in built_in_names():
        return PRESETS / f"{name}.toml"
    path = folder / name
    if path.suffix or Path(name).name != name or is_readable(path):
        return path
    cause = unknown_name_message("preset", name, built_in_names(), listed_by="pegpond presets")
    raise UserError(f"{where or 'PRESET'}: {cause} Or give a .toml file's path.")


def _blank(name: str, scene: str, where: object) -> Preset:
    if scene not in SCENES:
        raise UserError(f"{where}: scene: {unknown_name_message('scene', scene, SCENES)}")
    return Preset(name, scene, scene_class(scene).params_type())


def _read_visitors(written: Mapping[str, tuple[_End, _End] | Literal[True]], params: Params, where: str) -> Visitors:
    dials = params.knob_ranges()
    visitors: Visitors = dict.fromkeys(written, True)
    for name, span in written.items():
        if name not in type(params).model_fields:
            raise UserError(f"{where}: {unknown_name_message('parameter', name, type(params).model_fields)}")
        if span is True:
            continue
        if not isinstance(dial := dials.get(name), NumericRange):
            raise UserError(f"{where}.{name}: this is not a number, so it takes no range. Write {name} = true.")
        low, high = (getattr(params.changed({name: end}, where), name) if isinstance(end, str) else end for end in span)
        if not dial.ends[0] <= low <= high <= dial.ends[1]:
            raise UserError(f"{where}.{name}: give [lowest, highest] within {dial.ends[0]:,} to {dial.ends[1]:,}.")
        visitors[name] = low, high
    return visitors
