"""Levels, which are text files: a few `key: value` lines, and the bricks drawn in letters."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from app.config.files import read_text
from app.config.schema import VERSION, Model
from app.drawing.text import check_letters
from app.errors import UserError
from app.scenes.dive.user_assets import files_in
from app.scenes.games.ball_game import SOLID, Cells

COLUMNS, MOST_ROWS, MOST_LEVELS, BACKDROPS = 16, 13, 99, 6
EMPTY, AIR, TREASURE = ".", "+", "$"


class Brick(NamedTuple):
    """One kind of brick."""

    hits: int
    points: int


BRICKS = {
    **dict.fromkeys("roygbp", Brick(1, 10)),
    "2": Brick(2, 30),
    "3": Brick(3, 50),
    TREASURE: Brick(1, 250),
    AIR: Brick(1, 50),
    "#": Brick(SOLID, 0),
}
"""In the order of their columns in `bricks.png`."""


class _Heading(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    name: str = Field(max_length=24)
    backdrop: int = Field(ge=1, le=BACKDROPS)


@dataclass(frozen=True)
class Level:
    """One level of Treasure Dive."""

    name: str
    backdrop: int
    rows: tuple[str, ...]

    def cells(self) -> Cells:
        return [[BRICKS[letter].hits if letter in BRICKS else 0 for letter in row] for row in self.rows]


def read_levels(path: Path) -> tuple[Level, ...]:
    """`path` is one level, or a folder of them from the deepest up."""
    files = files_in(path, ".txt") if path.is_dir() else [path]
    if not 1 <= len(files) <= MOST_LEVELS:
        raise UserError(f"{path}: the folder has {len(files)} levels (.txt files), and needs 1 to {MOST_LEVELS}.")
    spread = max(len(files) - 1, 1)
    return tuple(
        parse_level(read_text(file), file, 1 + place * (BACKDROPS - 1) // spread) for place, file in enumerate(files)
    )


def parse_level(text: str, path: Path, backdrop: int = 1) -> Level:
    keys: dict[str, str] = {}
    rows: list[str] = []
    for number, whole in enumerate(text.splitlines(), 1):
        line, where = whole.partition(";")[0].strip(), f"{path}, line {number}"
        if pair := re.fullmatch(r"(\w+)\s*[:=]\s*(.*)", line):
            if (key := pair[1].lower()) in keys:
                raise UserError(f"{where}: {key} is given twice.")
            keys[key] = pair[2].strip('"')
        elif line:
            rows.append(_row(line, where))
            if len(rows) > MOST_ROWS:
                raise UserError(f"{where}: a level has at most {MOST_ROWS} rows of bricks.")
    heading = _Heading.parse({"name": path.stem[:24], "backdrop": backdrop} | keys, path)
    if not rows:
        raise UserError(f"{path}: there are no bricks. Draw 1 to {MOST_ROWS} rows of {COLUMNS} letters.")
    if not _has_passage(rows):
        raise UserError(f"{path}: rock (#) seals off the top, so the ball could never leave. Leave a passage.")
    return Level(_drawable(heading.name, path), heading.backdrop, tuple(rows))


def _drawable(name: str, path: Path) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    try:
        check_letters(name, None, path)
    except UserError:
        raise UserError(f"{path}: name: the game cannot draw {name!r}. Use Latin, Greek or Cyrillic letters.") from None
    return name


def _row(line: str, where: str) -> str:
    row = line.replace("\u2026", "...").lower()  # word processors join three dots
    for column, letter in enumerate(row, 1):
        if letter not in BRICKS and letter != EMPTY:
            allowed = f"Allowed: {' '.join(BRICKS)}, and {EMPTY} for water. A comment starts with a semicolon."
            raise UserError(f"{where}, column {column}: {letter!r} is not a brick. {allowed}")
    if len(row) != COLUMNS:
        raise UserError(f"{where}: the row has {len(row)} letters, and needs {COLUMNS}. Fill it with dots.")
    return row


def _has_passage(rows: list[str]) -> bool:
    unseen = {(row, column) for row, line in enumerate(rows) for column, letter in enumerate(line) if letter != "#"}
    edge = [(len(rows), column) for column in range(COLUMNS)]
    while edge:
        row, column = edge.pop()
        if row == 0:
            return True
        reached = unseen & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        unseen -= reached
        edge += reached
    return False
