"""Sprites, which are PNG files. Pixels are matched to the palette by colour, however they were saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from app.config.images import read_image
from app.drawing.palettes import Palette, to_555
from app.errors import UserError, unknown_name_message
from app.scenes.dive.colours import CLEAR, GLINT, SPARE, swatches
from app.scenes.dive.levels import BACKDROPS, BRICKS
from app.scenes.dive.user_assets import files_in

BUILT_IN = Path(__file__).parent / "sprites"
SIZE = (800, 600)
Pixels = NDArray[np.uint8]


class Sheet(NamedTuple):
    """The layout of a sprite sheet. One frame's size, and the frames across and down."""

    width: int
    height: int
    across: int = 1
    down: int = 1
    shaped: bool = True
    """Whether it needs a transparent background."""

    @property
    def size(self) -> tuple[int, int]:
        return self.width * self.across, self.height * self.down


SHEETS = {
    "ball": Sheet(16, 16),
    "paddle": Sheet(112, 16, shaped=False),
    "diver": Sheet(120, 48, 4),
    "bricks": Sheet(48, 24, len(BRICKS), 3, shaped=False),
    "wall": Sheet(16, 120, shaped=False),
    "fish": Sheet(56, 36, 2, 3),
    "bubbles": Sheet(12, 12, 3),
    "air": Sheet(14, 24),
    "chest": Sheet(120, 96),
    "logo": Sheet(640, 240),
    "surface": Sheet(*SIZE, shaped=False),
    **{f"backdrop-{number}": Sheet(*SIZE, shaped=False) for number in range(1, BACKDROPS + 1)},
}


@dataclass(frozen=True)
class Sprite:
    """One frame of a sprite, with its mask."""

    image: Image.Image
    mask: Image.Image

    @classmethod
    def of(cls, indices: Pixels) -> "Sprite":
        return cls(Image.fromarray(indices).convert("P"), Image.fromarray(indices != 0))


class SpriteSheets:
    """The sprite sheets in use.

    The built-in sheets, but for those that `files` replace. Their colours get the palette's spare entries.
    """

    def __init__(self, files: Sequence[Path] = ()) -> None:
        pictures = {path.stem.lower(): _read(path) for path in files}
        self.spare = _spare_colours(list(pictures.values()))
        self._own = {name: _indexed(picture, self.spare) for name, picture in pictures.items()}
        self._frames: dict[tuple[str, int, int, bool], Sprite] = {}

    def indices(self, name: str, column: int = 0, row: int = 0) -> Pixels:
        width, height = SHEETS[name][:2]
        sheet = self._own[name] if name in self._own else _built_in(name)
        return sheet[row * height : (row + 1) * height, column * width : (column + 1) * width]

    def frame(self, name: str, column: int = 0, row: int = 0, mirrored: bool = False) -> Sprite:
        if (key := (name, column, row, mirrored)) not in self._frames:
            self._frames[key] = Sprite.of(self.indices(name, column, row)[:, :: -1 if mirrored else 1])
        return self._frames[key]


def read_sprites(folder: Path) -> SpriteSheets:
    if not (files := files_in(folder, ".png")):
        raise UserError(f"{folder}: the folder has no .png files. Give any of: {', '.join(SHEETS)}.")
    return SpriteSheets(files)


@cache
def _built_in(name: str) -> Pixels:
    with Image.open(BUILT_IN / f"{name}.png") as image:
        return np.asarray(image)


def _packed(colours: NDArray[np.uint8]) -> NDArray[np.int32]:
    return np.asarray(colours[..., :3] @ np.array([1 << 16, 1 << 8, 1], np.int32))


def _unpacked(codes: NDArray[np.int32]) -> Palette:
    return np.stack([codes >> 16, codes >> 8, codes], -1).astype(np.uint8)


def _read(path: Path) -> NDArray[np.int32]:
    """Each pixel as 0xRRGGBB, with `CLEAR` where it is transparent."""
    if not (sheet := SHEETS.get(path.stem.lower())):
        raise UserError(f"{path}: {unknown_name_message('sprite', path.stem, SHEETS)}")
    pixels = np.asarray(read_image(path, "sprite", sheet.size, only="PNG"))
    codes, clear = _packed(pixels), _packed(np.array(CLEAR, np.uint8))
    codes[pixels[..., 3] < 128] = clear
    if sheet.shaped and clear not in codes:
        corners = codes[[0, 0, -1, -1], [0, -1, 0, -1]]
        if (corners == corners[0]).all() and (codes != corners[0]).any():
            codes[codes == corners[0]] = clear
    if (codes == clear).all():
        raise UserError(f"{path}: every pixel is transparent, so it would be invisible.")
    return codes


def _spare_colours(pictures: list[NDArray[np.int32]]) -> Palette:
    """The best few for the pixels that are not in the palette already. Small sprites count as much as backdrops."""
    spare = np.zeros((256 - SPARE, 3), np.uint8)
    strangers = [picture[~np.isin(picture, _packed(swatches()))] for picture in pictures]
    if samples := [pixels[:: 1 + len(pixels) // 5000] for pixels in strangers if len(pixels)]:
        strip = Image.fromarray(to_555(_unpacked(np.concatenate(samples)))[None])
        chosen = np.reshape(strip.quantize(len(spare)).getpalette() or [], (-1, 3))[: len(spare)]
        spare[: len(chosen)] = to_555(chosen)
    return spare


def _indexed(picture: NDArray[np.int32], spare: Palette) -> Pixels:
    """A swatch's very colour takes its index. Any other takes the nearest that does not cycle."""
    codes, places = np.unique(picture, return_inverse=True)
    steady = np.r_[1:GLINT, SPARE:256]
    colours = np.concatenate([swatches(), spare])[steady].astype(np.int32)
    coarse, coarse_places = np.unique(_packed(to_555(_unpacked(codes))), return_inverse=True)
    distances = (colours**2).sum(1) - _unpacked(coarse) @ (2 * colours.T)
    indices = steady[distances.argmin(1)][coarse_places]
    _, found, exact = np.intersect1d(codes, _packed(swatches()), return_indices=True)
    indices[found] = exact
    return np.asarray(indices[places].reshape(picture.shape), np.uint8)
