"""The show's file, as the console reads it, replaces it and puts it back."""

import codecs
import hashlib
import io
import os
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path

from PIL import Image
from pydantic import Field
from starlette.exceptions import HTTPException

from app.config.files import atomic_write, os_errors_as_user_errors, read_text, write_text
from app.config.images import as_rgba
from app.config.schema import VERSION, Model
from app.console.exhibit_link import Run
from app.errors import UserError
from app.shows.builtin import editable_show, show_path
from app.shows.presets import built_in_names
from app.shows.show import DEFAULT_SHOW
from app.staff.state import staff_folder

_MOST_UNDONE = 20
_LOGO_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_MOST_LOGO_PIXELS = 25_000_000
_LOGO_SIDE = 1024
_MOST_UNPUBLISHED_LOGOS = 4


class _History(Model):
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    steps: list[tuple[str, str]] = Field(default_factory=list)
    """For each publishing: the text before it, and the revision after."""


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class ShowFile:
    """The file that the page Show edits. A built-in show is copied when it is first published."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._writing = threading.Lock()
        self._unpublished: deque[Path] = deque()

    @property
    def path(self) -> Path:
        run = self._run
        if run.preset and not run.show and run.preset not in built_in_names():
            raise UserError("This run plays one preset's file, and has no show to edit. Start it with --show FILE.")
        return editable_show(run.show or DEFAULT_SHOW)

    @property
    def playing(self) -> Path:
        return self.path if os.path.exists(self.path) else show_path(self._run.show or DEFAULT_SHOW)  # noqa: PTH110

    def read(self, revision: str | None = None) -> str:
        """It must still be at that `revision`, if one is given."""
        text = read_text(self.playing)
        if revision not in (None, revision_of(text)):
            raise HTTPException(
                409, "Someone else has changed the show since this page read it. Their version has been kept."
            )
        return text

    def can_undo(self, text: str) -> bool:
        return any(after == revision_of(text) for _, after in self._history()[-1:])

    def publish(self, revision: str, text: str) -> None:
        with self._writing:
            steps = self._history()
            before = self.read(revision)
            if text != before:
                self._write(text)
                self._keep([*steps, (before, revision_of(text))][-_MOST_UNDONE:])
                self._unpublished = deque(path for path in self._unpublished if path.name not in text)

    def undo(self, revision: str) -> None:
        with self._writing:
            if not self.can_undo(self.read(revision)):
                raise HTTPException(409, "The show's last change was not made here, so it cannot be undone here.")
            *steps, (before, _) = self._history()
            self._write(before)
            self._keep(steps)

    def add_logo(self, data: bytes) -> str:
        """Returns its name. Only its pixels are kept, and only the last few that were never published."""
        with self._writing:
            try:
                opened = Image.open(io.BytesIO(data), formats=_LOGO_FORMATS)
                if opened.width * opened.height > _MOST_LOGO_PIXELS:
                    raise Image.DecompressionBombError
                image = as_rgba(opened, io.BytesIO(data))
            except Image.DecompressionBombError:
                raise UserError("That picture has more than the limit of 25 million pixels.") from None
            except (OSError, SyntaxError, ValueError):
                raise UserError("That is not a PNG, JPEG, WebP or GIF picture, or it is damaged.") from None
            image.thumbnail((_LOGO_SIDE, _LOGO_SIDE))
            image.info.clear()
            image.save(file := io.BytesIO(), "PNG")
            path = self.path.with_name(f"logo-{hashlib.sha256(file.getvalue()).hexdigest()[:16]}.png")
            with os_errors_as_user_errors(path):
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with atomic_write(path) as draft:
                        draft.write_bytes(file.getvalue())
                    self._unpublished.append(path)
                while len(self._unpublished) > _MOST_UNPUBLISHED_LOGOS:
                    self._unpublished.popleft().unlink(missing_ok=True)
            return path.name

    def _write(self, text: str) -> None:
        """With the line endings, and any byte-order mark, that it had."""
        with os_errors_as_user_errors(self.path):
            old = self.playing.read_bytes()
            self.path.parent.mkdir(parents=True, exist_ok=True)
        encoding = "utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"
        with atomic_write(self.path) as draft:
            draft.write_text(text, encoding, newline="\r\n" if b"\r\n" in old else "\n")

    @property
    def _history_path(self) -> Path:
        return staff_folder() / "published" / f"{hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]}.json"

    def _history(self) -> list[tuple[str, str]]:
        with suppress(OSError, ValueError):
            return _History.model_validate_json(self._history_path.read_bytes()).steps
        return []

    def _keep(self, steps: list[tuple[str, str]]) -> None:
        write_text(self._history_path, _History(steps=steps).model_dump_json())
