"""A show: the presets that `next` and `previous` walk through."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import Field, field_validator

from app.config.files import read_toml
from app.config.model import VERSION, Model
from app.config.presets import Changes, Preset, load_preset
from presets import PRESETS

DEFAULT_SHOW = PRESETS / "shows" / "default.toml"


class _Entry(Changes):
    preset: str


class _ShowFile(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    presets: list[_Entry] = Field(min_length=1, max_length=500)

    @field_validator("presets", mode="before")
    @classmethod
    def _names_are_entries(cls, entries: object) -> object:
        if not isinstance(entries, list):
            return entries
        return [{"preset": entry} if isinstance(entry, str) else entry for entry in entries]


@dataclass(frozen=True)
class Show:
    presets: tuple[Preset, ...]


def load_show(path: Path = DEFAULT_SHOW) -> Show:
    file = _ShowFile.parse(read_toml(path), path)
    return Show(
        tuple(
            load_preset(entry.preset, path.parent, path).overlaid(entry, path, path.parent, f"presets[{number}].")
            for number, entry in enumerate(file.presets, 1)
        )
    )
