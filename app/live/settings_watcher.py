"""Notices edits to the settings file and to its mask."""

import threading
from collections.abc import Mapping
from pathlib import Path

from app.config.file_tracking import Stamp, stamp_of, track_file, tracking_files
from app.config.settings import Settings, load_settings, settings_path
from app.errors import UserError

_POLL_SECONDS = 0.1


def _stamps_now(stamps: Mapping[Path, Stamp]) -> dict[Path, Stamp]:
    return {path: stamp_of(path) for path in stamps}


class SettingsWatcher:
    """Loads the settings again, on a thread, whenever they have changed."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.problem: str | None = None
        """With the latest edit. A file that is broken from the start is not this one's to report."""
        self._loaded: list[tuple[Settings, dict[Path, Stamp]]] = []
        self._stop = threading.Event()
        threading.Thread(target=self._watch, name="settings", daemon=True).start()

    def take(self) -> Settings | None:
        """The settings, if they are new and the file has not changed again since."""
        while self._loaded:
            settings, stamps = self._loaded.pop(0)
            if not self._loaded and stamps == _stamps_now(stamps):
                return settings
        return None

    def close(self) -> None:
        self._stop.set()

    def _watch(self) -> None:
        seen = loaded = self._load()
        self.problem = None
        while not self._stop.wait(_POLL_SECONDS):
            before, seen = seen, _stamps_now(loaded)
            if seen == before != loaded:  # an editor may save in several writes
                loaded = self._load()

    def _load(self) -> dict[Path, Stamp]:
        with tracking_files() as read:
            track_file(self.path or settings_path())
            try:
                self._loaded.append((load_settings(self.path), read.stamps))
                self.problem = None
            except UserError as error:
                self.problem = f"{error}\nThe picture stays where it is."
        return read.stamps
