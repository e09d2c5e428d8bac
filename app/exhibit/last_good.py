"""The text of the last show that played, and of its presets, kept through crashes and power cuts."""

import hashlib
import json
import logging
import os
from pathlib import Path

from app.config.files import write_text
from app.config.schema import VERSION, Model
from app.errors import UserError
from app.live.options import Options

log = logging.getLogger(__name__)


class _KeptFile(Model):
    version: int = VERSION
    texts: dict[str, str]


class LastGood:
    """The stored copy of the last show that played.

    Each show has a file of its own, so that trying another does not cost the gallery's its copy.
    """

    def __init__(self, folder: Path, options: Options) -> None:
        named = b"\0".join(os.fsencode(Path(name).absolute()) for name in (options.show, options.preset) if name)
        self._path = folder / f"{hashlib.sha256(named).hexdigest()[:16]}.json"
        try:
            self.texts = _KeptFile.parse(json.loads(self._path.read_bytes()), self._path).texts
        except (OSError, ValueError, UserError):
            self.texts = {}
        self._saved = self.texts

    def keep(self, texts: dict[str, str]) -> None:
        self.texts = texts
        self.save()

    def save(self) -> None:
        """Writes only if the disk lacks the latest."""
        if self.texts == self._saved and (not self.texts or os.path.exists(self._path)):  # noqa: PTH110
            return
        try:
            write_text(self._path, json.dumps({"version": VERSION, "texts": self.texts}))
            self._saved = self.texts
        except UserError as error:
            log.warning("The last good show is not saved yet. %s", error)
