"""What a recording's first line and a snapshot's entry both say: the preset, the seed and the program."""

from pathlib import Path
from typing import Any

from pydantic import Field

from app.config.localized_text import Text
from app.config.params import Visitors
from app.config.schema import VERSION, Model
from app.session.asset_paths import AssetNamer, AssetResolver, FileDigest, with_preset_renamed
from app.shows.control_bindings import StoredInstrument
from app.shows.guide import Challenge, Guide
from app.shows.presets import Preset, StoredPreset, built_in_names, load_preset
from app.version import program_version

MOST_STEPS = 2**53


class Header(Model):
    """The start of a recording or a snapshot."""

    version: int = Field(VERSION, ge=1, le=VERSION)
    pegpond: str | None = Field(None, max_length=100)
    """The version of the program that wrote it. Up to 0.2.0 they did not say, and gave absolute paths."""
    preset: str
    seed: int = Field(0, ge=0, le=2**63)
    params: dict[str, Any] = Field(default_factory=dict)
    scene: str | None = None
    title: Text = ""
    caption: Text = ""
    guide: Guide | None = None
    challenge: Challenge | None = None
    instrument: StoredInstrument | None = None
    visitors: Visitors | None = None
    theme: dict[str, Any] | None = None
    words: dict[str, Text] = Field(default_factory=dict)
    languages: list[str] = Field(default_factory=list)
    bilingual: bool = False
    folder: str | None = None
    """Where version 0.2.0 wrote it."""

    @classmethod
    def describing(cls, preset: Preset, seed: int, namer: AssetNamer) -> dict[str, Any]:
        stored = namer.preset(preset.stored().model_dump(mode="json"))
        return {"version": VERSION, "pegpond": program_version(), "preset": stored.pop("name"), "seed": seed, **stored}

    def origin(self, file: Path, digests: list[FileDigest]) -> AssetResolver:
        return AssetResolver(file, self.folder, digests if self.pegpond else None)

    def resolve(self, origin: AssetResolver) -> Preset:
        """A header that someone wrote without a `scene` lays its `params` over the preset that it names."""
        file = origin.file
        if self.scene is None:
            named = load_preset(
                self.preset if self.preset in built_in_names() else origin.find(self.preset), where=file
            )
            return named.with_values(origin.with_files_found(self.params, type(named.params)), file)
        kept = self.model_dump(include=set(StoredPreset.model_fields))
        return with_files_found(StoredPreset.parse(kept | {"name": self.preset}, file), origin).resolve(file)


def with_files_found(stored: StoredPreset, origin: AssetResolver) -> StoredPreset:
    found = with_preset_renamed(stored.model_dump(), origin.find, origin.find)
    return StoredPreset.parse(found, origin.file, within="preset")
