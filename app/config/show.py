"""A show: presets in order, the museum's words for them, and how the exhibit behaves between visitors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from app.config.files import read_toml
from app.config.hours import Hours, parse_hours
from app.config.model import VERSION, Model, UserPath
from app.config.presets import Changes, Preset, load_preset
from app.display.lettering import check_letters
from app.errors import UserError
from presets import PRESETS

DEFAULT_SHOW = PRESETS / "shows" / "default.toml"
_WEEK = 7 * 24 * 3600

Control = Literal["knob1", "knob2", "encoder", "tilt", "flick", "touch", "mode", "action", "menu", "next", "previous"]
Words = dict[Control, Annotated[str, Field(max_length=60)]]
_CONTROLS: Words = {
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
    controls: Words = _CONTROLS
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
    """`forgiving` leaves out a broken preset, and words that cannot be drawn, as long as some preset remains."""
    file = _ShowFile.parse(read_toml(path), path, path.parent)
    _check_words([("invitation", file.invitation), *_keyed("controls", file.controls)], file.font, f"{path}: ")
    _check_words(_keyed("hints", file.hints), file.font, f"{path}: ")
    hints = _HINTS | file.hints
    entries, faults = [], {}
    for number, given in enumerate(file.presets, 1):
        within = f"presets[{number}]."
        entry = None
        try:
            preset = load_preset(given.preset, path.parent, path).overlaid(given, path, path.parent, within)
            entry = Entry(preset, given.dwell or file.dwell, hints | given.hints)
            words = [("title", preset.title), ("caption", preset.caption), *_keyed("hints", given.hints)]
            _check_words(words, file.font, f"{path}: {within}")
            entries.append(entry)
        except UserError as error:
            if not forgiving:
                raise
            faults[given.preset] = str(error)
            if entry:
                entries.append(Entry(replace(entry.preset, title="", caption=""), entry.dwell, hints))
    if not entries:
        raise UserError("\n".join(faults.values()))
    kept = {key: getattr(file, key) for key in ("idle", "dwell", "volume", "font", "invitation", "controls")}
    return Show(tuple(entries), hints=hints, hours=parse_hours(file.hours, path), faults=faults, **kept)


def _keyed(table: str, words: Words) -> list[tuple[str, str]]:
    return [(f"{table}.{control}", text) for control, text in words.items()]


def _check_words(words: Iterable[tuple[str, str]], font: Path | None, where: str) -> None:
    for key, text in words:
        check_letters(text, font, f"{where}{key}")
