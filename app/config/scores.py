"""Best scores, kept through a power cut, and shared by every copy that is running."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import tomlkit
from pydantic import Field

from app.config.files import (
    locked,
    os_errors_as_user_errors,
    read_text,
    read_toml,
    rename_to_backup,
    user_dirs,
    write_text,
)
from app.config.schema import VERSION, Model
from app.errors import UserError

KEPT = 5
log = logging.getLogger(__name__)


class _ScoreFile(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    best: dict[str, list[int]] = Field(default_factory=dict)


class _Score(NamedTuple):
    game: str
    points: int
    replaces: int | None


def _with_scores(best: dict[str, list[int]], scores: list[_Score]) -> dict[str, list[int]]:
    merged = dict(best)
    for game, points, replaces in scores:
        kept = list(merged.get(game, []))
        room = max(KEPT, len(kept))
        if replaces is not None and replaces in kept:
            kept.remove(replaces)
        merged[game] = sorted([*kept, points], reverse=True)[:room]
    return merged


def read_scores(path: Path) -> dict[str, list[int]]:
    """Keys that someone has added are passed over."""
    with os_errors_as_user_errors(path):
        table = read_toml(path) if path.exists() else {}
    return _ScoreFile.parse({key: table[key] for key in _ScoreFile.model_fields if key in table}, path).best


def _merge(path: Path, scores: list[_Score]) -> dict[str, list[int]]:
    """Add to what the file holds now, leaving the rest of it as it is written. Returns its best scores."""
    with locked(path):
        try:
            before = read_scores(path)
        except UserError as error:
            log.warning(
                "%s\nThe file is kept as %s, and scores start afresh.", error, rename_to_backup(path, "unreadable").name
            )
            before = {}
        best = _with_scores(before, scores)
        changed = {game: top for game, top in best.items() if top != before.get(game)}
        if changed:
            document = tomlkit.parse(read_text(path) if path.exists() else f"version = {VERSION}\n")
            document.setdefault("best", tomlkit.table()).update(changed)
            write_text(path, document.as_string())
    return best


def scores_path() -> Path:
    return user_dirs().user_data_path / "scores.toml"


class Scores:
    """The table of best scores. With no `path`, as in `render`, they last for the run only."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._best: dict[str, list[int]] = {}
        self._unsaved: list[_Score] = []
        self._changing = threading.Lock()
        self._failing = False
        self._writer = ThreadPoolExecutor(1, "scores")  # waiting for the disk would cost a frame
        if path:
            try:
                self._best = read_scores(path)
            except UserError:
                self._save(path)

    def top(self, game: str) -> list[int]:
        """Highest first."""
        return sorted(self._best.get(game, []), reverse=True)

    def best(self, game: str) -> int:
        return max(self.top(game), default=0)

    def record(self, game: str, score: int, replaces: int | None = None) -> None:
        """`replaces` is an earlier score of this same game, so that a game can be recorded while it goes on."""
        if score <= 0:
            return
        new = _Score(game, score, replaces)
        with self._changing:
            self._best = _with_scores(self._best, [new])
            if self._path:
                self._unsaved.append(new)
                self._writer.submit(self._save_new, self._path)

    def close(self) -> None:
        self._writer.shutdown()
        if self._path:
            self._save_new(self._path)

    def _save_new(self, path: Path) -> None:
        if self._unsaved:
            self._save(path)

    def _save(self, path: Path) -> None:
        """What cannot be saved now is tried again with the next score."""
        scores = list(self._unsaved)
        try:
            best = _merge(path, scores)
        except UserError as error:
            if not self._failing:
                log.warning("Scores are not saved. %s", error)
            self._failing = True
            return
        self._failing = False
        with self._changing:
            del self._unsaved[: len(scores)]
            self._best = _with_scores(best, self._unsaved)
