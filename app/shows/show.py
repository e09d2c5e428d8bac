"""A show: presets in order, the museum's words for them, and how the exhibit behaves between visitors."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from app.config.files import read_toml
from app.config.loaded_file import LoadedFile
from app.config.model import VERSION, Model, UserPath
from app.display.lettering import check_letters
from app.errors import UserError
from app.shows.hours import Hours, parse_hours
from app.shows.presets import Changes, Preset, load_preset
from presets import PRESETS

DEFAULT_SHOW = PRESETS / "shows" / "default.toml"
WHOLE_SHOW = ""
"""Among a show's faults: the show itself is broken, and the default one stands in."""
_WEEK = 7 * 24 * 3600

Control = Literal["knob1", "knob2", "encoder", "tilt", "flick", "touch", "mode", "action", "menu", "next", "previous"]
Words = dict[Control, Annotated[str, Field(max_length=60)]]
USUAL_CONTROLS: Words = {
    "knob1": "Knob 1",
    "knob2": "Knob 2",
    "encoder": "Dial",
    "tilt": "Tilt",
    "flick": "Flick",
    "touch": "Touch",
    "mode": "Mode button",
    "action": "Action button",
    "menu": "Menu button",
    "next": "Next button",
}
_HINTS: Words = {"next": "another exhibit", "previous": "the one before"}


class _Entry(Changes):
    preset: str
    dwell: float | None = Field(None, ge=1, le=_WEEK)
    hints: Words = Field(default_factory=dict)


class _ShowFile(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    idle: float = Field(60, ge=1, le=_WEEK)
    dwell: float = Field(45, ge=1, le=_WEEK)
    volume: float = Field(1, ge=0, le=1)
    font: UserPath | None = None
    invitation: str = Field("Touch any control to play", max_length=100)
    controls: Words = USUAL_CONTROLS
    hints: Words = Field(default_factory=dict)
    hours: dict[str, Any] = Field(default_factory=dict)
    presets: list[_Entry] = Field(min_length=1, max_length=500)

    @field_validator("presets", mode="before")
    @classmethod
    def _names_are_entries(cls, entries: object) -> object:
        if not isinstance(entries, list):
            return entries
        return [{"preset": entry} if isinstance(entry, str) else entry for entry in entries]


@dataclass(frozen=True)
class Entry:
    preset: Preset
    dwell: float
    hints: Words
    """In place of the scene's own."""


@dataclass(frozen=True)
class Show:
    """docs/shows.md explains each key."""

    entries: tuple[Entry, ...]
    idle: float
    dwell: float
    volume: float
    font: Path | None
    invitation: str
    controls: Words
    hints: Words
    hours: Hours
    faults: Mapping[str, str] = field(default_factory=dict)
    """What a forgiving load has left out, and why."""

    @property
    def presets(self) -> tuple[Preset, ...]:
        return tuple(entry.preset for entry in self.entries)


def load_show(path: Path = DEFAULT_SHOW, forgiving: bool = False) -> Show:
    """`forgiving` always gives a show, with as much as can be kept of this one, and always its hours and volume.

    It leaves out a broken preset, a broken font, and words that cannot be drawn.
    """
    try:
        return _load(path, _Faults(forgiving))
    except UserError as error:
        if not forgiving:
            raise
        return _default_in_place_of(path, error)


class _Faults(dict[str, str]):
    def __init__(self, forgiving: bool) -> None:
        super().__init__()
        self._forgiving = forgiving

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if not self._forgiving:
                raise
            while name in self:  # a show may have one preset twice
                name += "'"
            self[name] = str(error)


def _load(path: Path, faults: _Faults) -> Show:
    file = _ShowFile.parse(read_toml(path), path, path.parent)
    hours = parse_hours(file.hours, path)
    font = None
    with faults.of("[font]"):
        font = _load_font(file.font, f"{path}: font") if file.font else None
    shared = _ShowFile.parse({"presets": file.presets}, path)  # the usual words, until its own prove good
    with faults.of("[words]"):
        words = [("invitation", file.invitation), *_keyed("controls", file.controls), *_keyed("hints", file.hints)]
        _check_words(words, font, f"{path}: ")
        shared = file
    hints = _HINTS | shared.hints
    entries = []
    for number, given in enumerate(file.presets, 1):
        within = f"presets[{number}]."
        dwell = given.dwell or file.dwell
        with faults.of(given.preset):
            preset = load_preset(given.preset, path.parent, path).overlaid(given, path, path.parent, within)
            preset = replace(preset, font=font)
            entries.append(Entry(wordless(preset), dwell, hints))
            check_preset_words(preset, f"{path}: {within}")
            _check_words(_keyed("hints", given.hints), font, f"{path}: {within}")
            entries[-1] = Entry(preset, dwell, hints | given.hints)
    return Show(
        tuple(entries) or load_show().entries,
        file.idle,
        file.dwell,
        file.volume,
        font,
        shared.invitation,
        shared.controls,
        hints,
        hours,
        dict(faults),
    )


def _load_font(path: Path, where: str) -> Path:
    try:
        font = LoadedFile.load(path)
        check_letters("", font, where)
    except UserError as error:
        raise UserError(f"{where}: {error}") from None
    return font


def _default_in_place_of(path: Path, error: UserError) -> Show:
    show = replace(load_show(), faults={WHOLE_SHOW: str(error)})
    for key in ("volume", "hours"):
        with suppress(UserError, KeyError):
            part = _ShowFile.parse({key: read_toml(path)[key], "presets": [""]}, path)
            value: Any = part.volume if key == "volume" else parse_hours(part.hours, path)
            show = replace(show, **{key: value})
    return show


def wordless(preset: Preset) -> Preset:
    return replace(preset, title="", caption="")


def check_preset_words(preset: Preset, where: str) -> None:
    _check_words([("title", preset.title), ("caption", preset.caption)], preset.font, where)


def _keyed(table: str, words: Words) -> list[tuple[str, str]]:
    return [(f"{table}.{control}", text) for control, text in words.items()]


def _check_words(words: Iterable[tuple[str, str]], font: Path | None, where: str) -> None:
    for key, text in words:
        check_letters(text, font, f"{where}{key}")
