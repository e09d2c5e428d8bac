"""What can be set in Treasure Dive. The files that it names are read here too, so that `check` finds their faults."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from pydantic import ValidationInfo, field_validator

from app.config.localized_text import phrase
from app.config.params import Params, param
from app.config.schema import UserPath
from app.errors import UserError
from app.scenes.dive.levels import MOST_LEVELS, Level, read_levels
from app.scenes.dive.sprites import SpriteSheets, read_sprites
from app.scenes.dive.user_assets import remembered
from app.sound.mod_player import open_tune

LEVELS, TUNE = Path(__file__).parent / "levels", Path(__file__).parent / "ascent.xm"
MOST_LIVES = 9
_levels, _sprites = remembered(read_levels), remembered(read_sprites)
_READERS: dict[str | None, Callable[[Path], object]] = {
    "levels": _levels,
    "sprites": _sprites,
    "music": remembered(lambda path: bool(open_tune(path))),
}
_built_in_sprites = cache(SpriteSheets)


def levels_at(path: Path | None) -> tuple[Level, ...]:
    return _levels(path or LEVELS)


def sprites_at(folder: Path | None) -> SpriteSheets:
    return _sprites(folder) if folder else _built_in_sprites()


class DiveParams(Params):
    """The parameters of Treasure Dive."""

    levels: UserPath | None = param(None, "A level's text file, or a folder of them, in place of the built-in six.")
    sprites: UserPath | None = param(None, "A folder of PNG files that replace built-in sprites of the same names.")
    music: UserPath | None = param(None, "A tracker module (MOD, S3M, XM or IT) in place of the built-in tune.")
    music_volume: float = param(0.7, "The music's level beneath the effects.", 0, 1, label=phrase("Music"), step=0.05)
    lives: int = param(3, "Lives at the start of a game.", 1, MOST_LIVES)
    speed: int = param(5, "The ball's speed off the paddle, in pixels a step. The original's is 5.", 2, 12)
    first_level: int = param(1, "The level on which a game starts.", 1, MOST_LEVELS)
    one_tap: bool = param(True, "One tap starts a dive. Otherwise taps turn the pages, as `action` does.")

    @field_validator("levels", "sprites", "music")
    @classmethod
    def _readable(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        try:
            if path:
                _READERS[info.field_name](path)
        except UserError as error:
            raise ValueError(str(error)) from None
        return path

    @field_validator("first_level")
    @classmethod
    def _exists(cls, first: int, info: ValidationInfo) -> int:
        if "levels" in info.data and first > (count := len(levels_at(info.data["levels"]))):
            raise ValueError(f"{first} is past the last level, which is {count}")
        return first
