"""A show: presets in order, the museum's words for them, and how the exhibit behaves between visitors."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator

from app.config.files import read_toml
from app.config.localized_text import Text, at_most, phrase, versions
from app.config.schema import VERSION, Model, UserPath
from app.drawing.text import check_letters
from app.drawing.theme import Theme
from app.drawing.translator import Translator
from app.errors import UserError, unknown_name_message
from app.languages.language import ENGLISH, Language, load_language
from app.shows.builtin import SHOWS, show_path
from app.shows.hours import TO_THE_TOP, Hours, parse_hours
from app.shows.presets import Overrides, Preset, check_catalogue, load_preset
from app.shows.themes import ThemeTable, load_font, load_picture
from app.sound.speech import recorded
from hw_bridge.controls import CONTROLS

DEFAULT_SHOW = SHOWS / "default.toml"
USUAL_INVITATION = phrase("Touch any control to play")
WHOLE_SHOW = ""
"""Among a show's faults: the show itself is broken, and the default one stands in."""
_WEEK = 7 * 24 * 3600


def _known_controls(words: dict[str, Text]) -> dict[str, Text]:
    for control in words:
        if control not in CONTROLS:
            raise ValueError(unknown_name_message("control", control, CONTROLS))
    return words


_Short = Annotated[Text, at_most(60)]
Words = Annotated[dict[str, _Short], AfterValidator(_known_controls)]
Recordings = dict[Literal["title", "caption", "guide", "challenge", "done"], UserPath | dict[str, UserPath]]
"""For reading aloud. One that is not a table is in the first language."""
_USUAL_CONTROLS: Words = {name: control.usual_name for name, control in CONTROLS.items() if control.usual_name}
_HINTS: Words = {"next": phrase("Another exhibit"), "previous": phrase("The one before")}


class _Entry(Overrides):
    preset: str
    enabled: bool = True
    dwell: float | None = Field(None, ge=1, le=_WEEK)
    longest: float | None = Field(None, ge=1, le=_WEEK)
    hints: Words = Field(default_factory=dict)
    recordings: Recordings = Field(default_factory=dict)

    @classmethod
    def where_it_goes(cls, key: str) -> str:
        return TO_THE_TOP if key in ShowFileModel.model_fields else super().where_it_goes(key)


class ShowFileModel(Model):
    """A show as it is written."""

    version: int = Field(VERSION, ge=1, le=VERSION)
    idle: float = Field(60, ge=1, le=_WEEK)
    dwell: float = Field(45, ge=1, le=_WEEK)
    volume: float = Field(1, ge=0, le=1)
    font: UserPath | None = None
    reach: float = Field(1, ge=0.3, le=1)
    languages: list[str] = Field(["en"], min_length=1, max_length=12)
    bilingual: bool = False
    invitation: Annotated[Text, at_most(100)] = USUAL_INVITATION
    controls: Words = _USUAL_CONTROLS
    theme: ThemeTable = Field(default_factory=ThemeTable)
    words: dict[str, Annotated[Text, at_most(500)]] = Field(default_factory=dict)
    hints: Words = Field(default_factory=dict)
    hours: dict[str, Any] = Field(default_factory=dict)
    presets: list[_Entry] = Field(min_length=1, max_length=500)

    @classmethod
    def where_it_goes(cls, key: str) -> str:
        return "It goes under [theme]." if key in ThemeTable.model_fields else ""

    @field_validator("presets", mode="before")
    @classmethod
    def _names_are_entries(cls, entries: object) -> object:
        if not isinstance(entries, list):
            return entries
        return [{"preset": entry} if isinstance(entry, str) else entry for entry in entries]

    @field_validator("presets")
    @classmethod
    def _one_is_enabled(cls, entries: list[_Entry]) -> list[_Entry]:
        if not any(entry.enabled for entry in entries):
            raise ValueError("every one has enabled = false. A show needs at least one to play")
        return entries


@dataclass(frozen=True)
class ShowEntry:
    """One preset of a show, with its timing and hints."""

    preset: Preset
    dwell: float
    hints: Words
    """In place of the scene's own."""
    longest: float = math.inf
    recordings: Recordings = field(default_factory=dict)


@dataclass(frozen=True)
class Show:
    """A show that has been loaded. docs/shows.md explains each key."""

    entries: tuple[ShowEntry, ...]
    idle: float
    dwell: float
    volume: float
    theme: Theme
    words: Mapping[str, Text]
    invitation: Text
    controls: Words
    hints: Words
    hours: Hours
    reach: float
    languages: tuple[Language, ...]
    bilingual: bool
    faults: Mapping[str, str] = field(default_factory=dict)
    """What a forgiving load has left out, and why."""

    @property
    def presets(self) -> tuple[Preset, ...]:
        return tuple(entry.preset for entry in self.entries)

    def apply_style(self, preset: Preset) -> Preset:
        return replace(preset, theme=self.theme, words=self.words, languages=self.languages, bilingual=self.bilingual)

    def dressed(self) -> "Show":
        return replace(
            self, entries=tuple(replace(entry, preset=self.apply_style(entry.preset)) for entry in self.entries)
        )

    def starting_in(self, name: str) -> "Show":
        """For `--language`: with that one first."""
        first = self.presets[0].starting_in(name)
        return replace(self, languages=first.languages, words=first.words).dressed()

    @property
    def names_its_controls(self) -> bool:
        return self.controls != _USUAL_CONTROLS

    def for_exhibit(self) -> "Show":
        return replace(self, entries=tuple(replace(each, preset=each.preset.for_exhibit()) for each in self.entries))

    def recordings(self, place: int, code: str) -> dict[str, Path]:
        """Those of an entry in this language, by the words that they read."""
        entry, translator = self.entries[place], replace(self.translator(place), code=code)
        texts = {key.removesuffix(".text").rpartition(".")[2]: text for key, text in entry.preset.texts()}
        found = {}
        for key, files in entry.recordings.items():
            by_language = files if isinstance(files, dict) else {self.languages[0].code: files}
            if key in texts and (file := by_language.get(code, by_language.get(translator.language.base))):
                found[translator.tr(texts[key])] = file
        return found

    def translator(self, place: int) -> Translator:
        names = self.controls if self.names_its_controls else {}
        return Translator(self.words, names, self.hints, self.entries[place].hints, self.languages)


def load_show(path: Path = DEFAULT_SHOW, forgiving: bool = False) -> Show:
    """`forgiving` always gives a show, with as much as can be kept of this one, and always its hours and volume.

    It leaves out a broken preset, a broken font, and words that cannot be drawn.
    """
    try:
        return _load(show_path(path), _Faults(forgiving))
    except UserError as error:
        if not forgiving:
            raise
        return _default_in_place_of(path, error)


class _Faults(dict[str, str]):
    def __init__(self, forgiving: bool) -> None:
        super().__init__()
        self._forgiving = forgiving

    @contextmanager
    def under(self, name: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if not self._forgiving:
                raise
            while name in self:  # a show may have one preset twice
                name += "'"
            self[name] = str(error)


def _load(path: Path, faults: _Faults) -> Show:
    file = ShowFileModel.parse(read_toml(path), path, path.parent)
    hours = parse_hours(file.hours, path)
    theme = file.theme.colours()
    with faults.under("[font]"):
        key = "theme.font" if file.theme.font else "font"
        theme = replace(theme, font=load_font(file.theme.font or file.font, f"{path}: {key}"))
    with faults.under("[logo]"):
        theme = replace(theme, logo=load_picture(file.theme.logo, f"{path}: theme.logo"))
    font = theme.font
    languages: dict[str, Language] = {}
    for number, name in enumerate(file.languages, 1):
        with faults.under(f"[language {name}]"):
            language = load_language(name, path.parent, f"{path}: languages[{number}]")
            check_catalogue(language, font)
            languages[language.code] = language
    shared = ShowFileModel.parse({"presets": file.presets}, path)  # the usual words, until its own prove good
    with faults.under("[words]"):
        words = [("invitation", file.invitation), *_keyed("controls", file.controls), *_keyed("hints", file.hints)]
        _check_words([*words, ("theme.name", theme.name), *_keyed("words", file.words)], font, f"{path}: ")
        shared = file
    hints = _HINTS | shared.hints
    entries = []
    for number, given in enumerate(file.presets, 1):
        if not given.enabled:
            continue
        within = f"presets[{number}]."
        longest = given.longest or math.inf
        dwell = min(given.dwell or file.dwell, longest)
        with faults.under(given.preset):
            preset = load_preset(given.preset, path.parent, path).with_overrides(given, path, path.parent, within)
            preset = replace(preset, theme=theme)
            entries.append(ShowEntry(without_text(preset), dwell, hints, longest))
            check_preset_words(preset, f"{path}: {within}")
            _check_words(_keyed("hints", given.hints), font, f"{path}: {within}")
            entries[-1] = ShowEntry(preset, dwell, hints | given.hints, longest)
            for key, files in given.recordings.items():
                _check_recordings(
                    files.values() if isinstance(files, dict) else [files], f"{path}: {within}recordings.{key}"
                )
            entries[-1] = replace(entries[-1], recordings=given.recordings)
    return Show(
        tuple(entries) or load_show().entries,
        file.idle,
        file.dwell,
        file.volume,
        theme,
        shared.words,
        shared.invitation,
        shared.controls,
        hints,
        hours,
        file.reach,
        tuple(languages.values()) or (ENGLISH,),
        file.bilingual,
        dict(faults),
    ).dressed()


def _default_in_place_of(path: Path, error: UserError) -> Show:
    show = replace(load_show(), faults={WHOLE_SHOW: str(error)})
    for key in ("volume", "hours"):
        with suppress(UserError, KeyError):
            part = ShowFileModel.parse({key: read_toml(path)[key], "presets": [""]}, path)
            value: Any = part.volume if key == "volume" else parse_hours(part.hours, path)
            show = replace(show, **{key: value})
    return show


def without_text(preset: Preset) -> Preset:
    return replace(preset, title="", caption="", guide=None, challenge=None)


def check_preset_words(preset: Preset, where: str) -> None:
    _check_words(preset.texts(), preset.theme.font, where)


def _check_recordings(files: Iterable[Path], where: str) -> None:
    try:
        for file in files:
            recorded(file)
    except UserError as error:
        raise UserError(f"{where}: {error}") from None


def _keyed(table: str, words: Words) -> list[tuple[str, Text]]:
    return [(f"{table}.{control}", text) for control, text in words.items()]


def _check_words(words: Iterable[tuple[str, Text]], font: Path | None, where: str) -> None:
    for key, text in words:
        for version in versions(text):
            check_letters(version, font, f"{where}{key}")
