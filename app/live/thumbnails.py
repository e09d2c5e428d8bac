"""The picker's pictures. Another process draws those that the cache lacks, so that no frame waits for them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.config.files import user_dirs
from app.jobs import BackgroundJob
from app.scenes import GAMES
from app.shows.presets import Preset
from app.ui.ui_state import Exhibit
from app.version import program_version
from presets import PRESETS

PICTURES = PRESETS / "pictures"
"""Of the default show's exhibits. `scripts/docs pictures` draws them."""
SMALL_GALLERY = PICTURES / "gallery"
"""Of every built-in preset."""
_USUAL = {"pond": "pond-fish", "boids": "boids-swarm"} | {game: "arcade" for game in GAMES if game != "boids"}


class Thumbnails:
    """The pictures of the picker's exhibits."""

    def __init__(self) -> None:
        self.exhibits: tuple[Exhibit, ...] = ()
        self._presets: Sequence[Preset] = ()
        self._jobs: list[tuple[Path, dict[str, Any]]] = []
        self._is_whole = False
        self._process: BackgroundJob | None = None

    def follow(self, presets: Sequence[Preset], wanted: bool) -> None:
        """Call this now and then. Nothing is drawn until pictures are `wanted`."""
        if presets is not self._presets:
            self.close()
            self._presets = presets
            self._jobs, self._is_whole = [], False
            self.exhibits = tuple(
                Exhibit(preset.title or preset.name, stand_in(preset), preset.topic) for preset in presets
            )
        if not wanted or len(presets) < 2 or self._is_whole:
            return
        self._jobs = self._jobs or [_job(preset) for preset in presets]
        paths = [path if path.exists() else None for path, _ in self._jobs]
        pairs = zip(self.exhibits, paths, strict=True)
        self.exhibits = tuple(replace(each, picture=path or each.picture) for each, path in pairs)
        self._is_whole = all(paths)
        if not (self._process or self._is_whole):
            missing = [(str(path), stored) for path, stored in self._jobs if not path.exists()]
            self._process = BackgroundJob("app.export.thumbnail_worker", missing)

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


def stand_in(preset: Preset) -> Path | None:
    """The picture that ships for it or for a preset that it extends, or else one of its scene."""
    usual = "ripple-double-slit" if getattr(preset.params, "is_tank", False) else _USUAL.get(preset.scene, preset.scene)
    names = (*(file.stem for file in preset.files), usual)
    paths = (folder / f"{name}.webp" for name in names for folder in (PICTURES, SMALL_GALLERY))
    return next((path for path in paths if path.exists()), None)


def _job(preset: Preset) -> tuple[Path, dict[str, Any]]:
    """Its picture's file, and all that another process needs to draw it."""
    stored = preset.stored().model_dump(mode="json", include={"name", "scene", "theme"})
    stored["params"] = preset.params.model_dump(mode="json", exclude_unset=True)
    key = repr((stored, preset.digests, program_version()))
    return user_dirs().user_cache_path / "thumbnails" / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.png", stored
