"""Best scores, kept through a power cut."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tomlkit
from pydantic import Field

from app.config.files import folders, naming, read_toml, write_text
from app.config.model import VERSION, Model
from app.errors import UserError

KEPT = 5
log = logging.getLogger(__name__)


class _ScoreFile(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    best: dict[str, list[int]] = Field(default_factory=dict)


def scores_path() -> Path:
    return folders().user_data_path / "scores.toml"


class Scores:
    """With no `path`, as in `render`, they last for the run only."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._best: dict[str, list[int]] = {}
        self._writer = ThreadPoolExecutor(1, "scores")  # waiting for the disk would cost a frame
        if path and path.exists():
            try:
                self._best = _ScoreFile.parse(read_toml(path), path).best
            except UserError as error:
                self._set_aside(path, error)

    def top(self, game: str) -> list[int]:
        """Highest first."""
        return sorted(self._best.get(game, []), reverse=True)

    def best(self, game: str) -> int:
        return max(self.top(game), default=0)

    def record(self, game: str, score: int, replaces: int | None = None) -> None:
        """`replaces` is an earlier score of this same game, so that a game can be recorded while it goes on."""
        before = self.top(game)
        kept = list(before)
        if replaces is not None and replaces in kept:
            kept.remove(replaces)
        top = sorted([*kept, score], reverse=True)[:KEPT]
        if score > 0 and top != before:
            self._best[game] = top
            if self._path:
                self._writer.submit(self._write, self._path, tomlkit.dumps({"version": VERSION, "best": self._best}))

    def close(self) -> None:
        self._writer.shutdown()

    @staticmethod
    def _write(path: Path, text: str) -> None:
        try:
            write_text(path, text)
        except UserError as error:
            log.warning("Scores are not saved. %s", error)

    def _set_aside(self, path: Path, error: UserError) -> None:
        aside = path.with_name(f"{path.stem}-unreadable-{time.strftime('%Y%m%d-%H%M%S')}{path.suffix}")
        try:
            with naming(path):
                path.rename(aside)
            log.warning("%s\nThe file is kept as %s, and scores start afresh.", error, aside.name)
        except UserError:
            self._path = None
            log.warning("%s\nScores are not saved until it is mended.", error)
